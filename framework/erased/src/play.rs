//! A case as a person plays it.

use std::time::Duration;

use statewalk::engines::WeightedAStar;
use statewalk::{Cost, Limits, Outcome, Report, Search, StopReason};

use crate::controls::AnyControls;
use crate::problem::{AnyProblem, Rules};
use crate::tables::OwnTables;
use crate::value::{AnyState, ExactCost};
use crate::{AnyCost, Case, Frame};

/// The moves that have been made in a case, and where they lead.
pub struct Game<'a> {
    rules: &'a dyn Rules,
    controls: Box<dyn AnyControls + 'a>,
    limits: Limits,
    period: Option<Duration>,
    /// The start, and the situation and the total cost after each move.
    past: Vec<(AnyState, ExactCost)>,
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
    /// The search failed, for this reason.
    Failed(String),
}

impl dyn Case {
    /// A game from the start with this number, counted from 0, if there is one. `seed` decides
    /// whatever the puzzle leaves to chance, and `limits` bound each move.
    pub fn game(&self, start: usize, seed: u64, limits: &Limits) -> Option<Game<'_>> {
        self.begin(limits);
        let mut controls = self.controls();
        let period = controls.go_live(seed);
        let first = controls.start(&self.starts().nth(start)?);
        Some(Game {
            rules: self,
            controls,
            limits: limits.clone(),
            period,
            past: vec![(first, ExactCost::ZERO)],
        })
    }

    /// Whether there is a start with this number.
    pub fn has_start(&self, start: usize) -> bool {
        self.starts().nth(start).is_some()
    }
}

impl<'a> Game<'a> {
    fn now(&self) -> &(AnyState, ExactCost) {
        &self.past[self.past.len() - 1]
    }

    fn state(&self) -> AnyState {
        self.controls.state(&self.now().0)
    }

    fn options(&self) -> Vec<(String, AnyState, ExactCost)> {
        let ((situation, cost), mut options) = (self.now(), Vec::new());
        self.rules.begin(&self.limits);
        self.controls.moves(situation, &mut |name, next, step| {
            // As for an engine, an infinite cost means that there is no such move.
            if step <= ExactCost::MAX {
                options.push((name.to_owned(), next, cost.saturating_add(step)));
            }
        });
        options
    }

    /// The name of each move that can be made now.
    pub fn moves(&self) -> Vec<String> {
        self.options().into_iter().map(|(name, ..)| name).collect()
    }

    /// Makes one of those [`moves`](Self::moves).
    pub fn make(&mut self, choice: usize) {
        let option = self.options().into_iter().nth(choice);
        self.past.extend(option.map(|(_, next, cost)| (next, cost)));
    }

    /// Takes back every move but the first `count`.
    pub fn keep(&mut self, count: usize) {
        self.past.truncate(count + 1);
    }

    /// How often to [`tick`](Self::tick), in a game with a clock.
    pub fn period(&self) -> Option<Duration> {
        self.period
    }

    /// Lets one period pass, which is no move, and says whether the game took note.
    pub fn tick(&mut self) -> bool {
        self.rules.begin(&self.limits);
        let next = self.controls.tick(&self.now().0);
        let last = self.past.len() - 1;
        next.map(|next| self.past[last].0 = next).is_some()
    }

    /// The limit or the failure that has kept the rules from working a move out, if one has. The
    /// position is then not to be trusted.
    pub fn fault(&self) -> Option<String> {
        // The rules' own reasons, such as chance, stop only a search.
        let limit = self
            .rules
            .stop_reason()
            .filter(|it| !matches!(it, StopReason::Rules(_)));
        self.rules
            .failure()
            .or(limit.map(|limit| limit.to_string()))
    }

    /// Whether this is a goal.
    pub fn is_won(&self) -> bool {
        self.rules.is_goal(&self.state())
    }

    /// What the moves have cost.
    pub fn cost(&self) -> AnyCost {
        self.now().1.number()
    }

    /// The scene.
    pub fn frame(&self) -> Frame {
        self.rules.scene(&self.state())
    }

    /// A search from here, which another thread can run.
    pub fn adviser(&self) -> Adviser<'a> {
        let (rules, state) = (self.rules, self.controls.state_to_send(&self.now().0));
        Box::new(move |limits, weight| {
            let start = Some(state());
            let onward = AnyProblem { rules, start };
            let search = Search::new(&onward).limits(limits).tables(&OwnTables);
            match search
                .run(&mut WeightedAStar::new(weight))
                .map(Report::into_outcome)
            {
                Ok(Outcome::Solved(solution)) => {
                    let route = solution.route();
                    Some(Advice::Plan(
                        rules.controls().plan(route),
                        route.cost().number(),
                    ))
                }
                Ok(Outcome::Unsolvable) => Some(Advice::Lost),
                Ok(Outcome::Stopped(_)) => None,
                Err(error) => Some(Advice::Failed(error.to_string())),
            }
        })
    }
}
