//! Jump point search with precomputed jumps (JPS+), after Harabor and Grastien.
//!
//! Of the many equally short ways across open ground it keeps one, the `Leg`. A* then runs over
//! the map's corners alone, along the jumps that the `Graph` lists for each.

mod graph;
mod leg;
mod search;
mod sight;

use statewalk::engines::AStar;
use statewalk::{Capability, Context, Engine, Fixed, StopReason, Verdict};

pub(crate) use graph::Graph;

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
        Self::prepare_within(map, None);
    }

    /// Gives up where the map and its tables would pass `max_bytes`. A search then meets the limit
    /// itself, and reports it.
    pub(crate) fn prepare_within(map: &Map, max_bytes: Option<usize>) {
        let go_on = |bytes| match max_bytes {
            Some(most) if bytes + map.bytes() >= most => Err(StopReason::Memory),
            _ => Ok(()),
        };
        if map.graph.get().is_none()
            && let Ok(graph) = Graph::new(map, go_on)
        {
            map.graph.get_or_init(|| graph);
        }
    }

    /// Why `query` cannot be searched by jumps, if it cannot. From land, water is just another wall.
    pub(crate) fn suits(query: &Query) -> Result<(), &'static str> {
        if !query.has_diagonals() {
            Err("jumps need eight directions")
        } else if query.map().terrain()[query.from().position()] != Terrain::Land {
            Err("jumps cannot begin in water")
        } else {
            Ok(())
        }
    }
}

impl Engine<Query> for JumpPointSearch {
    fn search(&mut self, context: &mut Context<'_, Query>) -> Verdict<Query> {
        let query = context.problem();
        if Self::suits(query).is_err() {
            return self.plain.search(context);
        }
        let map = query.map();
        let graph = if let Some(graph) = map.graph.get() {
            graph
        } else {
            let graph = Graph::new(map, |bytes| context.test_limits(bytes + map.bytes()))?;
            map.graph.get_or_init(|| graph)
        };
        self.tables.search(graph, context)
    }

    fn needs(&self) -> &[Capability] {
        &[Capability::Heuristic]
    }
}
