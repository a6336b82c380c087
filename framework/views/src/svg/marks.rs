//! The shapes that stand on squares, in a map and in its legend alike.

use std::collections::BTreeMap;

use statewalk_kit::{Role, Sprite};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, escaped, put, real};
use crate::layout::{Kind, Point, Sign};

/// From its middle.
pub(super) const HEXAGON: &str = "m0-.577l.5.289v.577l-.5.289-.5-.289v-.577z";

/// The mark of a start, a goal or another symbol, for a square whose side is `size`.
pub(super) fn landmark(
    kind: &Kind,
    is_under_pieces: bool,
    is_hollow: bool,
    at: Point,
    size: f64,
) -> String {
    let Sign {
        role, label, tone, ..
    } = &kind.sign;
    let (class, shape) = match role {
        _ if kind.is_ground => return mark("corner", "", label, (at.0 - 0.3, at.1 - 0.24), 0.6),
        Role::Goal if is_under_pieces => return mark("target", "<circle r=\"20\"/>", "", at, size),
        Role::Start => ("start", "<circle r=\"34\"/>".to_owned()),
        Role::Goal => ("goal", "<path d=\"M0-44 44 0 0 44-44 0z\"/>".to_owned()),
        _ if is_hollow => ("hollow", tile((0.0, 0.0), 40.0, 16)),
        _ => ("other", tile((0.0, 0.0), 28.0, 12)),
    };
    mark(&format!("{class} tone{tone}"), &shape, label, at, size)
}

/// A piece on the squares that have these `middles`, as one shape.
pub(super) fn piece(
    sign: &Sign,
    middles: &[Point],
    is_hexagonal: bool,
    is_labelled: bool,
    size: f64,
) -> String {
    let distance = |one: Point, other: Point| (one.0 - other.0).hypot(one.1 - other.1);
    let (count, first) = (real(middles.len()), middles[0]);
    let class = match sign.role {
        Role::Wall | Role::Floor => {
            let class = if sign.role == Role::Wall {
                "wall"
            } else {
                "floor"
            };
            let shape = if is_hexagonal {
                HEXAGON
            } else {
                "m-.5-.5h1v1h-1z"
            };
            return format!(
                "<path class=\"filled {class}\" d=\"M{} {:.3}{shape}\"/>",
                first.0, first.1
            );
        }
        Role::Start => "start",
        Role::Goal => "goal",
        _ => "other",
    };
    // The label goes in the middle, unless that is at the piece's edge.
    let mean = (middles.iter()).fold((0.0, 0.0), |sum, it| {
        (sum.0 + it.0 / count, sum.1 + it.1 / count)
    });
    let by_distance =
        |one: &&Point, other: &&Point| distance(**one, mean).total_cmp(&distance(**other, mean));
    let nearest = *middles.iter().min_by(by_distance).unwrap_or(&first);
    let is_on = |point: Point| middles.iter().any(|&it| distance(it, point) < 0.01);
    let opposite = (2.0 * mean.0 - nearest.0, 2.0 * mean.1 - nearest.1);
    let at = if is_on(opposite) && distance(nearest, mean) < 0.8 {
        mean
    } else {
        nearest
    };
    let local = |(x, y): Point| ((x - at.0) * 100.0, (y - at.1) * 100.0);
    let (mut shape, mut links) = (String::new(), Canvas::default());
    for (index, &one) in middles.iter().enumerate() {
        shape += &match sign.role {
            Role::Start | Role::Piece if middles.len() == 1 => "<circle r=\"38\"/>".to_owned(),
            _ => tile(local(one), 45.0, if is_hexagonal { 45 } else { 14 }),
        };
        for &other in &middles[index + 1..] {
            let fills_block = || is_on((one.0, other.1)) && is_on((other.0, one.1));
            if distance(one, other) < 1.01 || (distance(one, other) < 1.5 && fills_block()) {
                let [from, to] = [one, other].map(local);
                put!(
                    links,
                    "M{:.0} {:.0} {:.0} {:.0}",
                    from.0,
                    from.1,
                    to.0,
                    to.1
                );
            }
        }
    }
    if !links.markup.is_empty() {
        shape.extend(["<path class=\"links\" d=\"", &links.markup, "\"/>"]);
    }
    let label = if is_labelled { &sign.label } else { "" };
    mark(
        &format!("piece {class} tone{}", sign.tone),
        &shape,
        label,
        at,
        size,
    )
}

fn tile((x, y): Point, half: f64, radius: u8) -> String {
    let (x, y, side) = (x - half, y - half, 2.0 * half);
    format!("<rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{side}\" height=\"{side}\" rx=\"{radius}\"/>")
}

/// Shapes are drawn a hundred times too large, since some viewers garble tiny fonts.
fn mark(class: &str, shape: &str, label: &str, (x, y): Point, size: f64) -> String {
    let text = match label.width() {
        0 => String::new(),
        1 | 2 => format!("<text dy=\".35em\">{}</text>", escaped(label)),
        _ => format!(
            "<text class=\"long\" dy=\".35em\">{}</text>",
            escaped(label)
        ),
    };
    let ([x, y], size) = ([x, y].map(|it| (it * 1e3).round() / 1e3), size / 100.0);
    format!(
        "<g class=\"mark {class}\" transform=\"translate({x} {y})scale({size:.3})\">{shape}{text}</g>\n"
    )
}

/// The markup that shows `sprite` on the square whose middle is given. `canvas` defines it.
pub(super) fn sprite(canvas: &mut Canvas, sprite: &Sprite, (x, y): Point) -> String {
    let id = canvas.define(sprite, || pixels(sprite));
    format!("<use href=\"#{id}\" x=\"{}\" y=\"{}\"/>", x - 0.5, y - 0.5)
}

/// A path for each colour, in a square whose side is 1.
fn pixels(sprite: &Sprite) -> String {
    let mut paths = BTreeMap::<[u8; 4], Canvas>::new();
    for (y, row) in sprite.pixels().chunks(sprite.side()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            put!(paths.entry(run[0]).or_default(), "M{x} {y}.5h{}", run.len());
            x += run.len();
        }
    }
    let (mut all, scale) = (Canvas::default(), real(sprite.side()).recip());
    for (&[red, green, blue, opacity], path) in paths.iter().filter(|(colour, _)| colour[3] > 0) {
        let (opacity, path) = (f64::from(opacity) / 255.0, &path.markup);
        put!(
            all,
            "<path stroke=\"#{red:02x}{green:02x}{blue:02x}\" d=\"{path}\" opacity=\"{opacity:.2}\"/>"
        );
    }
    format!(
        "<g class=\"runs\" transform=\"scale({scale})\">{}</g>",
        all.markup
    )
}
