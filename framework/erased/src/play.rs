//! A case as a person plays it.

use statewalk::{
    Context, Cost, Engine, Frontier, Guarantee, Keep, Limits, Outcome, Reached, Route, Search,
    StopReason, Verdict,
};

use crate::{AnyCost, Frame, Typed};
use statewalk_kit::{Controls, Puzzle};

/// The part of [`Case`](crate::Case) that `play` uses.
pub trait Play {
    /// A game from the start with this number, counted from 0, if there is one.
    fn game(&self, start: usize) -> Option<Box<dyn Game<'_> + '_>>;
}

/// The moves that have been made in a case, and where they lead.
pub trait Game<'a> {
    /// The name of each move that can be made now.
    fn moves(&self) -> Vec<String>;

    /// Makes one of those [`moves`](Self::moves).
    fn make(&mut self, choice: usize);

    /// Takes back every move but the first `count`.
    fn keep(&mut self, count: usize);

    /// Whether this is a goal.
    fn is_won(&self) -> bool;

    /// What the moves have cost.
    fn cost(&self) -> AnyCost;

    /// The scene.
    fn frame(&self) -> Frame;

    /// A search from here, which another thread can run.
    fn adviser(&self) -> Adviser<'a>;
}

/// Searches within limits, with a weight on the heuristic. It gives `None` if it was stopped.
pub type Adviser<'a> = Box<dyn Fn(&Limits, f64) -> Option<Advice> + Send + 'a>;

/// What a player can still do.
#[derive(Clone, Debug)]
pub enum Advice {
    /// These moves win, at this cost.
    Plan(Vec<String>, AnyCost),
    /// No moves win.
    Lost,
}

impl<P: Puzzle> Play for Typed<P> {
    fn game(&self, start: usize) -> Option<Box<dyn Game<'_> + '_>> {
        let (problem, controls) = (&self.problem, self.problem.controls());
        let first = controls.start(problem.starts().into_iter().nth(start)?);
        Some(Box::new(History {
            problem,
            controls,
            past: vec![(first, P::Cost::ZERO)],
        }))
    }
}

struct History<'a, P: Puzzle, C: Controls<P>> {
    problem: &'a P,
    controls: C,
    /// The start, and the situation and the total cost after each move.
    past: Vec<(C::Situation, P::Cost)>,
}

impl<P: Puzzle, C: Controls<P>> History<'_, P, C> {
    fn now(&self) -> &(C::Situation, P::Cost) {
        &self.past[self.past.len() - 1]
    }

    fn state(&self) -> &P::State {
        self.controls.state(&self.now().0)
    }

    fn options(&self) -> Vec<(String, C::Situation, P::Cost)> {
        let ((situation, cost), mut options) = (self.now(), Vec::new());
        self.controls.moves(situation, |name, next, step| {
            // As for an engine, an infinite cost means that there is no such move.
            if step <= P::Cost::MAX {
                options.push((name.to_owned(), next, cost.saturating_add(step)));
            }
        });
        options
    }
}

impl<'a, P: Puzzle, C: Controls<P>> Game<'a> for History<'a, P, C> {
    fn moves(&self) -> Vec<String> {
        self.options().into_iter().map(|(name, ..)| name).collect()
    }

    fn make(&mut self, choice: usize) {
        let option = self.options().into_iter().nth(choice);
        self.past.extend(option.map(|(_, next, cost)| (next, cost)));
    }

    fn keep(&mut self, count: usize) {
        self.past.truncate(count + 1);
    }

    fn is_won(&self) -> bool {
        self.problem.is_goal(self.state())
    }

    fn cost(&self) -> AnyCost {
        AnyCost::of(self.now().1)
    }

    fn frame(&self) -> Frame {
        crate::host::frame(self.problem.scene(self.state()))
    }

    fn adviser(&self) -> Adviser<'a> {
        let (problem, start) = (self.problem, self.state().clone());
        Box::new(move |limits, weight| {
            let mut onward = Onward {
                start: &start,
                weight,
                path: None,
            };
            let report = Search::new(problem).limits(limits).run(&mut onward).ok()?;
            if matches!(report.outcome(), Outcome::Unsolvable) {
                return Some(Advice::Lost);
            }
            let route = Route::through(problem, onward.path?).ok()?;
            let plan = problem.controls().plan(&route);
            Some(Advice::Plan(plan, AnyCost::of(route.cost())))
        })
    }
}

/// Weighted A* from a state that need not be a start. It has a single loop, for a quick build.
struct Onward<'a, S> {
    start: &'a S,
    weight: f64,
    path: Option<Vec<S>>,
}

impl<P: Puzzle> Engine<P> for Onward<'_, P::State> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let (mut table, mut frontier) = (Reached::new(), Frontier::new());
        let mut reached = table.begin(context, Keep::CHEAPEST);
        let mut arrivals = vec![(self.start.clone(), P::Cost::ZERO, None)];
        loop {
            for (state, cost, parent) in arrivals.drain(..) {
                if let Some((_, left)) = context.estimate(&state, cost)
                    && let Some(node) = reached.insert(context, state, cost, parent)
                {
                    let left = left.to_f64();
                    frontier.push(cost.to_f64() + self.weight * left, left, node);
                }
            }
            let Some((_, node)) = reached.close_next(&mut frontier) else {
                return context.exhausted(Guarantee::None);
            };
            let state = reached.state(node).into_owned();
            if context.problem().is_goal(&state) {
                self.path = Some(reached.path(node));
                // It is no solution of the case, which begins elsewhere.
                return Err(StopReason::GaveUp);
            }
            context.checkpoint(frontier.len(), || {
                reached.bytes().saturating_add(frontier.bytes())
            })?;
            context.expand_pruned(&state, reached.cost(node), |_, next, cost| {
                arrivals.push((next, cost, Some(node)));
            });
        }
    }
}
