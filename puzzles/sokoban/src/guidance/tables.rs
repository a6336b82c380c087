//! What is known of a level in one direction before any search.

use statewalk::StopReason;

use super::macros::{MacroGenerator, Motion};
use crate::cells::{Cell, FloorSet};
use crate::distances::NEVER;
use crate::level::Level;
use crate::regions::Regions;

/// A set of targets is a `u128`.
pub(crate) const MOST_BOXES: u16 = 128;
/// Tables grow with the square of this, and a depth-first walk goes this deep.
const MOST_CELLS: u16 = 2000;

/// Asked before each walk over the floor while tables are built. Its error ends the building.
pub(crate) type LimitTest<'a> = dyn FnMut() -> Result<(), StopReason> + 'a;

/// Why `level` is too large for these tables, if it is.
pub(crate) fn suits(level: &Level) -> Result<(), String> {
    if level.goals.len() > MOST_BOXES || level.floor.len() > MOST_CELLS {
        return Err(format!(
            "the level has more than {MOST_BOXES} boxes or {MOST_CELLS} cells of floor"
        ));
    }
    Ok(())
}

/// For pushing from the start to the goals, or pulling from the goals to the start.
#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) motion: Motion,
    /// Where the boxes begin, and the regions in which the player may.
    pub(crate) sources: FloorSet,
    pub(crate) players: Vec<Cell>,
    /// Where the boxes must go.
    pub(crate) targets: FloorSet,
    /// For each cell, the steps of a lone box to each target, and to the nearest.
    pub(crate) steps: Vec<Vec<u16>>,
    pub(crate) nearest: Vec<u16>,
    /// The cells from which a box can reach no target.
    pub(crate) dead: FloorSet,
    /// The cells, other than targets, in which a box shuts a narrow way.
    pub(crate) doorways: FloorSet,
    /// For each cell, those where a box would cut a box here off from all targets, or be cut off.
    pub(crate) conflicts: Vec<FloorSet>,
}

impl Tables {
    pub(crate) fn new(
        level: &Level,
        motion: Motion,
        go_on: &mut LimitTest<'_>,
    ) -> Result<Self, StopReason> {
        let (floor, mut generator) = (&level.floor, MacroGenerator::new(&level.floor));
        let (sources, targets) = match motion {
            Motion::Push => (level.boxes.clone(), level.goals.clone()),
            Motion::Pull => (level.goals.clone(), level.boxes.clone()),
        };
        let regions = Regions::new(floor, &sources);
        let may_begin =
            |&it: &Cell| motion == Motion::Pull || regions.of(level.entrance) == Some(it);
        let (cells, nothing) = (0..floor.len(), FloorSet::new(floor.len(), []));
        let mut steps = vec![Vec::new(); cells.len()];
        for target in targets.iter() {
            go_on()?;
            let mut column = generator.no_steps();
            generator.measure(motion, &nothing, target, &mut column);
            steps
                .iter_mut()
                .zip(column)
                .for_each(|(row, it)| row.push(it));
        }
        let least = |row: &Vec<u16>| row.iter().copied().min().unwrap_or(NEVER);
        let nearest: Vec<_> = steps.iter().map(least).collect();
        let is_doorway = |cell| floor.may_split(cell, |_| true) && !targets.contains(cell);
        let mut tables = Self {
            motion,
            players: regions.iter().filter(may_begin).collect(),
            dead: floor.cells_where(|cell| nearest[usize::from(cell)] == NEVER),
            doorways: floor.cells_where(is_doorway),
            conflicts: vec![nothing; cells.len()],
            sources,
            targets,
            steps,
            nearest,
        };
        for cell in cells {
            if tables.dead.contains(cell) || tables.targets.contains(cell) {
                continue;
            }
            let wall = FloorSet::new(floor.len(), [cell]);
            for other in tables.cut_off_by(&wall, &mut generator, go_on)?.iter() {
                tables.conflicts[usize::from(cell)].insert(other);
                tables.conflicts[usize::from(other)].insert(cell);
            }
        }
        Ok(tables)
    }

    /// How boxes move, and where they should not, as [`MacroGenerator::moves`] takes it.
    pub(crate) fn rules(&self) -> (Motion, &FloorSet) {
        (self.motion, &self.dead)
    }

    /// The cells from which a box can reach a target, but not if boxes stay in `walls`.
    pub(crate) fn cut_off_by(
        &self,
        walls: &FloorSet,
        generator: &mut MacroGenerator<'_>,
        go_on: &mut LimitTest<'_>,
    ) -> Result<FloorSet, StopReason> {
        let mut steps = generator.no_steps();
        for target in self.targets.without(walls) {
            // A target that leads to another adds next to nothing.
            if steps[usize::from(target)] == NEVER {
                go_on()?;
                generator.measure(self.motion, walls, target, &mut steps);
            }
        }
        Ok(generator.floor.cells_where(|cell| {
            steps[usize::from(cell)] == NEVER && !walls.contains(cell) && !self.dead.contains(cell)
        }))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.steps.len() * (64 + 2 * usize::from(self.targets.len()) + self.dead.heap_bytes())
    }
}
