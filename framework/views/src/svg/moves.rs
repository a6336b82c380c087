//! A route's moves with their captions, in columns of even length.

use statewalk_erased::Walk;

use super::canvas::{Canvas, put, real, text_width};
use crate::route::{Stretch, rest_note, stretches_from_start};

const MOST_STRETCHES: usize = 200;
const MOST_LINES: usize = 16;
/// A list may be this long, however small its map.
const FEW_LINES: f64 = 10.0;

// In pixels.
const LINE: f64 = 19.0;
const SPACE: f64 = 8.0;
const GUTTER: f64 = 20.0;

/// All the moves, if they fit beside a figure of this `height`.
pub(super) fn within(walk: &Walk, width: f64, height: f64) -> Option<Canvas> {
    let rows = stretches_from_start(walk, MOST_STRETCHES);
    let tabs = Tabs::of(&rows);
    let is_low = |&columns: &usize| {
        real(rows.len().div_ceil(columns)) <= (height / LINE + 1.0).max(FEW_LINES)
    };
    let columns = (1..=tabs.columns_in(width)).find(is_low)?;
    rest_note(walk, &rows)
        .is_none()
        .then(|| tabs.draw(&rows, columns))
}

/// The first moves, and a note if there are more.
pub(super) fn abridged(walk: &Walk, width: f64) -> Canvas {
    let mut rows = stretches_from_start(walk, MOST_STRETCHES);
    let tabs = Tabs::of(&rows);
    let columns = tabs.columns_in(width).max(1);
    rows.truncate(columns * MOST_LINES);
    let mut list = tabs.draw(&rows, columns);
    if let Some(note) = rest_note(walk, &rows) {
        list.text("faint", 0.0, list.height + LINE * 0.75, &note);
    }
    list
}

/// Where each part of a row begins, and the next column.
struct Tabs {
    moves: f64,
    caption: f64,
    next: f64,
}

impl Tabs {
    fn of(rows: &[Stretch]) -> Self {
        let widest = |width: fn(&Stretch) -> f64| rows.iter().map(width).fold(0.0, f64::max);
        let moves = widest(|row| text_width(&row.step.to_string())) + SPACE;
        let caption = moves + widest(|row| text_width(&row.moves)) + SPACE;
        Self {
            moves,
            caption,
            next: caption + widest(|row| text_width(&row.caption)) + GUTTER,
        }
    }

    fn columns_in(&self, width: f64) -> usize {
        let fits = |&columns: &usize| real(columns) * self.next <= width + GUTTER;
        (1..MOST_STRETCHES).take_while(fits).count()
    }

    fn draw(&self, rows: &[Stretch], columns: usize) -> Canvas {
        let (mut list, lines) = (Canvas::default(), rows.len().div_ceil(columns));
        for (index, row) in rows.iter().enumerate() {
            let left = real(index / lines) * self.next;
            let middle = (real(index % lines) + 0.5) * LINE;
            put!(
                list,
                "<text class=\"faint end\" x=\"{:.1}\" y=\"{middle}\" dy=\".35em\">{}</text>",
                left + self.moves - SPACE,
                row.step
            );
            list.text("", left + self.moves, middle, &row.moves);
            list.text("faint", left + self.caption, middle, &row.caption);
        }
        list
    }
}
