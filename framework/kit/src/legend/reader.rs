//! The public face of grid reading.

use super::alphabet::{Alphabet, by_byte};
use super::cases::Cases;
use super::cells::Case;
use super::detect::detect;
use super::layout::{Format, Layout};
use super::scanner::Scanner;
use super::symbols::Legend;
use crate::{Grid, Input, Place, Position, ReadError};

impl<T: Copy> Legend<T> {
    /// A reader for the grids of one input, which can be set up further.
    pub fn reader(&self) -> GridReader<T> {
        let value = |byte: u8| self.get(byte.into()).map(|symbol| *symbol.value());
        let filler = (0..128).find_map(value);
        GridReader {
            legend: self.clone(),
            alphabet: Alphabet::new(self),
            values: filler.map(|filler| Box::new(by_byte(|it| value(it).unwrap_or(filler)))),
            format: Format {
                noun: "grid",
                extras: &[],
                layout: Layout::Auto,
                has_option: false,
            },
            cases: None,
            offers_faults: false,
        }
    }

    /// Passes each grid of `input` to `each`, as [`GridReader::read`] does.
    ///
    /// # Errors
    /// As for that method.
    pub fn read(
        &self,
        input: &mut Input,
        each: impl FnMut(Board<T>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.reader().read(input, each)
    }
}

/// One grid as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board<T = char> {
    grid: Grid<T>,
    start: Position,
    place: Place,
    extras: Vec<u64>,
}

impl<T> Board<T> {
    /// The cells.
    pub fn grid(&self) -> &Grid<T> {
        &self.grid
    }

    /// The cells, to keep.
    pub fn into_grid(self) -> Grid<T> {
        self.grid
    }

    /// The first cell whose symbol has the role of a start, or the top left one if none has.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where the case begins, for [`Input::error`] and [`Input::warn`].
    pub fn place(&self) -> Place {
        self.place
    }

    /// The numbers that followed `rows columns` in the header: see
    /// [`GridReader::header_extras`].
    pub fn extras(&self) -> &[u64] {
        &self.extras
    }
}

/// Reads the grids of one input, one at a time, from [`Legend::reader`].
///
/// Rows may be packed or separated, and have `rows columns` headers and a count before them or
/// not. Titles and comments are skipped.
///
/// ```
/// use statewalk_kit::{Input, Legend};
///
/// let legend = Legend::new().wall('*').floor('.').start('@').symbols('a'..='z', "key");
/// let mut reader = legend.reader().noun("maze").header_extras(&["deadline"]);
/// let mut input = Input::from_text("keys.txt", "1 3 17\n@.a\n\n@*\n.b\n");
/// assert_eq!(reader.next(&mut input)?.unwrap().extras(), [17]);
/// assert_eq!(reader.next(&mut input)?.unwrap().grid().rows(), 2);
/// assert_eq!(reader.next(&mut input)?, None);
/// # Ok::<(), statewalk_kit::ReadError>(())
/// ```
#[derive(Debug)]
pub struct GridReader<T = char> {
    legend: Legend<T>,
    alphabet: Alphabet,
    /// By byte, for the symbols that are ASCII.
    values: Option<Box<[T; 256]>>,
    format: Format,
    /// `None` until the layout has been told.
    cases: Option<Cases>,
    offers_faults: bool,
}

impl<T: Copy> GridReader<T> {
    /// Sets what messages call a grid, such as `maze`.
    #[must_use]
    pub fn noun(mut self, noun: &'static str) -> Self {
        self.format.noun = noun;
        self
    }

