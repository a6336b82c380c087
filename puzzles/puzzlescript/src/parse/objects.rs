//! The section OBJECTS: for each, a line of names, a line of colours, and perhaps a sprite.

use std::iter::Peekable;

use statewalk_kit::Sprite;

use super::colors::TRANSPARENT;
use super::forks;
use super::lines::{Parser, is_name_character};
use super::prelude::Prelude;
use crate::diagnostic::{Result, Word};
use crate::limits::MAX_OBJECTS;
use crate::names::Kind;
use crate::source::Color;

/// The side of a sprite, unless a fork's prelude gives another.
const SIDE: usize = 5;

type Lines = Peekable<std::vec::IntoIter<Word>>;

impl Parser<'_> {
    pub(super) fn objects(&mut self, prelude: &Prelude) -> Result<()> {
        let mut lines = self.section()?.into_iter().peekable();
        while let Some(line) = lines.next() {
            if line.text.is_empty() || self.is_junk(&line) {
                continue;
            }
            let ((name, synonyms), object) = (names(&line)?, self.names.object_count);
            if object == MAX_OBJECTS {
                return Err(name.says(format_args!("is over the limit of {MAX_OBJECTS} objects")));
            }
            let mut colors = Vec::new();
            for word in lines.next().unwrap_or_default().split(&[]) {
                colors.extend(prelude.palette.colors(&word, &mut self.warnings)?);
            }
            if colors.is_empty() {
                return Err(name.says("begins an object, but has no colours on the next line"));
            }
            let rows = self.sprite_rows(&mut lines, prelude.sprite_size.is_none())?;
            let sprite = self.sprite(&rows, &colors, prelude.sprite_size.unwrap_or(SIDE))?;
            let mut sprite = Some(sprite).filter(|it| it.pixels().iter().any(|pixel| pixel[3] > 0));
            self.names.add(&name, Kind::Object, vec![object])?;
            self.names.object_count += 1;
            for synonym in synonyms {
                // In a fork, `copy:wall` takes another object's sprite.
                if let Some(original) = synonym.text.strip_prefix("copy:") {
                    let original = self.names.get(original);
                    sprite = original.map_or(sprite, |it| self.names[it].sprite.clone());
                } else if self.names.get(&synonym.text) != Some(object) {
                    self.names.bind(&synonym, object)?;
                }
            }
            self.names.meanings[object].sprite = sprite;
        }
        Ok(())
    }

    /// The editor passes over a line that cannot begin with a name.
    fn is_junk(&mut self, line: &Word) -> bool {
        let is_junk = !line.text.starts_with(is_name_character);
        if is_junk {
            self.warn(line.says("is ignored: it is no name, and no part of a sprite"));
        }
        is_junk
    }

    /// A standard sprite ends with a whole fifth row, and otherwise only at a blank line.
    fn sprite_rows(&mut self, lines: &mut Lines, is_standard: bool) -> Result<Vec<Word>> {
        let mut rows = Vec::<Word>::new();
        while let Some(row) = lines.peek().filter(|line| !line.text.is_empty()) {
            if is_standard && rows.len() == SIDE && rows[SIDE - 1].text.len() >= SIDE {
                break;
            } else if row.text.starts_with(is_pixel) {
                rows.push(row.clone());
            } else if is_standard && !rows.is_empty() {
                let predicate = "is inside a sprite, which has five rows of five digits and dots";
                return Err(row.says(predicate));
            } else if !self.is_junk(row) {
                break;
            }
            lines.next();
        }
        Ok(rows)
    }

    fn sprite(&mut self, rows: &[Word], colors: &[Color], side: usize) -> Result<Sprite> {
        let Some(Word { spot, .. }) = rows.first() else {
            return Ok(Sprite::new([[colors[0]; SIDE]; SIDE]));
        };
        if rows.len() != side || rows.iter().any(|row| row.text.len() != side) {
            self.warn(spot.says(format_args!("a sprite should be {side} rows of {side}")));
        }
        for row in rows {
            let mut pixels = row.text.char_indices().take(side);
            if let Some((at, _)) = pixels.clone().find(|&(_, it)| !is_pixel(it) && it != ' ') {
                return Err(row.after(at).spot.says("a sprite has only digits and dots"));
            }
            let is_missing = |digit: u32| digit as usize >= colors.len();
            if let Some((at, digit)) = pixels.find(|it| it.1.to_digit(10).is_some_and(is_missing)) {
                let cause = format!("the object has no colour {digit}; they count from 0");
                self.warn(row.after(at).spot.says(cause));
            }
        }
        let color = |row: usize, column: usize| {
            let digit = char::from(*rows.get(row)?.text.as_bytes().get(column)?).to_digit(10)?;
            colors.get(digit as usize).copied()
        };
        let color = |row, column| color(row, column).unwrap_or(TRANSPARENT);
        Ok(Sprite::from_fn(side, color))
    }
}

/// An object's name and its synonyms.
fn names(line: &Word) -> Result<(Word, Vec<Word>)> {
    let mut synonyms = line.split(&[]);
    let mut name = synonyms.remove(0);
    if let Some(end) = name.text.find(|it| !is_name_character(it)) {
        let rest = name.after(end);
        if rest.text.starts_with("//") || rest.text.len() > 1 && rest.text.starts_with([':', ';']) {
            return Err(name.says(forks::REFUSAL));
        }
        name.text.truncate(end);
        synonyms.insert(0, rest);
    }
    Ok((name, synonyms))
}

fn is_pixel(character: char) -> bool {
    character == '.' || character.is_ascii_digit()
}
