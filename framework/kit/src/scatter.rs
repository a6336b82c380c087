//! Random grids from a legend alone.

use std::io::Write;

use crate::legend::shown;
use crate::{
    GenerateError, Generation, Grid, Legend, MAX_CELLS, Occurs, Position, Random, Role, Symbol,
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
        let filling = self.filling(shares)?;
        let all_marks = self.marks();
        let has_digits = self.iter().any(|it| it.character().is_ascii_digit());
        let expected = all_marks.iter().filter(|mark| mark.is_expected());
        let marks: Vec<_> = expected.map(|mark| &mark.characters).collect();
        let (rows, columns) = request.size().unwrap_or(USUAL_SIZE);
        let fewest = marks.len().max(1);
        let grid = Grid::from_fn(rows, columns, |_| ' ').filter(|grid| grid.len() >= fewest);
        let mut grid = grid.ok_or_else(|| {
            GenerateError::new(format_args!(
                "a grid needs from {fewest} to {MAX_CELLS} cells"
            ))
        })?;
        // Rows of digits could be taken for headers, unless the headers are there.
        if has_digits {
            writeln!(out, "{}", request.count())?;
        }
        for case in 0..request.count() {
            for cell in grid.positions() {
                grid[cell] = draw(shares, &filling, random);
            }
            place(&marks, &mut grid, random);
            if has_digits {
                writeln!(out, "{rows} {columns}")?;
            } else if case > 0 {
                writeln!(out)?;
            }
            for row in grid.cells().chunks(columns as usize) {
                writeln!(out, "{}", String::from_iter(row))?;
            }
        }
        Ok(())
    }

    /// The symbols of the cells that `shares` leave over, if those are sound.
    fn filling(&self, shares: &[(char, f64)]) -> Result<Vec<char>, GenerateError> {
        let refuse = |cause: &str| Err(GenerateError::new(cause));
        if self.iter().any(|symbol| symbol.character().is_whitespace()) {
            return refuse("a legend with a space cannot generate grids");
        }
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

fn draw(shares: &[(char, f64)], filling: &[char], random: &mut Random) -> char {
    let mut left = 1.0;
    for &(character, share) in shares {
        if random.chance(share / left) {
            return character;
        }
        left -= share;
    }
    random.pick(filling).copied().unwrap_or_default()
}

/// Puts one of the characters of each mark on a cell of its own. There must be room.
fn place(marks: &[&Vec<char>], grid: &mut Grid<char>, random: &mut Random) {
    let mut taken = Vec::new();
    while let Some(characters) = marks.get(taken.len()) {
        let cell = Position::new(random.below(grid.rows()), random.below(grid.columns()));
        if !taken.contains(&cell) {
            grid[cell] = random.pick(characters).copied().unwrap_or_default();
            taken.push(cell);
        }
    }
}
