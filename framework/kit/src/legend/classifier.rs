//! The kind of a line, told from a puzzle's symbols.

use std::collections::BTreeMap;

use super::symbols::{Legend, Mark};
use crate::text::{is_separator, listed, whole_number};
use crate::{Input, ReadError};

/// What a line of a file is, judged by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// Nothing, or only spaces and separators.
    Blank,
    /// A comment and nothing else.
    Comment,
    /// Text or decoration. Beside a board, see [`Classifier::could_be_row`].
    Title,
    /// Numbers: a count, a header, or a row where digits are cells.
    Numbers,
    /// Cells, packed or separated.
    Row,
    /// Letters that are all symbols: a row or a title, as the lines around it show.
    Letters,
    /// Mostly cells, or a whole board with a remark. To skip it could lose a case.
    Doubt,
}

/// The puzzle's symbol for a character of the file, and its index in [`Classifier::marks`].
pub(super) type Cell = (char, Option<usize>);

/// Tells rows from titles and comments, for a reader that [`Legend::read`] does not suit.
///
/// ```
/// use statewalk_kit::{Classifier, Legend, LineKind};
///
/// let legend = Legend::new().wall('#').floor('.').start('S').goal('E');
/// let classifier = Classifier::new(&legend);
/// let kinds = ["Level 1", "#S.E#", "#S,x.E#"].map(|line| classifier.kind(line));
/// assert_eq!(kinds, [LineKind::Title, LineKind::Row, LineKind::Doubt]);
/// ```
#[derive(Debug)]
pub struct Classifier {
    cells: BTreeMap<char, Cell>,
    /// The same for ASCII, and the bytes that separate cells. A symbol never does.
    ascii: Vec<Option<Cell>>,
    separators: [bool; 256],
    comments: Vec<&'static str>,
    pub(super) marks: Vec<Mark>,
    /// Whether a row could be taken for a header.
    pub(super) has_digits: bool,
    /// Whether a word of a title could be all symbols, though not every symbol is a letter.
    pub(super) spells_words: bool,
}

impl Classifier {
    /// One for the symbols of `legend`. `#` and `//` begin comments, unless they are symbols.
    pub fn new<T: Copy>(legend: &Legend<T>) -> Self {
        let marks = legend.marks();
        let mark = |symbol| marks.iter().position(|it| it.characters.contains(&symbol));
        let symbols = legend.iter().map(|symbol| symbol.character);
        Self::of(symbols.map(|it| (it, (it, mark(it)))).collect(), marks)
    }

    /// The same, which also [takes the symbols](Input::take_symbols) that `input` draws with.
    ///
    /// # Errors
    /// If one of those stands for none of the legend's.
    pub fn for_input<T: Copy>(legend: &Legend<T>, input: &mut Input) -> Result<Self, ReadError> {
        let own = Self::new(legend);
        let mut cells = own.cells.clone();
        for (character, symbol) in input.take_symbols().0 {
            let unknown =
                || input.file_error(format!("--symbols: {}", own.no_cell(&shown(symbol))));
            cells.insert(character, own.get(symbol).ok_or_else(unknown)?);
        }
        Ok(Self::of(cells, own.marks))
    }

    fn of(cells: BTreeMap<char, Cell>, marks: Vec<Mark>) -> Self {
        let separates =
            |byte: u8| (is_separator(byte) || byte == b'\'') && !cells.contains_key(&byte.into());
        let letters = cells.keys().filter(|it| it.is_alphabetic()).count();
        let classifier = Self {
            ascii: ('\0'..='\x7f').map(|it| cells.get(&it).copied()).collect(),
            separators: by_byte(separates),
            comments: Vec::new(),
            has_digits: cells.keys().any(char::is_ascii_digit),
            spells_words: letters >= 16 && letters < cells.len(),
            cells,
            marks,
        };
        classifier.with_comments(&["#", "//"])
    }

