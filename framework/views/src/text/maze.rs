//! A route as arrows on its map. One that doubles back is cut into legs that do not.

use std::collections::HashMap;

use anstyle::{AnsiColor, Style};
use statewalk_kit::{Grid, Position, Role};

use super::board::{self, padded, square, style_of};
use super::panel::{headed, most_squares, side_by_side};
use crate::layout::{Layout, Link, Plan, Point, Visit};
use crate::palette::Palette;
use crate::picture::{Marking, Picture, Region, Scenery};

/// The most squares in all the legs' maps together. Beyond that, the legs share one map.
const MOST_SQUARES: usize = 4000;
/// The cells shown round a route, where the whole map is too large.
const MARGIN: u32 = 4;
/// A map with more squares than this along a side is cropped, and may get narrow squares.
const ROOMY: u32 = 50;

const ROUTE: Style = AnsiColor::Red.on_default().bold();
const REACHED: Style = AnsiColor::Blue.on_default();
const RING: &str = "○";
const END: &str = "●";
const CROSSING: &str = "+";

pub(super) fn draw(picture: &Picture<'_>, plan: Plan<'_>, palette: Palette) -> String {
    let moves = picture.walk().map_or(0, |walk| walk.moves.len());
    draw_map(plan, picture.marking(), moves, palette)
}

/// The map with a ring on each cell of `region`, and a blank line. Nothing, if there is no map.
pub fn draw_region(region: Region<'_>, palette: Palette) -> String {
    let draw = |plan| draw_map(plan, region.marking(), 0, palette) + "\n";
    let scenery = Scenery::of(region.entry);
    scenery.plan().map(draw).unwrap_or_default()
}

fn draw_map(plan: Plan<'_>, marking: Marking<'_>, moves: usize, palette: Palette) -> String {
    let ((cells, route_name), (region, region_name)) = (marking.route, marking.region);
    let (layout, cropping) = cropped(plan, cells.iter().chain(region));
    let (trail, rings) = (layout.trail(cells), layout.cover(region));
    let (mut legs, mut key) = (legs(&layout, &trail), board::key(&layout, palette));
    let mut explain = |sign: &str, style, name: &str| {
        key.push(format!("{} {name}", palette.paint(sign, style)));
    };
    let is_step_by_step = layout.scale == 1 && moves + 1 == cells.len();
    if legs.len() > 1 && (legs.len() * layout.squares.len() > MOST_SQUARES || !is_step_by_step) {
        legs = vec![(1, &trail[..])];
        explain(CROSSING, ROUTE, "passed more than once");
    }
    if moves > 0 && cells.len() > 1 {
        explain(&format!("→{END}"), ROUTE, route_name);
    }
    if trail.iter().any(|it| matches!(it.link, Link::Stairs(_))) {
        explain("«»", ROUTE, "to another floor");
    }
    if !region_name.is_empty() {
        explain(RING, REACHED, region_name);
    }
    let panel = |(index, &(first, leg)): (usize, &(usize, &[Visit]))| {
        let heading = match legs.get(index + 1).map_or(moves, |(next, _)| next - 1) {
            _ if legs.len() == 1 => String::new(),
            last if last == first => format!("move {first}"),
            last => format!("moves {first}-{last}"),
        };
        headed(&heading, lines(&layout, leg, &rings, palette))
    };
    let panels: Vec<_> = legs.iter().enumerate().map(panel).collect();
    let notes: Vec<_> = cropping.into_iter().chain(layout.notes()).collect();
    let legend = [key.join("   "), notes.join("; ")];
    let legend = legend.iter().filter(|line| !line.is_empty());
    legend.fold(side_by_side(&panels) + "\n", |all, line| all + line + "\n")
}

/// The whole plan if it fits, and otherwise the part round `cells`, with a note that says so.
fn cropped<'a, 'b>(
    plan: Plan<'a>,
    cells: impl Iterator<Item = &'b Position> + Clone,
) -> (Layout<'a>, Option<String>) {
    let places = cells.filter_map(|&cell| plan.place(cell));
    let span = |along: fn(Position) -> u32, length: u32| {
        let places = places.clone().map(along);
        match places.clone().min().zip(places.max()) {
            Some((low, high)) if length > ROOMY && plan.stage.cells().floors() == 1 => {
                (low.saturating_sub(MARGIN), (high + MARGIN).min(length - 1))
            }
            _ => (0, length - 1),
        }
    };
    let (top, bottom) = span(|place| place.row, plan.size().0);
    let (left, right) = span(|place| place.column, plan.size().1);
    let size = (bottom - top + 1, right - left + 1);
    let note = format!("rows {top}-{bottom} and columns {left}-{right}, counted from 0");
    let part = (Position::new(top, left), size);
    let layout = Layout::part(plan, part, u32::MAX, most_squares(size));
    (layout, (size != plan.size()).then_some(note))
}

