//! Grids whose cells are numbers of any length.

use super::bare::{Rows, check_shape};
use super::cells::{refuse_words, too_large};
use super::classifier::{Classifier, LineKind};
use super::layout::Format;
use super::scanner::{Memory, Result, Scanner, Span};
use super::symbols::Legend;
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
        cell: impl FnMut(Field<'_>) -> Result<T>,
    ) -> Result<Option<Grid<T>>> {
        let digits = Legend::new().symbols('0'..='9', "digit");
        let (classifier, mut memory) = (Classifier::new(&digits), Memory::default());
        let mut scanner = Scanner::new(self, &classifier, Format::default(), &mut memory);
        let Some(first) = scanner.skip_titles(&[])? else {
            scanner.commit();
            return Ok(None);
        };
        let mut rows = Rows::begin(&mut scanner, separated(first), 0);
        let grid = read(&mut scanner, &mut rows, cell);
        while grid.is_err() && scanner.input.may_skip_cases() && rows.next(&mut scanner)?.is_some()
        {
        }
        // Only whole lines can be taken from the input.
        while !scanner.at.begins_line()
            && let Some(rest) = scanner.peek()?
        {
            if rest.kind != LineKind::Blank && grid.is_ok() {
                return scanner.refuse(rest.place, "each grid must begin a line");
            }
            scanner.advance();
        }
        scanner.commit();
        grid
    }
}

fn read<T>(
    scanner: &mut Scanner<'_>,
    rows: &mut Rows,
    mut cell: impl FnMut(Field<'_>) -> Result<T>,
) -> Result<Option<Grid<T>>> {
    let (mut cells, mut top) = (Vec::new(), None);
    while let Some(row) = rows.next(scanner)?.map(separated) {
        refuse_words(scanner, row)?;
        if cells.len() + row.width > MAX_CELLS {
            return scanner.refuse(row.place, too_large(scanner));
        }
        for field in scanner.input.line_at(row.place, row.length).fields() {
            cells.push(cell(field)?);
        }
        check_shape(scanner, row, *top.get_or_insert(row))?;
    }
    let size = (rows.taken.try_into(), rows.model.width.try_into());
    Ok(Grid::new(size.0.unwrap_or(0), size.1.unwrap_or(0), cells))
}

/// A lone number is one cell, however many digits it has.
fn separated(row: Span) -> Span {
    Span {
        width: row.words,
        ..row
    }
}
