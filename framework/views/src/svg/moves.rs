//! A route's moves with their captions, in columns of even length.

use statewalk::Cost;
use statewalk_erased::Walk;

use super::canvas::{Canvas, real, text_width};
use crate::route::{Stretch, rest_note, stretches};

const MOST_STRETCHES: usize = 200;
const MOST_LINES: usize = 16;
/// A list may be this long, however small its map.
const FEW_LINES: f64 = 10.0;

// In pixels.
const LINE: f64 = 19.0;
const SPACE: f64 = 8.0;
const GUTTER: f64 = 20.0;

pub(super) struct MoveList<'a> {
    walk: &'a Walk,
    rows: Vec<Stretch>,
    /// Where a row's moves begin, its caption, and the next column.
    tabs: [f64; 3],
}

impl<'a> MoveList<'a> {
    pub(super) fn new(walk: &'a Walk) -> Self {
        let rows = stretches(walk, MOST_STRETCHES);
        let widest = |width: fn(&Stretch) -> f64| rows.iter().map(width).fold(0.0, f64::max);
        let moves = widest(|row| text_width(&row.step.to_string())) + SPACE;
        let caption = moves + widest(|row| text_width(&row.moves)) + SPACE;
        let next = caption + widest(|row| text_width(&row.caption)) + GUTTER;
        let tabs = [moves, caption, next];
        Self { walk, rows, tabs }
    }

    /// All the moves, if they fit beside a figure of this `height`.
    pub(super) fn within(&self, width: f64, height: f64) -> Option<Canvas> {
        let lines = usize::from_f64((height / LINE + 1.0).max(FEW_LINES));
        let columns = self.rows.len().div_ceil(lines);
        let fits = columns <= self.columns_in(width) && rest_note(self.walk, &self.rows).is_none();
        fits.then(|| self.draw(&self.rows, columns))
    }

    /// The first moves, and a note if there are more.
    pub(super) fn abridged(&self, width: f64) -> Canvas {
        let columns = self.columns_in(width).max(1);
        let rows = &self.rows[..self.rows.len().min(columns * MOST_LINES)];
        let mut list = self.draw(rows, columns);
        let note = rest_note(self.walk, rows).unwrap_or_default();
        list.text("faint", 0.0, list.height + LINE * 0.75, &note);
        list
    }

    fn columns_in(&self, width: f64) -> usize {
        usize::from_f64((width + GUTTER) / self.tabs[2])
    }

    fn draw(&self, rows: &[Stretch], columns: usize) -> Canvas {
        let (mut list, lines) = (Canvas::default(), rows.len().div_ceil(columns));
        let [moves, caption, next] = self.tabs;
        for (index, row) in rows.iter().enumerate() {
            let (left, y) = (
                real(index / lines) * next,
                (real(index % lines) + 0.5) * LINE,
            );
            list.text("faint end", left + moves - SPACE, y, &row.step.to_string());
            list.text("", left + moves, y, &row.moves);
            list.text("faint", left + caption, y, &row.caption);
        }
        list
    }
}
