//! A layout in SVG, layer by layer, for the picture files and the page alike. Its unit is one square.

use statewalk_kit::{Direction, Grid, Position, Role};

use super::canvas::{Canvas, put, real};
use super::{marks, route};
use crate::layout::{Kind, Layout, Piece, Point, TONES};

// In pixels a square.
/// Below this a square has no outline and no arrow, and a piece no label.
const LEGIBLE: f64 = 13.0;
/// Below this a symbol is only a tint, and below the other it is hollow, to hide nothing.
const MARKED: f64 = 7.0;
const SOLID: f64 = 24.0;
/// A start, a goal or a rare symbol is drawn as for a square of at least this size.
const NOTICED: f64 = 22.0;

const MOST_LANDMARKS: usize = 1500;

pub(crate) struct Board<'a> {
    pub(crate) layout: &'a Layout<'a>,
    /// The pixels along a square's side.
    pub(crate) side: f64,
    pub(crate) canvas: Canvas,
}

impl<'a> Board<'a> {
    /// An empty board that fits `room`, with squares of at most `largest` pixels.
    pub(crate) fn new(layout: &'a Layout<'a>, room: (f64, f64), largest: f64) -> Self {
        let Point(width, height) = layout.extent();
        let side = (room.0 / width).min(room.1 / height).min(largest);
        // The pixels of a sprite are all of one size.
        let mut sprites = layout.kinds.iter().filter_map(|it| it.sign.sprite.as_ref());
        let grain = sprites.next().map(|sprite| real(sprite.side()));
        let side = match side {
            ..1.0 => (side * 100.0).ceil() / 100.0,
            _ => side - side % grain.filter(|&grain| grain <= side).unwrap_or(1.0),
        };
        let canvas = Canvas::default();
        Self {
            layout,
            side,
            canvas,
        }
    }

    /// The markup since the last call.
    pub(crate) fn take(&mut self) -> String {
        std::mem::take(&mut self.canvas.markup)
    }

    /// Colours each square that is `chosen`: a run at a time, unless they are hexagons.
    pub(super) fn fill(&mut self, class: &str, chosen: impl Fn(Position) -> bool) {
        let (layout, mut path) = (self.layout, Canvas::default());
        let shown = layout.shown().map(|(square, _)| square);
        let squares: Vec<_> = shown.filter(|&it| chosen(it)).collect();
        if layout.indented.is_some() {
            for &square in &squares {
                put!(path, "M{}{}", layout.middle(square), marks::HEXAGON);
            }
            return (self.canvas).path(&format!("filled {class}"), 0.02, &path.markup);
        }
        let mut pen = None;
        for run in squares.chunk_by(|&one, &next| one + Direction::Right == next) {
            let (Position { row, column }, length) = (run[0], run.len());
            match pen.replace(run[length - 1]).filter(|last| last.row == row) {
                Some(last) => put!(path, "m{} 0h{length}", column - last.column - 1),
                None => put!(path, "M{column} {row}.5h{length}"),
            }
        }
        (self.canvas).path(&format!("runs {class}"), 1.0, &path.markup);
    }

    fn fill_kinds(&mut self, class: &str, chosen: impl Fn(&Kind) -> bool) {
        let layout = self.layout;
        if layout.kinds.iter().any(|it| it.is_present && chosen(it)) {
            self.fill(class, |square| layout.kind(square).is_some_and(&chosen));
        }
    }

    /// Strokes each side for which `chosen` holds of a square and the one beyond.
    fn sides(&mut self, class: &str, pixels: f64, chosen: impl Fn(Position, Position) -> bool) {
        let (layout, mut path) = (self.layout, Canvas::default());
        let length = layout.indented.map_or(1.0, |_| 0.577);
        for (square, _) in layout.shown() {
            for (way, _) in layout.around(square).filter(|it| chosen(square, it.1)) {
                let side = way.right() * length;
                let start = layout.middle(square) + (way - side) * 0.5;
                put!(path, "M{start}l{side}");
            }
        }
        self.canvas.path(class, pixels / self.side, &path.markup);
    }

    pub(crate) fn floor(&mut self) {
        self.fill("floor", |_| true);
    }

