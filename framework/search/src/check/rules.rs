//! The rules give valid costs, the same answers again, and the same for equal states.

use super::fault::{Fault, Halt, NOT_OFFERED};
use super::space::{Space, Tested};
use crate::graph::{Move, moves_from};
use crate::wording::{listed, shown};
use crate::{Cost, SearchProblem};

impl<P: SearchProblem> Space<'_, P> {
    pub(super) fn test_costs(&self) -> Tested {
        let Some(edge) = self.edges.iter().find(|edge| !edge.cost.is_valid()) else {
            return Ok((self.has_all, String::new()));
        };
        let (action, next, cost) = (shown(&edge.action), shown(self.state(edge.to)), edge.cost);
        Err(self.fault(
            edge.from,
            format!("the move {action} to {next} costs {cost}"),
        ))
    }

    pub(super) fn test_uniform_cost(&self) -> Tested {
        let uniform = self.problem.uniform_cost().ok_or(NOT_OFFERED)?;
        let mut edges = self.edges_in_play().iter();
        let Some(edge) = edges.find(|edge| !edge.cost.is_close_to(uniform)) else {
            return Ok((self.has_all_in_play, format!("every move costs {uniform}")));
        };
        let (action, next, cost) = (shown(&edge.action), shown(self.state(edge.to)), edge.cost);
        let message =
            format!("the move {action} to {next} costs {cost}, but the uniform cost is {uniform}");
        Err(self.fault(edge.from, message))
    }

    /// Asking twice more catches answers that alternate.
    pub(super) fn test_determinism(&self) -> Tested {
        let first = self.starts.iter().map(|&id| self.state(id));
        for again in [self.list_starts(), self.list_starts()] {
            if !first.clone().eq(&again) {
                let (first, again) = (listed(first.map(shown)), listed(again.iter().map(shown)));
                let message = format!("`starts` gave [{first}], and later [{again}]");
                return Err(Fault::new(message).into());
            }
        }
        for id in self.clock.each(self.all()) {
            self.ask_again(id)?;
            self.ask_again(id)?;
            if let Some(twin) = &self.nodes[id].twin {
                self.test_copy(id, twin)?;
            }
        }
        Ok((self.has_all, String::new()))
    }

    /// The moves that node `id` was found to have, and those that `state` has now. There are none unless
    /// the node was expanded.
    fn both_moves(&self, id: usize, state: &P::State) -> [Vec<Move<P>>; 2] {
        let Some(edges) = self.nodes[id].edges.clone() else {
            return Default::default();
        };
        let first = self.edges[edges].iter().map(|edge| self.as_move(edge));
        let again = self.ask(id, "`successors`", |_| moves_from(self.problem, state));
        [first.collect(), again]
    }

    fn ask_again(&self, id: usize) -> Result<(), Halt> {
        let is_goal = self.ask(id, "`is_goal`", |it| self.problem.is_goal(it));
        if is_goal != self.nodes[id].is_goal {
            let message = format!("`is_goal` said {}, and later {is_goal}", !is_goal);
            return Err(self.fault(id, message));
        }
        let [first, again] = self.both_moves(id, self.state(id));
        let Some(at) = (0..first.len().max(again.len())).find(|&at| first.get(at) != again.get(at))
        else {
            return Ok(());
        };
        let hint = match unshared(&first, &again) {
            None => " (the same moves in another order, as from a `HashSet`)",
            Some(_) => "",
        };
        let name = |moves: &[_]| moves.get(at).map_or("missing".to_owned(), Move::to_string);
        let (number, first, again) = (at + 1, name(&first), name(&again));
        let message = format!("move {number} of `successors` was {first}, and later {again}{hint}");
        Err(self.fault(id, message))
    }

    /// Tests that `copy`, which equals node `id`, behaves as it does. It may order its moves differently.
    pub(super) fn test_copy(&self, id: usize, copy: &P::State) -> Result<(), Halt> {
        let is_goal = self.ask(id, "`is_goal`", |_| self.problem.is_goal(copy));
        let [own, its] = self.both_moves(id, copy);
        let how = match unshared(&own, &its) {
            _ if is_goal != self.nodes[id].is_goal => "only one of them is a goal".to_owned(),
            Some(odd) => format!("equal states have different moves: only one has {odd}"),
            None => return Ok(()),
        };
        let advice = "`Eq` ignores too much; states that are only alike want a `symmetry`";
        let message = format!("this state equals {}, but {how}. {advice}", shown(copy));
        Err(self.fault(id, message))
    }
}

/// An item that is in just one of two lists.
fn unshared<'a, T: PartialEq>(first: &'a [T], second: &'a [T]) -> Option<&'a T> {
    let only = |own: &'a [T], other: &[T]| own.iter().find(|it| !other.contains(it));
    (first != second).then(|| only(first, second).or(only(second, first)))?
}
