//! A route as arrows on its map. One that doubles back is cut into legs that do not.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::HashSet;

use anstyle::{AnsiColor, Style};
use statewalk_kit::erased::Stage;
use statewalk_kit::{Grid, Position, Role};

use super::panel::{Panel, side_by_side};
use super::{SIDE, WIDTH, padded, paint, signs, square};
use crate::view::Story;
use crate::view::plan::Plan;

/// The most squares in all the legs' maps together. Beyond that, the legs share one map.
const MOST_SQUARES: usize = 4000;
/// The cells shown round a route, where the whole map is too large.
const MARGIN: u32 = 4;

const ROUTE: Style = AnsiColor::Red.on_default().bold();
const REACHED: Style = AnsiColor::Blue.on_default();
const END: &str = "●";
const CROSSING: &str = "+";
const WITHIN_REACH: &str = "○";

pub(super) fn draw(story: &Story<'_>, stage: &Stage) -> String {
    let cells = story.walk().map_or(&[][..], |walk| &walk.cells);
    let reached = story.reach.as_ref().map_or(&[][..], |reach| &reach.cells);
    let mut notes = Vec::new();
    let plan = frame_round(stage, cells.iter().chain(reached), &mut notes);
    let reached = plan.cover(reached);
    let mut blocks: Vec<_> = cells.iter().filter_map(|&cell| plan.block(cell)).collect();
    let is_step_by_step = story
        .walk()
        .is_some_and(|walk| walk.moves.len() + 1 == blocks.len());
    if plan.scale > 1 {
        blocks = without_loops(&blocks, &plan);
    }
    let mut legs = legs(&blocks);
    let mut key = signs(&plan);
    if legs.len() > 1 && (legs.len() * plan.blocks.len() > MOST_SQUARES || !is_step_by_step) {
        legs = vec![(0, &blocks[..])];
        key.push(format!("{} passed more than once", paint(CROSSING, ROUTE)));
    }
    let panel = |&(first, leg): &(usize, &[Position])| {
        let heading = match (first + 1, first + leg.len().saturating_sub(1)) {
            _ if legs.len() == 1 => String::new(),
            (first, last) if first == last => format!("move {first}"),
            (first, last) => format!("moves {first}-{last}"),
        };
        Panel::new(&heading, map(&plan, leg, &reached))
    };
    if blocks.len() > 1 {
        key.push(format!(
            "{} {}",
            paint(&format!("→{END}"), ROUTE),
            story.route_name()
        ));
    }
    key.extend(
        story
            .reach_name()
            .map(|name| format!("{} {name}", paint(WITHIN_REACH, REACHED))),
    );
    notes.extend(plan.scale_note());
    let lines = [key.join("   "), notes.join("; ")];
    let legend: Vec<_> = lines
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(|line| line + "\n")
        .collect();
    side_by_side(&legs.iter().map(panel).collect::<Vec<_>>(), WIDTH) + "\n" + &legend.concat()
}

/// The whole stage if it fits, and otherwise the part round `cells`.
fn frame_round<'a>(
    stage: &Stage,
    cells: impl Iterator<Item = &'a Position> + Clone,
    notes: &mut Vec<String>,
) -> Plan {
    let size = (stage.cells.rows(), stage.cells.columns());
    let cells = cells.filter(|&&cell| stage.cells.contains(cell));
    let span = |along: fn(&Position) -> u32, length: u32| {
        let places = cells.clone().map(along);
        match places.clone().min().zip(places.max()) {
            Some((low, high)) if length > SIDE => {
                (low.saturating_sub(MARGIN), (high + MARGIN).min(length - 1))
            }
            _ => (0, length - 1),
        }
    };
    let ((top, bottom), (left, right)) = (
        span(|cell| cell.row, size.0),
        span(|cell| cell.column, size.1),
    );
    let part = (bottom - top + 1, right - left + 1);
    if part != size {
        notes.push(format!(
            "rows {top}-{bottom} and columns {left}-{right}, counted from 0"
        ));
    }
    Plan::part(stage, Position::new(top, left), part, u32::MAX, SIDE)
}

/// On a reduced map a route often wavers between two blocks, which is no doubling back.
fn without_loops(blocks: &[Position], plan: &Plan) -> Vec<Position> {
    let mut kept: Vec<Position> = Vec::with_capacity(plan.blocks.len());
    for &block in blocks {
        match kept
            .iter()
            .rev()
            .take(4)
            .position(|&recent| recent == block)
        {
            Some(back) => kept.truncate(kept.len() - back),
            None => kept.push(block),
        }
    }
    kept
}

/// Runs that enter no block twice, each with the moves before it. There is always one.
fn legs(blocks: &[Position]) -> Vec<(usize, &[Position])> {
    let (mut legs, mut seen, mut first) = (Vec::new(), HashSet::new(), 0);
    for (index, block) in blocks.iter().enumerate() {
        // Turning or waiting on the spot is no return.
        if !seen.insert(block) && blocks[index - 1] != *block {
            legs.push((first, &blocks[first..index]));
            first = index - 1;
            seen = HashSet::from([&blocks[first], block]);
        }
    }
    legs.push((first, &blocks[first..]));
    legs
}

fn map(plan: &Plan, leg: &[Position], reached: &Grid<bool>) -> Vec<String> {
    let mut marks = reached.map(|_| None);
    for pair in leg.windows(2).filter(|pair| pair[0] != pair[1]) {
        let mark = &mut marks[pair[0]];
        *mark = Some(mark.map_or(arrow(pair[0], pair[1]), |_| CROSSING));
    }
    if let [_, .., last] = leg {
        marks[*last] = Some(END);
    }
    let square = |block: Position| {
        let kind = plan.kind(block);
        let (mark, style) = match marks[block] {
            Some(mark) => (mark, ROUTE),
            None if reached[block] && (kind.role != Role::Wall) => (WITHIN_REACH, REACHED),
            None => return square(kind, 2),
        };
        match kind.role {
            Role::Floor | Role::Wall => paint(&padded(mark, 2), style),
            _ => square(kind, 1) + &paint(mark, style),
        }
    };
    let row = |row| {
        (0..marks.columns())
            .map(|column| square(Position::new(row, column)))
            .collect()
    };
    (0..marks.rows()).map(row).collect()
}

fn arrow(from: Position, to: Position) -> &'static str {
    match (to.row.cmp(&from.row), to.column.cmp(&from.column)) {
        (Less, Less) => "↖",
        (Less, Equal) => "↑",
        (Less, Greater) => "↗",
        (Equal, Less) => "←",
        (Equal, _) => "→",
        (Greater, Less) => "↙",
        (Greater, Equal) => "↓",
        (Greater, Greater) => "↘",
    }
}
