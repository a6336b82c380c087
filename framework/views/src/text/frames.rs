//! Positions with pieces: the frames of a route, and single ones for `play`, `verify` and `assess`.

use std::collections::HashMap;

use statewalk_kit::host::Stage;
use statewalk_kit::{Direction, Position, Role, Scene, printable};
use unicode_width::UnicodeWidthStr;

use super::board::{self, square, style_of};
use super::panel::{Panel, WIDTH, most_squares, side_by_side};
use super::pixels;
use crate::layout::{Frame, Layout, Piece, Plan, named_pieces};
use crate::palette::Palette;
use crate::picture::{Picture, Scenery};
use crate::route::frames;

/// The columns and rows that a board may take, where lines scroll.
const PAGE: (usize, usize) = (WIDTH, usize::MAX);

pub(super) fn draw(picture: &Picture<'_>, plan: Plan<'_>, palette: Palette) -> String {
    let layout = whole(plan);
    // A square of sprites is as long as so many of labels.
    let weight = pixels::side(&layout, [], PAGE, palette).map_or(1, |it| it * it / 4);
    let (frames, note) = frames(picture, &layout, weight);
    draw_all(&layout, &frames, &[], note, PAGE, palette)
}

fn whole(plan: Plan<'_>) -> Layout<'_> {
    Layout::whole(plan, u32::MAX, most_squares(plan.size()))
}

impl Scenery {
    /// The `scenes` under their headings, side by side, and a legend.
    pub fn draw(&self, scenes: &[(&str, &Scene)], palette: Palette) -> String {
        let Some(layout) = self.plan().filter(|_| !scenes.is_empty()).map(whole) else {
            return captions(scenes);
        };
        let frames = scenes.iter().map(|(heading, it)| layout.frame(heading, it));
        draw_all(
            &layout,
            &frames.collect::<Vec<_>>(),
            &[],
            None,
            PAGE,
            palette,
        )
    }

    /// As much of `scene` round its mover as fits in `columns` and `rows`, a legend aside. A
    /// `second` scene goes beside it if there is room.
    pub fn draw_within(
        &self,
        scene: &Scene,
        second: Option<(&str, &Scene)>,
        (columns, rows): (usize, usize),
        palette: Palette,
    ) -> String {
        let Some(plan) = self.plan() else {
            return captions(
                &[("now", scene)]
                    .into_iter()
                    .chain(second)
                    .collect::<Vec<_>>(),
            );
        };
        let room = (
            columns,
            rows.saturating_sub(usize::from(!scene.caption.is_empty())),
        );
        let mut pieces = plan.stage.pieces(scene);
        let width = label_width(pieces.iter().map(|it| &it.look.label)) + 1;
        let mover = pieces
            .iter()
            .find(|it| it.look.role == Role::Start)
            .map(|it| it.cells[0]);
        let word = self.selected.as_ref();
        pieces.retain(|piece| word.is_some_and(|word| Stage::is_called(piece, word)));
        let middle = pieces
            .first()
            .map(|it| it.cells[0])
            .or(scene.cell)
            .or(mover);
        let middle = middle.and_then(|cell| plan.place(cell)).unwrap_or_default();
        let squares = if plan.is_walled() {
            (
                room.1.saturating_sub(1) / 2,
                room.0.saturating_sub(1) / (width + 2),
            )
        } else {
            (room.1, room.0 / width)
        };
        let span = |middle: u32, length: u32, room: usize| {
            let shown = u32::try_from(room).unwrap_or(u32::MAX).clamp(1, length);
            (middle.saturating_sub(shown / 2).min(length - shown), shown)
        };
        let (top, height) = span(middle.row, plan.size().0, squares.0);
        let (left, width) = span(middle.column, plan.size().1, squares.1);
        let part = (Position::new(top, left), (height, width));
        let layout = Layout::part(plan, part, u32::MAX, u32::MAX);
        let selected: Vec<_> = pieces.iter().filter_map(|it| layout.place(it)).collect();
        // Sprites are used only if the whole board fits.
        let room = if part.1 == plan.size() { room } else { (0, 0) };
        let draw = |frames: &[Frame]| draw_all(&layout, frames, &selected, None, room, palette);
        let alone = draw(&[layout.frame("", scene)]);
        let pair =
            second.map(|(name, it)| draw(&[layout.frame("now", scene), layout.frame(name, it)]));
        let fits = |pair: &String| {
            let board = pair.split("\n\n").next().unwrap_or_default();
            pair.lines().count() <= alone.lines().count() + 1
                && board.lines().count() <= rows
                && board
                    .lines()
                    .all(|line| super::panel::width(line) <= columns)
        };
        pair.filter(fits).unwrap_or(alone)
    }
}

fn captions(scenes: &[(&str, &Scene)]) -> String {
    let line = |(heading, scene): &(&str, &Scene)| {
        let colon = if heading.is_empty() { "" } else { ": " };
        [heading, colon, &printable(&scene.caption), "\n"].concat()
    };
    scenes.iter().map(line).collect()
}

/// The columns that the widest label takes. A square has one more.
fn label_width<'a>(labels: impl Iterator<Item = &'a String>) -> usize {
    labels.map(|it| it.width()).max().unwrap_or(1).clamp(1, 6)
}

