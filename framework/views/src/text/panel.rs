//! Setting blocks of text beside each other.

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

const GAP: usize = 4;
/// A list this short reads best as one column.
const SHORT_LIST: usize = 12;

/// The columns that panels are packed into. A single map may be wider.
pub(super) const WIDTH: usize = 80;

/// The most squares along the side of a map of this many rows and columns.
pub(super) fn most_squares((rows, columns): (u32, u32)) -> u32 {
    // A maze loses its corridors when it is reduced, so that is put off.
    if rows.max(columns) <= 100 { 100 } else { 50 }
}

/// Lines that belong together. They may hold colour codes.
pub(super) type Panel = Vec<String>;

/// An empty heading is none.
pub(super) fn headed(heading: &str, lines: Panel) -> Panel {
    let heading = (!heading.is_empty()).then(|| heading.to_owned());
    heading.into_iter().chain(lines).collect()
}

pub(super) fn width(line: &str) -> usize {
    strip_str(line).map(UnicodeWidthStr::width).sum()
}

pub(super) fn widest<'a>(lines: impl IntoIterator<Item = &'a String>) -> usize {
    lines.into_iter().map(|line| width(line)).max().unwrap_or(0)
}

/// As many panels abreast as fit in the width, and at least one.
pub(super) fn side_by_side(panels: &[Panel]) -> String {
    let (pitch, mut bands) = (widest(panels.iter().flatten()) + GAP, Vec::new());
    for band in panels.chunks(((WIDTH + GAP) / pitch).max(1)) {
        let mut text = String::new();
        for row in 0..band.iter().map(Vec::len).max().unwrap_or(0) {
            for panel in band {
                let line = panel.get(row).map_or("", String::as_str);
                text.extend([line, &" ".repeat(pitch - width(line))]);
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        bands.push(text);
    }
    bands.join("\n")
}

/// A list that runs down one column and on into the next.
pub(super) fn in_columns(lines: &[String]) -> String {
    let fitting = (WIDTH + GAP) / (widest(lines) + GAP);
    let columns = fitting.min(lines.len().div_ceil(SHORT_LIST)).max(1);
    let panels = lines.chunks(lines.len().div_ceil(columns).max(1));
    side_by_side(&panels.map(Vec::from).collect::<Vec<_>>())
}
