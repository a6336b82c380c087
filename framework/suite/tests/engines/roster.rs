//! The engines under test, and what each promises.

use statewalk::engines::{
    AStar, AnytimeAStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs, Dfs, Dijkstra, Fringe,
    Greedy, IdaStar, Iddfs, ParallelIdaStar, WeightedAStar,
};
use statewalk::{Engine, Guarantee, SearchProblem};
use statewalk_compatibility::ripple::Ripple;
use statewalk_peers::Pathfinding;

pub(crate) struct Entry<P: SearchProblem> {
    pub(crate) name: &'static str,
    pub(crate) guarantee: Guarantee,
    pub(crate) engine: Box<dyn Engine<P>>,
}

#[rustfmt::skip]
pub(crate) fn engines<P: SearchProblem + Sync + 'static>() -> Vec<Entry<P>>
where
    P::State: Send + Sync,
{
    use Guarantee::{FewestMoves, Optimal, WithinFactor};

    vec![
        entry("bfs", FewestMoves, Bfs::new()),
        entry("astar", Optimal, AStar::new()),
        entry("iddfs", FewestMoves, Iddfs::new()),
        entry("iddfs:table=off", FewestMoves, Iddfs::new().table(false)),
        entry("dijkstra", Optimal, Dijkstra::new()),
        entry("dfs", Guarantee::None, Dfs::new()),
        entry("idastar", Optimal, IdaStar::new()),
        entry("idastar:table=off", Optimal, IdaStar::new().table(false)),
        entry("parallel-idastar", Optimal, ParallelIdaStar::new()),
        entry("greedy", Guarantee::None, Greedy::new()),
        entry("weighted-astar", WithinFactor(1.5), WeightedAStar::new(1.5)),
        entry("beam", Guarantee::None, Beam::new(1000)),
        entry("fringe", Optimal, Fringe::new()),
        entry("anytime-astar", Optimal, AnytimeAStar::new(3.0)),
        entry("bidirectional-bfs", FewestMoves, BidirectionalBfs::new()),
        entry("bidirectional-astar", Optimal, BidirectionalAStar::new()),
        entry("ripple", FewestMoves, Ripple),
        entry("pathfinding-bfs", FewestMoves, Pathfinding::Bfs),
        entry("pathfinding-dijkstra", Optimal, Pathfinding::Dijkstra),
        entry("pathfinding-astar", Optimal, Pathfinding::AStar),
        entry("pathfinding-fringe", Optimal, Pathfinding::Fringe),
        entry("pathfinding-iddfs", FewestMoves, Pathfinding::Iddfs),
        entry("pathfinding-idastar", Optimal, Pathfinding::IdaStar),
    ]
}

fn entry<P: SearchProblem>(
    name: &'static str,
    guarantee: Guarantee,
    engine: impl Engine<P> + 'static,
) -> Entry<P> {
    Entry {
        name,
        guarantee,
        engine: Box::new(engine),
    }
}

impl<P: SearchProblem> Entry<P> {
    pub(crate) fn is_peer(&self) -> bool {
        self.name.starts_with("pathfinding")
    }

    /// Whether it never asks for a state's index, and so cannot notice a bad one.
    pub(crate) fn ignores_indexing(&self) -> bool {
        self.name == "ripple" || self.is_peer() || self.is_tableless()
    }

    /// Whether it expands a state once for every path to it.
    pub(crate) fn is_tableless(&self) -> bool {
        self.name.ends_with("table=off")
            || self.name == "parallel-idastar"
            || self.name.starts_with("pathfinding-id")
    }
}
