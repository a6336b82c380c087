//! A layout as the page's `Board` takes it: layers of SVG, and a shape for each look of piece.

use indexmap::IndexMap;
use serde_json::{Value, json};
use statewalk_kit::{Position, Role, Scene};

use crate::abridge::brief;
use crate::layout::{Kind, Layout, Piece, Plan};
use crate::picture::Scenery;
use crate::svg::{Board, Canvas, Legend};

const MOST_AREA: u32 = 300_000;
const MOST_SQUARES_ALONG: u32 = 1024;
/// The pixels for which the detail is chosen. The page scales a board to the room that it has.
const ROOM: (f64, f64) = (560.0, 560.0);
/// A number below 4096 is written as two of these.
const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// The JSON of one position, for the script's `Board`: `{map, frame}`. The map is null for a case
/// without one.
pub fn position(scenery: &Scenery, scene: &Scene) -> Value {
    let layout = scenery.plan().map(|plan| layout(plan, usize::MAX));
    let mut writer = Writer::new(layout.as_ref());
    let frame = writer.frame(scene);
    json!({"frame": frame, "map": writer.map(scenery.has_pieces(None))})
}

/// The [`position`] at the start.
pub fn opening(scenery: &Scenery) -> Value {
    position(
        scenery,
        scenery.opening.as_ref().unwrap_or(&Scene::new(None, "")),
    )
}

/// The finest layout with about `most_open` squares that are no wall.
pub(super) fn layout(plan: Plan<'_>, most_open: usize) -> Layout<'_> {
    let cells = plan.stage.cells().grid();
    let is_open = |&cell: &Position| plan.stage.role(cell) != Role::Wall;
    let open = cells.positions().filter(is_open).count().max(1);
    let share = (most_open as u64).saturating_mul(cells.len() as u64) / open as u64;
    let area = u32::try_from(share).unwrap_or(u32::MAX).clamp(1, MOST_AREA);
    Layout::whole(plan, area, MOST_SQUARES_ALONG)
}

/// Writes frames, and then the map that they refer to.
pub(super) struct Writer<'a> {
    board: Option<Board<'a>>,
    /// Each look of piece, moved up and to the left to be the same wherever it stands.
    shapes: IndexMap<Piece, Value>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(layout: Option<&'a Layout<'a>>) -> Self {
        let board = layout.map(|layout| Board::new(layout, ROOM, 72.0));
        let shapes = IndexMap::new();
        Self { board, shapes }
    }

    pub(super) fn frame(&mut self, scene: &Scene) -> Value {
        let (mut square, mut pieces) = (None, Vec::new());
        if let Some(board) = &mut self.board {
            let layout = board.layout;
            square = scene.cell.and_then(|cell| layout.index(cell));
            for piece in layout.pieces(scene) {
                let (first, mut moved) = (piece.squares[0], piece.clone());
                // On hexagons, a wide piece has another shape in every other row.
                let home = Position::new(layout.indented.map_or(0, |_| first.row % 2), 0);
                for square in &mut moved.squares {
                    *square = home + (*square - first);
                }
                let shape = self.shapes.entry(moved);
                pieces.extend([layout.squares.index_of(first), shape.index()]);
                shape.or_insert_with(|| {
                    let (markup, covers) = (board.shape(&piece), layout.offsets(&piece));
                    json!({"markup": markup, "name": piece.sign.name, "covers": covers})
                });
            }
        }
        json!([square, brief(&scene.caption), pieces])
    }

    /// The markup of a route's line.
    pub(super) fn line(&mut self, cells: &[Position]) -> Option<String> {
        self.board.as_mut()?.route(cells);
        self.board.as_mut().map(Board::take)
    }

    pub(super) fn map(self, has_pieces: bool) -> Option<Value> {
        let mut board = self.board?;
        let (layout, mut layers) = (board.layout, <[String; 3]>::default());
        if has_pieces {
            board.scenery();
            layers[0] = board.take();
        } else {
            board.floor();
            layers[0] = board.take();
            board.ground();
            board.symbols();
            layers[1] = board.take();
            board.ends(false);
            layers[2] = board.take();
        }
        let mut legend = Legend::default();
        legend.kinds(layout, has_pieces, has_pieces && layout.has_sprites());
        legend.pieces(self.shapes.keys());
        legend.notes(layout.notes());
        let kind =
            |kind: &Kind| json!({"name": kind.sign.name, "isWall": kind.sign.role == Role::Wall});
        let entry =
            |it: &Canvas| json!({"markup": it.definitions() + &it.markup, "width": it.width});
        // Past the last kind means no cell at all.
        let number = |look: &Option<u16>| match look.map(usize::from) {
            Some(look) if layout.kinds[look].sign.name == "floor" => None,
            look => Some(look.unwrap_or(layout.kinds.len()) as u64),
        };
        Some(json!({
            "rows": layout.squares.rows(),
            "columns": layout.squares.columns(),
            "extent": layout.extent(),
            "indented": layout.indented,
            "scale": layout.scale,
            "side": board.side,
            "plan": layout.plan,
            "kinds": layout.kinds.iter().map(kind).collect::<Value>(),
            "squares": packed(layout.squares.cells().iter().map(number)),
            "hasPieces": has_pieces,
            "definitions": board.canvas.definitions(),
            "layers": layers,
            "shapes": self.shapes.into_values().collect::<Value>(),
            "key": legend.0.iter().map(entry).collect::<Value>(),
        }))
    }
}

/// Two digits for each value below 4096. A long gap is its length between dots.
pub(super) fn packed(values: impl Iterator<Item = Option<u64>>) -> String {
    let (mut text, mut gap) = (String::new(), 0_usize);
    for value in values {
        let Some(value) = value else {
            gap += 1;
            continue;
        };
        match gap {
            0 | 1 => text += &"00".repeat(gap),
            _ => text.extend([".", &gap.to_string(), "."]),
        }
        text.extend([value / 64, value].map(|digit| char::from(DIGITS[(digit % 64) as usize])));
        gap = 0;
    }
    text
}