    /// The tints of ground, the lines between squares, the walls, the rim and the floors' titles.
    pub(crate) fn ground(&mut self) {
        let (layout, is_tiny) = (self.layout, self.side < MARKED);
        let is_shaded = |it: &Kind| it.sign.role == Role::Other && (it.is_ground || is_tiny);
        for tone in 0..TONES.len() {
            let class = format!("tint tone{tone}");
            self.fill_kinds(&class, |kind| is_shaded(kind) && kind.sign.tone == tone);
        }
        self.fill_kinds("wall", |kind| kind.sign.role == Role::Wall);
        let are_open = |one, other| one < other && layout.is_open(one) && layout.is_open(other);
        if self.side >= LEGIBLE {
            self.sides("lines", 1.0, are_open);
        }
        let is_rim = |_, beyond| layout.kind(beyond).is_none();
        if layout.stage.cells().shape().wraps() {
            self.sides("rim wrapping", 2.5, is_rim);
        } else {
            self.sides("rim", 1.0, is_rim);
        }
        if layout.is_walled() {
            self.sides("thin wall", (self.side * 0.12).max(1.0), |one, other| {
                let is_wall = |&side: &_| one + side == other && layout.has_wall(one, side);
                (one < other || is_rim(one, other)) && Direction::FOUR.iter().any(is_wall)
            });
        }
        for (square, title) in layout.titles() {
            let at = Point(real(square.column), layout.middle(square).1);
            let text = format!("<text class=\"faint\" dy=\".2em\">{title}</text>");
            self.canvas.markup += &marks::placed(&text, at, self.side.recip().min(0.08));
        }
    }

    /// A line round the squares that are `inside`, which shows through any shading.
    pub(super) fn outline(&mut self, inside: &Grid<bool>) {
        let is_edge = |one, other| inside[one] && inside.get(other) != Some(&true);
        if self.side >= LEGIBLE {
            self.sides("outline", 3.0, is_edge);
        }
    }

    pub(crate) fn route(&mut self, cells: &[Position]) {
        let width = (self.side * 0.09).max(2.4) / self.side;
        let has_arrows = self.side >= LEGIBLE;
        route::draw(&mut self.canvas, self.layout, cells, width, has_arrows);
    }

    fn landmarks(&mut self, size: f64, is_hollow: bool, chosen: impl Fn(&Kind) -> bool) {
        let layout = self.layout;
        let marked: Vec<_> = layout.shown().filter(|(_, kind)| chosen(kind)).collect();
        if self.side < MARKED && marked.len() > MOST_LANDMARKS {
            return self.fill_kinds("crowd", chosen);
        }
        for (square, kind) in marked {
            let mark = marks::landmark(kind, is_hollow);
            self.canvas.markup += &marks::placed(&mark, layout.middle(square), size);
        }
    }

    /// The symbols that are neither a start nor a goal. Where squares are tiny, only rare ones.
    pub(crate) fn symbols(&mut self) {
        let (pixels, is_tiny) = (self.side, self.side < MARKED);
        let size = if is_tiny { NOTICED / pixels } else { 1.0 };
        self.landmarks(size, (MARKED..SOLID).contains(&pixels), |kind| {
            let least = if kind.is_ground { LEGIBLE } else { MARKED };
            kind.sign.role == Role::Other && (pixels >= least || kind.is_rare)
        });
    }

    /// The starts and the goals. Under pieces, a goal is only a ring.
    pub(crate) fn ends(&mut self, has_pieces: bool) {
        let is_end = |kind: &Kind| matches!(kind.sign.role, Role::Start | Role::Goal);
        let size = if has_pieces { 1.0 } else { NOTICED / self.side };
        self.landmarks(size.max(1.0), has_pieces, is_end);
    }

    /// All that is behind the pieces. It is defined once, however many frames show it.
    pub(crate) fn scenery(&mut self) {
        let layout = self.layout;
        if layout.has_sprites() {
            for (square, kind) in layout.shown() {
                let middle = layout.middle(square);
                let markup = marks::sprite(&mut self.canvas, &kind.sign, &[middle]);
                self.canvas.markup.extend(markup);
            }
        } else {
            self.floor();
            self.ground();
            self.symbols();
            self.ends(true);
        }
        let all = self.take();
        let id = self.canvas.define(&all, || all.clone());
        put!(self.canvas, "<use href=\"#{id}\"/>\n");
    }

    /// The markup of `piece`, from the middle of its first square.
    pub(crate) fn shape(&mut self, piece: &Piece) -> String {
        let (middles, is_hexagonal) = (self.layout.offsets(piece), self.layout.indented.is_some());
        let plain = || marks::piece(&piece.sign, &middles, is_hexagonal, self.side >= LEGIBLE);
        marks::sprite(&mut self.canvas, &piece.sign, &middles).unwrap_or_else(plain)
    }

    /// That markup in its place, at `size` times its size.
    pub(super) fn piece(&mut self, piece: &Piece, size: f64) -> String {
        let middle = self.layout.middle(piece.squares[0]);
        marks::placed(&self.shape(piece), middle, size)
    }

    /// The markup since the last call, in pixels.
    pub(super) fn finish(&mut self) -> Canvas {
        let mut canvas = std::mem::take(&mut self.canvas);
        let Point(width, height) = self.layout.extent() * self.side;
        canvas.markup = marks::placed(&canvas.markup, Point::default(), self.side);
        canvas.cover(width.round(), height.round());
        canvas
    }
}
