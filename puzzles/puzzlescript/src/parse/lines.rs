//! Cutting the text into sections of lines, in lower case and without comments.

use std::iter::Enumerate;
use std::str::Lines;

use statewalk_kit::Symbols;

use super::forks;
use crate::diagnostic::{Diagnostic, Result, Spot, Word};
use crate::limits::Size;
use crate::names::Names;

const HEADINGS: &str = "OBJECTS, LEGEND, SOUNDS, COLLISIONLAYERS, RULES, WINCONDITIONS, LEVELS";
// The number of headings up to that of a section.
const RULES: usize = 5;
const LEVELS: usize = 7;

/// The commands after which the rest of a rule's line is text. The last two are the forks'.
pub(super) const TEXT_COMMANDS: [&str; 3] = ["message", "status", "log"];

pub(super) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Reads a game from top to bottom. The language defines each name before its use, so once is enough.
pub(super) struct Parser<'a> {
    lines: Enumerate<Lines<'a>>,
    /// The user's other symbols for the rows of levels.
    symbols: &'a Symbols,
    /// The line that ended the last section, or a blank one if the text did.
    pub(super) heading: Word,
    /// How many headings have been passed.
    section: usize,
    /// Where each comment that is still open began.
    comments: Vec<Spot>,
    pub(super) names: Names,
    pub(super) size: Size,
    pub(super) warnings: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, symbols: &'a Symbols) -> Self {
        Self {
            lines: text.lines().enumerate(),
            symbols,
            heading: Word::default(),
            section: 0,
            comments: Vec::new(),
            names: Names::default(),
            size: Size::default(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    /// The lines of the next section.
    pub(super) fn section(&mut self) -> Result<Vec<Word>> {
        self.check_heading()?;
        self.section += 1;
        self.lines_to_heading()
    }

    /// Fails unless the heading that has been met is that of the next section.
    pub(super) fn check_heading(&self) -> Result<()> {
        forks::refuse(&self.heading, forks::HEADINGS)?;
        let expected = HEADINGS.split(", ").nth(self.section).unwrap_or_default();
        if !self.heading.text.eq_ignore_ascii_case(expected) {
            return Err(self.heading.spot.says(format_args!(
                "the heading {expected} is missing here; a game has all of {HEADINGS}, \
                 in that order and each alone on its line"
            )));
        }
        Ok(())
    }

    /// The words of each line of the next section that has any.
    pub(super) fn statements(&mut self, marks: &[&str]) -> Result<Vec<Vec<Word>>> {
        let lines = self.section()?.into_iter().filter(|it| !it.text.is_empty());
        let lines: Vec<_> = lines.map(|line| line.split(marks)).collect();
        match lines.iter().flatten().find(|word| word.text == "//") {
            Some(comment) => Err(comment.says(forks::REFUSAL)),
            None => Ok(lines),
        }
    }

    /// The lines up to the next heading, without decoration and those that are all comment.
    pub(super) fn lines_to_heading(&mut self) -> Result<Vec<Word>> {
        let mut lines = Vec::new();
        self.heading.text.clear();
        while let Some((index, text)) = self.lines.next() {
            let line = self.code(index + 1, text)?;
            self.heading.spot = line.spot;
            if self.is_heading(&line.text) {
                self.heading = line;
                return Ok(lines);
            }
            // To the editor, a space after a line's only comment is a blank line of its own.
            let is_gap = line.text.is_empty()
                && self.comments.is_empty()
                && text.chars().next_back().is_none_or(char::is_whitespace);
            let is_decoration = line.text.chars().all(|it| matches!(it, '=' | ' '));
            if !is_decoration && line.text.starts_with('=') && self.section < LEVELS {
                return Err(line.spot.says("only a comment may follow a row of ="));
            }
            if is_gap || !is_decoration {
                lines.push(line);
            }
        }
        if let Some(spot) = self.comments.first() {
            self.warn(spot.says("this comment is never closed"));
        }
        Ok(lines)
    }

    fn is_heading(&self, text: &str) -> bool {
        match self.section {
            LEVELS => false,
            0 if forks::HEADINGS.split(' ').any(|it| it == text) => true,
            _ => HEADINGS.split(", ").any(|it| it.eq_ignore_ascii_case(text)),
        }
    }

    /// A line with spaces in place of its comments, trimmed, and without the text of a message.
    fn code(&mut self, line: usize, written: &str) -> Result<Word> {
        // One character for each, so that columns stay as they are.
        let lower = |character: char| character.to_lowercase().next().unwrap_or(character);
        let (text, mut code) = (
            written.chars().map(lower).collect::<String>(),
            Word::default(),
        );
        code.spot = Spot { line, column: 1 };
        // The last bracket before any code, and whether a comment has ended the code.
        let (mut lead, mut is_cut, mut doubt) = (None, false, None);
        for (((at, character), written), column) in
            text.char_indices().zip(written.chars()).zip(1..)
        {
            let (spot, has_code) = (Spot { line, column }, !code.text.is_empty());
            code.spot = if has_code { code.spot } else { spot };
            if !self.comments.is_empty() {
                is_cut |= has_code && self.section >= RULES;
                lead = if has_code { lead } else { Some('(') };
            } else if let Some(command) = self.text_command(&text, at, has_code) {
                code.text.push_str(if is_cut { "" } else { command });
                break;
            }
            // The editor takes such a bracket for a part of the rule's word, or for a glyph.
            let is_glued = has_code && self.section == LEVELS
                || self.section >= RULES && code.text.ends_with(is_name_character);
            let mut kept = has_code.then_some(' ');
            match character {
                '(' => self.comments.push(spot),
                ')' if self.comments.pop().is_some() => {}
                ')' if !is_glued => {
                    doubt = doubt.or(Some((spot, "this bracket closes no comment")));
                    lead = if has_code { lead } else { Some(')') };
                }
                _ if !self.comments.is_empty() || character.is_whitespace() => {}
                _ if is_cut => doubt = doubt.or(Some((spot, "what follows a comment is ignored"))),
                char::REPLACEMENT_CHARACTER if self.section > 0 => {
                    return Err(spot.says("this is not text in UTF-8; give the file's --encoding"));
                }
                _ if self.section == LEVELS => kept = Some(lower(self.symbols.rename(written))),
                _ => kept = Some(character),
            }
            code.text.extend(kept);
        }
        code.text.truncate(code.text.trim_end().len());
        self.warnings
            .extend(doubt.map(|(spot, cause)| spot.says(cause)));

        // The editor misreads a rule or a win condition after a comment, and anything after a `)`.
        let is_plain = code.text.trim_matches('=').is_empty() || self.is_heading(&code.text);
        let cause = match lead {
            Some('(') if !is_plain && (RULES..LEVELS).contains(&self.section) => {
                "this follows a comment, which the editor does not allow; give it a line of its own"
            }
            Some(')') if !code.text.is_empty() => {
                "this follows a bracket that closes no comment; remove the bracket"
            }
            _ => return Ok(code),
        };
        Err(code.spot.says(cause))
    }

    /// The word at `at`, if the rest of the line is its text, brackets and all.
    fn text_command(&self, text: &str, at: usize, has_code: bool) -> Option<&'static str> {
        let is_border = |it: char| it.is_whitespace() || "[]|()".contains(it);
        let (before, rest) = text.split_at(at);
        match self.section {
            LEVELS => Some("message").filter(|&it| !has_code && rest.starts_with(it)),
            RULES if before.ends_with(is_border) || before.ends_with("->") => {
                let word = rest.split(is_border).next()?;
                let command = TEXT_COMMANDS.into_iter().find(|&it| it == word);
                command.filter(|it| self.names.get(it).is_none())
            }
            _ => None,
        }
    }
}
