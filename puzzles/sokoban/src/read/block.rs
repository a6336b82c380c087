//! Runs of lines that may be rows, and which of those lines make a level.

use std::ops::Range;

use statewalk_kit::{Input, Place, ReadError};

use super::Result;
use super::line::{BOXES, Kind, PLAYERS, Written, body};
use super::plan::{NOT_ENCLOSED, Plan};
use super::rows::LONGEST_SIDE;

/// A longer block is refused, whatever the rest of it holds.
const MOST_LINES: usize = 3 * LONGEST_SIDE;

/// Lines with no note between them.
#[derive(Default)]
pub(super) struct Block {
    pub(super) lines: Vec<Written>,
    pub(super) has_player: bool,
    /// Where a second level would begin: at the latest line after the player that is no plain row.
    rule: Option<usize>,
    /// A line under a row whose note or comment could hold the missing player.
    hidden: Option<Place>,
}

impl Block {
    /// Heeds the line that comes next, be it a note.
    pub(super) fn look_at(&mut self, line: &Written) {
        if self.follows_row() && !self.has_player && line.hides_pieces() {
            self.hidden.get_or_insert(line.place);
        }
    }

    /// Adds `line`. If that shows the lines before some point to be a level of their own, returns them.
    pub(super) fn push(&mut self, line: Written) -> Option<Self> {
        let (index, is_player) = (self.lines.len(), line.shows(&PLAYERS));
        if self.has_player && line.kind != Kind::Row && (self.follows_row() || self.rule.is_none())
        {
            self.rule = Some(index);
        }
        // Each of two lines may hold a whole level.
        let is_whole = |line: &Written| line.row.contains('|') && line.shows(&PLAYERS);
        let second = if is_whole(&line) && self.lines.last().is_some_and(is_whole) {
            Some(index)
        } else {
            self.rule.filter(|&rule| is_player && rule < index)
        };
        let first = second.map(|start| {
            let mut first = std::mem::take(self);
            self.lines = first.lines.split_off(start);
            first
        });
        self.has_player |= is_player;
        if self.lines.len() <= MOST_LINES {
            self.lines.push(line);
        }
        first
    }

    /// The level, and the lines that it takes. Lettering, rules and the like give `None`.
    pub(super) fn level(&self, input: &Input) -> Option<(Result<Plan>, Range<usize>)> {
        let span = self.span();
        let rows = &self.lines[span.clone()];
        let is_level = |line: &Written| match line.kind {
            _ if line.shows(&PLAYERS) => true,
            Kind::Boxes => false,
            kind => line.shows(&BOXES) || (kind == Kind::Row && line.shows(&['.'])),
        };
        let plan = match self.hidden.filter(|_| !self.has_player) {
            Some(place) => Err(input.error(place, HIDDEN)),
            None if rows.is_empty() => return None,
            None if self.lines.len() > MOST_LINES || rows.iter().any(is_level) => {
                Plan::read(input, rows)
            }
            None if is_empty_room(rows) => Err(input.error(rows[0].place, EMPTY)),
            None => return None,
        };
        // A wall that is missing may be in the next line, which a remark made prose.
        let leak = plan
            .as_ref()
            .err()
            .filter(|it| it.cause() == NOT_ENCLOSED)
            .and_then(ReadError::line);
        let is_wall = |it: &&Written| {
            it.kind == Kind::Doubt && leak.is_some_and(|leak| leak.abs_diff(it.place.line()) == 1)
        };
        let wall = self.lines.iter().find(is_wall);
        Some((
            wall.map_or(plan, |it| Err(input.error(it.place, NOT_A_ROW))),
            span,
        ))
    }

    fn follows_row(&self) -> bool {
        self.lines.last().is_some_and(|line| line.kind == Kind::Row)
    }

    /// From the first row to the last, with any rows of boxes that touch them. A doubtful line
    /// outside them matters only if it has pieces, or if the level is not enclosed without it.
    fn span(&self) -> Range<usize> {
        let is_row = |line: &Written| {
            line.kind == Kind::Row
                || line.shows(&PLAYERS)
                || (line.kind == Kind::Doubt && line.shows(&['$']))
        };
        let is_boxes = |line: &&Written| line.kind == Kind::Boxes && line.row.len() <= LONGEST_SIDE;
        let lines = &self.lines;
        let Some(first) = lines.iter().position(is_row) else {
            return 0..0;
        };
        let last = lines.iter().rposition(is_row).unwrap_or(first);
        let above = lines[..first].iter().rev().take_while(is_boxes).count();
        first - above..last + 1 + lines[last + 1..].iter().take_while(is_boxes).count()
    }
}

const NOT_A_ROW: &str =
    "this line is not a row, and the level is not enclosed without it; begin a remark with ;";
const HIDDEN: &str = "this line could be a note, or the row with the pieces of the walls above; \
    take what is no square out of a row, or put a blank line above a note";
const EMPTY: &str = "these walls could be a level that has lost its pieces; if they are none, \
    begin each line with ;";

/// Unlike lettering, a room has an unbroken wall at the top and at the bottom.
fn is_empty_room(rows: &[Written]) -> bool {
    let rows: Vec<_> = rows.iter().map(|line| body(&line.row)).collect();
    let is_wall = |row: &str| {
        let row = row.trim_matches([' ', '\t', '-', '_']);
        row.len() > 4 && row.bytes().all(|it| it == b'#')
    };
    let is_wide = |row: &&str| row.rfind('#') > row.find('#').map(|first| first + 2);
    let is_banner = rows.iter().any(|row| row.contains(char::is_alphanumeric));
    matches!(rows[..], [top, .., bottom] if is_wall(top) && is_wall(bottom))
        && rows.iter().all(is_wide)
        && !is_banner
}
