//! A case with a `rows columns` header.
//!
//! Its cells may flow over lines in any way, as `scanf` allows. But a short row would then borrow
//! from the next case unnoticed, so a case that looks like rows with a slip in them is believed
//! only if the cases after it read well too.

use super::parser::{Parser, Reading};
use super::{Board, Layout};
use crate::text::counted;
use crate::{MAX_CELLS, Place, ReadError};

/// Cases that must read well after a doubtful one, unless the input ends first.
const WITNESSES: usize = 4;

struct Header {
    place: Place,
    rows: usize,
    columns: usize,
    extras: Vec<u64>,
    /// Whether it is all on one line, and no cell follows it there.
    ends_line: bool,
}

/// The lengths of the lines that hold a case's cells.
#[derive(Default)]
struct Shape {
    lines: usize,
    cells: usize,
    /// Lines with as many cells as the header has columns, and as it has rows.
    full_lines: usize,
    swapped_lines: usize,
    /// The first line that is not full: its place, its cells, and the lines before it.
    odd: Option<(Place, usize, usize)>,
}

impl<T: Copy> Parser<'_, T> {
    /// Reads a header and its cells. `extra_row` is the error to give if they prove to be none.
    pub(super) fn sized_case(
        &mut self,
        extra_row: Option<ReadError>,
    ) -> Result<Board<T>, ReadError> {
        let is_checked = self.layout() != Layout::Flow;
        if let Some(error) = extra_row.filter(|_| is_checked)
            && !self.reads_well_ahead(0)?
        {
            return Err(error);
        }
        if let Some(board) = self.fast_case()? {
            return Ok(board);
        }
        let header = self.header()?;
        let body = self.scanner.place;
        let result = self.cells(&header);
        if is_checked && header.ends_line && !self.progress.was_tidy && !self.scanner.is_broken {
            self.check_shape(&header, body, result.is_ok())?;
        }
        self.progress.has_flowed |= !self.progress.was_tidy;
        Ok(Board {
            extras: header.extras,
            ..result?
        })
    }

    fn header(&mut self) -> Result<Header, ReadError> {
        self.scanner.skip_separators()?;
        let place = self.scanner.place;
        let mut names = ["the number of rows", "the number of columns"];
        let is_swapped = self.layout() == Layout::ColumnsFirst;
        if is_swapped {
            names.reverse();
        }
        let mut size = [
            self.header_number(place, names[0], 1)?,
            self.header_number(place, names[1], 1)?,
        ];
        if is_swapped {
            size.reverse();
        }
        let [rows, columns] = size.map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(self.too_large(place));
        }
        self.progress.size = (rows, columns);
        let mut extras = Vec::new();
        for name in self.format.extras {
            if !self.alphabet.has_digits && self.scanner.at_line_end()? {
                break;
            }
            extras.push(self.header_number(place, &format!("the {name}"), 0)?);
        }
        let ends_line = self.scanner.at_line_end()? && self.scanner.place.line == place.line;
        Ok(Header {
            place,
            rows,
            columns,
            extras,
            ends_line,
        })
    }

    fn header_number(&mut self, header: Place, what: &str, least: i128) -> Result<u64, ReadError> {
        let word = self.scanner.flowing_word()?.ok_or_else(|| {
            let case = self.progress.cases + 1;
            self.error(header, format_args!("case {case} ends before {what}"))
        })?;
        self.number(word, what, least)
    }

    fn cells(&mut self, header: &Header) -> Result<Board<T>, ReadError> {
        let &Header {
            place,
            rows,
            columns,
            ends_line,
            ..
        } = header;
        self.progress.was_tidy = false;
        let mut draft = self.draft(rows * columns);
        let mut is_tidy = ends_line;
        let mut line = self.scanner.place.line;
        for row in 0..rows {
            let row_start = draft.cells.len();
            while draft.cells.len() < row_start + columns {
                let word = self
                    .scanner
                    .flowing_word()?
                    .ok_or_else(|| self.cut_short(header, row))?;
                let begins_line = std::mem::replace(&mut line, word.place.line) != line;
                let begins_row = draft.cells.len() == row_start;
                is_tidy &= begins_line == begins_row;
                let text = self.scanner.text(word);
                if word.length == 1 || !begins_row || columns == 1 || !self.alphabet.is_packed(text)
                {
                    self.add_word(&mut draft, word)?;
                    let missing = row_start + columns - draft.cells.len();
                    self.add_run(&mut draft, self.scanner.peek(), missing);
                    continue;
                }
                let (width, is_number) =
                    (text.chars().count(), self.alphabet.single(text).is_some());
                let is_alone = begins_line && self.scanner.at_line_end()?;
                if (is_alone && !is_number)
                    || (width == columns && (is_alone || !ends_line && !is_number))
                {
                    self.add_packed(&mut draft, word)?;
                    if width != columns {
                        return Err(self.wrong_width(word.place, width, columns, ""));
                    }
                } else {
                    self.add_word(&mut draft, word)?;
                }
            }
        }
        self.progress.was_tidy = is_tidy && self.scanner.at_line_end()?;
        self.finish(draft, columns, place)
    }

    /// Refuses a case whose cells begin at `body` if its lines show a slip.
    fn check_shape(
        &mut self,
        header: &Header,
        body: Place,
        was_read: bool,
    ) -> Result<(), ReadError> {
        let &Header {
            place,
            rows,
            columns,
            ..
        } = header;
        let reached = std::mem::replace(&mut self.scanner.place, body);
        let shape = self.shape(rows, columns)?;
        self.scanner.place = reached;
        let Some((odd, width, before)) = shape.odd else {
            return Ok(());
        };
        let is_swapped = shape.lines == columns && shape.swapped_lines == columns;
        if is_swapped && rows.min(columns) > 1 && !self.progress.has_flowed {
            let (said, other) = match self.layout() {
                Layout::ColumnsFirst => ("means", "auto"),
                _ => ("says", "columns-first"),
            };
            let advice = self.advice(format_args!(
                "--set layout={other} follows the grid, --set layout=flow the header"
            ));
            return Err(self.error(place, format_args!(
                "the header {said} {rows} rows of {columns}, but the grid is {columns} rows of {rows}: \
                 they look swapped{advice}"
            )));
        }
        let is_one_line = shape.lines == 1 && shape.cells == rows * columns;
        let is_like_rows = shape.full_lines * 2 >= shape.lines || shape.lines <= rows + 1;
        let is_like_header = width == 2 + header.extras.len() && before > 0;
        let failed_sooner = !was_read && reached.line < odd.line + u64::from(!is_like_header);
        if is_one_line || !is_like_rows || failed_sooner {
            return Ok(());
        }
        if was_read && self.reads_well_ahead(1)? {
            if shape.lines == rows && shape.full_lines > 0 && shape.cells == rows * columns {
                let (cells, advice) = (
                    counted(width, "cell"),
                    self.advice("--set layout=flow says so"),
                );
                let cause = format!(
                    "the row has {cells}, not {columns}; the cells were read as running on from line to line{advice}"
                );
                self.warnings.push((odd, cause));
            }
            return Ok(());
        }
        let case = self.progress.cases + 1;
        let is_last = shape.lines == before + 1 && shape.lines < rows && !was_read;
        let hint = if width < columns && is_last {
            format!("; case {case} ends after {before} of its {rows} rows")
        } else if is_like_header {
            format!("; if this is a header, case {case} ends after {before} of its {rows} rows")
        } else {
            String::new()
        };
        Err(self.wrong_width(odd, width, columns, &hint))
    }

    fn shape(&mut self, rows: usize, columns: usize) -> Result<Shape, ReadError> {
        let mut shape = Shape::default();
        while shape.cells < rows * columns {
            let Some(word) = self.scanner.flowing_word()? else {
                break;
            };
            self.scanner.place = word.place;
            let width = self.row_width(rows * columns + 1000)?;
            if width != columns {
                shape.odd.get_or_insert((word.place, width, shape.lines));
            }
            shape.lines += 1;
            shape.cells += width;
            shape.full_lines += usize::from(width == columns);
            shape.swapped_lines += usize::from(width == rows);
        }
        Ok(shape)
    }

    /// Whether whole cases follow from here, whatever their lines look like. `pending` is the
    /// number of cases behind the scanner that are not yet counted.
    fn reads_well_ahead(&mut self, pending: u64) -> Result<bool, ReadError> {
        let (verdict, reached) = self.trial(|parser| {
            parser.format.layout = Some(Layout::Flow);
            parser.progress.cases += pending;
            // A wrong count is another fault, with its own message.
            parser.progress.reading = Reading::Sized;
            parser.progress.announced = None;
            parser.progress.was_tidy = false;
            (0..WITNESSES).try_for_each(|_| parser.case().map(drop))
        })?;
        Ok(verdict.is_some() && !reached.has_leftovers)
    }

    #[cold]
    fn cut_short(&self, header: &Header, rows_read: usize) -> ReadError {
        let (case, rows) = (self.progress.cases + 1, counted(header.rows, "row"));
        self.error(
            header.place,
            format_args!("case {case} ends after {rows_read} of its {rows}"),
        )
    }

    #[cold]
    pub(super) fn wrong_width(
        &self,
        place: Place,
        width: usize,
        columns: usize,
        hint: &str,
    ) -> ReadError {
        self.error(
            place,
            format_args!(
                "the row has {}, not {columns}{hint}",
                counted(width, "cell")
            ),
        )
    }
}
