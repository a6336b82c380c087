//! A route's moves: in a table beside their captions, or else as running text.

use statewalk_erased::Walk;
use unicode_width::UnicodeWidthStr;

use super::board::{FAINT, padded};
use super::panel::{WIDTH, in_columns};
use crate::abridge::brief;
use crate::palette::Palette;
use crate::route::{Stretch, rest_note, stretches};

const MOST_STRETCHES: usize = 240;
const MOST_LETTERS: usize = 2400;

pub(super) fn list(walk: &Walk, are_captions_shown: bool, palette: Palette) -> String {
    let is_letter = |name: &String| name.chars().count() == 1;
    let has_captions = walk.frames.iter().any(|it| !it.1.caption.is_empty());
    let rows = stretches(walk, MOST_STRETCHES);
    let text = if has_captions && !are_captions_shown {
        table(&rows, palette)
    } else if walk.moves.len() <= MOST_LETTERS && walk.moves.iter().all(is_letter) {
        let line = |names: &[String]| names.iter().map(|it| brief(it)).collect::<String>() + "\n";
        return walk.moves.chunks(WIDTH).map(line).collect();
    } else {
        running_text(&rows[1..])
    };
    text + &rest_note(walk, &rows).map_or_else(String::new, |note| note + "\n")
}

fn table(rows: &[Stretch], palette: Palette) -> String {
    let digits = rows.last().map_or(1, |row| row.step.to_string().len());
    let widest = rows.iter().map(|row| row.moves.width()).max().unwrap_or(0);
    let line = |row: &Stretch| {
        let step = palette.paint(&format!("{:>digits$}", row.step), FAINT);
        format!("{step}  {}  {}", padded(&row.moves, widest), row.caption)
    };
    in_columns(&rows.iter().map(line).collect::<Vec<_>>())
}

fn running_text(stretches: &[Stretch]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for Stretch { moves, .. } in stretches {
        match lines.last_mut() {
            Some(line) if line.width() + ", ".len() + moves.width() < WIDTH => {
                line.extend([", ", moves]);
            }
            _ => lines.push(moves.clone()),
        }
    }
    lines.join(",\n") + "\n"
}
