//! A viewport in SVG, layer by layer. Its unit is one square.

use statewalk_erased::{Frame, Look};
use statewalk_kit::{Grid, Position, Role};

use super::canvas::{Canvas, put, real};
use super::marks::{corner, landmark, piece, wide_piece};
use super::sprites::sprite;
use crate::abridge::brief;
use crate::line::{Point, heading, line};
use crate::viewport::{Kind, TONES, Viewport, piece_tone};

/// The pixels of a square below which it has no label, no outline and no arrow.
const LEGIBLE: f64 = 13.0;
const MOST_CORNERS: usize = 20_000;
const MOST_LANDMARKS: usize = 1500;

pub(super) struct Board<'a> {
    viewport: &'a Viewport,
    /// The pixels along a square's side.
    side: f64,
    canvas: Canvas,
}

impl<'a> Board<'a> {
    /// A bare floor that fits `room`, with squares of at most `largest` pixels.
    pub(super) fn new(viewport: &'a Viewport, room: (f64, f64), largest: f64) -> Self {
        let (columns, rows) = (viewport.blocks.columns(), viewport.blocks.rows());
        let side = (room.0 / f64::from(columns))
            .min(room.1 / f64::from(rows))
            .min(largest);
        let side = if side < 1.0 {
            (side * 100.0).ceil() / 100.0
        } else {
            // The pixels of a sprite are all of one size.
            let grain = viewport
                .sprites
                .as_ref()
                .map(|it| real(it.cells()[0].side()));
            side - side % grain.filter(|&grain| grain <= side).unwrap_or(1.0)
        };
        let mut canvas = Canvas::default();
        put!(
            canvas,
            "<g transform=\"scale({side})\"><rect class=\"floor\" width=\"{columns}\" height=\"{rows}\"/>\n"
        );
        canvas.cover(side * f64::from(columns), side * f64::from(rows));
        Self {
            viewport,
            side,
            canvas,
        }
    }

    /// Colours each square whose number is `chosen`, a run at a time.
    pub(super) fn fill(&mut self, class: &str, chosen: impl Fn(usize) -> bool) {
        let (columns, mut path) = (self.viewport.blocks.columns() as usize, Canvas::default());
        for row in 0..self.viewport.blocks.rows() as usize {
            let (mut column, mut pen) = (0, None);
            while column < columns {
                let length = (column..columns)
                    .take_while(|at| chosen(row * columns + at))
                    .count();
                if length > 0 {
                    match pen.replace(column + length) {
                        Some(pen) => put!(path, "m{} 0h{length}", column - pen),
                        None => put!(path, "M{column} {row}.5h{length}"),
                    }
                }
                column += length + 1;
            }
        }
        if !path.markup.is_empty() {
            put!(
                self.canvas,
                "<path class=\"runs {class}\" d=\"{}\"/>\n",
                path.markup
            );
        }
    }

    fn fill_kinds(&mut self, class: &str, chosen: impl Fn(&Kind) -> bool) {
        let Viewport { blocks, kinds, .. } = self.viewport;
        let chosen: Vec<_> = kinds.iter().map(chosen).collect();
        self.fill(class, |index| chosen[usize::from(blocks.cells()[index])]);
    }

    /// The walls, the tints of other ground, and the lines between squares.
    pub(super) fn ground(&mut self) {
        let is_small = self.side < LEGIBLE;
        for tone in 0..TONES {
            let is_tinted = |kind: &Kind| {
                kind.role == Role::Other && kind.tone == tone && (kind.is_ground || is_small)
            };
            self.fill_kinds(&format!("tint tone{tone}"), is_tinted);
        }
        if !is_small {
            let (columns, rows) = (self.viewport.blocks.columns(), self.viewport.blocks.rows());
            put!(
                self.canvas,
                "<path class=\"lines\" stroke-width=\"{:.3}\" d=\"",
                1.0 / self.side
            );
            for column in 1..columns {
                put!(self.canvas, "M{column} 0v{rows}");
            }
            for row in 1..rows {
                put!(self.canvas, "M0 {row}h{columns}");
            }
            put!(self.canvas, "\"/>\n");
        }
        self.fill_kinds("wall", |kind| kind.role == Role::Wall);
    }

    /// A line round the squares that are `inside`, which shows through any shading.
    pub(super) fn outline(&mut self, inside: &Grid<bool>) {
        if self.side < LEGIBLE {
            return;
        }
        let is_inside = |row: Option<u32>, column: Option<u32>| {
            let block = row
                .zip(column)
                .map(|(row, column)| Position::new(row, column));
            block.is_some_and(|block| inside.contains(block) && inside[block])
        };
        put!(
            self.canvas,
            "<path class=\"outline\" stroke-width=\"{:.3}\" d=\"",
            3.0 / self.side
        );
        for row in 0..=inside.rows() {
            for column in 0..=inside.columns() {
                let here = is_inside(Some(row), Some(column));
                if here != is_inside(row.checked_sub(1), Some(column)) {
                    put!(self.canvas, "M{column} {row}h1");
                }
                if here != is_inside(Some(row), column.checked_sub(1)) {
                    put!(self.canvas, "M{column} {row}v1");
                }
            }
        }
        put!(self.canvas, "\"/>\n");
    }

