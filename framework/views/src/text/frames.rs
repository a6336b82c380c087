//! The frames of a puzzle that has pieces.

use statewalk_erased::{Frame, Look, Stage};
use statewalk_kit::{Position, Role};
use unicode_width::UnicodeWidthStr;

use super::panel::{Panel, WIDTH, most_squares, side_by_side};
use super::pixels;
use super::signs::{padded, signs, square, style_of};
use crate::abridge::brief;
use crate::palette::Palette;
use crate::picture::Picture;
use crate::route::{Still, stills};
use crate::viewport::{Viewport, piece_tone};

const MOST_FRAMES: usize = 200;
/// In all the frames together.
const MOST_SQUARES: usize = 40_000;

/// The columns and rows that a board may take, where lines scroll.
pub(super) const PAGE: (usize, usize) = (WIDTH, usize::MAX);

/// How the squares of some frames are drawn.
#[derive(Clone, Copy)]
pub(super) enum Squares {
    /// The widest takes so many columns.
    Labels(usize),
    /// With so many pixels along a side.
    Sprites(usize),
}

impl Squares {
    /// Sprites, if a board of them fits in `room`.
    pub(super) fn new<'a>(
        viewport: &Viewport,
        frames: impl Iterator<Item = &'a Frame> + Clone,
        room: (usize, usize),
        palette: Palette,
    ) -> Self {
        let side = pixels::side(viewport, frames.clone(), room, palette);
        side.map_or_else(|| Self::Labels(label_width(frames)), Self::Sprites)
    }
}

pub(super) fn draw(picture: &Picture<'_>, stage: &Stage, palette: Palette) -> String {
    let viewport = whole(stage);
    // A square of sprites is as long as so many of labels.
    let weight =
        pixels::side(&viewport, &picture.opening, PAGE, palette).map_or(1, |it| it * it / 4);
    let most = (MOST_SQUARES / weight / viewport.blocks.len()).clamp(2, MOST_FRAMES);
    let (stills, note) = stills(picture.walk(), picture.opening.as_ref(), most);
    let frames = || stills.iter().map(|still| &*still.frame);
    let squares = Squares::new(&viewport, frames(), PAGE, palette);
    let panel =
        |still: &Still<'_>| panel(&viewport, &still.heading, &still.frame, squares, palette);
    side_by_side(&stills.iter().map(panel).collect::<Vec<_>>())
        + &legend(&viewport, frames(), squares, note, palette)
}

pub(super) fn whole(stage: &Stage) -> Viewport {
    let side = most_squares((stage.cells.rows(), stage.cells.columns()));
    Viewport::whole(stage, u32::MAX, side)
}

/// The columns that the widest label takes. A square has one more.
pub(super) fn label_width<'a>(frames: impl IntoIterator<Item = &'a Frame>) -> usize {
    let pieces = frames.into_iter().flat_map(|frame| &frame.pieces);
    let widest = pieces.map(|(_, look)| brief(&look.label).width()).max();
    widest.unwrap_or(1).clamp(1, 6)
}

pub(super) fn panel(
    viewport: &Viewport,
    heading: &str,
    frame: &Frame,
    squares: Squares,
    palette: Palette,
) -> Panel {
    let mut lines = match squares {
        Squares::Labels(width) => board(viewport, frame, width, palette),
        Squares::Sprites(side) => pixels::board(viewport, frame, side),
    };
    if !frame.caption.is_empty() {
        lines.push(brief(&frame.caption));
    }
    Panel::new(heading, lines)
}

/// A blank line and the key to `frames`, unless nothing needs one.
pub(super) fn legend<'a>(
    viewport: &Viewport,
    frames: impl Iterator<Item = &'a Frame>,
    squares: Squares,
    note: Option<String>,
    palette: Palette,
) -> String {
    let mut notes = Vec::new();
    if let Squares::Labels(_) = squares {
        let looks = frames.flat_map(|frame| &frame.pieces).map(|(_, look)| look);
        notes.extend(signs(viewport, palette));
        notes.extend(piece_signs(
            looks.filter(|look| look.role != Role::Wall),
            palette,
        ));
    }
    notes.extend(viewport.scale_note().into_iter().chain(note));
    if notes.is_empty() {
        String::new()
    } else {
        format!("\n{}\n", notes.join("   "))
    }
}

/// A sign and a name for each kind of piece.
fn piece_signs<'a>(looks: impl Iterator<Item = &'a Look>, palette: Palette) -> Vec<String> {
    let mut kinds: Vec<(&Look, bool)> = Vec::new();
    for look in looks {
        match kinds.iter_mut().find(|(first, _)| first.name == look.name) {
            Some((first, is_uniform)) => *is_uniform &= first.label == look.label,
            None => kinds.push((look, look.label.parse::<u32>().is_err())),
        }
    }
    let sign = |(look, _): &(&Look, bool)| {
        let label = palette.paint(&brief(&look.label), style_of(look.role, 0));
        format!("{label} {}", brief(look.name))
    };
    // Pieces with labels of their own, such as numbered tiles, explain themselves.
    let uniform = kinds.iter().filter(|(_, is_uniform)| *is_uniform);
    uniform.map(sign).collect()
}

fn board(viewport: &Viewport, frame: &Frame, label_width: usize, palette: Palette) -> Vec<String> {
    let mut squares = viewport.blocks.map(|&kind| {
        let kind = &viewport.kinds[usize::from(kind)];
        let indent = if kind.role == Role::Wall {
            0
        } else {
            label_width - 1
        };
        " ".repeat(indent) + &square(kind, label_width + 1 - indent, palette)
    });
    for body in frame.bodies() {
        let look = &body[0].1;
        let (label, style) = (brief(&look.label), style_of(look.role, piece_tone(body)));
        let indent = " ".repeat(label_width.saturating_sub(label.width()));
        for (index, &(cell, _)) in body.iter().enumerate() {
            let is_joined = |&(next, _): &(Position, Look)| {
                next.row == cell.row && next.column.abs_diff(cell.column) == 1
            };
            let text = match look.role {
                Role::Wall => "█".repeat(label_width + 1),
                _ if body.get(index + 1).is_some_and(is_joined) => {
                    padded(&(indent.clone() + &label), label_width) + "═"
                }
                _ => padded(&(indent.clone() + &label), label_width + 1),
            };
            if let Some(block) = viewport.block(cell) {
                squares[block] = palette.paint(&text, style);
            }
        }
    }
    let row = |row| {
        (0..squares.columns())
            .map(|column| squares[Position::new(row, column)].as_str())
            .collect()
    };
    (0..squares.rows()).map(row).collect()
}
