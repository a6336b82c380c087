//! The kind of a line, told from a puzzle's symbols.

use std::collections::BTreeMap;

use statewalk::wording::truncated;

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
pub(crate) type Cell = (char, Option<usize>);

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
    pub(crate) has_digits: bool,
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
                || input.file_error(format!("--symbols: {}", own.no_cell(&symbol.to_string())));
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
        self.measure(line).0
    }

    /// The kind of `line`, its words, and its cells if it is a row.
    pub(super) fn measure(&self, line: &str) -> (LineKind, usize, usize) {
        let text = self.without_comment(line).trim_end();
        let (first, words) = (
            self.words(text).next().unwrap_or(""),
            self.words(text).count(),
        );
        let is_spelt = words == 1 && self.spells(first);
        let kind = match self.tokens(text).next() {
            None if text.len() < line.trim_end().len() => LineKind::Comment,
            None => LineKind::Blank,
            _ if self.tokens(text).all(is_number) => LineKind::Numbers,
            _ if is_spelt
                && self.spells_words
                && first.len() > 1
                && first.chars().all(char::is_alphabetic) =>
            {
                LineKind::Letters
            }
            _ if is_spelt || self.words(text).all(|word| self.single(word).is_some()) => {
                LineKind::Row
            }
            _ if self.is_doubtful(text) => LineKind::Doubt,
            _ => LineKind::Title,
        };
        // A word alone on its line is a row typed without spaces, unless it is one such as `1.0`.
        let is_packed =
            words == 1 && (is_spelt || is_digits(first) || whole_number(first).is_none());
        (
            kind,
            words,
            if is_packed {
                first.chars().count()
            } else {
                words
            },
        )
    }

    /// The same for a row as programs write it: packed, or with one kind of separator after each
    /// cell. It spares most lines the full rules.
    pub(super) fn plain_row(&self, line: &[u8]) -> Option<(LineKind, usize, usize)> {
        let gap = *line.get(1)?;
        let is_packed = !self.separators[usize::from(gap)];
        let cells = || line.iter().step_by(if is_packed { 1 } else { 2 });
        let has_gaps = || line.len() % 2 == 1 && line[1..].iter().step_by(2).all(|&it| it == gap);
        // Letters may be a title, and digits beside other symbols a number such as 1.5.
        let is_sign = |it: &u8| it.is_ascii_punctuation() && !self.has_digits;
        let is_cell = |&it: &u8| it.is_ascii_graphic() && self.has(it.into());
        let kind = match is_packed || has_gaps() {
            true if cells().all(u8::is_ascii_digit) => LineKind::Numbers,
            true if cells().all(is_cell) && cells().any(is_sign) => LineKind::Row,
            _ => return None,
        };
        Some((
            kind,
            if is_packed { 1 } else { cells().len() },
            cells().len(),
        ))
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
    pub(crate) fn get(&self, character: char) -> Option<Cell> {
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

    pub(super) fn has_start(&self, text: &str) -> bool {
        let mut marks = text.chars().filter_map(|it| self.get(it)?.1);
        marks.any(|index| self.marks[index].is_start)
    }

    /// The parts of `text` between separators. Where a space is a symbol, they may hold spaces.
    #[inline]
    pub(super) fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        split(text, |byte| self.separators[usize::from(byte)])
    }

    /// The parts of `text` between separators and spaces.
    #[inline]
    pub(crate) fn tokens<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        split(text, |byte| self.is_gap(byte))
    }

    #[inline]
    pub(crate) fn is_gap(&self, byte: u8) -> bool {
        byte == b' ' || self.separators[usize::from(byte)]
    }

    /// The symbols in words, such as `#, . and a to z`.
    pub(super) fn described(&self) -> String {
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

    #[cold]
    pub(crate) fn no_cell(&self, text: &str) -> String {
        let text = (text.parse()).map_or_else(|_| truncated(text, 30).into(), shown);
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