    pub(super) fn route(&mut self, cells: &[Position]) {
        let line = line(self.viewport, cells, MOST_CORNERS);
        let points: Vec<_> = line.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
        let width = (self.side * 0.09).max(2.4) / self.side;
        for (class, width) in [("casing", width * 1.8), ("route", width)] {
            put!(
                self.canvas,
                "<polyline class=\"{class}\" stroke-width=\"{width:.3}\" points=\"{}\"/>\n",
                points.join(" ")
            );
        }
        if self.side >= LEGIBLE {
            put!(self.canvas, "<path class=\"arrows\" d=\"");
            for pair in line.windows(2) {
                self.arrow(pair[0], pair[1], (width * 1.7).min(0.24));
            }
            put!(self.canvas, "\"/>\n");
        }
        if let Some(&(x, y)) = line.last() {
            put!(
                self.canvas,
                "<circle class=\"arrows\" cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{:.2}\"/>\n",
                width * 1.6
            );
        }
    }

    /// One arrowhead for a straight piece of the route, between two squares so that no mark hides it.
    fn arrow(&mut self, from: Point, to: Point, size: f64) {
        let (across, down) = heading(from, to);
        let pitch = 1.0 / across.abs().max(down.abs());
        if (to.0 - from.0).hypot(to.1 - from.1) < 0.6 {
            return;
        }
        let (start, end) = if across.abs() > down.abs() {
            (from.0, to.0)
        } else {
            (from.1, to.1)
        };
        let along = (start.midpoint(end).round() - start).abs() * pitch;
        let (x, y) = (
            from.0 + across * (along + size * 0.9),
            from.1 + down * (along + size * 0.9),
        );
        let (back, wing) = (
            (x - across * size * 1.8, y - down * size * 1.8),
            (down * size * 0.85, -across * size * 0.85),
        );
        put!(
            self.canvas,
            "M{x:.2} {y:.2}L{:.2} {:.2} {:.2} {:.2}z",
            back.0 + wing.0,
            back.1 + wing.1,
            back.0 - wing.0,
            back.1 - wing.1
        );
    }

    /// Starts, goals and the other symbols. Under pieces, a goal is only an outline.
    pub(super) fn landmarks(&mut self, has_pieces: bool) {
        let (viewport, is_legible) = (self.viewport, self.side >= LEGIBLE);
        let is_marked = |kind: &Kind| {
            matches!(kind.role, Role::Start | Role::Goal)
                || (kind.role == Role::Other && (is_legible || kind.is_rare))
        };
        let marked = || {
            viewport
                .blocks
                .positions()
                .filter(|&block| is_marked(viewport.kind(block)))
        };
        if !is_legible && marked().count() > MOST_LANDMARKS {
            return self.fill_kinds("crowd", is_marked);
        }
        let size = if has_pieces {
            1.0
        } else {
            (22.0 / self.side).max(1.0)
        };
        for block in marked() {
            let (kind, (x, y)) = (viewport.kind(block), middle(block));
            if kind.is_ground {
                self.canvas.markup += &corner(&kind.label, (x, y));
            } else {
                self.canvas.markup += &landmark(kind, has_pieces, (x, y), size);
            }
        }
    }

    /// All that is behind the pieces.
    pub(super) fn scenery(&mut self) {
        let Some(sprites) = &self.viewport.sprites else {
            self.ground();
            return self.landmarks(true);
        };
        let squares = sprites
            .iter()
            .map(|(at, it)| sprite(&mut self.canvas, it, at));
        let all = squares.collect();
        let id = self.canvas.define(all);
        put!(self.canvas, "<use href=\"#{id}\"/>\n");
    }

    pub(super) fn pieces(&mut self, frame: &Frame) {
        for body in frame.bodies() {
            let markup = self.body(body, false);
            self.add(&markup);
        }
    }

    /// The markup of one piece. One that `is_alone` stays large enough to be seen.
    pub(super) fn body(&mut self, body: &[(Position, Look)], is_alone: bool) -> String {
        let (look, tone) = (&body[0].1, piece_tone(body));
        if let Some(own) = &look.sprite {
            let blocks = body
                .iter()
                .filter_map(|&(cell, _)| self.viewport.block(cell));
            return blocks.map(|at| sprite(&mut self.canvas, own, at)).collect();
        }
        let is_shown = |cell: &Position| self.viewport.block(*cell).is_some();
        let cells: Vec<_> = body
            .iter()
            .map(|&(cell, _)| cell)
            .filter(is_shown)
            .collect();
        let Some(at) = cells
            .first()
            .and_then(|&cell| self.viewport.block(cell))
            .map(middle)
        else {
            return String::new();
        };
        let label = if self.side >= LEGIBLE && !is_alone {
            brief(&look.label)
        } else {
            String::new()
        };
        match body {
            [_] if is_alone => piece(look.role, tone, &label, at, (18.0 / self.side).max(0.8)),
            [_] => piece(look.role, tone, &label, at, 1.0),
            _ => wide_piece(
                &cells,
                look.role,
                tone,
                &label,
                at,
                f64::from(self.viewport.scale).recip(),
            ),
        }
    }

    /// Adds markup whose unit is one square.
    pub(super) fn add(&mut self, markup: &str) {
        self.canvas.markup += markup;
    }

    pub(super) fn finish(mut self) -> Canvas {
        let Canvas { width, height, .. } = self.canvas;
        put!(
            self.canvas,
            "</g><rect class=\"edge\" x=\"-.5\" y=\"-.5\" width=\"{}\" height=\"{}\"/>",
            width + 1.0,
            height + 1.0
        );
        self.canvas
    }
}

fn middle(block: Position) -> Point {
    (f64::from(block.column) + 0.5, f64::from(block.row) + 0.5)
}
