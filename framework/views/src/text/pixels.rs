//! A board of sprites in half blocks, so that a character is two pixels, one above the other.

use anstyle::{RgbColor, Style};
use statewalk_kit::{Position, Sprite};

use crate::layout::{Layout, Piece};
use crate::palette::Palette;

/// With fewer pixels along its side, a sprite says less than a label.
const SMALLEST: usize = 3;

/// The pixels along a square's side with which `layout` fits in `columns` and `rows`. `None` if it
/// is to be drawn with labels, as it is where one of `pieces` has no sprite.
pub(super) fn side<'a>(
    layout: &Layout<'_>,
    pieces: impl IntoIterator<Item = &'a Piece>,
    (columns, rows): (usize, usize),
    palette: Palette,
) -> Option<usize> {
    let mut finest = (palette.is_coloured && layout.has_sprites()).then_some(SMALLEST)?;
    for piece in pieces {
        finest = finest.max(piece.sign.sprite.as_ref()?.side());
    }
    let ground = layout.kinds.iter().filter_map(|it| it.sign.sprite.as_ref());
    let finest = ground.map(Sprite::side).fold(finest, usize::max);
    let across = columns / layout.squares.columns() as usize;
    let down = rows.saturating_mul(2) / layout.squares.rows() as usize;
    Some(finest.min(across).min(down)).filter(|&side| side >= SMALLEST)
}

/// The lines of a board, with the [`side`] that was found for it.
pub(super) fn board(layout: &Layout<'_>, pieces: &[Piece], side: usize) -> Vec<String> {
    let sprite = |kind: &Option<u16>| layout.kinds[usize::from((*kind)?)].sign.sprite.clone();
    let mut cells = (layout.squares).map(|it| sprite(it).unwrap_or(Sprite::new([[[0; 4]]])));
    for piece in pieces {
        for (sprite, &square) in piece.sign.sprite.iter().cycle().zip(&piece.squares) {
            cells[square] = sprite.over(&cells[square]);
        }
    }
    let scan = |row: u32, y: usize| -> Vec<RgbColor> {
        let sprites = (0..cells.columns()).map(|column| &cells[Position::new(row, column)]);
        let pixels = sprites.flat_map(|it| (0..side).map(move |x| pixel(it, side, x, y)));
        pixels.collect()
    };
    let scans = (0..cells.rows()).flat_map(|row| (0..side).map(move |y| scan(row, y)));
    let scans: Vec<_> = scans.collect();
    let lines = scans.chunks(2).map(|pair| line(&pair[0], pair.get(1)));
    lines.collect()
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
        let lit = (pixels.clone()).map(|it| usize::from(it[channel]) * usize::from(it[3]));
        (lit.sum::<usize>() / (255 * pixels.clone().count())).to_le_bytes()[0]
    };
    RgbColor(mean(0), mean(1), mean(2))
}

fn line(upper: &[RgbColor], lower: Option<&Vec<RgbColor>>) -> String {
    let style = |x: usize| (upper[x].on_default()).bg_color(lower.map(|it| it[x].into()));
    let styles: Vec<_> = (0..upper.len()).map(style).collect();
    let run = |run: &[Style]| format!("{0}{1}{0:#}", run[0], "▀".repeat(run.len()));
    styles.chunk_by(Style::eq).map(run).collect()
}
