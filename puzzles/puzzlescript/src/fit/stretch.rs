//! Cutting the late rules into stretches that often leave the board as it was.
//!
//! Games erase their beams or their currents in each turn, and draw them anew. Those rules always make
//! changes, but together they make none until something that they look at has moved.

use std::ops::Range;

use crate::game::{Cell, Game, Group, Rule};

/// The indices of `groups`, cut before each that erases an object, and after the last that makes it.
pub(super) fn stretches(game: &Game, groups: &[Group]) -> Vec<Range<usize>> {
    let mut last_maker = vec![0; game.plane_count()];
    for (index, group) in groups.iter().enumerate() {
        let cells = group.rules.iter().flat_map(Rule::cells);
        cells
            .flat_map(Cell::set)
            .for_each(|plane| last_maker[plane] = index);
    }
    let mut cuts = vec![0];
    for (index, group) in groups.iter().enumerate() {
        let erased = group.rules.iter().flat_map(Rule::erased);
        if let Some(last) = erased
            .map(|it| last_maker[it])
            .max()
            .filter(|&it| it > index)
        {
            let end = cuts.pop_if(|end| *end > index).unwrap_or_else(|| {
                cuts.push(index);
                0
            });
            cuts.push(end.max(last + 1));
        }
    }
    cuts.push(groups.len());
    cuts.dedup();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}
