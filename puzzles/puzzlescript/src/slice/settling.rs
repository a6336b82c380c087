//! The rules that cannot go on for ever in a chain of `again` turns, since they need an input or use
//! something up.

use crate::cell::{Cell, Fact};
use crate::game::{Game, Phase};
use crate::names::Plane;
use crate::reach::Placed;
use crate::state::transient_planes;

/// For each of `rules`, whether it may change the board in endlessly many turns of one chain.
pub(super) fn restless_rules(game: &Game, rules: &[Placed<'_>]) -> Vec<bool> {
    let is_transient = transient_planes(game);
    let is_fleeting = |plane: Plane| plane >= game.names.object_count || is_transient[plane];
    let is_input = |it: &Placed<'_>| matches!(it.whole.group.phase, Phase::Input(_));
    let mut is_restless: Vec<_> = rules.iter().map(|it| !is_input(it)).collect();
    loop {
        // What the rules that are left can still write, however late in the chain.
        let mut is_written = vec![[false; 2]; game.view.len()];
        for (rule, _) in rules.iter().zip(&is_restless).filter(|it| *it.1) {
            for (plane, value) in rule.whole.written() {
                is_written[plane][usize::from(value)] = true;
            }
        }
        let runs_out = |cell: &Cell| {
            let is_used_up =
                |&it: &Plane| (is_fleeting(it) || cell.surely_clears(it)) && !is_written[it][1];
            let fills = |&(it, value): &Fact| {
                value && cell.absent.contains(&it) && !is_fleeting(it) && !is_written[it][0]
            };
            (cell.present.iter()).any(|planes| planes.iter().all(is_used_up))
                || cell.has_writes() && cell.writes.iter().all(|it| it.iter().any(fills))
        };
        let before = is_restless.clone();
        for (rule, is_restless) in rules.iter().zip(&mut is_restless) {
            *is_restless &= !rule.whole.cells.iter().any(|it| runs_out(it));
        }
        if is_restless == before {
            return is_restless;
        }
    }
}
