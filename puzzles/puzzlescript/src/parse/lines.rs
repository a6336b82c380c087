//! Cutting the text into sections of lines, in lower case and without comments.

use std::iter::Enumerate;
use std::str::Lines;

use statewalk_kit::Symbols;

use super::forks;
use crate::diagnostic::{Result, Spot, Warnings};
use crate::syntax::{Section, Word};

const HEADINGS: [&str; 7] = [
    "OBJECTS",
    "LEGEND",
    "SOUNDS",
    "COLLISIONLAYERS",
    "RULES",
    "WINCONDITIONS",
    "LEVELS",
];
// The number of headings up to that of a section.
const RULES: usize = 5;
const LEVELS: usize = 7;

/// The commands after which the rest of a rule's line is text. The last two are the forks'.
pub(super) const TEXT_COMMANDS: [&str; 3] = ["message", "status", "log"];

pub(super) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// One line, with spaces in place of its comments. A message's text is cut off.
pub(super) struct Line {
    number: usize,
    code: String,
}

impl Line {
    pub(super) fn is_blank(&self) -> bool {
        self.code.trim().is_empty()
    }

    /// All of it, without the space around it.
    pub(super) fn trimmed(&self) -> Word {
        let indent = self.code.chars().take_while(|it| it.is_whitespace());
        self.word(self.code.trim(), indent.count() + 1)
    }

    /// What stands between spaces. Each of `marks` is a word even with no space around it.
    pub(super) fn words(&self, marks: &[&str]) -> Vec<Word> {
        let mark_at = |text: &str| marks.iter().find(|&&mark| text.starts_with(mark));
        let (mut rest, mut column, mut words) = (self.code.as_str(), 1, Vec::new());
        while let Some(first) = rest.chars().next() {
            let length = if first.is_whitespace() {
                first.len_utf8()
            } else if let Some(mark) = mark_at(rest) {
                mark.len()
            } else {
                let mut ahead = rest.char_indices();
                let end =
                    ahead.find(|&(at, it)| it.is_whitespace() || mark_at(&rest[at..]).is_some());
                end.map_or(rest.len(), |(at, _)| at)
            };
            let (text, after) = rest.split_at(length);
            if !first.is_whitespace() {
                words.push(self.word(text, column));
            }
            (rest, column) = (after, column + text.chars().count());
        }
        words
    }

    fn word(&self, text: &str, column: usize) -> Word {
        let (text, line) = (text.to_owned(), self.number);
        let spot = Spot { line, column };
        Word { text, spot }
    }
}

/// Hands out the prelude and then each section, so that mistakes are found in their order.
pub(super) struct Sections<'a> {
    lines: Enumerate<Lines<'a>>,
    /// The user's other symbols for the rows of levels.
    symbols: &'a Symbols,
    /// The line that ended the last section, or a blank one if the text did.
    heading: Word,
    headings_passed: usize,
    /// Where each comment that is still open began.
    comments: Vec<Spot>,
    /// Those of [`TEXT_COMMANDS`] that the game does not use as names.
    pub(super) text_commands: Vec<&'static str>,
}

impl<'a> Sections<'a> {
    pub(super) fn new(text: &'a str, symbols: &'a Symbols) -> Self {
        Self {
            lines: text.lines().enumerate(),
            symbols,
            heading: Word {
                text: String::new(),
                spot: Spot { line: 1, column: 1 },
            },
            headings_passed: 0,
            comments: Vec::new(),
            text_commands: Vec::new(),
        }
    }

    /// The lines of the next section.
    pub(super) fn next(&mut self, warnings: &mut Warnings) -> Result<Section<Line>> {
        let (heading, expected) = (&self.heading, HEADINGS[self.headings_passed]);
        if forks::uses(heading, forks::HEADINGS) {
            return Err(forks::refuse(heading));
        }
        if !heading.text.eq_ignore_ascii_case(expected) {
            return Err(heading.spot.says(format_args!(
                "the heading {expected} is missing here; a game has all of {}, in that order \
                 and each alone on its line",
                HEADINGS.join(", ")
            )));
        }
        self.headings_passed += 1;
        Ok(Section {
            heading: heading.spot,
            entries: self.lines_to_heading(warnings)?,
        })
    }

