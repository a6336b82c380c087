//! The names and options of the library's own engines.

use statewalk::engines::{
    AStar, AnytimeAStar, AnytimeBeam, BaeStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs,
    Dfs, Dijkstra, Fess, Focal, Fringe, Greedy, IdaStar, Iddfs, Novelty, ParallelBfs,
    ParallelIdaStar, WeightedAStar,
};
use statewalk::{Capability, Context, Engine, SearchProblem, StopReason, Verdict};

use super::entry::{AnyEngine, Built};
use super::{EngineSummary, Engines};
use crate::{Options, Setting};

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

/// Of all that adding an engine takes, only this is compiled for each engine.
type Make<P> = fn(&Options) -> Box<dyn AnyEngine<P>>;

#[rustfmt::skip]
pub(crate) fn add_built_in<P>(engines: &mut Engines<P>)
where
    P: SearchProblem<State: Send + Sync + 'static, Action: Send + Sync> + Send + Sync + 'static,
{
    let mut add = |name, guarantee, help, options, make: Make<P>| {
        let summary = EngineSummary::new(name, guarantee, help, options);
        engines.insert(summary, Box::new(move |options| Built::new(make(options))));
    };
    let (table, weight) = (const { &[TABLE.description()] }, const { &[WEIGHT.description()] });

    add("bfs", FEWEST_MOVES, "breadth-first search", &[], |_| Box::new(Bfs::new()));
    add("astar", OPTIMAL, "A*: lowest cost plus heuristic first", &[], |_| Box::new(AStar::new()));
    add("iddfs", FEWEST_MOVES, "iterative deepening on moves, in little memory", table,
        |options| Box::new(Iddfs::new().table(options.get(&TABLE))));
    add("dijkstra", OPTIMAL, "lowest cost first", &[], |_| Box::new(Dijkstra::new()));
    add("dfs", "none", "depth-first search", &[], |_| Box::new(Dfs::new()));
    add("idastar", OPTIMAL, "IDA*: iterative deepening on cost, in little memory", table,
        |options| Box::new(IdaStar::new().table(options.get(&TABLE))));
    add("parallel-idastar", OPTIMAL, "IDA* without a table, on every thread", &[],
        |_| Box::new(ParallelIdaStar::new()));
    add("greedy", "none", "lowest heuristic first", &[], |_| Box::new(Greedy::new()));
    add("weighted-astar", "within its weight", "A* that trusts the heuristic more", weight,
        |options| Box::new(WeightedAStar::new(options.get(&WEIGHT))));
    add("beam", "none; may give up", "the best few states at each depth", const { &[WIDTH.description()] },
        |options| Box::new(Beam::new(options.get(&WIDTH))));
    add("fringe", OPTIMAL, "IDA*'s order without repeating work", &[], |_| Box::new(Fringe::new()));
    add("anytime-astar", "optimal if it ends", "a quick route, then ever better ones", weight,
        |options| Box::new(AnytimeAStar::new(options.get(&WEIGHT))));
    add("bidirectional-bfs", FEWEST_MOVES, "breadth-first from both ends", &[],
        |_| bidirectional(P::reversal, BidirectionalBfs::new));
    add("bidirectional-astar", OPTIMAL, "A* from both ends", &[],
        |_| bidirectional(P::reversal, BidirectionalAStar::new));
    add("bae", OPTIMAL, "BAE*: A* from both ends, for consistent heuristics", &[],
        |_| bidirectional(P::reversal, BaeStar::new));
    add("anytime-beam", "optimal if it ends", "ever wider beams, until one is a proof",
        const { &[FIRST_WIDTH.description(), FIRST.description()] },
        |options| Box::new(AnytimeBeam::new(options.get(&FIRST_WIDTH)).first_route(options.get(&FIRST))));
    add("focal", "within its weight", "follows the guidance within a proved factor",
        const { &[FACTOR.description()] }, |options| Box::new(Focal::new(options.get(&FACTOR))));
    add("fess", "none", "takes turns among the guidance's features", &[], |_| Box::new(Fess::new()));
    add("novelty", "none", "takes turns among a beam and states with rare facts", &[],
        |_| Box::new(Novelty::new()));
    add("parallel-bfs", FEWEST_MOVES, "breadth-first search on every thread", &[],
        |_| Box::new(ParallelBfs::new()));
}

/// For a puzzle that never has a reversal, such an engine is listed but not compiled.
fn bidirectional<P: SearchProblem + 'static, R, E: Engine<P> + Send + 'static>(
    _reversal: fn(&'static P) -> Option<R>,
    make: impl FnOnce() -> E,
) -> Box<dyn AnyEngine<P>> {
    // An `Option` has no size only if it cannot be `Some`.
    if const { size_of::<Option<R>>() == 0 } {
        Box::new(NeedsReversal)
    } else {
        Box::new(make())
    }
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