fn lines(layout: &Layout<'_>, leg: &[Visit], rings: &Grid<bool>, palette: Palette) -> Vec<String> {
    let mut shown = HashMap::new();
    for (at, mark) in marks(layout, leg) {
        let both = |earlier: &mut &str| *earlier = crossed(mark, earlier).unwrap_or(CROSSING);
        shown.entry(at).and_modify(both).or_insert(mark);
    }
    if let [_, .., last] = leg {
        shown.insert(last.square, END);
    }
    let is_narrow = layout.squares.columns() > ROOMY && layout.indented.is_none();
    let width = if is_narrow { 1 } else { 2 };
    board::lines(layout, width, |at, kind| {
        let own = |width| palette.paint(&square(&kind.sign, width), style_of(&kind.sign));
        let (mark, style) = match shown.get(&at) {
            Some(&mark) => (mark, ROUTE),
            None if rings[at] && kind.sign.role != Role::Wall => (RING, REACHED),
            None => return own(width),
        };
        match (kind.sign.role, mark) {
            // A line across must not break.
            (Role::Floor | Role::Wall, "─" | "┼") if !is_narrow => {
                palette.paint(&format!("{mark}─"), style)
            }
            (Role::Floor | Role::Wall, _) => palette.paint(&padded(mark, width), style),
            _ if !is_narrow => own(1) + &palette.paint(mark, style),
            _ if kind.is_ground => palette.paint(mark, style),
            _ => own(1),
        }
    })
}

/// An arrow for each square where `trail` rests, and a line where it slides. The last has none.
fn marks<'a>(
    layout: &'a Layout<'_>,
    trail: &'a [Visit],
) -> impl Iterator<Item = (Position, &'static str)> {
    const ARROWS: [&str; 9] = ["↖", "↑", "↗", "←", "→", "→", "↙", "↓", "↘"];
    const LINES: [&str; 9] = ["╲", "│", "╱", "─", "─", "─", "╱", "│", "╲"];
    trail.windows(2).map(|pair| {
        let (from, to) = (layout.middle(pair[0].square), layout.middle(pair[1].square));
        let Point(x, y) = match pair[1].link {
            Link::Line => to - from,
            Link::Wrap(way) => way,
            Link::Stairs(is_later) => return (pair[0].square, if is_later { "»" } else { "«" }),
        };
        let third = |along: f64| usize::from(along > -0.1) + usize::from(along > 0.1);
        let signs = pair[0].stop.map_or(LINES, |_| ARROWS);
        (pair[0].square, signs[3 * third(y) + third(x)])
    })
}

/// The one mark that shows both, if they are slides that cross.
fn crossed(mark: &str, earlier: &str) -> Option<&'static str> {
    match (mark, earlier) {
        ("─", "│") | ("│", "─") => Some("┼"),
        ("╲", "╱") | ("╱", "╲") => Some("╳"),
        _ => None,
    }
}

/// Runs in which no mark hides another, each with the number of its first move. There is always one.
fn legs<'a>(layout: &Layout<'_>, trail: &'a [Visit]) -> Vec<(usize, &'a [Visit])> {
    let (mut legs, mut marked, mut first) = (Vec::new(), HashMap::new(), (1, 0));
    let stops = (0..trail.len()).filter_map(|at| Some((at, trail[at].stop?)));
    for ((from, _), (to, step)) in stops.clone().zip(stops.skip(1)) {
        let mut fresh: Vec<_> = marks(layout, &trail[from..=to]).skip(1).collect();
        fresh.push((trail[to].square, END));
        let hides = |(at, mark): &(Position, &str)| {
            (marked.get(at)).is_some_and(|&earlier| crossed(mark, earlier).is_none())
        };
        if fresh.iter().any(hides) {
            legs.push((first.0, &trail[first.1..=from]));
            first = (step, from);
            marked.clear();
        }
        for (at, mark) in fresh.into_iter().chain([(trail[from].square, END)]) {
            let is_taken = marked.contains_key(&at);
            marked.insert(at, if is_taken { CROSSING } else { mark });
        }
    }
    legs.push((first.0, &trail[first.1..]));
    legs
}
