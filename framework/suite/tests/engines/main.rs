//! Every bundled engine takes the suite, as an outside one does.

mod any_route;
mod built_in;
mod families;
mod ripple;

use statewalk::engines::{
    AStar, AnytimeAStar, AnytimeBeam, BaeStar, Beam, Bfs, BidirectionalAStar, BidirectionalBfs,
    Dfs, Dijkstra, Fess, Focal, Fringe, Greedy, IdaStar, Iddfs, Novelty, ParallelBfs,
    ParallelIdaStar, WeightedAStar,
};
use statewalk_peers::Pathfinding;
use statewalk_suite::engine_tests;

engine_tests!(bfs, Bfs::new(), FewestMoves);
engine_tests!(astar, AStar::new(), Optimal);
engine_tests!(iddfs, Iddfs::new(), FewestMoves);
engine_tests!(iddfs_without_table, Iddfs::new().table(false), FewestMoves);
engine_tests!(dijkstra, Dijkstra::new(), Optimal);
engine_tests!(dfs, Dfs::new(), None);
engine_tests!(idastar, IdaStar::new(), Optimal);
engine_tests!(idastar_without_table, IdaStar::new().table(false), Optimal);
engine_tests!(parallel_bfs, ParallelBfs::new(), FewestMoves);
engine_tests!(parallel_idastar, ParallelIdaStar::new(), Optimal);
engine_tests!(greedy, Greedy::new(), None);
engine_tests!(weighted_astar, WeightedAStar::new(1.5), WithinFactor(1.5));
engine_tests!(beam, Beam::new(1000), None);
engine_tests!(narrow_beam, Beam::new(1), None, may_give_up);
engine_tests!(fringe, Fringe::new(), Optimal);
engine_tests!(anytime_astar, AnytimeAStar::new(3.0), Optimal);
engine_tests!(bidirectional_bfs, BidirectionalBfs::new(), FewestMoves);
engine_tests!(bidirectional_astar, BidirectionalAStar::new(), Optimal);
engine_tests!(bae, BaeStar::new(), Optimal);
engine_tests!(anytime_beam, AnytimeBeam::new(1), Optimal);
engine_tests!(widening_beam, AnytimeBeam::new(1).first_route(true), None);
engine_tests!(focal, Focal::new(1.5), WithinFactor(1.5));
engine_tests!(fess, Fess::new(), None);
engine_tests!(novelty, Novelty::new(), None);
engine_tests!(own_table, ripple::Ripple, FewestMoves);
engine_tests!(pathfinding_bfs, Pathfinding::Bfs, FewestMoves);
engine_tests!(pathfinding_dijkstra, Pathfinding::Dijkstra, Optimal);
engine_tests!(pathfinding_astar, Pathfinding::AStar, Optimal);
engine_tests!(pathfinding_fringe, Pathfinding::Fringe, Optimal);
engine_tests!(pathfinding_iddfs, Pathfinding::Iddfs, FewestMoves);
engine_tests!(pathfinding_idastar, Pathfinding::IdaStar, Optimal);
