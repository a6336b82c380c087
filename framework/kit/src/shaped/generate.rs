//! Random boards of any shape.

use std::io::Write;

use crate::scatter::Scatter;
use crate::{
    Description, Direction, GenerateError, Generation, Lattice, Legend, Random, Setting, Shape,
};

const FLOORS: Setting<u32> = Setting::whole("floors", "floors in each board", 3, 1..=1000);
const WALLS: Setting<f64> = Setting::real(
    "walls",
    "the chance of a thin wall between two cells",
    0.25,
    0.0..=1.0,
);

impl Shape {
    /// The options of [`generate`](Self::generate) that suit this shape, for
    /// [`Puzzle::GENERATOR_OPTIONS`](crate::Puzzle::GENERATOR_OPTIONS): `floors` and `walls`.
    pub const fn generator_options(self) -> &'static [Description] {
        const BOTH: &[Description] = &[FLOORS.description(), WALLS.description()];
        match (self.has_floors(), self.is_walled()) {
            (true, true) => BOTH,
            (true, false) => BOTH.split_at(1).0,
            (false, true) => BOTH.split_at(1).1,
            (false, false) => &[],
        }
    }

    /// Writes random boards that [`read`](Self::read) accepts, as [`Legend::generate`] does for a
    /// flat square grid. The size is that of one floor.
    ///
    /// # Errors
    /// As for that method, or if hexagons that wrap are given an odd number of rows.
    pub fn generate<T: Copy>(
        self,
        legend: &Legend<T>,
        shares: &[(char, f64)],
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        let options = request.options();
        let floors = if self.has_floors() {
            options.get(&FLOORS)
        } else {
            1
        };
        let scatter = Scatter::new(legend, shares, request, floors, self.is_walled())?;
        if !self.fits(scatter.rows / floors) {
            return Err(GenerateError::new(Self::UNFIT));
        }
        for case in 0..request.count() {
            let mut lattice = Lattice::stacked(scatter.grid(random), self, floors);
            if self.is_walled() {
                add_walls(&mut lattice, options.get(&WALLS), random);
            }
            write!(out, "{}{lattice}", if case > 0 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

/// Closes the rim, unless it wraps, and each other side by `chance`.
fn add_walls(lattice: &mut Lattice<char>, chance: f64, random: &mut Random) {
    for cell in lattice.grid().positions() {
        for side in Direction::FOUR {
            // A side between two cells gets one chance, from the cell above or to the left.
            let is_own = matches!(side, Direction::Right | Direction::Down);
            if lattice.step(cell, side).is_none() || (is_own && random.chance(chance)) {
                lattice.add_wall(cell, side);
            }
        }
    }
}
