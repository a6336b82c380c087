//! A case as a person plays it.

use std::time::Duration;

use statewalk::engines::WeightedAStar;
use statewalk::{Cost, Limits, Outcome, Report, Search, StopReason};
use statewalk_kit::Scene;

use crate::answer::is_optimal;
use crate::case::{AnyControls, AnyProblem, Case, Move};
use crate::cost::AnyCost;
use crate::exact_cost::ExactCost;
use crate::value::AnyState;

/// How long the best way is sought before any way will do.
const TIME_FOR_BEST: Duration = Duration::from_secs(2);
/// The weight on the heuristic after that.
const HASTE: f64 = 5.0;

/// The moves that have been made in a case, and where they lead.
pub struct Game<'a> {
    case: &'a dyn Case,
    controls: Box<dyn AnyControls + 'a>,
    limits: Limits,
    period: Option<Duration>,
    /// The start, and the situation and the total cost after each move.
    past: Vec<(AnyState, ExactCost)>,
}

/// Seeks, within limits, the best way on for two seconds, and then any way.
pub type Adviser<'a> = Box<dyn Fn(&Limits) -> Outlook + Send + 'a>;

/// What is known of a position.
#[derive(Clone, Debug)]
pub enum Outlook {
    /// It can be won.
    Winnable {
        /// The moves that win.
        plan: Vec<String>,
        /// What they cost from where they were found, if that is the optimum.
        optimum: Option<AnyCost>,
    },
    /// No moves win.
    Lost,
    /// The search failed, for this reason.
    Failed(String),
    /// A limit ended the search.
    Unknown,
}

impl Outlook {
    /// Which of the moves called `names` comes first in the plan.
    pub fn hint(&self, names: &[String]) -> Option<usize> {
        let Self::Winnable { plan, .. } = self else {
            return None;
        };
        // One move may be listed as several.
        names.iter().position(|name| {
            let count = name.lines().count();
            count > 0 && plan.iter().take(count).map(String::as_str).eq(name.lines())
        })
    }

    /// Notes that the move `choice` of `names` is made, and says whether the plan foresaw it. If not,
    /// the new position needs a search.
    pub fn follow(&mut self, names: &[String], choice: usize) -> bool {
        // Where moves share a name, the plan may have meant another.
        let is_plain = names.iter().filter(|it| **it == names[choice]).count() == 1;
        let is_planned = is_plain && self.hint(names) == Some(choice);
        if let (Self::Winnable { plan, .. }, true) = (self, is_planned) {
            plan.drain(..names[choice].lines().count());
        }
        is_planned
    }
}

impl dyn Case + '_ {
    /// A game from the start with this number, counted from 0, if there is one. `seed` decides
    /// whatever the puzzle leaves to chance, and `limits` bound each move.
    pub fn game(&self, start: usize, seed: u64, limits: &Limits) -> Option<Game<'_>> {
        self.begin(limits);
        let mut controls = self.controls();
        let period = controls.go_live(seed);
        let first = controls.start(&self.starts().nth(start)?);
        Some(Game {
            case: self,
            controls,
            limits: limits.clone(),
            period,
            past: vec![(first, ExactCost::ZERO)],
        })
    }

    /// The names of the moves from the first start.
    pub fn opening_moves(&self) -> Vec<String> {
        let (controls, start) = (self.controls(), self.starts().next());
        let moves = start.map(|start| controls.moves(&controls.start(&start)));
        moves.into_iter().flatten().map(|it| it.0).collect()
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

    fn options(&self) -> impl Iterator<Item = Move> + use<> {
        self.case.begin(&self.limits);
        // As for an engine, an infinite cost means that there is no such move.
        let moves = self.controls.moves(&self.now().0).into_iter();
        moves.filter(|&(.., cost)| cost <= ExactCost::MAX)
    }

    /// The name of each move that can be made now.
    pub fn moves(&self) -> Vec<String> {
        self.options().map(|(name, ..)| name).collect()
    }

    /// Makes one of those [`moves`](Self::moves).
    pub fn make(&mut self, choice: usize) {
        if let Some((_, next, cost)) = self.options().nth(choice) {
            self.past.push((next, self.now().1.saturating_add(cost)));
        }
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
        self.case.begin(&self.limits);
        let next = self.controls.tick(&self.now().0);
        let last = self.past.len() - 1;
        next.map(|next| self.past[last].0 = next).is_some()
    }

    /// The limit or the failure that has kept the rules from working a move out, if one has. The
    /// position is then not to be trusted.
    pub fn fault(&self) -> Option<String> {
        // The rules' own reasons, such as chance, stop only a search.
        let limit = (self.case.stop_reason()).filter(|it| !matches!(it, StopReason::Rules(_)));
        (self.case.failure()).or(limit.map(|limit| limit.to_string()))
    }

    /// Whether this is a goal.
    pub fn is_won(&self) -> bool {
        self.case.is_goal(&self.state())
    }

    /// What the moves have cost.
    pub fn cost(&self) -> AnyCost {
        self.now().1.number()
    }

    /// The scene.
    pub fn scene(&self) -> Scene {
        self.case.scene(&self.state())
    }

    /// A search from here, which another thread can run.
    pub fn adviser(&self) -> Adviser<'a> {
        let (case, start) = (self.case, Some(self.state()));
        let onward = AnyProblem { case, start };
        Box::new(move |limits| {
            let budget = limits.start();
            match look_ahead(&onward, &limits.clone().time(TIME_FOR_BEST), 1.0) {
                Outlook::Unknown => look_ahead(&onward, &budget.left(), HASTE),
                known => known,
            }
        })
    }
}

fn look_ahead(onward: &AnyProblem<'_>, limits: &Limits, weight: f64) -> Outlook {
    let search = Search::new(onward).limits(limits).tables(onward);
    let report = search.run(&mut WeightedAStar::new(weight));
    match report.map(Report::into_outcome) {
        Ok(Outcome::Solved(solution)) => Outlook::Winnable {
            plan: onward.case.controls().plan(solution.route()),
            optimum: is_optimal(solution.guarantee()).then(|| solution.route().cost().number()),
        },
        Ok(Outcome::Unsolvable) => Outlook::Lost,
        Ok(Outcome::Stopped(_)) => Outlook::Unknown,
        Err(error) => Outlook::Failed(error.to_string()),
    }
}
