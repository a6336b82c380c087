//! The rules that cannot go on for ever in a chain of `again` turns, since they need an input or use
//! something up.

use crate::game::{Cell, Game, Plane, Rule};
use crate::reach::Reach;
use crate::state::transient_planes;

/// For each of `rules`, whether it may change the board in endlessly many turns of one chain.
pub(super) fn restless_rules(game: &Game, reach: &Reach, rules: &[&Rule]) -> Vec<bool> {
    let is_transient = transient_planes(game, |rule| reach.sites(rule).is_some());
    let is_fleeting = |plane: Plane| plane >= game.names.object_count() || is_transient[plane];
    let mut is_restless = vec![true; rules.len()];
    loop {
        // What the rules that are left can still do, however late in the chain.
        let mut is_set = vec![false; game.plane_count()];
        let mut is_cleared = is_set.clone();
        for (rule, _) in rules.iter().zip(&is_restless).filter(|it| *it.1) {
            for cell in rule.cells() {
                cell.set().for_each(|plane| is_set[plane] = true);
                cell.cleared().for_each(|plane| is_cleared[plane] = true);
            }
        }
        let runs_out = |cell: &Cell| {
            let is_used_up = |&it: &Plane| {
                let goes = is_fleeting(it) || cell.surely_clears(it);
                !reach.is_ever_on(it) || goes && !is_set[it]
            };
            let stays = |it: &Plane| !is_fleeting(*it) && !is_cleared[*it];
            let fills = |set: &[Plane]| set.iter().any(|it| cell.absent.contains(it) && stays(it));
            cell.present
                .iter()
                .any(|planes| planes.iter().all(is_used_up))
                || cell.writes.iter().all(|it| fills(&it.set))
        };
        let mut has_shrunk = false;
        for (rule, is_restless) in rules.iter().zip(&mut is_restless).filter(|it| *it.1) {
            if rule.cells().any(runs_out) {
                (*is_restless, has_shrunk) = (false, true);
            }
        }
        if !has_shrunk {
            return is_restless;
        }
    }
}
