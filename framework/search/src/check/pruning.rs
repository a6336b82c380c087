//! The moves that pruning keeps are real ones, and still give the best routes.

use super::fault::{Halt, NOT_OFFERED};
use super::space::{Edge, Space, Tested};
use super::ways::{Best, Sources, Ways};
use crate::graph::Graph;
use crate::wording::{counted, shown};
use crate::{Pruning, SearchProblem};

impl<P: SearchProblem> Space<'_, P> {
    pub(super) fn test_pruning(&self) -> Tested {
        let pruning = self.problem.pruning().ok_or(NOT_OFFERED)?;
        let (mut kept, mut all) = (Vec::new(), 0);
        for id in self.clock.each(self.in_play()) {
            let node = &self.nodes[id];
            let Some(edges) = node.edges.clone().filter(|_| !node.is_goal) else {
                continue;
            };
            all += edges.len();
            let mut moves = Vec::new();
            self.ask(id, "`kept_successors`", |state| {
                pruning
                    .kept_successors(state, |action, next, cost| moves.push((action, next, cost)));
            });
            for (action, next, cost) in moves {
                let is_same = |edge: &&Edge<P>| *self.state(edge.to) == next && edge.cost == cost;
                kept.push(self.edges[edges.clone()].iter().find(is_same).ok_or_else(|| {
                    let (action, next) = (shown(&action), shown(&next));
                    self.fault(id, format!("the kept move {action} to {next} at cost {cost} is not among the successors"))
                })?);
            }
        }
        // In a part of a space, the best route by kept moves may lead through the rest.
        if !self.clock.ran_out.get() && self.has_all_in_play {
            self.test_kept(&kept, Best::Cheapest, "cheapest route")?;
            self.test_kept(&kept, Best::Shortest, "route of the fewest moves")?;
        }
        let detail = format!("keeps {} of {}", kept.len(), counted(all, "move"));
        Ok((self.has_all_in_play, detail))
    }

    /// Tests that each state which reaches a goal has a best way there by `kept` moves.
    fn test_kept(&self, kept: &[&Edge<P>], best: Best, route: &str) -> Result<(), Halt> {
        let (ways, len) = (Ways::new(self, best, Sources::Goals), self.in_play().len());
        let good = kept.iter().filter(|edge| ways.begins_with(edge));
        let incoming = Graph::new(len, good.map(|edge| (edge.to, edge.from, ())));
        let mut is_cut_off = vec![true; len];
        for goal in self.goals() {
            incoming.postorder(goal, &mut is_cut_off);
        }
        // The state nearest to a goal is the one whose own moves are at fault.
        let failed = (0..len).filter_map(|id| Some((id, ways.of(id).filter(|_| is_cut_off[id])?)));
        let Some((id, way)) = failed.min_by_key(|(_, way)| way.moves) else {
            return Ok(());
        };
        let example = self.describe(ways.edges(way));
        let message = format!("pruning keeps no {route} from here, such as: {example}");
        Err(self.fault(id, message))
    }
}