    /// Names whole numbers that follow `rows columns` in a header. A header may leave them out,
    /// unless some symbol is a digit.
    #[must_use]
    pub fn header_extras(mut self, names: &'static [&'static str]) -> Self {
        self.format.extras = names;
        self
    }

    /// Sets the layout to the user's value of [`Layout::SETTING`], which messages then name.
    #[must_use]
    pub fn layout(mut self, layout: Layout) -> Self {
        (self.format.layout, self.format.has_option) = (layout, true);
        self
    }

    /// The next grid of `input`, or `None` after the last one or an error.
    ///
    /// # Errors
    /// If the text is not a grid of this legend, or the input holds none at all.
    #[inline]
    pub fn next(&mut self, input: &mut Input) -> Result<Option<Board<T>>, ReadError> {
        let result = self.next_case(input);
        let case = result.inspect_err(|_| self.cases.get_or_insert_default().has_ended = true)?;
        Ok(case.and_then(|case| {
            let grid = grid(case.rows, case.columns, case.cells)?;
            Some(Board {
                start: grid.position_at(case.start.unwrap_or(0)),
                grid,
                place: case.place,
                extras: case.extras,
            })
        }))
    }

    #[inline]
    fn next_case(&mut self, input: &mut Input) -> Result<Option<Case<T>>, ReadError> {
        let mut scanner = Scanner::new(input, &self.alphabet, self.format);
        scanner.offers_faults = self.offers_faults;
        let cases = match &mut self.cases {
            Some(cases) => cases,
            None => self.cases.insert(detect(&mut scanner)?),
        };
        if let (Some(values), false) = (&self.values, scanner.input.wants_drawings())
            && let Some(case) = cases.next_plain(&mut scanner, values)?
        {
            scanner.commit();
            return Ok(Some(case));
        }
        let mut case = cases.next(&mut scanner)?;
        while case.is_none() && cases.at_next_block(&mut scanner)? {
            let earlier = cases.earlier + cases.read;
            scanner.next_line()?;
            scanner.titles.clear();
            *cases = detect(&mut scanner)?;
            cases.earlier = earlier;
            case = cases.next(&mut scanner)?;
        }
        scanner.commit();
        Ok(case.map(|case| self.convert(case, input)))
    }

    /// Shows the characters of `case` to the observer, and turns them into their values.
    fn convert(&self, case: Case, input: &Input) -> Case<T> {
        let text = str::from_utf8(&case.cells).unwrap_or_default();
        if input.wants_drawings()
            && let Some(cells) = grid(case.rows, case.columns, text.chars().collect())
        {
            let numbers = [case.rows as u64, case.columns as u64].into_iter();
            let numbers = Vec::from_iter(numbers.chain(case.extras.clone()).map(|it| it.to_string()));
            let mut drawing = super::Drawing::new(cells, &self.legend, case.place..input.place());
            if self.alphabet.has_digits || !case.extras.is_empty() {
                drawing = drawing.with_header(numbers.join(" ") + "\n");
            }
            input.drawn(|| drawing);
        }
        let value = |character| self.legend.get(character).map(|symbol| *symbol.value());
        let cells = match self.values.as_ref().filter(|_| text.is_ascii()) {
            Some(values) => text.bytes().map(|byte| values[usize::from(byte)]).collect(),
            None => text.chars().filter_map(value).collect(),
        };
        Case {
            cells,
            start: case.start,
            extras: case.extras,
            ..Case::new(case.place, case.rows, case.columns)
        }
    }

    /// Passes each grid of `input` to `each`, as it is read. A grid counts as one case: if it is
    /// faulty, or `each` refuses it, it may be [skipped](Input::skip_case). Where a case is more
    /// than one grid, use [`next`](Self::next).
    ///
    /// # Errors
    /// As for [`next`](Self::next), or whatever `each` returns.
    #[inline]
    pub fn read(
        self,
        input: &mut Input,
        mut each: impl FnMut(Board<T>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.read_with_input(input, |board, _| each(board))
    }

    /// As [`read`](Self::read), and lends `each` the input for its own errors and warnings.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    #[inline]
    pub fn read_with_input(
        mut self,
        input: &mut Input,
        mut each: impl FnMut(Board<T>, &Input) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.offers_faults = true;
        while let Some(board) = self.next(input)? {
            each(board, input).or_else(|error| input.skip_case(error))?;
        }
        Ok(())
    }
}

#[inline]
fn grid<T>(rows: usize, columns: usize, cells: Vec<T>) -> Option<Grid<T>> {
    Grid::new(rows.try_into().ok()?, columns.try_into().ok()?, cells)
}
