//! Colours, by their name in a palette or in hexadecimal.

use crate::diagnostic::{Diagnostic, Result, Word};
use crate::source::Color;

pub(super) const TRANSPARENT: Color = [0; 4];
pub(super) const BLACK: Color = [0, 0, 0, 255];

/// The names of the colours, and then the values that the editor gives them in each palette.
const PALETTES: &str = include_str!("palettes.txt");

/// What the name of each colour means.
pub(super) struct Palette(Vec<(&'static str, Color)>);

impl Palette {
    /// The palette with this name, or this number from 1.
    pub(super) fn named(text: &str) -> Option<Self> {
        let mut rows = PALETTES.lines().map(str::split_whitespace);
        let names = rows.next()?.skip(1);
        let values = rows.zip(1..).find_map(|(mut row, number)| {
            (row.next() == Some(text) || text.parse() == Ok(number)).then_some(row)
        })?;
        let colors = names.zip(values.filter_map(hexadecimal));
        Some(Self(colors.chain([("transparent", TRANSPARENT)]).collect()))
    }

    /// The colours in `word`: one, or several with no space between them.
    pub(super) fn colors(&self, word: &Word, warnings: &mut Vec<Diagnostic>) -> Result<Vec<Color>> {
        let text = word.text.replace("gray", "grey");
        let (mut rest, mut colors, mut is_doubtful) = (text.as_str(), Vec::new(), false);
        while !rest.is_empty() {
            if let Some(digits) = rest.strip_prefix('#') {
                let (digits, after) = digits.split_at(digits.find('#').unwrap_or(digits.len()));
                let color = hexadecimal(digits);
                is_doubtful |= color.is_none();
                colors.push(color.unwrap_or(BLACK));
                rest = after;
            } else if let Some(&(name, color)) = self.0.iter().find(|it| rest.starts_with(it.0)) {
                colors.push(color);
                rest = &rest[name.len()..];
            } else {
                return Err(word.unknown("is not a colour", self.0.iter().map(|it| it.0)));
            }
        }
        if is_doubtful {
            warnings.push(word.says("is not a colour such as #f80 or #ff8800, and is drawn black"));
        }
        Ok(colors)
    }
}

/// `rgb`, `rgba`, `rrggbb` or `rrggbbaa`.
fn hexadecimal(digits: &str) -> Option<Color> {
    let (width, scale) = match digits.len() {
        3 | 4 => (1, 17),
        6 | 8 => (2, 1),
        _ => return None,
    };
    let mut color = BLACK;
    for (channel, digits) in color.iter_mut().zip(digits.as_bytes().chunks(width)) {
        *channel = u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()? * scale;
    }
    Some(color)
}
