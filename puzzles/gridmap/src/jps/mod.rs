//! Jump point search with precomputed jumps (JPS+), after Harabor and Grastien.
//!
//! It is A* over the map's corners alone, along the jumps that its graph lists for each.

mod search;

use statewalk::engines::AStar;
use statewalk::{Capability, Context, Engine, Fixed, Verdict};

use crate::{Cell, Map, Query, Terrain};

/// Jump point search with precomputed jumps (JPS+). Optimal, and the route has every cell.
///
/// The first search of a map builds its tables, unless [`prepare`](Self::prepare) has. They count
/// towards the memory limit. The counters and the observer see only the cells that jumps join.
///
/// Jumps need diagonal steps and one kind of ground, so a query in four directions, or one that
/// begins in water, is searched by plain A*.
#[derive(Debug, Default)]
pub struct JumpPointSearch {
    tables: search::Tables,
    plain: AStar<Cell, Fixed>,
}

impl JumpPointSearch {
    /// An engine that has searched nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Builds the tables of `map` now, unless it has them, so that no search waits for them.
    pub fn prepare(map: &Map) {
        _ = map.graph(|_, _| Ok(()));
    }

    /// Why `query` cannot be searched by jumps, if it cannot. From land, water is just another wall.
    pub(crate) fn suits(query: &Query) -> Result<(), &'static str> {
        if !query.has_diagonals() {
            Err("jumps need eight directions")
        } else if !query.map().is_plain() {
            Err("jumps need cells of one cost, and corners that are not cut")
        } else if query.map().terrain()[query.from().position()] == Terrain::Water {
            Err("jumps cannot begin in water")
        } else {
            Ok(())
        }
    }
}

impl Engine<Query> for JumpPointSearch {
    fn search(&mut self, context: &mut Context<'_, Query>) -> Verdict<Query> {
        let query = context.problem();
        if Self::suits(query).is_err() || query.has_end_on_wall() {
            return self.plain.search(context);
        }
        let graph = query.map().graph(|bytes, _| context.test_limits(bytes))?;
        self.tables.search(graph, context)
    }

    fn needs(&self) -> &[Capability] {
        &[Capability::Heuristic]
    }
}
