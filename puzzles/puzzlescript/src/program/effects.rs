//! Which shortcuts give the same board as applying matches one by one, pass after pass.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::cell::{Cell, Fact};
use crate::game::Rule;

fn opposite((plane, value): Fact) -> Fact {
    (plane, !value)
}

/// What `cell` counts on, by testing it or by writing it.
fn relied_on(cell: &Cell) -> impl Iterator<Item = Fact> {
    cell.tested().chain(cell.written())
}

/// The changes that can give a group of `rules` more to do: they make a match, or undo a write.
pub(super) fn causes<'a>(rules: impl Iterator<Item = &'a Rule>) -> BTreeSet<Fact> {
    let cells = rules.flat_map(|rule| &rule.cells);
    cells
        .flat_map(|it| it.tested().chain(it.written().map(opposite)))
        .collect()
}

/// Whether the order of `rule`'s matches cannot matter. That is so if one bracket does all the
/// writing, and none of its cells can spoil a test or undo a write of any other cell of the rule.
pub(super) fn can_apply_in_bulk(rule: &Rule) -> bool {
    let writers = rule
        .segments()
        .filter(|it| it.iter().any(|it| it.has_writes()));
    let has_ellipsis = rule.lengths.iter().any(|bracket| bracket.len() > 1);
    let has_marks = rule.cells.iter().any(|it| !it.marks.is_empty());
    if writers.count() > 1 || has_ellipsis || has_marks || rule.has_chance() {
        return false;
    }
    let cells = || rule.cells.iter().enumerate();
    let relying = cells().flat_map(|(index, cell)| relied_on(cell).map(move |it| (it, index)));
    let relying = relying.into_group_map();
    cells().all(|(index, cell)| {
        let others = cell.written().filter_map(|it| relying.get(&opposite(it)));
        others.flatten().all(|&other| other == index)
    })
}