    /// Sets what begins a comment.
    #[must_use]
    pub fn with_comments(mut self, markers: &[&'static str]) -> Self {
        let markers = markers.iter().copied().filter(|it| !self.spells(it));
        self.comments = markers.collect();
        self
    }

    /// The kind of `line`.
    pub fn kind(&self, line: &str) -> LineKind {
        let text = self.without_comment(line);
        let is_cell = |word| self.single(word).is_some();
        let mut words = self.words(text);
        let (first, is_alone) = (words.next().unwrap_or(""), words.next().is_none());
        if self.tokens(text).next().is_none() {
            if text.len() < line.len() {
                return LineKind::Comment;
            }
            LineKind::Blank
        } else if self.tokens(text).all(is_number) {
            LineKind::Numbers
        } else if is_alone && self.spells(first) {
            if self.spells_words && first.len() > 1 && first.chars().all(char::is_alphabetic) {
                return LineKind::Letters;
            }
            LineKind::Row
        } else if self.words(text).all(is_cell) {
            LineKind::Row
        } else if self.is_doubtful(text) {
            LineKind::Doubt
        } else {
            LineKind::Title
        }
    }

    /// The kind of a row as programs write it, and the bytes from one cell to the next: 1 if they
    /// are packed, and 2 if each has the same separator. It spares most lines the full rules.
    pub(super) fn plain_row(&self, line: &[u8]) -> Option<(LineKind, usize)> {
        let gap = *line.get(1)?;
        let stride = 1 + usize::from(self.separators[usize::from(gap)]);
        let cells = || line.iter().step_by(stride);
        let has_gaps = || line.len() % 2 == 1 && line[1..].iter().step_by(2).all(|&it| it == gap);
        // Letters may be a title, and digits beside other symbols a number such as 1.5.
        let is_sign = |it: &u8| it.is_ascii_punctuation() && !self.has_digits;
        let is_cell = |&it: &u8| it.is_ascii_graphic() && self.has(it.into());
        if stride == 2 && !has_gaps() {
            None
        } else if cells().all(u8::is_ascii_digit) {
            Some((LineKind::Numbers, stride))
        } else {
            (cells().all(is_cell) && cells().any(is_sign)).then_some((LineKind::Row, stride))
        }
    }

    /// The puzzle's symbol for a character of the file.
    #[inline]
    pub fn symbol(&self, character: char) -> Option<char> {
        self.get(character).map(|(symbol, _)| symbol)
    }

    /// `line` up to its comment. Behind cells a `#` needs a letter, or a stray one would hide the
    /// rest of its row. A web address holds no comment.
    pub fn without_comment<'a>(&self, line: &'a str) -> &'a str {
        let begins = |&(index, marker): &(usize, &str)| {
            let (before, comment) = line.split_at(index);
            let is_stray =
                self.tokens(before).next().is_some() && !comment.contains(char::is_alphabetic);
            !((marker == "#" && is_stray) || (marker == "//" && before.ends_with(':')))
        };
        let first = |marker| line.match_indices(marker).next().filter(begins);
        let start = self.comments.iter().copied().filter_map(first).min();
        start.map_or(line, |(index, _)| &line[..index])
    }

    #[inline]
    pub(super) fn get(&self, character: char) -> Option<Cell> {
        match self.ascii.get(character as usize) {
            Some(&cell) => cell,
            None => self.cells.get(&character).copied(),
        }
    }

    #[inline]
    pub(super) fn has(&self, character: char) -> bool {
        self.get(character).is_some()
    }

    /// Whether `text` is all symbols.
    pub(super) fn spells(&self, text: &str) -> bool {
        text.chars().all(|character| self.has(character))
    }

    /// The one cell that `word` stands for: a symbol, or a digit spelled as `01`, `+1` or `1.0`.
    #[inline]
    pub(super) fn single(&self, word: &str) -> Option<Cell> {
        let digit = || char::from_digit(whole_number(word)?.try_into().ok()?, 10);
        self.get(word.parse().ok().or_else(digit)?)
    }

    /// Whether `word`, alone on its line, is a row typed without spaces.
    pub(super) fn is_packed(&self, word: &str) -> bool {
        let is_one_cell = !self.spells(word) && !is_digits(word) && whole_number(word).is_some();
        word.chars().nth(1).is_some() && !is_one_cell
    }

    /// The parts of `text` between separators. Where a space is a symbol, they may hold spaces.
    #[inline]
    pub(super) fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        split(text, |byte| self.separators[usize::from(byte)])
    }

    /// The parts of `text` between separators and spaces.
    #[inline]
    pub(super) fn tokens<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        split(text, |byte| self.is_gap(byte))
    }

    #[inline]
    pub(super) fn is_gap(&self, byte: u8) -> bool {
        byte == b' ' || self.separators[usize::from(byte)]
    }

    /// The symbols in words, such as `#, . and a to z`.
    pub(crate) fn described(&self) -> String {
        let characters: Vec<char> = self.cells.keys().copied().collect();
        let in_run = |left: &char, right: &char| {
            left.is_alphanumeric() && right.is_alphanumeric() && *left as u32 + 1 == *right as u32
        };
        let mut parts = Vec::new();
        for run in characters.chunk_by(in_run) {
            match run {
                [first, _, .., last] => parts.push(format!("{first} to {last}")),
                _ => parts.extend(run.iter().map(|&character| shown(character))),
            }
        }
        listed(&parts, "and")
    }

    pub(super) fn no_cell(&self, text: &str) -> String {
        format!("{text} is not a cell; cells are {}", self.described())
    }

    /// How to mark text as no part of a case.
    pub(super) fn remark_advice(&self) -> String {
        match self.comments.last() {
            Some(marker) => format!("{marker} begins a remark"),
            None => "a remark needs a line of its own".to_owned(),
        }
    }
}

/// Bytes are quicker to test than characters, and every separator is ASCII.
#[inline]
fn split(
    mut rest: &str,
    is_gap: impl Fn(u8) -> bool + Clone,
) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_gap(byte))?..];
        let word;
        (word, rest) = rest.split_at(rest.bytes().position(&is_gap).unwrap_or(rest.len()));
        Some(word)
    })
}

/// A character as a message shows it, quoted where it could pass for punctuation.
pub(crate) fn shown(character: char) -> String {
    match character {
        char::REPLACEMENT_CHARACTER => "an undecodable byte".to_owned(),
        _ if character.is_ascii_alphanumeric() => character.to_string(),
        _ if character.is_ascii() => format!("'{character}'"),
        _ => format!("'{character}' (U+{:04X})", u32::from(character)),
    }
}

pub(super) fn by_byte<T>(mut value: impl FnMut(u8) -> T) -> [T; 256] {
    std::array::from_fn(|index| value(index.to_le_bytes()[0]))
}

#[inline]
fn is_number(word: &str) -> bool {
    is_digits(word)
        || (word.ends_with(|it: char| !it.is_alphabetic()) && word.parse::<f64>().is_ok())
}

#[inline]
pub(super) fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}
