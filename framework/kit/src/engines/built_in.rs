//! The names and options of the library's own engines.

use statewalk::engines::{
    AStar, AnytimeAStar, AnytimeBeam, BaeStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs,
    Dfs, Dijkstra, Fess, Focal, Fringe, Greedy, IdaStar, Iddfs, Novelty, ParallelBfs,
    ParallelIdaStar, WeightedAStar,
};
use statewalk::{Capability, Context, Engine, SearchProblem, StopReason, Verdict};

use super::{EngineEntry, Engines};
use crate::Setting;

const WEIGHT: Setting<f64> = Setting::real(
    "weight",
    "what the heuristic is multiplied by",
    2.0,
    1.0..=f64::INFINITY,
);
const WIDTH: Setting<usize> = Setting::whole(
    "width",
    "the states kept at each depth",
    100,
    1..=u32::MAX as u64,
);
const FACTOR: Setting<f64> = Setting::real(
    "weight",
    "how many times the optimum a route may cost",
    2.0,
    1.0..=f64::INFINITY,
);
const FIRST_WIDTH: Setting<usize> = Setting::whole(
    "width",
    "the states kept at each depth in the first pass",
    16,
    1..=u32::MAX as u64,
);
const FIRST: Setting<bool> = Setting::switch("first", "whether to end at the first route", false);
const TABLE: Setting<bool> = Setting::switch(
    "table",
    "whether to keep a bounded table of the states seen",
    true,
);

const OPTIMAL: &str = "optimal";
const FEWEST_MOVES: &str = "fewest moves";

#[rustfmt::skip]
pub(crate) fn add_built_in<P>(engines: &mut Engines<P>)
where
    P: SearchProblem<State: Send + Sync + 'static, Action: Send + Sync> + Send + Sync + 'static,
{
    macro_rules! add {
        ($name:literal, $guarantee:expr, $help:literal, $make:expr $(, $setting:ident)*) => {
            let entry = EngineEntry::new($name, $help, $make).guarantee($guarantee);
            engines.add(entry.options(const { &[$($setting.description()),*] }));
        };
    }

    add!("bfs", FEWEST_MOVES, "breadth-first search", |_| Bfs::new());
    add!("astar", OPTIMAL, "A*: lowest cost plus heuristic first", |_| AStar::new());
    add!("iddfs", FEWEST_MOVES, "iterative deepening on moves, in little memory",
        |options| Iddfs::new().table(options.get(&TABLE)), TABLE);
    add!("dijkstra", OPTIMAL, "lowest cost first", |_| Dijkstra::new());
    add!("dfs", "none", "depth-first search", |_| Dfs::new());
    add!("idastar", OPTIMAL, "IDA*: iterative deepening on cost, in little memory",
        |options| IdaStar::new().table(options.get(&TABLE)), TABLE);
    add!("parallel-idastar", OPTIMAL, "IDA* without a table, on every thread", |_| ParallelIdaStar::new());
    add!("greedy", "none", "lowest heuristic first", |_| Greedy::new());
    add!("weighted-astar", "within its weight", "A* that trusts the heuristic more",
        |options| WeightedAStar::new(options.get(&WEIGHT)), WEIGHT);
    add!("beam", "none; may give up", "the best few states at each depth",
        |options| Beam::new(options.get(&WIDTH)), WIDTH);
    add!("fringe", OPTIMAL, "IDA*'s order without repeating work", |_| Fringe::new());
    add!("anytime-astar", "optimal if it ends", "a quick route, then ever better ones",
        |options| AnytimeAStar::new(options.get(&WEIGHT)), WEIGHT);
    add_bidirectional(engines, P::reversal);
    add!("anytime-beam", "optimal if it ends", "ever wider beams, until one is a proof",
        |options| AnytimeBeam::new(options.get(&FIRST_WIDTH)).first_route(options.get(&FIRST)),
        FIRST_WIDTH, FIRST);
    add!("focal", "within its weight", "follows the guidance within a proved factor",
        |options| Focal::new(options.get(&FACTOR)), FACTOR);
    add!("fess", "none", "takes turns among the guidance's features", |_| Fess::new());
    add!("novelty", "none", "takes turns among a beam and states with rare facts", |_| Novelty::new());
    add!("parallel-bfs", FEWEST_MOVES, "breadth-first search on every thread", |_| ParallelBfs::new());
}

/// For a puzzle that never has a reversal these are listed, but not compiled.
#[rustfmt::skip]
fn add_bidirectional<P: SearchProblem<State: Send> + 'static, R>(engines: &mut Engines<P>, _reversal: fn(&'static P) -> Option<R>) {
    macro_rules! add {
        ($name:literal, $guarantee:expr, $help:literal, $engine:ident) => {
            // An `Option` has no size only if it cannot be `Some`.
            if const { size_of::<Option<R>>() == 0 } {
                engines.add(EngineEntry::new($name, $help, |_| NeedsReversal).guarantee($guarantee));
            } else {
                engines.add(EngineEntry::new($name, $help, |_| $engine::new()).guarantee($guarantee));
            }
        };
    }

    add!("bidirectional-bfs", FEWEST_MOVES, "breadth-first from both ends", BidirectionalBfs);
    add!("bidirectional-astar", OPTIMAL, "A* from both ends", BidirectionalAStar);
    add!("bae", OPTIMAL, "BAE*: A* from both ends, for consistent heuristics", BaeStar);
}

struct NeedsReversal;

impl<P: SearchProblem> Engine<P> for NeedsReversal {
    fn search(&mut self, _: &mut Context<'_, P>) -> Verdict<P> {
        Err(StopReason::GaveUp)
    }

    fn needs(&self) -> &[Capability] {
        &[Capability::Reversal]
    }
}
