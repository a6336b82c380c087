//! What it costs to enter each cell, on a map where that differs.

use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

use statewalk::{Cost, Fixed};
use statewalk_kit::Grid;
use statewalk_kit::prelude::Heading;

use crate::compass::{Cell, Headings};

/// What a cell that is no wall may cost. A [`Fixed`] holds both ends, and thousands of such steps.
pub(crate) const RANGE: RangeInclusive<f64> = 0.001..=1_000_000.0;

pub(crate) struct Costs {
    /// 0 for a wall.
    pub(crate) cells: Grid<f64>,
    pub(crate) least: f64,
    /// The cheapest straight step, and the cheapest diagonal one.
    cheapest: [Fixed; 2],
}

impl Costs {
    pub(crate) fn new(cells: Grid<f64>) -> Self {
        let open = cells.cells().iter().copied().filter(|&cost| cost > 0.0);
        let least = open.fold(*RANGE.end(), f64::min);
        Self {
            cheapest: [least, least * SQRT_2].map(Fixed::from_f64),
            cells,
            least,
        }
    }

    /// The cost of a step into `cell`.
    #[inline]
    pub(crate) fn step(&self, heading: Heading, cell: Cell) -> Fixed {
        let length = if Headings::STRAIGHT.has(heading) {
            1.0
        } else {
            SQRT_2
        };
        Fixed::from_f64(self.cells[cell.position()] * length)
    }

    /// The least that so many straight and diagonal steps can cost.
    #[inline]
    pub(crate) fn bound(&self, straight: u32, diagonal: u32) -> Fixed {
        let diagonal = self.cheapest[1].saturating_mul(diagonal);
        diagonal.saturating_add(self.cheapest[0].saturating_mul(straight))
    }
}
