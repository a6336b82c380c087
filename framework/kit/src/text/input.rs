//! A stream of tidied text, seen through a window that slides as it is read.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::error::{Kind, Place, ReadError, Warning, excerpt};
use super::source::{CHUNK, Encoding, Source};
use super::symbols::Symbols;
use crate::Drawing;

/// The longest line, or text of one grid, that is ever held: 320 MiB, which is five bytes for each
/// cell of the largest grid.
const MAX_LINE_BYTES: usize = 5 * crate::MAX_CELLS;

/// Bytes kept behind the cursor, so that an error can show a line that was read a while ago.
const HISTORY: usize = 1 << 13;

type Listener<T, R = ()> = Option<Rc<dyn Fn(T) -> R>>;

/// Who is told what a reader finds, beside its cases.
#[derive(Clone, Default)]
struct Listeners {
    warning: Listener<Warning>,
    fault: Listener<ReadError, Result<(), ReadError>>,
    drawing: Listener<Drawing>,
    open: Listener<PathBuf, io::Result<()>>,
}

/// The text of one file, read as a stream.
///
/// Whatever the file's encoding and line ends, a reader sees the same text: odd spaces are plain
/// ones, full-width characters are ASCII, and invisible marks are gone.
///
/// ```
/// use statewalk_kit::Input;
///
/// let mut input = Input::from_text("sizes.csv", "3;4.0\r\n5;x\r\n");
/// let line = input.line()?.unwrap();
/// assert_eq!(line.numbers::<u32>()?, [3, 4]);
///
/// let error = input.line()?.unwrap().numbers::<u32>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
/// # Ok::<(), statewalk_kit::ReadError>(())
/// ```
pub struct Input {
    name: String,
    path: Option<PathBuf>,
    source: Source,
    window: String,
    /// Bytes of text that have left the window.
    dropped: u64,
    /// The next character.
    place: Place,
    pub(super) symbols: Symbols,
    /// Whether the reader leaves it to the input to apply the symbols, and the latest line if so.
    pub(super) renames_lines: bool,
    pub(super) renamed: String,
    listeners: Listeners,
}

