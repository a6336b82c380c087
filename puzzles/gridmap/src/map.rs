//! What the queries on one map share.

use std::fmt;
use std::sync::OnceLock;

use statewalk::StopReason;
use statewalk_kit::Grid;

use crate::costs::{self, Costs};
use crate::ground::{Ground, MAX_SIDE, Terrain};
use crate::jump::Graph;

/// A map, to be shared by its [`Query`](crate::Query)s. It takes two bytes a cell, or ten
/// with costs.
pub struct Map {
    pub(crate) ground: Ground,
    pub(crate) costs: Option<Costs>,
    graph: OnceLock<Graph>,
}

impl Map {
    /// The map of `terrain`, or `None` if a side is over 65,535 cells.
    pub fn new(terrain: Grid<Terrain>) -> Option<Self> {
        (terrain.rows().max(terrain.columns()) <= MAX_SIDE).then(|| Self {
            ground: Ground::new(terrain),
            costs: None,
            graph: OnceLock::new(),
        })
    }

    /// The map where each cell has its own cost to enter, times √2 on a diagonal, and 0 is a wall.
    /// `None` if a side is too long, or any other cost is not from 0.001 to 1,000,000.
    pub fn with_costs(costs: Grid<f64>) -> Option<Self> {
        let is_valid = |cost: &f64| *cost == 0.0 || costs::RANGE.contains(cost);
        let terrain = costs.map(|&cost| {
            if cost > 0.0 {
                Terrain::Land
            } else {
                Terrain::Wall
            }
        });
        let map = Self::new(terrain).filter(|_| costs.cells().iter().all(is_valid))?;
        Some(Self {
            costs: Some(Costs::new(costs)),
            ..map
        })
    }

    /// The same map, on which a diagonal step may pass one wall, but not go between two.
    #[must_use]
    pub fn cutting_corners(mut self) -> Self {
        self.ground.cut_corners();
        self
    }

    /// Whether it has the rules of the Moving AI benchmarks.
    pub(crate) fn is_plain(&self) -> bool {
        self.costs.is_none() && !self.ground.cuts_corners
    }

    /// The cells.
    pub fn terrain(&self) -> &Grid<Terrain> {
        self.ground.terrain()
    }

    /// The tables for jumps. If they must first be built, `go_on` is as for [`Graph::new`].
    #[inline]
    pub(crate) fn graph(
        &self,
        mut go_on: impl FnMut(usize, usize) -> Result<(), StopReason>,
    ) -> Result<&Graph, StopReason> {
        if let Some(graph) = self.graph.get() {
            return Ok(graph);
        }
        let graph = Graph::new(&self.ground, &mut go_on)?;
        Ok(self.graph.get_or_init(|| graph))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.terrain().columns(), self.terrain().rows());
        write!(formatter, "a map of width {width} and height {height}")
    }
}
