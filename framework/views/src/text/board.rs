//! A layout in characters: its squares, thin walls, floors and legend.

use anstyle::{Ansi256Color, AnsiColor, Style};
use statewalk_kit::{Direction, Position, Role};
use unicode_width::UnicodeWidthStr;

use crate::layout::{Kind, Layout, Sign, TONES};
use crate::palette::Palette;

pub(super) const FAINT: Style = AnsiColor::BrightBlack.on_default();

/// The first three follow the terminal's own scheme.
const COLOURS: [u8; TONES.len()] = [
    3, 5, 6, 130, 33, 211, 34, 208, 245, 112, 196, 99, 44, 100, 201, 250,
];

/// Where thin walls meet, by a bit each for up, right, down and left.
const POSTS: [&str; 16] = [
    " ", "╹", "╺", "┗", "╻", "┃", "┏", "┣", "╸", "┛", "━", "┻", "┓", "┫", "┳", "╋",
];

pub(super) fn style_of(sign: &Sign) -> Style {
    match (sign.role, Ansi256Color(COLOURS[sign.tone])) {
        (Role::Wall | Role::Floor, _) => FAINT,
        (Role::Start | Role::Goal, _) => AnsiColor::Green.on_default().bold(),
        (_, colour) => (colour.into_ansi()).map_or(colour.on_default(), AnsiColor::on_default),
    }
}

/// `sign` in `width` columns. Its label ends in the last but one, if there is room.
pub(super) fn square(sign: &Sign, width: usize) -> String {
    let label = match sign.role {
        Role::Wall => return "█".repeat(width),
        Role::Floor => "·",
        _ => &sign.label,
    };
    let indent = " ".repeat(width.saturating_sub(label.width() + 1));
    padded(&(indent + label), width)
}

/// `text` in exactly `width` columns, or a stand-in if it needs more.
pub(super) fn padded(text: &str, width: usize) -> String {
    match width.checked_sub(text.width()) {
        Some(spare) => format!("{text}{:spare$}", ""),
        None => format!("{:width$.width$}", "?"),
    }
}

/// The lines of `layout`, where `draw` gives each square in `width` columns.
pub(super) fn lines(
    layout: &Layout<'_>,
    width: usize,
    draw: impl Fn(Position, &Kind) -> String,
) -> Vec<String> {
    let (rows, columns) = (layout.squares.rows(), layout.squares.columns());
    let (is_walled, mut lines) = (layout.is_walled(), Vec::new());
    let pitch = if is_walled { width + 2 } else { width };
    for row in 0..rows {
        let mut line = " ".repeat(usize::from(layout.is_indented(row)) * width / 2);
        for square in (0..columns + u32::from(is_walled)).map(|it| Position::new(row, it)) {
            if is_walled {
                line += ["  ", "┃ "][usize::from(layout.has_wall(square, Direction::Left))];
            }
            line += &(layout.kind(square)).map_or_else(|| " ".repeat(width), |it| draw(square, it));
        }
        for (square, title) in layout.titles().filter(|(square, _)| square.row == row) {
            let left = square.column as usize * pitch;
            line = format!("{:left$}{title} ", line.trim_end());
        }
        if is_walled {
            lines.push(walls_above(layout, row, pitch));
            line.truncate(line.trim_end().len());
        }
        lines.push(line);
    }
    lines.extend(is_walled.then(|| walls_above(layout, rows, pitch)));
    lines.pop_if(|line| line.is_empty());
    let blank = lines.iter().take_while(|line| line.is_empty()).count();
    lines.split_off(blank)
}

fn walls_above(layout: &Layout<'_>, row: u32, pitch: usize) -> String {
    use Direction::{Left, Up};
    let mut line = String::new();
    for square in (0..=layout.squares.columns()).map(|column| Position::new(row, column)) {
        let arm = |square, side| usize::from(layout.has_wall(square, side));
        let (up, right) = (arm(square + Up, Left), arm(square, Up));
        let (down, left) = (arm(square, Left), arm(square + Left, Up));
        line += POSTS[up + 2 * right + 4 * down + 8 * left];
        line += &[" ", "━"][right].repeat(pitch - 1);
    }
    line.trim_end().to_owned()
}

/// Each kind of square that needs explaining.
pub(super) fn key(layout: &Layout<'_>, palette: Palette) -> Vec<String> {
    let groups = layout.named_kinds().into_iter();
    let signs = groups.map(|group| group.iter().map(|kind| &kind.sign).collect::<Vec<_>>());
    let named = signs.filter(|signs| signs[0].role != Role::Wall);
    named.map(|signs| entry(&signs, palette)).collect()
}

/// The labels of `signs`, and the name that they share.
pub(super) fn entry(signs: &[&Sign], palette: Palette) -> String {
    let label = |sign: &&Sign| palette.paint(&sign.label, style_of(sign));
    let labels = match signs {
        [first, _, _, _, .., last] => format!("{}…{}", label(first), label(last)),
        _ => signs.iter().map(label).collect(),
    };
    format!("{labels} {}", signs[0].name)
}
