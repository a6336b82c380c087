//! Reading and generating the boards of a [`Shape`].
//!
//! | File | Job |
//! |---|---|
//! | `lines` | the rows of each case, floor by floor |
//! | `cells` | those rows as a lattice, for each way of drawing one |
//! | `generate` | random boards |

mod cells;
mod generate;
mod lines;

use std::fmt::Display;
use std::ops::Range;

use crate::legend::Scanner;
use crate::{Classifier, Drawing, Input, Lattice, Legend, Place, Position, ReadError, Role, Shape};

/// One board as [`Shape::read`] found it.
#[derive(Debug)]
pub struct LatticeBoard<'a, T = char> {
    /// The cells, and the steps between them.
    pub lattice: Lattice<T>,
    /// The first cell whose symbol has the role of a start, or the top left one if none has.
    pub start: Position,
    input: &'a Input,
    place: Place,
}

impl<T> LatticeBoard<'_, T> {
    /// An error at the board's first row.
    pub fn error(&self, cause: impl Display) -> ReadError {
        self.input.error(self.place, cause)
    }
}

impl Shape {
    /// Passes each board of `input` to `each`, as [`Legend::read`] does for a flat square grid.
    ///
    /// | Shape | Drawn as |
    /// |---|---|
    /// | square | rows of symbols |
    /// | walled | `+` at the corners, `-` and `\|` for walls, and at most one symbol in a cell |
    /// | hexagonal | rows with a space between symbols, of which every other is indented by one |
    /// | with floors | one blank line or a title `Floor 2` between floors; two blank lines, another title or a header `floors rows columns` between boards |
    ///
    /// ```
    /// use statewalk_kit::prelude::*;
    ///
    /// let legend = Legend::new().wall('#').floor('.').start('S').goal('E');
    /// let mut input = Input::from_text("hive.txt", "S . #\n # . E\n");
    /// Shape::HEXAGONAL.read(&legend, &mut input, |board| {
    ///     let distances = board.lattice.distances([board.start], |&cell| cell != '#');
    ///     assert_eq!(distances[Position::new(1, 2)], Some(3));
    ///     Ok(())
    /// })?;
    /// # Ok::<(), ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not such a board or holds none at all, or whatever `each` returns.
    pub fn read<T: Copy>(
        self,
        legend: &Legend<T>,
        input: &mut Input,
        mut each: impl FnMut(LatticeBoard<'_, T>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let characters = legend.characters();
        let strokes = if self.is_walled() { "+-| " } else { "" };
        let strokes = strokes.chars().filter(|&it| legend.get(it).is_none());
        let classifier =
            Classifier::for_input(&characters.clone().symbols(strokes, "thin wall"), input)?;
        let (scanner, mut is_empty) = (&mut Scanner::new(input, &classifier), true);
        while let Some(case) = lines::next(scanner, self)? {
            let input = &*scanner.input;
            let drawn = cells::lattice(self, &characters, &case, scanner);
            let board = drawn.map(|drawn| board(&drawn, legend, case.span, input));
            (board.and_then(&mut each)).or_else(|error| input.skip_case(error))?;
            scanner.commit();
            is_empty = false;
        }
        if is_empty {
            return Err(input.file_error("the input holds no board"));
        }
        Ok(())
    }
}

fn board<'a, T: Copy>(
    drawn: &Lattice<char>,
    legend: &Legend<T>,
    span: Range<Place>,
    input: &'a Input,
) -> LatticeBoard<'a, T> {
    input.drawn(|| Drawing::new(drawn.clone(), legend, span.clone()));
    let symbol = |&character: &char| legend.get(character).expect("each cell is a symbol");
    let mut cells = drawn.grid().iter();
    let start = cells.find(|it| symbol(it.1).role() == Role::Start);
    LatticeBoard {
        lattice: drawn.map(|character| *symbol(character).value()),
        start: start.map(|(cell, _)| cell).unwrap_or_default(),
        input,
        place: span.start,
    }
}
