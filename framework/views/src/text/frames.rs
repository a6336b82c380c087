//! Positions with pieces: the frames of a route, and single ones for `play`, `verify` and `assess`.

use std::collections::HashMap;

use statewalk::wording::truncated;
use statewalk_kit::host::Stage;
use statewalk_kit::{Direction, Position, Role, Scene, printable};
use unicode_width::UnicodeWidthStr;

use super::board::{self, square, style_of};
use super::panel::{self, WIDTH, headed, most_squares, side_by_side};
use super::pixels;
use crate::layout::{Frame, Layout, Piece, Plan, named_pieces};
use crate::palette::Palette;
use crate::picture::{Picture, Scenery};
use crate::route::frames;

/// The columns and rows that a board may take, where lines scroll.
const PAGE: (usize, usize) = (WIDTH, usize::MAX);
/// A caption this short is never cut.
const SHORT_CAPTION: usize = 20;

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
        let frames: Vec<_> = scenes.iter().map(|it| layout.frame(it.0, it.1)).collect();
        draw_all(&layout, &frames, &[], None, PAGE, palette)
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
        let both: Vec<_> = [("now", scene)].into_iter().chain(second).collect();
        let Some(plan) = self.plan() else {
            return captions(&both);
        };
        let lines = rows.saturating_sub(usize::from(!scene.caption.is_empty()));
        let (layout, selected) = window(plan, scene, self.selected.as_deref(), (columns, lines));
        // Sprites are used only if the whole board fits.
        let is_whole = (layout.squares.rows(), layout.squares.columns()) == plan.size();
        let room = if is_whole { (columns, lines) } else { (0, 0) };
        let draw = |scenes: &[(&str, &Scene)]| {
            let frames: Vec<_> = scenes.iter().map(|it| layout.frame(it.0, it.1)).collect();
            draw_all(&layout, &frames, &selected, None, room, palette)
        };
        let alone = draw(&[("", scene)]);
        let fits = |pair: &String| {
            let board = || pair.split("\n\n").take(1).flat_map(str::lines);
            pair.lines().count() <= alone.lines().count() + 1
                && board().count() <= rows
                && board().all(|line| panel::width(line) <= columns)
        };
        second.map(|_| draw(&both)).filter(fits).unwrap_or(alone)
    }
}

/// As much of `plan` as fits in `columns` and `rows`, round the pieces that `word` names or else
/// round the mover; and those pieces.
fn window<'a>(
    plan: Plan<'a>,
    scene: &Scene,
    word: Option<&str>,
    (columns, rows): (usize, usize),
) -> (Layout<'a>, Vec<Piece>) {
    let pieces = plan.stage.pieces(scene);
    let is_called = |piece: &&_| word.is_some_and(|word| Stage::is_called(piece, word));
    let called = pieces.iter().filter(is_called);
    let movers = pieces.iter().filter(|it| it.look.role == Role::Start);
    let first = called.clone().chain(movers).next();
    let middle = first.map(|piece| piece.cells[0]).or(scene.cell);
    let middle = middle.and_then(|cell| plan.place(cell)).unwrap_or_default();
    // Thin walls take a line and two columns for each square, and one more at the end.
    let walls = usize::from(plan.is_walled());
    let span = |middle: u32, length: u32, room: usize, pitch: usize| {
        let fitting = u32::try_from(room.saturating_sub(walls) / pitch);
        let shown = fitting.unwrap_or(u32::MAX).clamp(1, length);
        (middle.saturating_sub(shown / 2).min(length - shown), shown)
    };
    let pitch = label_width(pieces.iter().map(|it| &it.look.label)) + 1 + 2 * walls;
    let (top, height) = span(middle.row, plan.size().0, rows, 1 + walls);
    let (left, width) = span(middle.column, plan.size().1, columns, pitch);
    let part = (Position::new(top, left), (height, width));
    let layout = Layout::part(plan, part, u32::MAX, u32::MAX);
    let called = called.filter_map(|piece| layout.place(piece)).collect();
    (layout, called)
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
        let selected = std::mem::take(&mut selected);
        let lines = match side {
            Some(side) => pixels::board(layout, &frame.pieces, side),
            None => labels(layout, &frame.pieces, selected, width, palette),
        };
        let mut lines = headed(&frame.heading, lines);
        // Among many panels a caption is cut, so that it does not push them apart.
        let room = panel::widest(&lines).max(SHORT_CAPTION.max(WIDTH / frames.len()));
        lines.extend((!frame.caption.is_empty()).then(|| truncated(&frame.caption, room).into()));
        lines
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
            let style = if is_selected { style.invert() } else { style };
            let mut text = square(&piece.sign, width);
            let is_joined = (piece.squares.binary_search(&(at + Direction::Right))).is_ok();
            if is_joined || is_selected {
                text.pop();
                text.push(if is_joined { '═' } else { '◂' });
            }
            shown.insert(at, palette.paint(&text, style));
        }
    }
    board::lines(layout, width, |at, kind| {
        let behind = || palette.paint(&square(&kind.sign, width), style_of(&kind.sign));
        shown.get(&at).cloned().unwrap_or_else(behind)
    })
}
