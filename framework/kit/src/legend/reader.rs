//! The public face of grid reading.

use super::block::Block;
use super::cells::Case;
use super::choice;
use super::classifier::{Classifier, by_byte};
use super::drawing::Drawing;
use super::fast::Tables;
use super::layout::{Format, Layout};
use super::scanner::{Memory, Scanner};
use super::symbols::Legend;
use crate::{Grid, Input, Place, Position, ReadError};

impl<T: Copy> Legend<T> {
    /// A reader for the grids of one input, which can be set up further.
    pub fn reader(&self) -> GridReader<T> {
        GridReader {
            legend: self.clone(),
            format: Format::default(),
            progress: None,
            has_ended: false,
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
    format: Format,
    /// `None` until the first grid is asked for.
    progress: Option<Box<Progress<T>>>,
    has_ended: bool,
    offers_faults: bool,
}

#[derive(Debug)]
struct Progress<T> {
    classifier: Classifier,
    /// The value of each symbol that is ASCII.
    values: Option<[T; 256]>,
    /// `None` if the short cut cannot serve.
    tables: Option<Tables<T>>,
    memory: Memory,
    block: Block,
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
        if self.has_ended {
            return Ok(None);
        }
        let board = self.next_board(input);
        self.has_ended = !matches!(board, Ok(Some(_)));
        board
    }

    #[inline]
    fn next_board(&mut self, input: &mut Input) -> Result<Option<Board<T>>, ReadError> {
        let progress = match &mut self.progress {
            Some(progress) => progress,
            None => self
                .progress
                .insert(Progress::new(&self.legend, self.format, input)?),
        };
        if let Some(tables) = &progress.tables
            && progress.block.expects_header()
            && progress.memory.cursor.is_none()
            && let Some(case) = tables.read(input)?
        {
            progress.block.record(case.rows, case.columns, true);
            let grid = grid(case.rows, case.columns, case.cells);
            return Ok(grid.map(|grid| board(grid, case.start, case.place, Vec::new())));
        }
        let case = progress.next(input, self.format, self.offers_faults)?;
        Ok(case.and_then(|(case, end)| progress.board(&self.legend, case, end, input)))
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

impl<T: Copy> Progress<T> {
    fn new(legend: &Legend<T>, format: Format, input: &mut Input) -> Result<Box<Self>, ReadError> {
        let (classifier, mut memory) = (Classifier::for_input(legend, input)?, Memory::default());
        let mut scanner = Scanner::new(input, &classifier, format, &mut memory);
        let block = choice::block(&mut scanner, 0)?;
        let value = |symbol| legend.get(symbol).map(|symbol| *symbol.value());
        let filler = ('\0'..='\x7f').find_map(value);
        let is_usual = format.layout != Layout::ColumnsFirst && format.extras.is_empty();
        let is_plain = is_usual && !input.wants_drawings() && !classifier.has(' ');
        Ok(Box::new(Self {
            values: filler.map(|filler| by_byte(|byte| value(byte.into()).unwrap_or(filler))),
            tables: Tables::new(&classifier, value).filter(|_| is_plain),
            classifier,
            memory,
            block,
        }))
    }

    /// The next case of this block or a later one, and where it ends.
    fn next(
        &mut self,
        input: &mut Input,
        format: Format,
        offers_faults: bool,
    ) -> Result<Option<(Case, Place)>, ReadError> {
        let mut scanner = Scanner::new(input, &self.classifier, format, &mut self.memory);
        loop {
            let case = self.block.next(&mut scanner, offers_faults)?;
            if case.is_some() || !self.block.skip_answers(&mut scanner)? {
                scanner.commit();
                return Ok(case.map(|case| (case, scanner.end)));
            }
            self.block = choice::block(&mut scanner, self.block.earlier + self.block.read)?;
        }
    }

    fn board(&self, legend: &Legend<T>, case: Case, end: Place, input: &Input) -> Option<Board<T>> {
        if let Some(cause) = &case.warning {
            input.warn(case.place, cause);
        }
        if input.wants_drawings() {
            let cells = grid(case.rows, case.columns, case.cells.chars().collect())?;
            let size = format!("{} {}", case.rows, case.columns);
            let header = (case.extras.iter()).fold(size, |all, extra| format!("{all} {extra}"));
            // Rows of digits or letters could be taken for headers or titles, without a header.
            let is_needed = self.classifier.has_digits || self.classifier.spells_words;
            let header = (is_needed || !case.extras.is_empty()).then(|| header + "\n");
            let mut drawing = Drawing::new(cells, legend, case.place..end);
            drawing.is_spaced = legend.iter().all(|it| it.character().is_ascii_digit());
            input.drawn(|| drawing.with_header(header.unwrap_or_default()));
        }
        let value = |symbol| legend.get(symbol).map(|symbol| *symbol.value());
        let bytes = case.cells.bytes();
        let cells = match self.values.as_ref().filter(|_| case.cells.is_ascii()) {
            Some(values) => bytes.map(|byte| values[usize::from(byte)]).collect(),
            None => case.cells.chars().filter_map(value).collect(),
        };
        let grid = grid(case.rows, case.columns, cells)?;
        Some(board(grid, case.start, case.place, case.extras))
    }
}

#[inline]
fn board<T>(grid: Grid<T>, start: Option<usize>, place: Place, extras: Vec<u64>) -> Board<T> {
    Board {
        start: grid.position_at(start.unwrap_or(0)),
        grid,
        place,
        extras,
    }
}

#[inline]
fn grid<T>(rows: usize, columns: usize, cells: Vec<T>) -> Option<Grid<T>> {
    Grid::new(rows.try_into().ok()?, columns.try_into().ok()?, cells)
}
