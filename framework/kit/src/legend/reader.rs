//! The public face of grid reading.

use super::Legend;
use super::alphabet::Alphabet;
use super::fast::FastTable;
use super::parser::{Parser, Progress, Reading};
use super::scanner::Scanner;
use crate::{Backdrop, Grid, Input, Place, Position, ReadError, Setting};

/// How the grids of a file are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Told from the file.
    #[default]
    Auto,
    /// The number of cases, then for each a `rows columns` header and its cells.
    Counted,
    /// Headers and cells, without a count.
    Sized,
    /// Rows without headers, and a blank line between grids.
    Bare,
    /// Headers, with or without a count, and line ends mean nothing.
    Flow,
    /// Headers that say `columns rows`, with or without a count.
    ColumnsFirst,
}

impl Layout {
    /// The option `layout`, for a puzzle to list and pass to [`GridReader::layout`].
    pub const SETTING: Setting<Self> = Setting::choice(
        "layout",
        "how the file is laid out, where it could be read two ways",
        &[
            ("auto", Self::Auto),
            ("counted", Self::Counted),
            ("sized", Self::Sized),
            ("bare", Self::Bare),
            ("flow", Self::Flow),
            ("columns-first", Self::ColumnsFirst),
        ],
    );
}

/// One grid as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board<T = char> {
    pub(super) grid: Grid<T>,
    pub(super) start: Position,
    pub(super) place: Place,
    pub(super) extras: Vec<u64>,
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Format {
    pub(super) noun: &'static str,
    pub(super) extras: &'static [&'static str],
    /// `None` if the puzzle gives its users no choice.
    pub(super) layout: Option<Layout>,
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
    alphabet: Alphabet<T>,
    fast: Option<Box<FastTable<T>>>,
    format: Format,
    /// `None` until the layout has been told.
    progress: Option<Progress>,
    /// For pictures, which tell apart symbols that are read as the same value.
    characters: Legend,
}

impl<T: Copy> GridReader<T> {
    pub(super) fn new(legend: &Legend<T>) -> Self {
        let alphabet = Alphabet::new(legend);
        let format = Format {
            noun: "grid",
            extras: &[],
            layout: None,
        };
        Self {
            fast: FastTable::new(&alphabet),
            alphabet,
            format,
            progress: None,
            characters: legend.characters(),
        }
    }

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
        self.fast = self.fast.filter(|_| names.is_empty());
        self
    }

    /// Sets the layout to the user's value of [`Layout::SETTING`], which messages then name.
    #[must_use]
    pub fn layout(mut self, layout: Layout) -> Self {
        self.format.layout = Some(layout);
        self
    }

    /// The next grid of `input`, or `None` after the last one or an error.
    ///
    /// # Errors
    /// If the text is not a grid of this legend, or the input holds none at all.
    #[inline]
    pub fn next(&mut self, input: &mut Input) -> Result<Option<Board<T>>, ReadError> {
        if input.sketchbook.is_some() {
            self.sketch(input)?;
        }
        self.parse(input, true)
    }

    /// Reads the next grid as characters for the sketchbook, and leaves it to be read again.
    #[cold]
    fn sketch(&mut self, input: &mut Input) -> Result<(), ReadError> {
        let mut twin = GridReader::new(&self.characters);
        twin.fast = twin.fast.filter(|_| self.fast.is_some());
        (twin.format, twin.progress) = (self.format, self.progress);
        let board = twin.parse(input, false);
        let board = board.inspect_err(|_| self.progress = twin.progress)?;
        if let Some((board, sketchbook)) = board.zip(input.sketchbook.as_ref()) {
            sketchbook.draw(Backdrop::new(&board.grid, &self.characters));
        }
        Ok(())
    }

    #[inline]
    fn parse(&mut self, input: &mut Input, consume: bool) -> Result<Option<Board<T>>, ReadError> {
        let comments = ['#', '/'].map(|marker| !self.alphabet.has(marker));
        let mut parser = Parser {
            scanner: Scanner::new(input, &self.alphabet.separators, comments),
            alphabet: &self.alphabet,
            fast: self.fast.as_deref(),
            format: self.format,
            progress: self.progress.unwrap_or(Progress::new(Reading::Sized, 0)),
            is_trial: false,
            warnings: Vec::new(),
        };
        let detected = if self.progress.is_none() {
            parser.detect()
        } else {
            Ok(())
        };
        let result = detected.and_then(|()| parser.next_case());
        parser.progress.has_ended |= result.is_err();
        self.progress = Some(parser.progress);
        if result.is_ok() && consume {
            parser.scanner.commit();
            for (place, cause) in parser.warnings {
                input.warn(place, cause);
            }
        }
        result
    }

    /// Passes each grid of `input` to `each`, as it is read.
    ///
    /// # Errors
    /// As for [`next`](Self::next), or whatever `each` returns.
    #[inline]
    pub fn read(
        mut self,
        input: &mut Input,
        mut each: impl FnMut(Board<T>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        while let Some(board) = self.next(input)? {
            each(board)?;
        }
        Ok(())
    }
}
