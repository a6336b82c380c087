//! What a search found out, without its types.

use std::time::Duration;

use statewalk::{Error, Guarantee, Stats, StopReason};
use statewalk_kit::{Position, Scene};

use crate::cost::AnyCost;
use crate::value::AnyState;

/// An [`Outcome`](statewalk::Outcome) without states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// A route of this cost was found.
    Solved(AnyCost, Guarantee),
    /// There is no route.
    Unsolvable,
    /// The search ended early, with this lower bound.
    Stopped(StopReason, AnyCost),
}

impl Ending {
    /// The word for it in tables and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved(..) => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped(..) => "stopped",
        }
    }

    /// The cost of the route, if there is one.
    pub fn cost(self) -> Option<AnyCost> {
        match self {
            Self::Solved(cost, _) => Some(cost),
            _ => None,
        }
    }
}

/// What one search found out.
#[derive(Clone, Debug)]
pub struct Answer {
    /// What came before the search.
    pub setup: Setup,
    /// How the search ended.
    pub ending: Ending,
    /// The counters.
    pub stats: Stats,
    /// The route's moves, if they were asked for and there is no `walk` to hold them.
    pub moves: Vec<String>,
    /// The scenes, if there are any and they were asked for.
    pub walk: Option<Box<Walk>>,
    /// From [`statewalk_kit::Puzzle::warning`], and not yet safe for a terminal.
    pub warning: Option<String>,
    /// The routes that an anytime engine found, in order.
    pub improvements: Vec<Improvement>,
}

/// A route as pictures need it.
#[derive(Clone, Debug)]
pub struct Walk {
    /// From [`statewalk_kit::Puzzle::moves`], and not yet safe for any medium.
    pub moves: Vec<String>,
    /// Whether some action of the route is several moves.
    pub is_spelt_out: bool,
    /// The cell of each scene that has one.
    pub cells: Vec<Position>,
    /// Scenes, each with the count of moves before it. A very long route keeps an even sample.
    pub frames: Vec<(usize, Scene)>,
    /// The last state.
    pub end: Option<AnyState>,
}

/// A better route, and the work that had been done when it was found.
#[derive(Clone, Copy, Debug)]
pub struct Improvement {
    /// Its cost.
    pub cost: AnyCost,
    /// No route costs less.
    pub lower_bound: AnyCost,
    /// The expansions so far.
    pub expanded: u64,
    /// The time so far.
    pub time: Duration,
}

/// How the engine of a search was chosen and prepared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// The engine that was chosen, if the request named none.
    pub default_engine: Option<&'static str>,
    /// What building the engine's tables took.
    pub time: Duration,
}

impl Answer {
    /// An answer that tells nothing but its ending.
    pub fn new(ending: Ending) -> Self {
        Self {
            setup: Setup::default(),
            ending,
            stats: Stats::default(),
            moves: Vec::new(),
            walk: None,
            warning: None,
            improvements: Vec::new(),
        }
    }

    /// The names of the moves, wherever they are held.
    pub fn move_names(&self) -> &[String] {
        self.walk.as_ref().map_or(&self.moves, |walk| &walk.moves)
    }
}

/// Why a search has no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SolveError {
    /// The engine cannot search this case, for this reason.
    #[error("{0}")]
    Unsuited(String),
    /// The puzzle or the engine is at fault.
    #[error(transparent)]
    Search(#[from] Error),
    /// The puzzle or the engine panicked, and the caller caught that.
    #[error("it panicked")]
    Panicked,
}

/// Whether no route costs less than one with this `guarantee`.
pub fn is_optimal(guarantee: Guarantee) -> bool {
    matches!(guarantee, Guarantee::Optimal | Guarantee::OptimalWithLuck)
}
