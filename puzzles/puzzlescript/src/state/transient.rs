//! The objects that no turn leaves behind, such as a marker that `late [ marker ] -> [ ]` removes.

use crate::game::{Cell, Game, Rule};

/// For each plane, whether every turn that is not cancelled ends with it empty.
pub(crate) fn transient_planes(game: &Game, can_match: impl Fn(&Rule) -> bool) -> Vec<bool> {
    let mut is_empty = vec![false; game.plane_count()];
    for blocks in [&game.early, &game.late] {
        // A loop that goes round too often skips the rest of its phase.
        let mut is_sure_to_run = true;
        for block in blocks {
            for group in &block.groups {
                for rule in group.rules.iter().filter(|it| can_match(it)) {
                    let cell = unconditional_cell(rule);
                    let is_sure = is_sure_to_run && group.rigid_number == 0 && !group.is_random;
                    if let Some(cell) = cell.filter(|_| is_sure) {
                        let removed = cell.present[0].iter().filter(|&&it| cell.surely_clears(it));
                        removed.for_each(|&plane| is_empty[plane] = true);
                    }
                    let made = rule.cells().flat_map(Cell::set);
                    made.for_each(|plane| is_empty[plane] = false);
                }
            }
            is_sure_to_run &= !block.is_loop;
        }
    }
    is_empty
}

/// The one cell of a rule that has one test.
fn unconditional_cell(rule: &Rule) -> Option<&Cell> {
    let mut cells = rule.cells();
    let only = cells.next().filter(|_| cells.next().is_none());
    only.filter(|cell| cell.present.len() == 1 && cell.absent.is_empty())
}
