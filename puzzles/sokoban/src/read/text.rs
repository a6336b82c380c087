//! Collections in plain text: levels, with notes between them.

use std::collections::VecDeque;

use statewalk_kit::{Input, Place};

use super::block::Block;
use super::line::{Kind, Kinds, Written};
use super::plan::{NOT_ENCLOSED, Plan};
use super::titles::{Titles, bare, property};
use super::{Result, Take, slc};

const OPEN_COMMENT: &str = "the rows under this comment could be a diagram or a level; end the \
    comment with a line Comment-End:";
const CUT: &str = "this line cuts a level in two; remove it, or write an empty row as -";

struct Reader<'a> {
    take: Take<'a>,
    kinds: &'a Kinds,
    /// Lines that were taken from the input in search of a comment's end.
    ahead: VecDeque<Written>,
    titles: Titles,
    /// A level that waits for the notes under it, and whether it has a player.
    pending: Option<(Result<Plan>, bool)>,
}

/// Reads to the end of the input, or to where XML begins.
pub(super) fn levels<'a>(input: &mut Input, kinds: &'a Kinds, take: Take<'a>) -> Result<()> {
    let mut reader = Reader {
        take,
        kinds,
        ahead: VecDeque::new(),
        titles: Titles::default(),
        pending: None,
    };
    let end = reader.read(input);
    reader.hand_over(input, false).and(end)
}

impl Reader<'_> {
    fn read(&mut self, input: &mut Input) -> Result<()> {
        let mut block = Block::default();
        while let Some(line) = self.next_line(input)? {
            block.look_at(&line);
            if line.kind != Kind::Note {
                if let Some(first) = block.push(line) {
                    self.take_block(input, first)?;
                }
                continue;
            }
            self.take_block(input, std::mem::take(&mut block))?;
            let (place, property) = (line.place, property(&line.text));
            let (is_plain, is_comment) =
                (property.is_none(), property == Some(("comment".into(), "")));
            self.titles.add(line);
            if is_comment {
                self.skip_comment(input, place)?;
            } else if is_plain
                && self.ahead.is_empty()
                && input.is_waiting()
                && !self.titles.come_late
            {
                self.hand_over(input, false)?;
            }
        }
        self.take_block(input, block)
    }

    fn next_line(&mut self, input: &mut Input) -> Result<Option<Written>> {
        if self.ahead.is_empty() && input.peek_line()?.is_some_and(|it| !slc::begins(it.text())) {
            let line = input.line()?;
            return Ok(line.map(|it| self.kinds.classify(it.text().to_owned(), it.place())));
        }
        Ok(self.ahead.pop_front())
    }

    /// Passes the rest of a `Comment:` block, which may hold diagrams. Without a `Comment-End:`,
    /// its lines are read like any others, unless rows stand in its first paragraph.
    fn skip_comment(&mut self, input: &mut Input, start: Place) -> Result<()> {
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
            return Err(input.error(start, OPEN_COMMENT));
        }
        (lines.into_iter().rev()).for_each(|line| self.ahead.push_front(line));
        Ok(())
    }

    fn take_block(&mut self, input: &Input, block: Block) -> Result<()> {
        let (level, has_player) = (block.level(input), block.has_player);
        let mut lines = block.lines.into_iter();
        if let Some((plan, span)) = level {
            lines
                .by_ref()
                .take(span.start)
                .for_each(|it| self.titles.add(it));
            lines.by_ref().take(span.len()).for_each(drop);
            // Two faulty parts, with one player and one line between them, are one level.
            if let (Some((Err(upper), had_player)), Err(lower), [between]) =
                (&mut self.pending, &plan, &self.titles.below[..])
                && *had_player != has_player
                && [upper.cause(), lower.cause()].contains(&NOT_ENCLOSED)
            {
                *upper = input.error(between.place, CUT);
            } else {
                self.hand_over(input, true)?;
                self.titles.begin_level();
                self.pending = Some((plan, has_player));
            }
        }
        lines.for_each(|it| self.titles.add(it));
        Ok(())
    }

    fn hand_over(&mut self, input: &Input, has_next: bool) -> Result<()> {
        let Some((plan, _)) = self.pending.take() else {
            return Ok(());
        };
        (self.take)(input, self.titles.end_level(input, has_next), plan)
    }
}
