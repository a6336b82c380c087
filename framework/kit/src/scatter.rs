//! Random grids from a legend alone.

use std::io::Write;

use crate::legend::{Mark, shown};
use crate::{
    GenerateError, Generation, Grid, Lattice, Legend, MAX_CELLS, Occurs, Position, Random, Role,
    Symbol,
};

const USUAL_SIZE: (u32, u32) = (10, 10);

impl<T: Copy> Legend<T> {
    /// Writes random grids that this legend reads: the whole of a simple
    /// [`Puzzle::generate`](crate::Puzzle::generate).
    ///
    /// Each of `shares` is a symbol and the chance that a cell holds it. The other cells are floor,
    /// or without a floor, any symbol that may occur freely. Then each symbol that a grid must
    /// have, such as the start, takes a cell of its own. The usual size is 10 × 10. A grid may
    /// well be unsolvable.
    ///
    /// ```
    /// use statewalk_kit::{Generation, Legend, Random};
    ///
    /// let legend = Legend::new().wall('#').floor('.').start('S').goal('E');
    /// let mut text = Vec::new();
    /// legend.generate(&[('#', 0.2)], &Generation::new(3), &mut Random::new(1), &mut text)?;
    /// assert_eq!(text.iter().filter(|&&byte| byte == b'S').count(), 3);
    /// # Ok::<(), statewalk_kit::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the size is too small for the symbols or too large for a grid; if a share is not a
    /// chance, or is of a symbol that the legend lacks or allows only once; if the legend has a
    /// space, whose rows could be blank; or if `out` fails.
    pub fn generate(
        &self,
        shares: &[(char, f64)],
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        let scatter = Scatter::new(self, shares, request, 1, false)?;
        let has_digits = self.iter().any(|it| it.character().is_ascii_digit());
        // Rows of digits could be taken for headers, unless the headers are there.
        if has_digits {
            writeln!(out, "{}", request.count())?;
        }
        for case in 0..request.count() {
            if has_digits {
                writeln!(out, "{} {}", scatter.rows, scatter.columns)?;
            } else if case > 0 {
                writeln!(out)?;
            }
            write!(out, "{}", Lattice::from(scatter.grid(random)))?;
        }
        Ok(())
    }

    /// The symbols of the cells that `shares` leave over, if those are sound.
    fn filling(&self, shares: &[(char, f64)]) -> Result<Vec<char>, GenerateError> {
        let refuse = |cause: &str| Err(GenerateError::new(cause));
        for &(character, _) in shares {
            let occurs = self.get(character).map(|symbol| symbol.occurs);
            if matches!(occurs, None | Some(Occurs::Once | Occurs::AtMostOnce)) {
                let symbol = shown(character);
                return refuse(&format!(
                    "{symbol} is not a symbol that may occur many times"
                ));
            }
        }
        let total: f64 = shares.iter().map(|&(_, share)| share).sum();
        if !(shares.iter().all(|&(_, share)| share >= 0.0) && total <= 1.0 + 1e-9) {
            return refuse("the symbols' shares must not be negative, nor add up to more than 1");
        }
        let free = || self.iter().filter(|symbol| symbol.occurs == Occurs::Any);
        let has_floor = free().any(|symbol| symbol.role() == Role::Floor);
        let filling: Vec<_> = free()
            .filter(|symbol| !has_floor || symbol.role() == Role::Floor)
            .map(Symbol::character)
            .filter(|&character| has_floor || shares.iter().all(|share| share.0 != character))
            .collect();
        if filling.is_empty() {
            return refuse("the legend has no floor to fill a grid with");
        }
        Ok(filling)
    }
}

/// How to fill grids of one size with a legend's symbols.
pub(crate) struct Scatter<'a> {
    /// Those of all floors together.
    pub(crate) rows: u32,
    columns: u32,
    shares: &'a [(char, f64)],
    filling: Vec<char>,
    /// For each thing that a grid must have, the symbols that can stand for it.
    marks: Vec<Vec<char>>,
}

impl<'a> Scatter<'a> {
    /// Unless rows are framed by other characters, one of spaces would be a blank line.
    pub(crate) fn new<T: Copy>(
        legend: &Legend<T>,
        shares: &'a [(char, f64)],
        request: &Generation,
        floors: u32,
        is_framed: bool,
    ) -> Result<Self, GenerateError> {
        if !is_framed && legend.iter().any(|it| it.character().is_whitespace()) {
            return Err(GenerateError::new(
                "a legend with a space cannot generate grids",
            ));
        }
        let filling = legend.filling(shares)?;
        let marks = legend.marks().into_iter().filter(Mark::is_expected);
        let marks: Vec<_> = marks.map(|mark| mark.characters).collect();
        let (rows, columns) = request.size().unwrap_or(USUAL_SIZE);
        let (rows, fewest) = (rows.saturating_mul(floors), marks.len().max(1));
        if !(fewest..=MAX_CELLS).contains(&(rows as usize).saturating_mul(columns as usize)) {
            let cause = format!("a grid needs from {fewest} to {MAX_CELLS} cells");
            return Err(GenerateError::new(cause));
        }
        Ok(Self {
            rows,
            columns,
            shares,
            filling,
            marks,
        })
    }

    pub(crate) fn grid(&self, random: &mut Random) -> Grid<char> {
        let mut grid = Grid::filled(self.rows, self.columns, ()).map(|()| self.draw(random));
        let mut taken = Vec::new();
        while let Some(characters) = self.marks.get(taken.len()) {
            let cell = Position::new(random.below(self.rows), random.below(self.columns));
            if !taken.contains(&cell) {
                grid[cell] = random.pick(characters).copied().unwrap_or_default();
                taken.push(cell);
            }
        }
        grid
    }

    fn draw(&self, random: &mut Random) -> char {
        let mut left = 1.0;
        for &(character, share) in self.shares {
            if random.chance(share / left) {
                return character;
            }
            left -= share;
        }
        random.pick(&self.filling).copied().unwrap_or_default()
    }
}
