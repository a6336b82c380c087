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
                    if is_sure_to_run && group.rigid_number == 0 && !group.is_random {
                        rule.erased().for_each(|plane| is_empty[plane] = true);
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
