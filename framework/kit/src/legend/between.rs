//! Skipping what lies between cases: blank lines, titles and comments.

use super::parser::Parser;
use super::titles::is_output_heading;
use crate::ReadError;

/// What comes after the skipped lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Next {
    Data,
    /// The heading over a pasted sample's answers.
    Output,
    End,
}

impl<T: Copy> Parser<'_, T> {
    /// Moves to the start of the next line of data, or stays within a line that has more.
    pub(super) fn skip_titles(&mut self) -> Result<Next, ReadError> {
        if self.scanner.place.column > 1 {
            if !self.scanner.at_line_end()? {
                return Ok(Next::Data);
            }
            self.scanner.next_line()?;
        }
        loop {
            if !self.is_trial {
                self.scanner.commit();
            }
            let start = self.scanner.place;
            if !self.is_blank()? {
                let is_title = self.at_title()?;
                let is_output = is_title && is_output_heading(self.scanner.line_head()?);
                if is_output && self.progress.cases > 0 {
                    return Ok(Next::Output);
                }
                if !is_title || self.is_first_row()? {
                    self.scanner.place = start;
                    return Ok(Next::Data);
                }
            }
            if !self.scanner.next_line()? {
                return Ok(Next::End);
            }
        }
    }

    /// Skips separators, and says whether that, or spaces, is all that the line holds.
    pub(super) fn is_blank(&mut self) -> Result<bool, ReadError> {
        if !self.scanner.skip_separators()? {
            return Ok(true);
        }
        if !self.scanner.rest().starts_with(' ') {
            return Ok(false);
        }
        let start = self.scanner.place;
        let word = self.scanner.word()?;
        let is_spaces = word.is_none_or(|word| self.scanner.text(word).trim().is_empty());
        let is_blank = is_spaces && self.scanner.at_line_end()?;
        self.scanner.place = start;
        Ok(is_blank)
    }

    pub(super) fn at_title(&mut self) -> Result<bool, ReadError> {
        Ok(self.scanner.at_comment(true)? || self.alphabet.is_title(self.scanner.line_head()?))
    }

    /// Whether this line, which passes for a title, is rather a slip in the top row of the grid
    /// below it.
    fn is_first_row(&mut self) -> Result<bool, ReadError> {
        let start = self.scanner.place;
        let title = self.scanner.line_head()?.to_owned();
        let mut is_row = false;
        self.scanner.next_line()?;
        if !self.is_blank()? && !self.at_title()? {
            let head = self.scanner.line_head()?;
            let is_packed = self.alphabet.words(head).count() == 1;
            let width = self.row_width(title.len())?;
            is_row = width > 1 && self.alphabet.resembles_row(&title, width, is_packed);
        }
        self.scanner.place = start;
        Ok(is_row)
    }

    /// Skips titles between a header and its rows, stopping at the end of the last.
    pub(super) fn skip_labels(&mut self, columns: usize) -> Result<(), ReadError> {
        loop {
            let before = self.scanner.place;
            let word = self.scanner.flowing_word()?;
            let word = word.filter(|&word| self.alphabet.single(self.scanner.text(word)).is_none());
            if let Some(word) = word {
                self.scanner.place = word.place;
                let line = self.scanner.line_head()?;
                let resembles_row =
                    |is_packed| self.alphabet.resembles_row(line, columns, is_packed);
                if self.alphabet.is_title(line) && !resembles_row(true) && !resembles_row(false) {
                    self.scanner.skip_to_line_end()?;
                    continue;
                }
            }
            self.scanner.place = before;
            return Ok(());
        }
    }
}
