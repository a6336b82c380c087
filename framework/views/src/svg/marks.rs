//! The shapes that stand on squares, in a map and in its legend alike. Their unit is one square.

use std::collections::BTreeMap;

use statewalk_kit::{Role, Sprite};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, escaped, put, real};
use crate::layout::{Kind, Point, Sign};

/// The outlines of a cell, from its middle.
pub(super) const HEXAGON: &str = "m0-.577l.5.289v.577l-.5.289-.5-.289v-.577z";
const SQUARE: &str = "m-.5-.5h1v1h-1z";

const MIDDLE: Point = Point(0.0, 0.0);

pub(super) fn placed(markup: &str, at: Point, size: f64) -> String {
    let size = (size * 1e3).round() / 1e3;
    format!("<g transform=\"translate({at})scale({size})\">{markup}</g>\n")
}

/// The mark of a start, a goal or another symbol. A hollow one leaves room for what else is there.
pub(super) fn landmark(kind: &Kind, is_hollow: bool) -> String {
    let sign = &kind.sign;
    let (class, shape) = match sign.role {
        _ if kind.is_ground => {
            let label = mark("corner", "", &sign.label, MIDDLE);
            return placed(&label, Point(-0.3, -0.24), 0.6);
        }
        Role::Goal if is_hollow => return mark("target", "<circle r=\"20\"/>", "", MIDDLE),
        Role::Start => ("start", "<circle r=\"34\"/>".to_owned()),
        Role::Goal => ("goal", "<path d=\"M0-44 44 0 0 44-44 0z\"/>".to_owned()),
        _ if is_hollow => ("hollow", tile(MIDDLE, 80.0, 16)),
        _ => ("other", tile(MIDDLE, 56.0, 12)),
    };
    let class = format!("{class} tone{}", sign.tone);
    mark(&class, &shape, &sign.label, MIDDLE)
}

/// A piece on the squares that have these `middles`, in reading order, as one shape.
pub(super) fn piece(sign: &Sign, middles: &[Point], is_hexagonal: bool, has_label: bool) -> String {
    let cell = if is_hexagonal { HEXAGON } else { SQUARE };
    let class = match sign.role {
        Role::Wall => return format!("<path class=\"filled wall\" d=\"M0 0{cell}\"/>"),
        Role::Floor => return format!("<path class=\"filled floor\" d=\"M0 0{cell}\"/>"),
        Role::Start => "piece start".to_owned(),
        Role::Goal => "piece goal".to_owned(),
        _ => format!("piece other tone{}", sign.tone),
    };
    let has = |point: Point| {
        let key = |it: Point| [it.1, it.0].map(|along| (along * 100.0).round());
        let found = middles.partition_point(|&it| key(it) < key(point));
        (middles.get(found)).is_some_and(|&it| (it - point).length() < 0.01)
    };
    // A tile on each square, and a band to each later one beside it.
    let (mut shape, mut links) = (Canvas::default(), Canvas::default());
    for &from in middles {
        shape.markup += &match sign.role {
            Role::Start | Role::Piece if middles.len() == 1 => "<circle r=\"38\"/>".to_owned(),
            _ => tile(from * 100.0, 90.0, if is_hexagonal { 45 } else { 14 }),
        };
        let (right, down) = (Point(1.0, 0.0), Point(0.0, 1.0));
        let across = (has(from + right) && has(from + down)).then_some(right + down);
        let ways = [right, down, Point(-0.5, 0.866), Point(0.5, 0.866)];
        for way in ways.into_iter().chain(across).filter(|&it| has(from + it)) {
            put!(links, "M{}l{}", from * 100.0, way * 100.0);
        }
    }
    shape.path("links", 90.0, &links.markup);
    // The label goes in the middle, unless that is at the piece's edge.
    let mean = middles.iter().fold(MIDDLE, |sum, &it| sum + it) * real(middles.len()).recip();
    let off = |point: &Point| (*point - mean).length();
    let nearest = middles.iter().min_by(|a, b| off(a).total_cmp(&off(b)));
    let at = nearest.filter(|&it| off(it) > 0.8 || !has(mean * 2.0 - *it));
    let label = if has_label { &sign.label } else { "" };
    mark(&class, &shape.markup, label, *at.unwrap_or(&mean) * 100.0)
}

fn tile(middle: Point, side: f64, radius: u8) -> String {
    let Point(x, y) = middle - Point(side, side) * 0.5;
    format!("<rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{side}\" height=\"{side}\" rx=\"{radius}\"/>")
}

/// Shapes are drawn a hundred times too large, since some viewers garble tiny fonts.
fn mark(class: &str, shape: &str, label: &str, Point(x, y): Point) -> String {
    let (width, label) = (label.width(), escaped(label));
    let text = match width {
        0 => String::new(),
        1 | 2 => format!("<text x=\"{x:.0}\" y=\"{y:.0}\" dy=\".35em\">{label}</text>"),
        _ => format!("<text class=\"long\" x=\"{x:.0}\" y=\"{y:.0}\" dy=\".35em\">{label}</text>"),
    };
    format!("<g class=\"mark {class}\" transform=\"scale(.01)\">{shape}{text}</g>")
}

/// The sprite of `sign` on each square that has one of these `middles`. `canvas` defines it.
pub(super) fn sprite(canvas: &mut Canvas, sign: &Sign, middles: &[Point]) -> Option<String> {
    let sprite = sign.sprite.as_ref()?;
    let id = canvas.define(sprite, || pixels(sprite));
    let at = |Point(x, y): &Point| format!("<use href=\"#{id}\" x=\"{x}\" y=\"{y}\"/>");
    Some(middles.iter().map(at).collect())
}

/// A path for each colour.
fn pixels(sprite: &Sprite) -> String {
    let mut paths = BTreeMap::<[u8; 4], Canvas>::new();
    for (y, row) in sprite.pixels().chunks(sprite.side()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            put!(paths.entry(run[0]).or_default(), "M{x} {y}.5h{}", run.len());
            x += run.len();
        }
    }
    let (mut all, scale) = (String::new(), real(sprite.side()).recip());
    for ([red, green, blue, opacity], Canvas { markup, .. }) in paths {
        let colour = format!("#{red:02x}{green:02x}{blue:02x}");
        let share = real(opacity) / 255.0;
        let path = format!("<path stroke=\"{colour}\" d=\"{markup}\" opacity=\"{share:.2}\"/>");
        all.extend((opacity > 0).then_some(path));
    }
    format!("<g class=\"runs\" transform=\"translate(-.5 -.5)scale({scale})\">{all}</g>")
}
