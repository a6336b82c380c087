//! A layout in SVG, layer by layer, for the picture files and the page alike. Its unit is one square.

use statewalk_kit::{Direction, Grid, Position, Role};

use super::canvas::{Canvas, escaped, put, real};
use super::{marks, route};
use crate::layout::{Kind, Layout, Piece, Point, TONES, Visit};

// In pixels a square.
/// Below this a square has no outline and no arrow, and a piece no label.
const LEGIBLE: f64 = 13.0;
/// Below this a symbol is only a tint, and below the other it is hollow, to hide nothing.
const MARKED: f64 = 7.0;
const SOLID: f64 = 24.0;

const MOST_LANDMARKS: usize = 1500;

pub(crate) struct Board<'a> {
    layout: &'a Layout<'a>,
    /// The pixels along a square's side.
    side: f64,
    pub(crate) canvas: Canvas,
}

impl<'a> Board<'a> {
    /// An empty board that fits `room`, with squares of at most `largest` pixels.
    pub(crate) fn new(layout: &'a Layout<'a>, room: (f64, f64), largest: f64) -> Self {
        let (width, height) = layout.extent();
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

    fn path(&mut self, class: &str, pixels: Option<f64>, path: &str) {
        let width = pixels.map(|it| format!(" stroke-width=\"{:.3}\"", it / self.side));
        if !path.is_empty() {
            put!(
                self.canvas,
                "<path class=\"{class}\"{} d=\"{path}\"/>\n",
                width.unwrap_or_default()
            );
        }
    }

    /// Colours each square that is `chosen`: a run at a time, unless they are hexagons.
    pub(super) fn fill(&mut self, class: &str, chosen: impl Fn(Position) -> bool) {
        let (layout, mut path) = (self.layout, Canvas::default());
        if layout.indented.is_some() {
            for (x, y) in layout
                .squares
                .positions()
                .filter(|&it| chosen(it))
                .map(|it| layout.middle(it))
            {
                put!(path, "M{x} {y:.3}{}", marks::HEXAGON);
            }
            return self.path(&format!("filled {class}"), None, &path.markup);
        }
        for row in 0..layout.squares.rows() {
            let (mut column, mut pen) = (0, None);
            while column < layout.squares.columns() {
                let is_gap = |&at: &u32| !chosen(Position::new(row, at));
                let end = (column..layout.squares.columns()).find(is_gap);
                let end = end.unwrap_or(layout.squares.columns());
                match (end - column, pen) {
                    (0, _) => {}
                    (length, Some(pen)) => put!(path, "m{} 0h{length}", column - pen),
                    (length, None) => put!(path, "M{column} {row}.5h{length}"),
                }
                pen = if end > column { Some(end) } else { pen };
                column = end + 1;
            }
        }
        self.path(&format!("runs {class}"), None, &path.markup);
    }

    fn fill_kinds(&mut self, class: &str, chosen: impl Fn(&Kind) -> bool) {
        let layout = self.layout;
        if layout
            .kinds
            .iter()
            .any(|kind| kind.is_present && chosen(kind))
        {
            self.fill(class, |square| layout.kind(square).is_some_and(&chosen));
        }
    }

    /// Strokes each side for which `chosen` holds of a square and the one beyond.
    fn sides(&mut self, class: &str, pixels: f64, chosen: impl Fn(Position, Position) -> bool) {
        let (layout, mut path) = (self.layout, Canvas::default());
        let half = if layout.indented.is_some() {
            0.289
        } else {
            0.5
        };
        for square in layout
            .squares
            .positions()
            .filter(|&it| layout.kind(it).is_some())
        {
            for ((x, y), _) in layout
                .around(square)
                .filter(|&(_, next)| chosen(square, next))
            {
                let (middle, along) = (layout.middle(square), (-y * half, x * half));
                let start = (middle.0 + x / 2.0 - along.0, middle.1 + y / 2.0 - along.1);
                put!(
                    path,
                    "M{}l{}",
                    pair(start),
                    pair((2.0 * along.0, 2.0 * along.1))
                );
            }
        }
        self.path(class, Some(pixels), &path.markup);
    }

    pub(crate) fn floor(&mut self) {
        self.fill_kinds("floor", |_| true);
    }

    /// The tints of ground, the lines between squares, the walls, the rim and the floors' titles.
    pub(crate) fn ground(&mut self) {
        let (layout, is_tiny) = (self.layout, self.side < MARKED);
        for tone in 0..TONES.len() {
            self.fill_kinds(
                &format!("tint tone{tone}"),
                |Kind {
                     sign, is_ground, ..
                 }| {
                    sign.role == Role::Other && sign.tone == tone && (*is_ground || is_tiny)
                },
            );
        }
        self.fill_kinds("wall", |kind| kind.sign.role == Role::Wall);
        let is_open = |it| {
            layout
                .kind(it)
                .is_some_and(|kind| kind.sign.role != Role::Wall)
        };
        if self.side >= LEGIBLE {
            self.sides("lines", 1.0, |one, other| {
                one < other && is_open(one) && is_open(other)
            });
        }
        let rim = if layout.stage.cells().shape().wraps() {
            "rim wrapping"
        } else {
            "rim"
        };
        let width = if rim == "rim" { 1.0 } else { 2.5 };
        self.sides(rim, width, |_, beyond| layout.kind(beyond).is_none());
        if layout.is_walled() {
            self.sides("thin wall", (self.side * 0.12).max(1.0), |one, other| {
                let side = Direction::FOUR
                    .into_iter()
                    .find(|&side| one + side == other);
                let is_first = one < other || layout.kind(other).is_none();
                is_first && side.is_some_and(|side| layout.has_wall(one, side))
            });
        }
        for (square, title) in layout.titles() {
            let (x, y) = (real(square.column), layout.middle(square).1);
            let (size, title) = (self.side.recip().min(0.08), escaped(&title));
            put!(
                self.canvas,
                "<text class=\"faint\" transform=\"translate({x} {y:.2})scale({size:.3})\" dy=\".2em\">{title}</text>\n"
            );
        }
    }

    /// A line round the squares that are `inside`, which shows through any shading.
    pub(super) fn outline(&mut self, inside: &Grid<bool>) {
        if self.side >= LEGIBLE {
            self.sides("outline", 3.0, |one, other| {
                inside[one] && inside.get(other) != Some(&true)
            });
        }
    }

    pub(crate) fn route(&mut self, trail: &[Visit]) {
        let width = (self.side * 0.09).max(2.4) / self.side;
        self.canvas.markup += &route::draw(self.layout, trail, width, self.side >= LEGIBLE);
    }

    fn landmarks(&mut self, size: f64, is_under_pieces: bool, chosen: impl Fn(&Kind) -> bool) {
        let layout = self.layout;
        let kinds = layout
            .squares
            .positions()
            .filter_map(|it| Some((it, layout.kind(it)?)));
        let marked: Vec<_> = kinds.filter(|(_, kind)| chosen(kind)).collect();
        if self.side < MARKED && marked.len() > MOST_LANDMARKS {
            return self.fill_kinds("crowd", chosen);
        }
        let is_hollow = (MARKED..SOLID).contains(&self.side);
        for (square, kind) in marked {
            let mark = marks::landmark(
                kind,
                is_under_pieces,
                is_hollow,
                layout.middle(square),
                size,
            );
            self.canvas.markup += &mark;
        }
    }

    /// The symbols that are neither a start nor a goal. Where squares are tiny, only rare ones.
    pub(crate) fn symbols(&mut self) {
        let pixels = self.side;
        let size = if pixels < MARKED { 22.0 / pixels } else { 1.0 };
        self.landmarks(size, false, |kind| {
            let least = if kind.is_ground { LEGIBLE } else { MARKED };
            kind.sign.role == Role::Other && (pixels >= least || kind.is_rare)
        });
    }

    /// The starts and the goals. Under pieces, a goal is only a ring.
    pub(crate) fn ends(&mut self, has_pieces: bool) {
        let size = if has_pieces {
            1.0
        } else {
            (22.0 / self.side).max(1.0)
        };
        self.landmarks(size, has_pieces, |it| {
            matches!(it.sign.role, Role::Start | Role::Goal)
        });
    }

    /// All that is behind the pieces, as the first layer. It is defined once, however many frames show it.
    pub(crate) fn scenery(&mut self) {
        let layout = self.layout;
        if layout.has_sprites() {
            for square in layout.squares.positions() {
                if let Some(sprite) = layout.kind(square).and_then(|it| it.sign.sprite.as_ref()) {
                    let markup = marks::sprite(&mut self.canvas, sprite, layout.middle(square));
                    self.canvas.markup += &markup;
                }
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

    /// The markup of `piece`, with `origin` as the origin. One that `is_alone` is never tiny.
    pub(crate) fn piece(&mut self, piece: &Piece, origin: Point, is_alone: bool) -> String {
        let middles = piece.squares.iter().map(|&it| self.layout.middle(it));
        let middles: Vec<_> = middles.map(|(x, y)| (x - origin.0, y - origin.1)).collect();
        if let Some(sprite) = &piece.sign.sprite {
            let at = |&middle| marks::sprite(&mut self.canvas, sprite, middle);
            return middles.iter().map(at).collect();
        }
        let size = if is_alone {
            (18.0 / self.side).max(0.8)
        } else {
            1.0
        };
        let is_labelled = self.side >= LEGIBLE && !is_alone;
        marks::piece(
            &piece.sign,
            &middles,
            self.layout.indented.is_some(),
            is_labelled,
            size,
        )
    }

    /// `markup` at this board's size, without the shapes that it refers to.
    pub(super) fn sized(&self, markup: &str) -> Canvas {
        let (mut canvas, side, (width, height)) =
            (Canvas::default(), self.side, self.layout.extent());
        put!(canvas, "<g transform=\"scale({side})\">{markup}</g>");
        canvas.cover((side * width).round(), (side * height).round());
        canvas
    }

    pub(super) fn finish(self) -> Canvas {
        let sized = self.sized(&self.canvas.markup);
        Canvas {
            shapes: self.canvas.shapes,
            ..sized
        }
    }
}

/// To three decimals at most.
fn pair((x, y): Point) -> String {
    let [x, y] = [x, y].map(|it| (it * 1e3).round() / 1e3 + 0.0);
    format!("{x} {y}")
}
