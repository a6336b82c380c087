//! Walking word by word through an input without taking the text, so that it can be walked again.

use std::fmt::Display;

use statewalk::wording::counted;

use super::alphabet::Alphabet;
use super::layout::Format;
use crate::text::{quoted, whole_number};
use crate::{Input, Place, ReadError};

pub(super) type Result<T> = std::result::Result<T, ReadError>;

/// A run of characters between separators.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub(super) place: Place,
    pub(super) length: usize,
}

pub(super) struct Scanner<'a> {
    pub(super) input: &'a mut Input,
    pub(super) alphabet: &'a Alphabet,
    pub(super) format: Format,
    /// May be set back to any place since the last [`commit`](Self::commit).
    pub(super) place: Place,
    /// The titles skipped since the last case or count, each with the start of its line.
    pub(super) titles: Vec<(Place, String)>,
    warnings: Vec<(Place, String)>,
    pub(super) is_trial: bool,
    /// Whether a faulty case is offered to [`Input::skip_case`], or in a trial is just skipped.
    pub(super) offers_faults: bool,
    /// The source failed, which no other reading of the text can mend.
    pub(super) is_broken: bool,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn new(input: &'a mut Input, alphabet: &'a Alphabet, format: Format) -> Self {
        Self {
            place: input.place(),
            input,
            alphabet,
            format,
            titles: Vec::new(),
            warnings: Vec::new(),
            is_trial: false,
            offers_faults: false,
            is_broken: false,
        }
    }

    /// Takes the text walked so far from the input and gives its warnings, unless this is a trial.
    #[inline]
    pub(super) fn commit(&mut self) {
        if !self.is_trial {
            self.input.advance_to(self.place);
            for (place, message) in self.warnings.drain(..) {
                self.input.warn(place, message);
            }
        }
    }

    /// Runs `attempt`, then goes back to where it began. Its error is `None`, unless the source
    /// failed.
    pub(super) fn trial<R>(
        &mut self,
        attempt: impl FnOnce(&mut Scanner<'_>) -> Result<R>,
    ) -> Result<Option<R>> {
        let mut twin = Scanner::new(self.input, self.alphabet, self.format);
        (twin.place, twin.is_trial) = (self.place, true);
        twin.titles.clone_from(&self.titles);
        let result = attempt(&mut twin);
        self.is_broken |= twin.is_broken;
        match result {
            Err(error) if self.is_broken => Err(error),
            result => Ok(result.ok()),
        }
    }

    /// Whether the reading may go on after a faulty case.
    #[inline]
    pub(super) fn may_skip(&self) -> bool {
        self.offers_faults && self.input.may_skip_cases()
    }

    /// Drops the warnings about the text from `start` on.
    pub(super) fn forget(&mut self, start: Place) {
        self.warnings.retain(|&(place, _)| place < start);
    }

    #[cold]
    pub(super) fn warn(&mut self, place: Place, message: impl Display) {
        self.warnings.push((place, message.to_string()));
    }

    #[cold]
    pub(super) fn error(&self, place: Place, message: impl Display) -> ReadError {
        self.input.error(place, message)
    }

    /// The text that has arrived, from the scanner's place on.
    #[inline]
    pub(super) fn rest(&self) -> &str {
        self.input.text_from(self.place)
    }

    #[inline]
    pub(super) fn text(&self, word: Word) -> &str {
        &self.input.text_from(word.place)[..word.length]
    }

    /// `word` as a number of at least `least`, which is 0 or 1.
    pub(super) fn number(&self, word: Word, what: &str, least: i128) -> Result<u64> {
        let need = match whole_number(self.text(word)) {
            Some(number) if number >= least => return Ok(number.try_into().unwrap_or(u64::MAX)),
            Some(_) if least > 0 => "positive",
            Some(_) => "0 or more",
            None => "a whole number",
        };
        let found = quoted(self.text(word));
        Err(self.error(word.place, format!("{what} must be {need}, not {found}")))
    }

    /// The next byte, or a line end if none has arrived.
    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.rest().bytes().next().unwrap_or(b'\n')
    }

    /// Waits for more text, and says whether there was any.
    pub(super) fn fill(&mut self) -> Result<bool> {
        self.input.fill().inspect_err(|_| self.is_broken = true)
    }

    /// Moves to the first byte that `ends`, or to the end of the input, and returns what it passed.
    #[inline]
    fn skip_until(&mut self, ends: impl Fn(u8) -> bool) -> Result<Word> {
        let mut length = 0;
        loop {
            let rest = &self.rest().as_bytes()[length..];
            let found = rest.iter().position(|&byte| ends(byte));
            length += found.unwrap_or(rest.len());
            if found.is_some() || !self.fill()? {
                let place = self.place;
                self.place = place.after(&self.rest()[..length]);
                return Ok(Word { place, length });
            }
        }
    }

    /// The rest of the line, or as much of a long one as is needed to tell what it is.
    pub(super) fn line_head(&mut self) -> Result<&str> {
        const ENOUGH: usize = 256;
        let end = |text: &str| {
            let mut characters = text.char_indices();
            characters.find(|&(index, character)| character == '\n' || index >= ENOUGH)
        };
        while end(self.rest()).is_none() && self.fill()? {}
        let rest = self.rest();
        Ok(&rest[..end(rest).map_or(rest.len(), |(index, _)| index)])
    }

    /// Skips separators, and says whether the line has more on it, be it only a comment.
    #[inline]
    pub(super) fn skip_separators(&mut self) -> Result<bool> {
        let alphabet = self.alphabet;
        self.skip_until(|byte| !alphabet.separates(byte))?;
        Ok(self.peek() != b'\n')
    }

    #[inline]
    fn at_comment(&mut self, begins_line: bool) -> Result<bool> {
        let (alphabet, may_be) = (self.alphabet, matches!(self.peek(), b'#' | b'/'));
        Ok(may_be && alphabet.is_comment(self.line_head()?, begins_line))
    }

    /// Whether only separators or a comment remain of this line.
    #[inline]
    pub(super) fn at_line_end(&mut self) -> Result<bool> {
        Ok(!self.skip_separators()? || self.at_comment(false)?)
    }

    /// Skips separators, and says whether that, or spaces, is all that the line holds.
    pub(super) fn at_blank_line(&mut self) -> Result<bool> {
        if !self.skip_separators()? || self.peek() != b' ' {
            return Ok(self.peek() == b'\n');
        }
        let start = self.place;
        let word = self.any_word()?;
        let is_blank = self.text(word).trim().is_empty() && self.at_line_end()?;
        self.place = start;
        Ok(is_blank)
    }

    /// The next word of this line.
    #[inline]
    pub(super) fn word(&mut self) -> Result<Option<Word>> {
        (!self.at_line_end()?).then(|| self.any_word()).transpose()
    }

    /// The word that begins here, even if it could begin a comment.
    #[inline]
    pub(super) fn any_word(&mut self) -> Result<Word> {
        let alphabet = self.alphabet;
        self.skip_until(|byte| byte == b'\n' || alphabet.separates(byte))
    }

    /// The next word of this line or a later one.
    #[inline]
    pub(super) fn flowing_word(&mut self) -> Result<Option<Word>> {
        while self.at_line_end()? {
            if !self.next_line()? {
                return Ok(None);
            }
            while self.skip_separators()? && self.at_comment(true)? {
                self.next_line()?;
            }
        }
        self.any_word().map(Some)
    }

    /// Walks the rest of this line and counts its cells, valid or not, to just past `most`.
    pub(super) fn row_width(&mut self, most: usize) -> Result<usize> {
        let Some(first) = self.word()? else {
            return Ok(0);
        };
        let mut width = 1;
        while width <= most && self.word()?.is_some() {
            width += 1;
        }
        if width == 1 && self.alphabet.is_packed(self.text(first)) {
            width = self.text(first).chars().count();
        }
        Ok(width)
    }

    pub(super) fn skip_to_line_end(&mut self) -> Result<()> {
        self.skip_until(|byte| byte == b'\n').map(drop)
    }

    /// Moves to the start of the next line, or returns false at the end of the input.
    pub(super) fn next_line(&mut self) -> Result<bool> {
        self.skip_to_line_end()?;
        if self.rest().is_empty() {
            return Ok(false);
        }
        self.place = self.place.lines_later(1, 1);
        Ok(true)
    }
}

/// What to say of a row of `width` cells.
pub(super) fn wrong_width(width: usize, columns: usize) -> String {
    format!("the row has {}, not {columns}", counted(width, "cell"))
}