impl Input {
    /// The file at `path`. A puzzle's reader should use [`open_other`](Self::open_other).
    ///
    /// # Errors
    /// If it cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| ReadError::io(&name, error))?;
        Ok(Self {
            path: Some(path.to_owned()),
            ..Self::from_reader(name, file)
        })
    }

    /// Another file that this one names, with the same encoding, symbols and listeners. The commands
    /// never write over such a file, and notice when it changes between runs.
    ///
    /// # Errors
    /// If it cannot be opened.
    pub fn open_other(&self, path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        if let Some(listener) = &self.listeners.open {
            let name = path.display().to_string();
            listener(path.to_owned()).map_err(|error| ReadError::io(&name, error))?;
        }
        let mut other = Self::open(path)?.with_encoding(self.encoding());
        (other.symbols, other.listeners) = (self.symbols.clone(), self.listeners.clone());
        other.renames_lines = self.renames_lines;
        Ok(other)
    }

    /// Text or bytes in memory. Messages call it `name`.
    pub fn from_text(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        Self::from_reader(name, io::Cursor::new(text.into()))
    }

    /// Any source of bytes, which needs no buffer of its own. Messages call it `name`.
    pub fn from_reader(name: impl Into<String>, source: impl Read + 'static) -> Self {
        Self {
            name: name.into(),
            path: None,
            source: Source::new(source),
            window: String::new(),
            dropped: 0,
            place: Place::START,
            symbols: Symbols::default(),
            renames_lines: true,
            renamed: String::new(),
            listeners: Listeners::default(),
        }
    }

    /// Says which file the text comes from, so that a reader can find others beside it.
    #[must_use]
    pub fn with_path(mut self, path: impl Into<PathBuf>) -> Self {
        self.path = Some(path.into());
        self
    }

    /// Names the file's encoding, before anything is read. The default is UTF-8, and a byte order
    /// mark overrides either.
    ///
    /// ```
    /// use statewalk_kit::{Encoding, Input};
    ///
    /// let gbk: Encoding = "gbk".parse()?;
    /// let mut input = Input::from_text("wide.txt", b"\xa3\xb1 \xa3\xb2").with_encoding(gbk);
    /// assert_eq!(input.line()?.unwrap().text(), "1 2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_encoding(mut self, encoding: impl Into<Option<Encoding>>) -> Self {
        self.source.encoding = encoding.into();
        self
    }

    /// The encoding that was named or declared.
    pub fn encoding(&self) -> Option<Encoding> {
        self.source.encoding
    }

    /// Takes the encoding whose label `find` sees in the first line or, failing that, in the first
    /// kilobyte, as XML declares it. Call it before anything is read. A
    /// [named](Self::with_encoding) encoding overrides it.
    ///
    /// # Errors
    /// If the source fails, or the label is unknown.
    pub fn declare_encoding(
        &mut self,
        mut find: impl FnMut(&str) -> Option<&str>,
    ) -> Result<(), ReadError> {
        let head = self.source.head();
        let head = head.map_err(|error| ReadError::io(&self.name, error))?;
        let head = String::from_utf8_lossy(&head[..head.len().min(1024)]).into_owned();
        let label = head.lines().next().and_then(&mut find);
        if let (None, Some(label)) = (self.encoding(), label.or_else(|| find(&head))) {
            let Encoding(declared) = label.parse().map_err(|error| self.file_error(error))?;
            // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
            self.source.encoding = Some(Encoding(declared.output_encoding()));
        }
        Ok(())
    }

    /// Keeps full-width characters and smart punctuation as they are, and ends lines only at CR and
    /// LF, for a format in which any character may be a symbol. Call it before anything is read.
    pub fn keep_symbols(&mut self) {
        self.source.tidy.keeps_symbols = true;
    }

    /// Says that the file draws with other symbols than the puzzle's.
    #[must_use]
    pub fn with_symbols(mut self, symbols: Symbols) -> Self {
        self.symbols = symbols;
        self
    }

    /// The file's symbols, for a reader that applies them to rows alone, as a
    /// [`Legend`](crate::Legend) does. Otherwise they apply to the [text](super::Line::text) of
    /// every line.
    pub fn take_symbols(&mut self) -> Symbols {
        self.renames_lines = false;
        self.symbols.clone()
    }

    /// Sends each warning to `listener` as it arises. Without one, warnings are dropped.
    #[must_use]
    pub fn on_warning(mut self, listener: impl Fn(Warning) + 'static) -> Self {
        self.listeners.warning = Some(Rc::new(listener));
        self
    }

    /// Lets `listener` decide on each [faulty case](Self::skip_case): `Ok` reads on, and an error
    /// ends the reading. Without one, the first faulty case ends it.
    #[must_use]
    pub fn on_fault(
        mut self,
        listener: impl Fn(ReadError) -> Result<(), ReadError> + 'static,
    ) -> Self {
        self.listeners.fault = Some(Rc::new(listener));
        self
    }

    /// Gives `listener` each case's drawing, just before the reader hands that case over.
    #[must_use]
    pub fn on_drawing(mut self, listener: impl Fn(Drawing) + 'static) -> Self {
        self.listeners.drawing = Some(Rc::new(listener));
        self
    }

    /// Asks `listener` before [another file](Self::open_other) is opened.
    #[must_use]
    pub fn on_open(mut self, listener: impl Fn(PathBuf) -> io::Result<()> + 'static) -> Self {
        self.listeners.open = Some(Rc::new(listener));
        self
    }

    /// What messages call this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path that it was [opened](Self::open) from.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The place of the next character to be read.
    #[inline]
    pub fn place(&self) -> Place {
        self.place
    }

    /// An error at `place`. It shows the line if that was read within the last few kilobytes.
    #[cold]
    pub fn error(&self, place: Place, cause: impl Display) -> ReadError {
        let cause = format!("{cause}{}", self.source.hint());
        let mut error = ReadError::new(Kind::Text, &self.name, Some(place), cause);
        if place.offset >= self.dropped {
            (error.0.text).extend(excerpt(&self.window, self.index_of(place), place.line));
        }
        error
    }

    /// An error that concerns the whole input, such as its being empty.
    #[cold]
    pub fn file_error(&self, cause: impl Display) -> ReadError {
        let cause = format!("{cause}{}", self.source.hint());
        ReadError::new(Kind::Text, &self.name, None, cause)
    }

    /// Warns of something odd at `place`. Where the answers could be wrong, return an error.
    #[cold]
    pub fn warn(&self, place: Place, cause: impl Display) {
        if let Some(listener) = &self.listeners.warning {
            listener(Warning(ReadError::new(
                Kind::Text,
                &self.name,
                Some(place),
                cause,
            )));
        }
    }

    /// Gives the drawing of the case that is handed over next. It is made only if it is wanted.
    pub fn drawn(&self, drawing: impl FnOnce() -> Drawing) {
        if let Some(listener) = &self.listeners.drawing {
            listener(drawing());
        }
    }

    #[inline]
    pub(crate) fn wants_drawings(&self) -> bool {
        self.listeners.drawing.is_some()
    }

    /// Stands in for a faulty case, so that later ones keep their numbers. After `Ok`, read on from
    /// the next case. This is what `--keep-going` needs of a reader.
    ///
    /// ```
    /// use statewalk_kit::Input;
    ///
    /// let mut input = Input::from_text("sums.txt", "1 2\n3 x\n5 6\n").on_fault(|_| Ok(()));
    /// let mut sums = Vec::new();
    /// while let Some(line) = input.line()? {
    ///     match line.numbers::<u32>() {
    ///         Ok(numbers) => sums.push(numbers[0] + numbers[1]),
    ///         Err(error) => input.skip_case(error)?,
    ///     }
    /// }
    /// assert_eq!(sums, [3, 11]);
    /// # Ok::<(), statewalk_kit::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// `error` itself, unless the [listener](Self::on_fault) takes it. A stop or an I/O error always
    /// comes back.
    #[cold]
    pub fn skip_case(&self, mut error: ReadError) -> Result<(), ReadError> {
        if error.is_final() {
            return Err(error);
        }
        error.0.kind = Kind::Skippable;
        self.listeners.fault.as_deref().unwrap_or(&Err)(error)
    }

    /// Whether [`skip_case`](Self::skip_case) could succeed.
    #[inline]
    pub(crate) fn may_skip_cases(&self) -> bool {
        self.listeners.fault.is_some()
    }

    /// Reads to the end, for a format that is not made of lines. It is then the [`rest`](Self::rest).
    ///
    /// # Errors
    /// As for [`line`](Self::line).
    pub fn load(&mut self) -> Result<(), ReadError> {
        while self.fill()? {}
        Ok(())
    }

    /// The text from the [`place`](Self::place) on that has arrived so far.
    #[inline]
    pub fn rest(&self) -> &str {
        self.text_from(self.place)
    }

    /// The text that has arrived from `place` on, which is still in the window.
    #[inline]
    pub(crate) fn text_from(&self, place: Place) -> &str {
        &self.window[self.index_of(place)..]
    }

    #[inline]
    pub(crate) fn text(&self, range: &Range<Place>) -> &str {
        &self.window[self.index_of(range.start)..self.index_of(range.end)]
    }

    /// Moves the cursor forward to `place`, which lies in [`rest`](Self::rest).
    #[inline]
    pub(crate) fn advance_to(&mut self, place: Place) {
        self.place = place;
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "an index into the window")]
    fn index_of(&self, place: Place) -> usize {
        (place.offset - self.dropped) as usize
    }

    /// The text from `place` up to the line's end, or to the first byte that `is_end` finds by its
    /// index and its value. No more is waited for.
    #[inline]
    pub(crate) fn scan(
        &mut self,
        place: Place,
        is_end: impl Fn(usize, u8) -> bool,
    ) -> Result<&str, ReadError> {
        let mut length = 0;
        loop {
            let rest = &self.text_from(place).as_bytes()[length..];
            let end = (length..)
                .zip(rest)
                .position(|(index, &it)| it == b'\n' || is_end(index, it));
            length += end.unwrap_or(rest.len());
            if end.is_some() || !self.fill()? {
                return Ok(&self.text_from(place)[..length]);
            }
        }
    }

    /// The line that begins at `place`, without its line end.
    pub(crate) fn line_from(&mut self, place: Place) -> Result<Option<Range<Place>>, ReadError> {
        let mut searched = 0;
        let line = loop {
            let text = self.text_from(place);
            if let Some(end) = text[searched..].find('\n') {
                break &text[..searched + end];
            }
            searched = text.len();
            if !self.fill()? {
                return Ok(None);
            }
        };
        let (end, bare) = (place.along(line), line.trim_matches(['"', ' ']));
        // A spreadsheet may name its separator in a line of its own.
        if place.offset == 0 && bare.len() <= 5 && bare.starts_with("sep=") {
            return self.line_from(end.lines_later(1, 1));
        }
        Ok(Some(place..end))
    }

    /// Reads once more from the source, and says whether there was any more to read. The text
    /// always ends with a line end.
    pub(crate) fn fill(&mut self) -> Result<bool, ReadError> {
        if self.source.has_ended {
            return Ok(false);
        }
        if self.rest().len() > MAX_LINE_BYTES {
            let limit = MAX_LINE_BYTES >> 20;
            let cause = format!("the line or case is too long: over the limit of {limit} MiB");
            return Err(ReadError::io(&self.name, cause));
        }
        self.slide();
        // Doubling would claim far more than the limit on the way to it.
        if self.window.capacity() - self.window.len() < CHUNK {
            self.window.reserve_exact(2 * CHUNK + self.window.len() / 8);
        }
        let read = self.source.read_onto(&mut self.window);
        read.map_err(|error| ReadError::io(&self.name, error))?;
        if self.source.has_ended && !self.window.is_empty() && !self.window.ends_with('\n') {
            self.window.push('\n');
        }
        Ok(true)
    }

    /// Drops text that is well behind the cursor, once that pays for moving the rest.
    fn slide(&mut self) {
        let mut cut = self.index_of(self.place).saturating_sub(HISTORY);
        if cut < HISTORY.max(self.window.len() / 2) {
            return;
        }
        while !self.window.is_char_boundary(cut) {
            cut -= 1;
        }
        self.window.drain(..cut);
        self.dropped += cut as u64;
        self.window.shrink_to(4 * self.window.len().max(CHUNK));
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at {:?}", self.name, self.place)
    }
}
