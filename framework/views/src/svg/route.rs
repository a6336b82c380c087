//! A route as a line with arrows.

use std::collections::HashSet;

use statewalk_kit::Position;

use super::canvas::{Canvas, put};
use crate::abridge::spread;
use crate::layout::{Layout, Link, Point};

/// How far from the middle of a square a route that doubles back runs.
const LANE: f64 = 0.15;
/// How far a route goes on towards an edge that wraps.
const STUB: f64 = 0.66;
const MOST_CORNERS: usize = 20_000;

/// If the route enters any square twice it keeps to the right, as on a road, so that both ways show.
pub(super) fn draw(
    canvas: &mut Canvas,
    layout: &Layout<'_>,
    cells: &[Position],
    width: f64,
    has_arrows: bool,
) {
    let (trail, mut seen) = (layout.trail(cells), HashSet::new());
    let is_doubled = layout.scale == 1 && !trail.iter().all(|it| seen.insert(it.square));
    let (mut lines, mut last) = (vec![Vec::new()], Point::default());
    let [mut stairs, mut route, mut arrows] = [(); 3].map(|()| Canvas::default());
    if trail.len() < 2 {
        return;
    }
    for visit in &trail {
        let (here, line) = (layout.middle(visit.square), lines.len() - 1);
        match visit.link {
            Link::Line => lines[line].push(here),
            Link::Wrap(way) => {
                lines[line].push(last + way * STUB);
                lines.push(vec![here - way * STUB, here]);
            }
            Link::Stairs(_) => {
                let above = (last + here) * 0.5 - Point(0.0, 1.2);
                put!(stairs, "M{last}Q{above} {here}");
                lines.push(vec![here]);
            }
        }
        last = here;
    }
    for line in &lines {
        let corners = corners(line, if is_doubled { LANE } else { 0.0 });
        for (index, corner) in spread(&corners, MOST_CORNERS / lines.len() + 2).enumerate() {
            put!(route, "{}{corner}", if index == 0 { 'M' } else { 'L' });
            last = *corner;
        }
        for pair in corners.windows(2).filter(|_| has_arrows) {
            let arrow = arrow(layout, pair[0], pair[1], (width * 1.7).min(0.24));
            arrows.markup.extend(arrow);
        }
    }
    canvas.path("route stairs", width * 0.6, &stairs.markup);
    canvas.path("casing", width * 1.8, &route.markup);
    canvas.path("route", width, &route.markup);
    canvas.path("arrows", 0.0, &arrows.markup);
    canvas.path("route last", width * 3.2, &format!("M{last}h0"));
}

/// The points at which `line` turns, moved to its right by `offset`.
fn corners(line: &[Point], offset: f64) -> Vec<Point> {
    let mut corners = Vec::new();
    for (index, &point) in line.iter().enumerate() {
        let before = (index.checked_sub(1)).map(|earlier| (point - line[earlier]).unit());
        let after = line.get(index + 1).map(|&next| (next - point).unit());
        let beside = |way: Point| point + way.right() * offset;
        let Some((before, after)) = before.zip(after) else {
            corners.push(beside(before.or(after).unwrap_or_default()));
            continue;
        };
        match before.0 * after.0 + before.1 * after.1 {
            0.9999.. => {}
            ..-0.8 => corners.extend([beside(before), beside(after)]),
            cosine => corners.push(beside((before + after) * (1.0 + cosine).recip())),
        }
    }
    corners
}

/// One arrowhead for a straight piece of the route, between two squares so that no mark hides it.
fn arrow(layout: &Layout<'_>, from: Point, to: Point, size: f64) -> Option<String> {
    let (way, length) = ((to - from).unit(), (to - from).length());
    let pitch = (layout.indented).map_or(way.0.abs().max(way.1.abs()).recip(), |_| 1.0);
    let is_even = (length / pitch).round() % 2.0 == 0.0;
    let middle = from + way * length.midpoint(if is_even { pitch } else { 0.0 });
    let (ahead, aside) = (way * (size * 0.9), way.right() * (size * 0.85));
    let (tip, tail) = (middle + ahead, middle - ahead);
    (length >= 0.6).then(|| format!("M{tip}L{} {}z", tail - aside, tail + aside))
}
