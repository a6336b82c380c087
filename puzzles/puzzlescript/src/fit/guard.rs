//! One test for many copies of a rule.
//!
//! A property in a rule makes a copy for each of its members, and two make one for each pair. A guard
//! asks for any member at once, and where it finds nothing, all those copies are passed over.

use std::sync::Arc;

use crate::game::{Cell, Plane, Rule};
use crate::reach::Cells;
use crate::syntax::Commands;

/// Fewer copies are tried as soon as their guard.
pub(super) const MIN_GUARDED: usize = 5;

/// A pruned rule, and the cells at which each of its segments may begin.
pub(super) type Placed = (Rule, Vec<Cells>);

/// Whether two rules are copies of one written rule, and point the same way.
pub(super) fn are_alike((first, _): &Placed, (second, _): &Placed) -> bool {
    first.direction == second.direction && Arc::ptr_eq(&first.lengths, &second.lengths)
}

/// A rule of one segment that matches wherever one of `copies` does. They must be alike.
pub(super) fn guard(copies: &[Placed]) -> Placed {
    let (first, sites) = &copies[0];
    let lengths = first.lengths.concat();
    let longest = (0..lengths.len())
        .rev()
        .max_by_key(|&it| lengths[it])
        .unwrap_or(0);
    let start: usize = lengths[..longest].iter().sum();
    let cell = |index: usize| {
        Arc::new(any_of(
            &copies
                .iter()
                .map(|it| &*it.0.cells[index])
                .collect::<Vec<_>>(),
        ))
    };
    let word = |index: usize| {
        copies
            .iter()
            .fold(0, |all, it: &Placed| all | it.1[longest][index])
    };
    let rule = Rule {
        direction: first.direction,
        commands: Commands::NONE,
        lengths: [vec![lengths[longest]]].into(),
        cells: (start..start + lengths[longest]).map(cell).collect(),
    };
    (rule, vec![(0..sites[longest].len()).map(word).collect()])
}

/// `copies` in parts that agree in the first cell whose tests differ.
pub(super) fn parts(copies: &[Placed]) -> impl Iterator<Item = &[Placed]> {
    let agree =
        |a: &Placed, b: &Placed, index: usize| a.0.cells[index].present == b.0.cells[index].present;
    let mut cells = 0..copies[0].0.cells.len();
    let cell = cells.find(|&index| !copies.iter().all(|it| agree(&copies[0], it, index)));
    copies.chunk_by(move |a, b| cell.is_some_and(|index| agree(a, b, index)))
}

/// A cell that passes whatever one of `cells` passes.
fn any_of(cells: &[&Cell]) -> Cell {
    let count = cells.iter().map(|it| it.present.len()).min().unwrap_or(0);
    let list = |index: usize| {
        let mut planes: Vec<Plane> = cells
            .iter()
            .flat_map(|it| &it.present[index])
            .copied()
            .collect();
        planes.sort_unstable();
        planes.dedup();
        planes
    };
    let is_common = |plane: &&Plane| cells.iter().all(|it| it.absent.contains(plane));
    Cell {
        present: (0..count).map(list).collect(),
        absent: cells[0].absent.iter().filter(is_common).copied().collect(),
        ..Cell::default()
    }
}
