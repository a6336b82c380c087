//! Walking word by word through an input without taking the text, so that it can be walked again.

use crate::{Input, Place, ReadError};

/// A run of characters between separators.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub(super) place: Place,
    pub(super) length: usize,
}

pub(super) struct Scanner<'a> {
    pub(super) input: &'a mut Input,
    /// May be set back to any place since the last [`commit`](Self::commit).
    pub(super) place: Place,
    separators: &'a [bool; 256],
    /// Whether `#` and `//` may begin a comment, which they cannot as symbols.
    comments: [bool; 2],
    /// The source failed, which no other reading of the text can mend.
    pub(super) is_broken: bool,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn new(
        input: &'a mut Input,
        separators: &'a [bool; 256],
        comments: [bool; 2],
    ) -> Self {
        Self {
            place: input.place(),
            input,
            separators,
            comments,
            is_broken: false,
        }
    }

    /// Takes the text walked so far from the input.
    #[inline]
    pub(super) fn commit(&mut self) {
        self.input.advance_to(self.place);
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

    /// The next byte, or a line end if none has arrived.
    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.rest().bytes().next().unwrap_or(b'\n')
    }

    pub(super) fn fill(&mut self) -> Result<bool, ReadError> {
        self.input
            .check_length(self.input.ahead().len(), "line or case")?;
        self.input.fill().inspect_err(|_| self.is_broken = true)
    }

    /// The number of bytes before the first one that `ends`, or before the end of the input.
    #[inline]
    fn span(&mut self, ends: impl Fn(u8) -> bool) -> Result<usize, ReadError> {
        let mut searched = 0;
        loop {
            let rest = self.rest().as_bytes();
            if let Some(index) = rest[searched..].iter().position(|&byte| ends(byte)) {
                return Ok(searched + index);
            }
            searched = rest.len();
            if !self.fill()? {
                return Ok(searched);
            }
        }
    }

    #[inline]
    fn skip(&mut self, length: usize) {
        self.place = self.place.after(&self.rest()[..length]);
    }

    #[inline]
    pub(super) fn skip_ascii(&mut self, length: usize) {
        self.place.offset += length as u64;
        self.place.column += length as u64;
    }

    /// The rest of the line, or as much of a long one as is needed to tell what it is.
    pub(super) fn line_head(&mut self) -> Result<&str, ReadError> {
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
    pub(super) fn skip_separators(&mut self) -> Result<bool, ReadError> {
        let separators = self.separators;
        let length = self.span(|byte| !separators[usize::from(byte)])?;
        self.skip_ascii(length);
        Ok(self.peek() != b'\n')
    }

    /// Whether a comment begins here. After other words it needs a letter, or a stray `#` would
    /// hide the cells behind it.
    pub(super) fn at_comment(&mut self, is_first: bool) -> Result<bool, ReadError> {
        if !matches!(self.peek(), b'#' | b'/') {
            return Ok(false);
        }
        let [hash, slashes] = self.comments;
        let head = self.line_head()?;
        let is_marked = (hash && head.starts_with('#')) || (slashes && head.starts_with("//"));
        Ok(is_marked && (is_first || head.contains(char::is_alphabetic)))
    }

    /// Whether only separators or a comment remain of this line.
    #[inline]
    pub(super) fn at_line_end(&mut self) -> Result<bool, ReadError> {
        Ok(!self.skip_separators()? || self.at_comment(false)?)
    }

    /// The next word of this line.
    #[inline]
    pub(super) fn word(&mut self) -> Result<Option<Word>, ReadError> {
        if self.at_line_end()? {
            Ok(None)
        } else {
            self.any_word().map(Some)
        }
    }

    /// The word that begins here, even if it could begin a comment.
    #[inline]
    pub(super) fn any_word(&mut self) -> Result<Word, ReadError> {
        let separators = self.separators;
        let length = self.span(|byte| byte == b'\n' || separators[usize::from(byte)])?;
        let word = Word {
            place: self.place,
            length,
        };
        self.skip(length);
        Ok(word)
    }

    /// The next word of this line or a later one.
    #[inline]
    pub(super) fn flowing_word(&mut self) -> Result<Option<Word>, ReadError> {
        loop {
            if let Some(word) = self.word()? {
                return Ok(Some(word));
            }
            if !self.next_line()? {
                return Ok(None);
            }
            while self.skip_separators()? && self.at_comment(true)? {
                self.next_line()?;
            }
        }
    }

    pub(super) fn skip_to_line_end(&mut self) -> Result<(), ReadError> {
        let length = self.span(|byte| byte == b'\n')?;
        self.skip(length);
        Ok(())
    }

    /// Moves to the start of the next line, or returns false at the end of the input.
    pub(super) fn next_line(&mut self) -> Result<bool, ReadError> {
        self.skip_to_line_end()?;
        if self.rest().is_empty() {
            return Ok(false);
        }
        self.place = self.place.lines_later(1, 1);
        Ok(true)
    }
}
