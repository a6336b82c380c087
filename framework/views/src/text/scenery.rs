//! Single positions of a case, with no route: for `play`, `verify` and `assess`.

use std::borrow::Cow;
use std::sync::Arc;

use statewalk_erased::{Entry, Frame, Stage};
use statewalk_kit::{Position, Role, printable};

use super::frames::{PAGE, Squares, label_width, legend, panel, whole};
use super::panel::{Panel, side_by_side};
use super::pixels;
use crate::palette::Palette;
use crate::route::with_mover;
use crate::run::stage_of;
use crate::viewport::Viewport;

/// What a case's positions are drawn on.
pub struct Scenery(Option<Arc<Stage>>);

impl Scenery {
    /// The scenery of `entry`. Without a backdrop, a position is just its caption.
    pub fn of(entry: &Entry) -> Self {
        Self(stage_of(entry))
    }

    /// The `frames` under their headings, side by side, and a legend.
    pub fn draw(&self, frames: &[(&str, &Frame)], palette: Palette) -> String {
        match &self.0 {
            Some(stage) if !frames.is_empty() => draw_on(&whole(stage), frames, PAGE, palette),
            _ => captions(frames),
        }
    }

    /// As much of `frame` round its mover as fits in `columns` and `rows`, a legend aside. A
    /// `second` frame goes beside it if there is room.
    pub fn draw_within(
        &self,
        frame: &Frame,
        second: Option<(&str, &Frame)>,
        (columns, rows): (usize, usize),
        palette: Palette,
    ) -> String {
        let both = second.map(|second| [("now", frame), second]);
        let Some(stage) = &self.0 else {
            return captions(both.as_ref().map_or(&[("now", frame)], |both| both));
        };
        let shown = with_mover(frame);
        let mover = shown
            .pieces
            .iter()
            .find(|(_, look)| look.role == Role::Start);
        let middle = frame
            .cell
            .or(mover.map(|&(cell, _)| cell))
            .unwrap_or_default();
        let span = |middle: u32, length: u32, room: usize| {
            let shown = u32::try_from(room).unwrap_or(u32::MAX).clamp(1, length);
            (middle.saturating_sub(shown / 2).min(length - shown), shown)
        };
        let rows = rows.saturating_sub(usize::from(!frame.caption.is_empty()));
        let room = (columns, rows);
        // Sprites are used only if the whole board fits, so then nothing is cropped.
        let side = stage
            .sprites
            .as_ref()
            .and_then(|_| pixels::side(&whole(stage), [&*shown], room, palette));
        let pitch = side.unwrap_or_else(|| label_width([&*shown]) + 1);
        let (top, height) = span(middle.row, stage.cells.rows(), rows);
        let (left, width) = span(middle.column, stage.cells.columns(), columns / pitch);
        let viewport = Viewport::part(
            stage,
            Position::new(top, left),
            (height, width),
            u32::MAX,
            u32::MAX,
        );
        let alone = draw_on(&viewport, &[("", frame)], room, palette);
        let pair = both.map(|both| draw_on(&viewport, &both, room, palette));
        let fits = |pair: &String| pair.lines().count() <= alone.lines().count() + 1;
        let lines = side.map_or(height as usize, |side| (height as usize * side).div_ceil(2));
        let has_room = lines < rows && 2 * (width as usize * pitch + 2) <= columns;
        pair.filter(|pair| has_room && fits(pair)).unwrap_or(alone)
    }
}

fn draw_on(
    viewport: &Viewport,
    frames: &[(&str, &Frame)],
    room: (usize, usize),
    palette: Palette,
) -> String {
    let shown: Vec<Cow<'_, Frame>> = frames.iter().map(|(_, frame)| with_mover(frame)).collect();
    let all = || shown.iter().map(AsRef::as_ref);
    let squares = Squares::new(viewport, all(), room, palette);
    let panel =
        |((heading, _), frame): (&(&str, _), _)| panel(viewport, heading, frame, squares, palette);
    let panels: Vec<Panel> = frames.iter().zip(all()).map(panel).collect();
    side_by_side(&panels) + &legend(viewport, all(), squares, None, palette)
}

fn captions(frames: &[(&str, &Frame)]) -> String {
    let line = |(heading, frame): &(&str, &Frame)| {
        let colon = if heading.is_empty() { "" } else { ": " };
        [heading, colon, &printable(&frame.caption), "\n"].concat()
    };
    frames.iter().map(line).collect()
}
