//! Setting blocks of text beside each other.

use anstream::adapter::strip_str;
use statewalk::wording::truncated;
use unicode_width::UnicodeWidthStr;

const GAP: usize = 4;
/// A list this short reads best as one column.
const SHORT_LIST: usize = 12;
/// A caption this short is never cut.
const SHORT_CAPTION: usize = 20;

/// The columns that panels are packed into. A single map may be wider.
pub(super) const WIDTH: usize = 80;

/// The most squares along the side of a map of this many rows and columns.
pub(super) fn most_squares((rows, columns): (u32, u32)) -> u32 {
    // A maze loses its corridors when it is reduced, so that is put off.
    if rows.max(columns) <= 100 { 100 } else { 50 }
}

/// Lines that belong together. They may hold colour codes.
pub(super) struct Panel(Vec<String>);

impl Panel {
    /// An empty heading is none.
    pub(super) fn new(heading: &str, mut lines: Vec<String>) -> Self {
        if !heading.is_empty() {
            lines.insert(0, heading.to_owned());
        }
        Self(lines)
    }

    /// Adds `caption` below. Among many panels it is cut, so that it does not push them apart.
    pub(super) fn captioned(mut self, caption: &str, panels: usize) -> Self {
        let room = widest(&self.0).max(SHORT_CAPTION).max(WIDTH / panels);
        self.0
            .extend((!caption.is_empty()).then(|| truncated(caption, room).into_owned()));
        self
    }
}

pub(super) fn width(line: &str) -> usize {
    strip_str(line).map(UnicodeWidthStr::width).sum()
}

fn widest<'a>(lines: impl IntoIterator<Item = &'a String>) -> usize {
    lines.into_iter().map(|line| width(line)).max().unwrap_or(0)
}

/// As many panels abreast as fit in the width, and at least one.
pub(super) fn side_by_side(panels: &[Panel]) -> String {
    let pitch = widest(panels.iter().flat_map(|panel| &panel.0)) + GAP;
    let band = |panels: &[Panel]| {
        let height = panels.iter().map(|panel| panel.0.len()).max().unwrap_or(0);
        let mut text = String::new();
        for row in 0..height {
            for panel in panels {
                let line = panel.0.get(row).map_or("", String::as_str);
                text += line;
                text += &" ".repeat(pitch - width(line));
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text
    };
    let bands: Vec<_> = panels
        .chunks(((WIDTH + GAP) / pitch).max(1))
        .map(band)
        .collect();
    bands.join("\n")
}

/// A list that runs down one column and on into the next.
pub(super) fn in_columns(lines: &[String]) -> String {
    let fitting = (WIDTH + GAP) / (widest(lines) + GAP);
    let columns = fitting.min(lines.len().div_ceil(SHORT_LIST)).max(1);
    let height = lines.len().div_ceil(columns).max(1);
    let panels: Vec<_> = lines
        .chunks(height)
        .map(|lines| Panel(lines.to_vec()))
        .collect();
    side_by_side(&panels)
}
