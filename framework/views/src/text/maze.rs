//! A route as arrows on its map. One that doubles back is cut into legs that do not.

use anstyle::{AnsiColor, Style};
use statewalk_erased::Stage;
use statewalk_kit::{Grid, Position, Role};

use super::panel::{Panel, most_squares, side_by_side};
use super::signs::{padded, signs, square};
use super::trail::{self, CROSSING, END, Mark};
use crate::palette::Palette;
use crate::picture::Picture;
use crate::region::Region;
use crate::run::stage_of;
use crate::viewport::Viewport;

/// The most squares in all the legs' maps together. Beyond that, the legs share one map.
const MOST_SQUARES: usize = 4000;
/// The cells shown round a route, where the whole map is too large.
const MARGIN: u32 = 4;
/// A map with more squares than this along a side is cropped, and may get narrow squares.
const ROOMY: u32 = 50;

const ROUTE: Style = AnsiColor::Red.on_default().bold();
const REACHED: Style = AnsiColor::Blue.on_default();
const WITHIN_REACH: &str = "○";

pub(super) fn draw(picture: &Picture<'_>, stage: &Stage, palette: Palette) -> String {
    let cells = picture.walk().map_or(&[][..], |walk| &walk.cells);
    let reached = picture.reach.as_ref().map_or(&[][..], |reach| &reach.cells);
    let mut notes = Vec::new();
    let viewport = frame_round(stage, cells.iter().chain(reached), &mut notes);
    let reached = viewport.cover(reached);
    let mut blocks: Vec<_> = cells
        .iter()
        .filter_map(|&cell| viewport.block(cell))
        .collect();
    let is_step_by_step = viewport.scale == 1
        && picture
            .walk()
            .is_some_and(|walk| walk.moves.len() + 1 == blocks.len());
    if viewport.scale > 1 {
        blocks = trail::smoothed(&blocks);
    }
    let mut legs = trail::legs(&viewport, &blocks);
    let mut key = signs(&viewport, palette);
    if legs.len() > 1 && (legs.len() * viewport.blocks.len() > MOST_SQUARES || !is_step_by_step) {
        legs = vec![(0, &blocks[..])];
        key.push(format!(
            "{} passed more than once",
            palette.paint(CROSSING, ROUTE)
        ));
    }
    let panel = |&(first, leg): &(usize, &[Position])| {
        let heading = match (first + 1, first + leg.len().saturating_sub(1)) {
            _ if legs.len() == 1 => String::new(),
            (first, last) if first == last => format!("move {first}"),
            (first, last) => format!("moves {first}-{last}"),
        };
        Panel::new(&heading, map(&viewport, leg, &reached, palette))
    };
    if blocks.len() > 1 {
        key.push(format!(
            "{} {}",
            palette.paint(&format!("→{END}"), ROUTE),
            picture.run.route_name()
        ));
    }
    key.extend(picture.reach_name().map(|name| ring(name, palette)));
    let panels: Vec<_> = legs.iter().map(panel).collect();
    side_by_side(&panels) + &legend(&viewport, &key, notes)
}

/// The map with a ring on each cell of `region`, and a blank line. Nothing, if there is no map.
pub fn draw_region(region: Region<'_>, palette: Palette) -> String {
    let (Some(stage), mut notes) = (stage_of(region.entry), Vec::new()) else {
        return String::new();
    };
    let viewport = frame_round(&stage, region.cells.iter(), &mut notes);
    let rows = map(&viewport, &[], &viewport.cover(region.cells), palette);
    let mut key = signs(&viewport, palette);
    key.push(ring(region.name, palette));
    side_by_side(&[Panel::new("", rows)]) + &legend(&viewport, &key, notes) + "\n"
}

fn ring(name: &str, palette: Palette) -> String {
    format!("{} {name}", palette.paint(WITHIN_REACH, REACHED))
}

fn legend(viewport: &Viewport, key: &[String], mut notes: Vec<String>) -> String {
    notes.extend(viewport.scale_note());
    let lines = [key.join("   "), notes.join("; ")];
    let lines = lines.iter().filter(|line| !line.is_empty());
    lines.fold("\n".to_owned(), |all, line| all + line + "\n")
}

/// The whole stage if it fits, and otherwise the part round `cells`.
fn frame_round<'a>(
    stage: &Stage,
    cells: impl Iterator<Item = &'a Position> + Clone,
    notes: &mut Vec<String>,
) -> Viewport {
    let size = (stage.cells.rows(), stage.cells.columns());
    let cells = cells.filter(|&&cell| stage.cells.contains(cell));
    let span = |along: fn(&Position) -> u32, length: u32| {
        let places = cells.clone().map(along);
        match places.clone().min().zip(places.max()) {
            Some((low, high)) if length > ROOMY => {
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
    Viewport::part(
        stage,
        Position::new(top, left),
        part,
        u32::MAX,
        most_squares(part),
    )
}

fn map(
    viewport: &Viewport,
    leg: &[Position],
    reached: &Grid<bool>,
    palette: Palette,
) -> Vec<String> {
    let marks = trail::marks(viewport, leg);
    let width = if marks.columns() > ROOMY { 1 } else { 2 };
    let square = |block: Position| {
        let kind = viewport.kind(block);
        let (mark, style) = match marks[block] {
            Some(mark) => (mark, ROUTE),
            None if reached[block] && kind.role != Role::Wall => {
                (Mark::Stop(WITHIN_REACH), REACHED)
            }
            None => return square(kind, width, palette),
        };
        let is_landmark = !matches!(kind.role, Role::Floor | Role::Wall);
        match (is_landmark, width) {
            (false, 1) => palette.paint(mark.sign(), style),
            (false, _) => palette.paint(&padded(&mark.wide_sign(), width), style),
            (true, 1) if kind.is_ground => palette.paint(mark.sign(), style),
            (true, 1) => square(kind, 1, palette),
            (true, _) => square(kind, 1, palette) + &palette.paint(mark.sign(), style),
        }
    };
    let row = |row| {
        (0..marks.columns())
            .map(|column| square(Position::new(row, column)))
            .collect()
    };
    (0..marks.rows()).map(row).collect()
}
