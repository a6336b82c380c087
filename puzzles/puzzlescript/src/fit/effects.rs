//! Which shortcuts give the same board as applying matches one by one, pass after pass.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Cell, Plane, Rule};
use crate::program::FIRST_PASS;

/// A plane, and a value that it takes somewhere.
type Change = (Plane, bool);

/// What a rule can change, and the changes that can give it more to do: those that make a new match,
/// or undo one of its writes.
pub(super) struct Changes {
    causes: Vec<Change>,
    effects: Vec<Change>,
}

impl Changes {
    pub(super) fn of(rule: &Rule) -> Self {
        let (mut causes, mut effects) = (Vec::new(), Vec::new());
        for cell in rule.cells() {
            effects.extend(cell.set().map(|it| (it, true)));
            effects.extend(cell.cleared().map(|it| (it, false)));
            causes.extend(cell.present.iter().flatten().map(|&it| (it, true)));
            causes.extend(cell.absent.iter().map(|&it| (it, false)));
        }
        causes.extend(effects.iter().map(|&(plane, value)| (plane, !value)));
        Self { causes, effects }
    }

    /// The causes and the effects of each rule of a group, with a bit for each change that is both.
    pub(super) fn masks(group: &[Self]) -> impl Iterator<Item = [u64; 2]> {
        let effects: BTreeSet<&Change> = group.iter().flat_map(|it| &it.effects).collect();
        let causes = group.iter().flat_map(|it| &it.causes);
        let both: BTreeSet<&Change> = causes.filter(|it| effects.contains(it)).collect();
        let both = Vec::from_iter(both);
        let mask = move |changes: &Vec<Change>| {
            let numbers = changes.iter().filter_map(|it| both.binary_search(&it).ok());
            numbers.fold(0, |mask, number| mask | 1 << (number % 63))
        };
        group
            .iter()
            .map(move |it| [mask(&it.causes) | FIRST_PASS, mask(&it.effects)])
    }
}

/// Whether the order of `rule`'s matches cannot matter. That is so if one bracket does all the
/// writing, and none of its cells can spoil a test or undo a write of any other cell of the rule.
pub(super) fn can_apply_in_bulk(rule: &Rule) -> bool {
    let writers = rule
        .segments()
        .filter(|it| it.iter().any(|it| it.has_writes()));
    let has_ellipsis = rule.lengths.iter().any(|bracket| bracket.len() > 1);
    let is_special = |cell: &Cell| !cell.marks.is_empty() || cell.writes.len() > 1;
    if writers.count() > 1 || has_ellipsis || rule.cells().any(is_special) {
        return false;
    }
    // The cells that count on a plane having a value, by testing it or by writing it.
    let mut relying: BTreeMap<(Plane, bool), BTreeSet<usize>> = BTreeMap::new();
    for (index, cell) in rule.cells().enumerate() {
        let on = cell.present.iter().flatten().copied().chain(cell.set());
        let off = cell.absent.iter().copied().chain(cell.cleared());
        for fact in on.map(|it| (it, true)).chain(off.map(|it| (it, false))) {
            relying.entry(fact).or_default().insert(index);
        }
    }
    rule.cells().enumerate().all(|(index, cell)| {
        let spoiled = cell.set().map(|it| (it, false));
        let spoiled = spoiled.chain(cell.cleared().map(|it| (it, true)));
        let mut others = spoiled.filter_map(|fact| relying.get(&fact)).flatten();
        others.all(|&other| other == index)
    })
}
