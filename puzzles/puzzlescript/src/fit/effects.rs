//! Which shortcuts give the same board as applying matches one by one, pass after pass.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Cell, Plane, Rule};

/// The planes that some cells test and write.
#[derive(Default)]
pub(super) struct Effects {
    present: BTreeSet<Plane>,
    absent: BTreeSet<Plane>,
    set: BTreeSet<Plane>,
    clear: BTreeSet<Plane>,
}

impl Effects {
    pub(super) fn of<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Self {
        let mut effects = Self::default();
        for cell in cells {
            effects.present.extend(cell.present.iter().flatten());
            effects.absent.extend(&cell.absent);
            effects.set.extend(cell.set());
            effects.clear.extend(cell.cleared());
        }
        effects
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.present.extend(other.present);
        self.absent.extend(other.absent);
        self.set.extend(other.set);
        self.clear.extend(other.clear);
    }

    /// If no write makes a new match or undoes another write, then whatever still matches has been
    /// applied already.
    pub(super) fn is_idempotent(&self) -> bool {
        self.set.is_disjoint(&self.present)
            && self.clear.is_disjoint(&self.absent)
            && self.set.is_disjoint(&self.clear)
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
