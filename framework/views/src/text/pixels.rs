//! A board of sprites in half blocks, so that a character is two pixels, one above the other.

use anstyle::{RgbColor, Style};
use statewalk_erased::Frame;
use statewalk_kit::{Position, Sprite};

use crate::palette::Palette;
use crate::viewport::Viewport;

/// With fewer pixels along its side, a sprite says less than a label.
const SMALLEST: usize = 3;

/// The pixels along a cell's side with which `frames` fit in `columns` and `rows`. `None` if they
/// are to be drawn with labels.
pub(super) fn side<'a>(
    viewport: &Viewport,
    frames: impl IntoIterator<Item = &'a Frame>,
    (columns, rows): (usize, usize),
    palette: Palette,
) -> Option<usize> {
    let ground = viewport.sprites.as_ref().filter(|_| palette.is_coloured)?;
    let pieces = frames.into_iter().flat_map(|frame| &frame.pieces);
    let mut sprites =
        (ground.cells().iter().map(Some)).chain(pieces.map(|(_, it)| it.sprite.as_ref()));
    let finest = sprites.try_fold(SMALLEST, |side, sprite| Some(side.max(sprite?.side())))?;
    let across = columns / ground.columns() as usize;
    let down = rows.saturating_mul(2) / ground.rows() as usize;
    Some(finest.min(across).min(down)).filter(|&side| side >= SMALLEST)
}

/// The lines of `frame`, with the [`side`] that was found for it.
pub(super) fn board(viewport: &Viewport, frame: &Frame, side: usize) -> Vec<String> {
    let Some(mut cells) = viewport.sprites.clone() else {
        return Vec::new();
    };
    for (cell, look) in &frame.pieces {
        if let (Some(block), Some(sprite)) = (viewport.block(*cell), &look.sprite) {
            cells[block] = sprite.over(&cells[block]);
        }
    }
    let scan = |row: u32, y: usize| -> Vec<RgbColor> {
        let sprites = (0..cells.columns()).map(|column| &cells[Position::new(row, column)]);
        let pixels = sprites.flat_map(|it| (0..side).map(move |x| pixel(it, side, x, y)));
        pixels.collect()
    };
    let scans = (0..cells.rows()).flat_map(|row| (0..side).map(move |y| scan(row, y)));
    let scans: Vec<_> = scans.collect();
    scans
        .chunks(2)
        .map(|pair| line(&pair[0], pair.get(1)))
        .collect()
}

/// One pixel of `sprite` at another size: the mean of those that it covers, in front of black.
fn pixel(sprite: &Sprite, side: usize, x: usize, y: usize) -> RgbColor {
    let own = sprite.side();
    let covered = |at: usize| {
        let edge = |at: usize| (at * own + side / 2) / side;
        let first = edge(at).min(own - 1);
        first..edge(at + 1).max(first + 1)
    };
    let pixels = covered(y).flat_map(|y| &sprite.pixels()[y * own..][covered(x)]);
    let mean = |channel: usize| {
        let lit = pixels
            .clone()
            .map(|it| usize::from(it[channel]) * usize::from(it[3]));
        (lit.sum::<usize>() / (255 * pixels.clone().count())).to_le_bytes()[0]
    };
    RgbColor(mean(0), mean(1), mean(2))
}

fn line(upper: &[RgbColor], lower: Option<&Vec<RgbColor>>) -> String {
    let style = |(x, color): (usize, &RgbColor)| {
        color
            .on_default()
            .bg_color(lower.map(|lower| lower[x].into()))
    };
    let styles: Vec<Style> = upper.iter().enumerate().map(style).collect();
    let run = |run: &[Style]| format!("{0}{1}{0:#}", run[0], "▀".repeat(run.len()));
    styles.chunk_by(Style::eq).map(run).collect()
}
