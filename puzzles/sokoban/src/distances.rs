//! The fewest pushes that take a box to each goal, if it is the only box.
//!
//! A box in a doorway splits the floor, and then it matters on which *side* of it the player is.

use std::collections::VecDeque;

use statewalk::StopReason;
use statewalk_kit::Preparation;

use crate::cells::{Cell, FloorSet};
use crate::floor::Floor;
use crate::regions::Regions;

/// The pushes to a goal that the box cannot reach.
pub(crate) const NEVER: u16 = u16::MAX;

#[derive(Debug)]
pub(crate) struct Distances {
    goals: usize,
    /// For each cell, the number of the row of its first side. Its other sides' rows follow.
    first_rows: Vec<usize>,
    /// For each cell that splits the floor, the side that each other cell is on. Else empty.
    sides: Vec<Vec<u8>>,
    /// For each row, the pushes to each goal.
    pushes: Vec<u16>,
    /// The cells from which a box can reach no goal, wherever the player is.
    dead: FloorSet,
}

impl Distances {
    pub(crate) fn new(
        floor: &Floor,
        goals: &FloorSet,
        preparation: &Preparation<'_>,
    ) -> Result<Self, StopReason> {
        let (mut sides, mut first_rows, mut rows) = (Vec::new(), Vec::new(), 0);
        let (count, mut bytes) = (goals.iter().count(), 0);
        for cell in 0..floor.len() {
            let own_sides = sides_of(floor, cell);
            let own_rows = usize::from(own_sides.iter().max().unwrap_or(&0) + 1);
            bytes += own_sides.capacity() + own_rows * count * size_of::<u16>();
            preparation.test(bytes)?;
            sides.push(own_sides);
            first_rows.push(rows);
            rows += own_rows;
        }
        let mut distances = Self {
            goals: count,
            first_rows,
            sides,
            pushes: vec![NEVER; rows * count],
            dead: FloorSet::new(floor.len(), 0..floor.len()),
        };
        for (column, goal) in goals.iter().enumerate() {
            preparation.progress("measuring pushes", column as u64, count as u64);
            preparation.test(bytes)?;
            distances.pull_from(floor, goal, column);
        }
        Ok(distances)
    }

    /// For each goal, the pushes from `cell` when the player stands in `player`, or [`NEVER`].
    #[inline]
    pub(crate) fn to_goals(&self, cell: Cell, player: Cell) -> &[u16] {
        &self.pushes[self.row(cell, player) * self.goals..][..self.goals]
    }

    /// The least of [`to_goals`](Self::to_goals), if the box can reach any.
    pub(crate) fn nearest(&self, cell: Cell, player: Cell) -> Option<u32> {
        let pushes = self.to_goals(cell, player);
        let least = pushes.iter().copied().fold(NEVER, u16::min);
        (least != NEVER).then_some(least.into())
    }

    #[inline]
    pub(crate) fn is_dead(&self, cell: Cell) -> bool {
        self.dead.contains(cell)
    }

    #[inline]
    fn row(&self, cell: Cell, player: Cell) -> usize {
        let side = self.sides[usize::from(cell)].get(usize::from(player));
        self.first_rows[usize::from(cell)] + side.map_or(0, |&side| side.into())
    }

    /// Fills one goal's column, by pulling a box away from it.
    fn pull_from(&mut self, floor: &Floor, goal: Cell, column: usize) {
        let arrivals = floor.around(goal).map(|(_, player)| (goal, player, 0));
        let mut frontier: VecDeque<_> = arrivals.collect();
        while let Some((cell, player, pushes)) = frontier.pop_front() {
            let row = self.row(cell, player);
            let known = &mut self.pushes[row * self.goals + column];
            if *known != NEVER {
                continue;
            }
            *known = pushes;
            if self.is_dead(cell) {
                self.dead.toggle(cell);
            }
            for (way, beside) in floor.around(cell) {
                if let Some(behind) = floor.step(beside, way)
                    && self.row(cell, beside) == row
                {
                    frontier.push_back((beside, behind, pushes + 1));
                }
            }
        }
    }
}

/// The side of a box in `cell` that each cell is on, counted from 0. Empty if there is just one.
fn sides_of(floor: &Floor, cell: Cell) -> Vec<u8> {
    if !floor.may_split(cell, |_| true) {
        return Vec::new();
    }
    let regions = Regions::new(floor, &FloorSet::new(floor.len(), [cell]));
    let sides: Vec<_> = (0..).zip(regions.iter()).collect();
    let side = |other| sides.iter().find(|it| regions.of(other) == Some(it.1));
    let cells = 0..if sides.len() > 1 { floor.len() } else { 0 };
    cells.map(|it| side(it).map_or(0, |it| it.0)).collect()
}
