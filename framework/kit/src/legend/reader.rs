//! The public face of grid reading.

use super::block::Block;
use super::board::Board;
use super::case::Case;
use super::choice;
use super::classifier::{Classifier, by_byte};
use super::drawing::Drawing;
use super::layout::{Format, Layout};
use super::scanner::Scanner;
use super::shortcut::Shortcut;
use super::symbols::Legend;
use crate::text::Result;
use crate::{Grid, Input};

impl<T: Copy> Legend<T> {
    /// A reader for the grids of one input, which can be set up further.
    pub fn reader(&self) -> GridReader<T> {
        GridReader {
            legend: self.clone(),
            format: Format::default(),
            progress: None,
            has_ended: false,
        }
    }

    /// Passes each grid of `input` to `each`, as [`GridReader::read`] does.
    ///
    /// # Errors
    /// As for that method.
    pub fn read(&self, input: &mut Input, each: impl FnMut(Board<T>) -> Result<()>) -> Result<()> {
        self.reader().read(input, each)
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
}

#[derive(Debug)]
struct Progress<T> {
    classifier: Classifier,
    /// The value of each symbol that is ASCII.
    values: [Option<T>; 256],
    /// `None` if the short cut cannot serve.
    shortcut: Option<Shortcut<T>>,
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
    pub fn next(&mut self, input: &mut Input) -> Result<Option<Board<T>>> {
        if self.has_ended {
            return Ok(None);
        }
        let board = self.next_board(input, false);
        self.has_ended = !matches!(board, Ok(Some(_)));
        board
    }

    #[inline]
    fn next_board(&mut self, input: &mut Input, offers_faults: bool) -> Result<Option<Board<T>>> {
        let progress = self.progress.take().map_or_else(|| self.begin(input), Ok)?;
        let progress = self.progress.insert(progress);
        let block = &mut progress.block;
        if let Some(shortcut) = &progress.shortcut
            && let Some((cells, start, place)) = shortcut.read(input, block)?
        {
            let (rows, columns, _) = block.last;
            return Ok(Board::new((rows, columns), cells, start, place));
        }
        let scanner = &mut Scanner::new(input, &progress.classifier);
        scanner.format = self.format;
        loop {
            let case = block.next(scanner, offers_faults)?;
            if case.is_some() || !block.skip_answers(scanner)? {
                scanner.commit();
                return Ok(
                    case.and_then(|case| board(&self.legend, &progress.values, case, scanner))
                );
            }
            *block = choice::block(scanner, block.earlier + block.read)?;
        }
    }

    fn begin(&self, input: &mut Input) -> Result<Box<Progress<T>>> {
        let classifier = Classifier::for_input(&self.legend, input)?;
        let scanner = &mut Scanner::new(input, &classifier);
        scanner.format = self.format;
        let block = choice::block(scanner, 0)?;
        // The first case must judge the titles above it, so those stay in the input.
        if block.has_count {
            scanner.commit();
        }
        let value = |symbol| self.legend.value(symbol);
        let is_usual = self.format.layout != Layout::ColumnsFirst && self.format.extras.is_empty();
        let is_plain = is_usual && !input.wants_drawings() && !classifier.has(' ');
        Ok(Box::new(Progress {
            values: by_byte(|byte| value(byte.into())),
            shortcut: Shortcut::new(&classifier, value).filter(|_| is_plain),
            classifier,
            block,
        }))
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
        mut each: impl FnMut(Board<T>) -> Result<()>,
    ) -> Result<()> {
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
        mut each: impl FnMut(Board<T>, &Input) -> Result<()>,
    ) -> Result<()> {
        while !self.has_ended
            && let Some(board) = self.next_board(input, true)?
        {
            each(board, input).or_else(|error| input.skip_case(error))?;
        }
        Ok(())
    }
}

/// The board of `case`, whose warning and drawing go to the input.
fn board<T: Copy>(
    legend: &Legend<T>,
    ascii: &[Option<T>],
    case: Case<'_>,
    scanner: &Scanner<'_>,
) -> Option<Board<T>> {
    let (input, classifier, place) = (&scanner.input, scanner.classifier, case.span.start);
    if let Some((cause, _)) = case.tally.missing(scanner.format.noun) {
        input.warn(place, cause);
    }
    let value = |it| (ascii.get(it as usize).copied()).unwrap_or_else(|| legend.value(it));
    let mut cells = Vec::with_capacity(case.count);
    cells.extend(case.cells.chars().filter_map(value));
    let mut board = Board::new((case.rows, case.columns), cells, case.start, place)?;
    board.extras = case.extras;
    if input.wants_drawings() {
        let (rows, columns) = (board.grid().rows(), board.grid().columns());
        let cells = Grid::new(rows, columns, case.cells.chars().collect())?;
        let mut drawing = Drawing::new(cells, legend, case.span);
        drawing.is_spaced = legend.iter().all(|it| it.character().is_ascii_digit());
        // Rows of digits or letters could be taken for headers or titles, without a header.
        if classifier.has_digits || classifier.spells_words || !board.extras.is_empty() {
            let size = format!("{rows} {columns}");
            let header = (board.extras.iter()).fold(size, |all, extra| format!("{all} {extra}"));
            drawing = drawing.with_header(header + "\n");
        }
        input.drawn(|| drawing);
    }
    Some(board)
}