/// `frames` side by side, in sprites if a board of them fits in `room`, and their legend. The first
/// frame has its `selected` pieces marked.
fn draw_all(
    layout: &Layout<'_>,
    frames: &[Frame],
    mut selected: &[Piece],
    note: Option<String>,
    room: (usize, usize),
    palette: Palette,
) -> String {
    let pieces = || frames.iter().flat_map(|frame| &frame.pieces);
    let side = pixels::side(layout, pieces(), room, palette);
    let width = label_width(pieces().map(|piece| &piece.sign.label)) + 1;
    // A row of hexagons lies half a square to the right.
    let width = layout.indented.map_or(width, |_| width.next_multiple_of(2));
    let panel = |frame: &Frame| {
        let lines = match side {
            Some(side) => pixels::board(layout, &frame.pieces, side),
            None => labels(
                layout,
                &frame.pieces,
                std::mem::take(&mut selected),
                width,
                palette,
            ),
        };
        Panel::new(&frame.heading, lines).captioned(&frame.caption, frames.len())
    };
    let panels: Vec<_> = frames.iter().map(panel).collect();
    let mut key = Vec::new();
    if side.is_none() {
        key = board::key(layout, palette);
        // Numbered tiles explain themselves.
        let mut named = named_pieces(pieces());
        named.retain(|it| it[0].role == Role::Block || it[0].label.parse::<u32>().is_err());
        key.extend(named.iter().map(|signs| board::entry(signs, palette)));
    }
    key.extend(layout.notes().into_iter().chain(note));
    let key = (!key.is_empty()).then(|| format!("\n{}\n", key.join("   ")));
    side_by_side(&panels) + &key.unwrap_or_default()
}

fn labels(
    layout: &Layout<'_>,
    pieces: &[Piece],
    selected: &[Piece],
    width: usize,
    palette: Palette,
) -> Vec<String> {
    let mut shown = HashMap::new();
    for piece in pieces {
        let (is_selected, style) = (selected.contains(piece), style_of(&piece.sign));
        for &at in &piece.squares {
            let mut text = square(&piece.sign, width);
            let is_joined = piece.squares.contains(&(at + Direction::Right));
            if is_joined || is_selected {
                text.pop();
                text.push(if is_joined { '═' } else { '◂' });
            }
            shown.insert(
                at,
                palette.paint(&text, if is_selected { style.invert() } else { style }),
            );
        }
    }
    board::lines(layout, width, |at, kind| {
        let behind = || palette.paint(&square(&kind.sign, width), style_of(&kind.sign));
        shown.get(&at).cloned().unwrap_or_else(behind)
    })
}
