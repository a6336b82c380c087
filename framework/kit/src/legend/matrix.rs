//! Grids whose cells are numbers of any length.

use super::bare::{Rows, check_shape};
use super::case::{refuse_words, too_large};
use super::classifier::Classifier;
use super::scanner::{Scanner, Span};
use super::symbols::Legend;
use crate::text::Result;
use crate::{Field, Grid, Input, MAX_CELLS};

impl Input {
    /// Takes the next grid of whole numbers, or returns `None` at the end. Its rows may be lines or
    /// nested lists, and a blank line or a title ends it.
    ///
    /// ```
    /// use statewalk_kit::{Input, Position};
    ///
    /// let mut input = Input::from_text("costs.csv", "Matrix 1\n131,673\n201,96\n");
    /// let costs = input.number_grid::<u32>()?.unwrap();
    /// assert_eq!(costs[Position::new(1, 0)], 201);
    /// # Ok::<(), statewalk_kit::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If a cell is not a whole number that fits in a `T`, the rows differ in length, a title could
    /// be a row, or there are more than [`MAX_CELLS`] cells.
    pub fn number_grid<T: TryFrom<i128>>(&mut self) -> Result<Option<Grid<T>>> {
        self.matrix(|field| field.whole())
    }

    /// As [`number_grid`](Self::number_grid), where `cell` reads each number. After an error in a
    /// grid, the next call reads the next grid.
    ///
    /// # Errors
    /// As for that method, or whatever `cell` returns.
    pub fn matrix<T>(
        &mut self,
        mut cell: impl FnMut(Field<'_>) -> Result<T>,
    ) -> Result<Option<Grid<T>>> {
        let classifier = Classifier::new(&Legend::new().symbols('0'..='9', "digit"));
        let scanner = &mut Scanner::new(self, &classifier);
        // A lone number is one cell, however many digits it has.
        let separated = |row: Span| Span {
            width: row.words,
            ..row
        };
        let Some(first) = scanner.skip_titles(&[])?.map(separated) else {
            scanner.commit();
            return Ok(None);
        };
        let (mut rows, mut top) = (Rows::begin(scanner, &first, 0), None);
        let (mut cells, mut outcome) = (Vec::new(), Ok(()));
        while (outcome.is_ok() || scanner.input.may_skip_cases())
            && let Some(row) = rows.next(scanner)?.map(separated)
        {
            outcome = outcome.and_then(|()| {
                refuse_words(scanner, &row)?;
                if cells.len() + row.width > MAX_CELLS {
                    return scanner.refuse(row.place, too_large());
                }
                for field in scanner.input.line_of(row.place, &row.text).fields() {
                    cells.push(cell(field)?);
                }
                check_shape(scanner, &row, top.get_or_insert_with(|| row.clone()))
            });
        }
        // The brackets that close a list are part of it.
        if scanner.at.column > 1
            && let Some(end) = scanner.peek()?.filter(|it| it.words == 0)
        {
            scanner.at = end.next;
        }
        scanner.commit();
        let size = (rows.taken.try_into(), first.width.try_into());
        outcome.map(|()| Grid::new(size.0.unwrap_or(0), size.1.unwrap_or(0), cells))
    }
}