    /// The lines up to the next heading, without decoration and those that are all comment.
    pub(super) fn lines_to_heading(&mut self, warnings: &mut Warnings) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        self.heading.text.clear();
        while let Some((index, text)) = self.lines.next() {
            let line = self.without_comments(index + 1, text, warnings)?;
            let whole = line.trimmed();
            self.heading.spot = whole.spot;
            if self.is_heading(&whole.text) {
                self.heading = whole;
                return Ok(lines);
            }
            // To the editor, a space after a line's only comment is a blank line of its own.
            let is_gap = line.is_blank()
                && self.comments.is_empty()
                && text.chars().next_back().is_none_or(char::is_whitespace);
            let is_decoration = whole.text.chars().all(|it| matches!(it, '=' | ' '));
            if !is_decoration && whole.text.starts_with('=') && self.headings_passed < LEVELS {
                return Err(whole.spot.says("only a comment may follow a row of ="));
            }
            if is_gap || !is_decoration {
                lines.push(line);
            }
        }
        if let Some(spot) = self.comments.first() {
            warnings.push(spot.says("this comment is never closed"));
        }
        Ok(lines)
    }

    fn is_heading(&self, text: &str) -> bool {
        match self.headings_passed {
            LEVELS => false,
            0 if forks::HEADINGS.split(' ').any(|it| it == text) => true,
            _ => HEADINGS.iter().any(|it| it.eq_ignore_ascii_case(text)),
        }
    }

    fn without_comments(
        &mut self,
        number: usize,
        text: &str,
        warnings: &mut Warnings,
    ) -> Result<Line> {
        // One character for each, so that columns stay as they are.
        let lower = |character: char| character.to_lowercase().next().unwrap_or(character);
        let (written, text) = (text.chars(), text.chars().map(lower).collect::<String>());
        let (mut code, mut doubt) = (String::new(), None);
        // What has stood on the line before any code, and whether a comment has ended the code.
        let (mut has_code, mut lead, mut is_cut) = (false, Lead::Nothing, false);
        for (((at, character), written), column) in text.char_indices().zip(written).zip(1..) {
            let spot = Spot {
                line: number,
                column,
            };
            if !self.comments.is_empty() {
                is_cut |= has_code && self.headings_passed >= RULES;
                lead = if has_code { lead } else { Lead::Comment };
            } else if let Some(command) = self.text_command(&text, at, has_code) {
                code.push_str(if is_cut { "" } else { command });
                break;
            }
            // The editor takes such a bracket for a part of the rule's word, or for a glyph.
            let is_glued = has_code
                && (self.headings_passed == LEVELS
                    || self.headings_passed >= RULES && code.ends_with(is_name_character));
            let mut kept = ' ';
            match character {
                '(' => self.comments.push(spot),
                ')' if self.comments.pop().is_some() => {}
                ')' if !is_glued => {
                    doubt = doubt.or(Some((spot, "this bracket closes no comment")));
                    lead = if has_code { lead } else { Lead::StrayBracket };
                }
                _ if !self.comments.is_empty() || character.is_whitespace() => {}
                _ if is_cut => doubt = doubt.or(Some((spot, "what follows a comment is ignored"))),
                char::REPLACEMENT_CHARACTER if self.headings_passed > 0 => {
                    return Err(spot.says("this is not text in UTF-8; give the file's --encoding"));
                }
                _ if self.headings_passed == LEVELS => {
                    (kept, has_code) = (lower(self.symbols.rename(written)), true);
                }
                _ => (kept, has_code) = (character, true),
            }
            code.push(kept);
        }
        warnings.extend(doubt.map(|(spot, cause)| spot.says(cause)));
        let line = Line { number, code };
        self.refuse_lead(&line, lead)?;
        Ok(line)
    }

    /// The editor misreads a rule or a win condition after a comment, and anything after a `)`.
    fn refuse_lead(&self, line: &Line, lead: Lead) -> Result<()> {
        let whole = line.trimmed();
        let is_plain = whole.text.trim_matches('=').is_empty() || self.is_heading(&whole.text);
        let cause = match lead {
            Lead::Comment if !is_plain && (RULES..LEVELS).contains(&self.headings_passed) => {
                "this follows a comment, which the editor does not allow; give it a line of its own"
            }
            Lead::StrayBracket if !line.is_blank() => {
                "this follows a bracket that closes no comment; remove the bracket"
            }
            _ => return Ok(()),
        };
        Err(whole.spot.says(cause))
    }

    /// The word at `at`, if the rest of the line is its text, brackets and all.
    fn text_command(&self, text: &str, at: usize, has_code: bool) -> Option<&'static str> {
        let is_border = |it: char| it.is_whitespace() || "[]|()".contains(it);
        let (before, rest) = text.split_at(at);
        match self.headings_passed {
            LEVELS => Some("message").filter(|&it| !has_code && rest.starts_with(it)),
            RULES if before.ends_with(is_border) || before.ends_with("->") => {
                let word = rest.split(is_border).next()?;
                self.text_commands.iter().copied().find(|&it| it == word)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
enum Lead {
    Nothing,
    Comment,
    StrayBracket,
}
