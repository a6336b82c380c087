//! A route as a line with arrows.

use std::collections::HashSet;

use super::canvas::{Canvas, put};
use crate::abridge::spread;
use crate::layout::{Layout, Link, Point, Visit};

/// How far from the middle of a square a route that doubles back runs.
const LANE: f64 = 0.15;
const MOST_CORNERS: usize = 20_000;

/// If the route enters any square twice it keeps to the right, as on a road, so that both ways show.
pub(super) fn draw(layout: &Layout<'_>, trail: &[Visit], width: f64, has_arrows: bool) -> String {
    let mut seen = HashSet::new();
    let is_doubled = layout.scale == 1 && !trail.iter().all(|it| seen.insert(it.square));
    let (mut lines, mut stairs) = (vec![Vec::new()], Canvas::default());
    let mut last = Point::default();
    for visit in trail {
        let (here, line) = (layout.middle(visit.square), lines.len() - 1);
        match visit.link {
            Link::Line => lines[line].push(here),
            Link::Wrap((x, y)) => {
                lines[line].push((last.0 + x * 0.66, last.1 + y * 0.66));
                lines.push(vec![(here.0 - x * 0.66, here.1 - y * 0.66), here]);
            }
            Link::Stairs(_) => {
                let (x, y) = (last.0.midpoint(here.0), last.1.midpoint(here.1) - 1.2);
                put!(
                    stairs,
                    "M{:.2} {:.2}Q{x:.2} {y:.2} {:.2} {:.2}",
                    last.0,
                    last.1,
                    here.0,
                    here.1
                );
                lines.push(vec![here]);
            }
        }
        last = here;
    }
    let (mut all, mut arrows) = (Canvas::default(), Canvas::default());
    if !stairs.markup.is_empty() {
        put!(
            all,
            "<path class=\"route stairs\" stroke-width=\"{:.3}\" d=\"{}\"/>\n",
            width * 0.6,
            stairs.markup
        );
    }
    for line in &lines {
        let corners = corners(line, if is_doubled { LANE } else { 0.0 });
        let shown = spread(&corners, MOST_CORNERS).map(|(x, y)| format!("{x:.2},{y:.2}"));
        let points = shown.collect::<Vec<_>>().join(" ");
        for (class, width) in [("casing", width * 1.8), ("route", width)] {
            put!(
                all,
                "<polyline class=\"{class}\" stroke-width=\"{width:.3}\" points=\"{points}\"/>\n"
            );
        }
        for pair in corners.windows(2).filter(|_| has_arrows) {
            let size = (width * 1.7).min(0.24);
            arrows
                .markup
                .extend(arrow(pair[0], pair[1], layout.indented.is_some(), size));
        }
        last = corners.last().copied().unwrap_or(last);
    }
    put!(all, "<path class=\"arrows\" d=\"{}\"/>", arrows.markup);
    put!(
        all,
        "<circle class=\"arrows\" cx=\"{:.2}\" cy=\"{:.2}\" r=\"{:.2}\"/>\n",
        last.0,
        last.1,
        width * 1.6
    );
    all.markup
}

/// The points at which `line` turns, moved to its right by `offset`.
fn corners(line: &[Point], offset: f64) -> Vec<Point> {
    let mut corners = Vec::new();
    for (index, &point) in line.iter().enumerate() {
        let before = (index.checked_sub(1)).map(|earlier| heading(line[earlier], point));
        let after = line.get(index + 1).map(|&next| heading(point, next));
        let beside = |(x, y): Point, by: f64| (point.0 - y * by, point.1 + x * by);
        let Some((before, after)) = before.zip(after) else {
            corners.push(beside(before.or(after).unwrap_or_default(), offset));
            continue;
        };
        match before.0 * after.0 + before.1 * after.1 {
            0.9999.. => {}
            ..-0.8 => corners.extend([beside(before, offset), beside(after, offset)]),
            cosine => {
                let both = (before.0 + after.0, before.1 + after.1);
                corners.push(beside(both, offset / (1.0 + cosine)));
            }
        }
    }
    corners
}

/// The step of length one from `from` towards `to`.
fn heading(from: Point, to: Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let length = x.hypot(y).max(f64::EPSILON);
    (x / length, y / length)
}

/// One arrowhead for a straight piece of the route, between two squares so that no mark hides it.
fn arrow(from: Point, to: Point, is_hexagonal: bool, size: f64) -> Option<String> {
    let ((x, y), length) = (heading(from, to), (to.0 - from.0).hypot(to.1 - from.1));
    let pitch = if is_hexagonal {
        1.0
    } else {
        x.abs().max(y.abs()).recip()
    };
    let is_even = (length / pitch).round() % 2.0 == 0.0;
    let middle = length / 2.0 + if is_even { pitch / 2.0 } else { 0.0 };
    let point = |ahead: f64, aside: f64| {
        let (along, aside) = (middle + ahead * size, aside * size);
        format!(
            "{:.2} {:.2}",
            from.0 + x * along + y * aside,
            from.1 + y * along - x * aside
        )
    };
    (length >= 0.6).then(|| {
        format!(
            "M{}L{} {}z",
            point(0.9, 0.0),
            point(-0.9, 0.85),
            point(-0.9, -0.85)
        )
    })
}
