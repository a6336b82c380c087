//! Predecessors mirror successors, and the listed goals are the goals.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::fault::{Halt, NOT_OFFERED};
use super::space::{Origin, Space, Tested};
use crate::cost::is_infinite;
use crate::graph::moves_from;
use crate::wording::{counted, listed, shown};
use crate::{Cost, Reversal, SearchProblem};

const BACKWARD: Origin = Origin::Stray("`goals` or `predecessors`");

/// Earlier states, each with the cost of the move from it.
type Claims<P> = Vec<(<P as SearchProblem>::State, <P as SearchProblem>::Cost)>;

impl<P: SearchProblem> Space<'_, P> {
    pub(super) fn test_reversal(&mut self) -> Tested {
        let (problem, clock, budget) = (self.problem, self.clock, self.budget);
        let reversal = problem.reversal().ok_or(NOT_OFFERED)?;
        self.has_all_strays = false;
        // The nodes that a search from the goals meets.
        let (mut backward, mut has_all) = (IndexSet::<_, FixedState>::default(), true);
        for (count, goal) in (0..=budget).zip(reversal.goals()) {
            let id = self.add(goal, BACKWARD);
            if !self.ask(id, "`is_goal`", |it| problem.is_goal(it)) {
                return Err(self.fault(id, "`goals` lists this state, but `is_goal` is false"));
            }
            backward.insert(id);
            has_all = count < budget;
        }
        if let Some(id) = self.goals().find(|id| has_all && !backward.contains(id)) {
            return Err(self.fault(id, "this state is a goal, but `goals` leaves it out"));
        }

        let (goals, incoming) = (counted(backward.len(), "goal"), self.incoming());
        for id in clock.each(self.in_play()) {
            let earlier = self.predecessors(&reversal, id)?;
            for edge in incoming.of(id).map(|(_, edge)| &self.edges[edge]) {
                let (from, step) = (self.state(edge.from), edge.cost);
                // Of parallel moves, only the cheapest matters.
                let mut costs = earlier.iter().filter(|it| it.0 == *from).map(|it| it.1);
                if !costs.any(|cost| cost <= step || cost.is_close_to(step)) {
                    let (action, from) = (shown(&edge.action), shown(from));
                    let message = format!(
                        "the move {action} leads here from {from} at cost {step}, but `predecessors` leaves it out"
                    );
                    return Err(self.fault(id, message));
                }
            }
        }

        let (mut done, mut time) = (0, clock.each(0..));
        while done < backward.len() && backward.len() <= budget && time.next().is_some() {
            let earlier = self.predecessors(&reversal, backward[done])?;
            backward.extend(earlier.into_iter().map(|it| self.add(it.0, BACKWARD)));
            done += 1;
        }
        self.has_all_strays = has_all && done == backward.len();
        let mut detail = format!(
            "{goals} listed, and {} met backward",
            counted(backward.len(), "state")
        );
        if !self.has_all_strays {
            detail += " before the budget ended";
        }
        Ok((self.has_all_in_play && self.has_all_strays, detail))
    }

    /// The predecessors of node `id`, each of which the forward rules confirm.
    fn predecessors(
        &self,
        reversal: &impl Reversal<P::State, P::Cost>,
        id: usize,
    ) -> Result<Claims<P>, Halt> {
        let mut claims = Vec::new();
        self.ask(id, "`predecessors`", |state| {
            reversal.predecessors(state, |earlier, cost| claims.push((earlier, cost)));
        });
        claims.retain(|&(_, cost)| !is_infinite(cost));
        for (earlier, cost) in &claims {
            let method = "`successors` of a predecessor";
            let mut moves = self.ask(id, method, |_| moves_from(self.problem, earlier));
            moves.retain(|it| it.next == *self.state(id));
            let truth = if moves.is_empty() {
                "no move leads here from that state".to_owned()
            } else if moves.iter().any(|it| it.cost.is_close_to(*cost)) {
                continue;
            } else {
                let costs = listed(moves.iter().map(|it| it.cost.to_string()));
                format!("the move from that state costs {costs}")
            };
            let earlier = shown(earlier);
            let message = format!("`predecessors` gives {earlier} at cost {cost}, but {truth}");
            return Err(self.fault(id, message));
        }
        Ok(claims)
    }
}
