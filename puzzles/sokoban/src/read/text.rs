//! Collections in plain text: levels, with notes between them.

use std::collections::VecDeque;

use statewalk_kit::{Input, Place, ReadError};

use super::block::Block;
use super::drawing::{Drawing, Fault};
use super::kind::{Kind, Kinds, Written};
use super::titles::{Titles, bare, property};
use super::{Take, slc};

/// A level that waits for the notes under it.
struct Pending {
    drawing: Result<Drawing, Fault>,
    has_player: bool,
    /// The lines that touch it.
    above: Option<Written>,
    below: Option<Written>,
}

struct Reader<'a> {
    take: Take<'a>,
    kinds: &'a Kinds,
    /// Lines that were taken from the input in search of a comment's end.
    ahead: VecDeque<Written>,
    titles: Titles,
    pending: Option<Pending>,
    /// The latest line, if it was a note.
    note: Option<Written>,
}

/// Reads to the end of the input, or to where XML begins.
pub(super) fn levels<'a>(
    input: &mut Input,
    kinds: &'a Kinds,
    take: Take<'a>,
) -> Result<(), ReadError> {
    let mut reader = Reader {
        take,
        kinds,
        ahead: VecDeque::new(),
        titles: Titles::new(),
        pending: None,
        note: None,
    };
    let end = reader.read(input);
    reader.hand_over(input, false)?;
    reader.titles.finish(input);
    end
}

impl Reader<'_> {
    fn read(&mut self, input: &mut Input) -> Result<(), ReadError> {
        let mut block = Block::default();
        while let Some(line) = self.next_line(input)? {
            block.look_at(&line);
            if line.kind != Kind::Note {
                if let Some(first) = block.push(line) {
                    self.take_block(input, &first)?;
                }
                continue;
            }
            self.take_block(input, &std::mem::take(&mut block))?;
            self.take_notes(std::slice::from_ref(&line));
            match property(&line.text) {
                Some((key, "")) if key == "comment" => self.skip_comment(input, line.place)?,
                None if self.ahead.is_empty() && input.is_waiting() && !self.titles.come_late() => {
                    self.hand_over(input, false)?;
                }
                _ => {}
            }
        }
        self.take_block(input, &block)
    }

    fn next_line(&mut self, input: &mut Input) -> Result<Option<Written>, ReadError> {
        if self.ahead.is_empty() && input.peek_line()?.is_some_and(|it| !slc::begins(it.text())) {
            let line = input.line()?;
            return Ok(line.map(|it| self.kinds.classify(it.text().to_owned(), it.place())));
        }
        Ok(self.ahead.pop_front())
    }

    /// Passes the rest of a `Comment:` block, which may hold diagrams. Without a `Comment-End:`,
    /// its lines are read like any others, unless rows stand in its first paragraph.
    fn skip_comment(&mut self, input: &mut Input, start: Place) -> Result<(), ReadError> {
        let mut lines = Vec::<Written>::new();
        while let Some(line) = self.next_line(input)? {
            let text = bare(&line.text).to_ascii_lowercase();
            let is_empty = lines.is_empty() && (text.is_empty() || property(&text).is_some());
            let is_another = property(&text).is_some_and(|(key, _)| key == "comment");
            if text.replace(['-', '_', ' ', ':'], "") == "commentend" {
                return Ok(());
            }
            lines.push(line);
            if is_another || (is_empty && lines[0].kind == Kind::Note) {
                break;
            }
        }
        let mut paragraph = lines.iter().take_while(|it| !it.text.trim().is_empty());
        if paragraph.any(|line| matches!(line.kind, Kind::Row | Kind::Doubt)) {
            let cause = "the rows under this comment could be a diagram or a level; end the comment \
                         with a line Comment-End:";
            return Err(input.error(start, cause));
        }
        (lines.into_iter().rev()).for_each(|line| self.ahead.push_front(line));
        Ok(())
    }

    fn take_notes(&mut self, lines: &[Written]) {
        for line in lines {
            self.titles.note(line);
            if let Some(pending) = &mut self.pending {
                pending.below.get_or_insert_with(|| line.clone());
            }
            self.note = Some(line.clone());
        }
    }

    fn take_block(&mut self, input: &Input, block: &Block) -> Result<(), ReadError> {
        let lines = &block.lines;
        let Some((drawing, span)) = block.level(input) else {
            self.take_notes(lines);
            return Ok(());
        };
        self.take_notes(&lines[..span.start]);
        let level = Pending {
            drawing,
            has_player: block.has_player,
            above: self.note.take(),
            below: None,
        };
        if let Some(upper) = &mut self.pending
            && let Some(place) = upper.break_before(&level)
        {
            let cause = "this line cuts a level in two; remove it, or write an empty row as -";
            upper.drawing = Err(input.error(place, cause).into());
        } else {
            self.hand_over(input, true)?;
            self.titles.begin_level();
            self.pending = Some(level);
        }
        self.take_notes(&lines[span.end..]);
        Ok(())
    }

    fn hand_over(&mut self, input: &Input, has_next: bool) -> Result<(), ReadError> {
        let Some(level) = self.pending.take() else {
            return Ok(());
        };
        let drawing = level.drawing.map_err(|fault| {
            // A wall that is missing may be in the next line, which a remark made prose.
            let touches = |line: &&Written| {
                fault
                    .leak
                    .is_some_and(|it| it.line().abs_diff(line.place.line()) == 1)
            };
            let is_wall = |line: &&Written| line.kind == Kind::Doubt || line.row.contains("###");
            let mut lines = level.above.iter().chain(&level.below).filter(touches);
            lines
                .find(is_wall)
                .map_or(fault.error, |it| input.error(it.place, NOT_A_ROW))
        });
        (self.take)(input, self.titles.end_level(has_next), drawing)
    }
}

const NOT_A_ROW: &str =
    "this line is not a row, and the level is not enclosed without it; begin a remark with ;";

impl Pending {
    /// The one line between this and `lower`, if they are two parts of one level.
    fn break_before(&self, lower: &Self) -> Option<Place> {
        let line = self.below.as_ref()?.place;
        let (Err(first), Err(second)) = (&self.drawing, &lower.drawing) else {
            return None;
        };
        let is_one = self.has_player != lower.has_player && first.leak.or(second.leak).is_some();
        (is_one && lower.above.as_ref()?.place == line).then_some(line)
    }
}
