//! The peers by name.

use statewalk_kit::{EngineEntry, EngineSet, Engines, Puzzle};

use crate::Pathfinding;

/// Every [`Pathfinding`] engine, named `pathfinding-bfs` and so on, for
/// [`Registry::with_engines`](statewalk_kit::Registry::with_engines).
#[derive(Clone, Copy, Debug)]
pub struct Peers;

impl EngineSet for Peers {
    fn add_to<P: Puzzle>(engines: &mut Engines<P>) {
        macro_rules! add {
            ($($name:literal, $search:ident, $guarantee:literal;)*) => {$(
                let help = concat!("the pathfinding crate's ", $name);
                let entry = EngineEntry::new(concat!("pathfinding-", $name), help, |_| Pathfinding::$search);
                engines.add(entry.guarantee($guarantee));
            )*};
        }

        add! {
            "bfs", Bfs, "fewest moves";
            "dijkstra", Dijkstra, "optimal";
            "astar", AStar, "optimal";
            "fringe", Fringe, "optimal";
            "iddfs", Iddfs, "fewest moves";
            "idastar", IdaStar, "optimal";
        }
    }
}
