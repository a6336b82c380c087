//! The section OBJECTS: for each, a line of names, a line of colours, and perhaps a sprite.

use std::iter::Peekable;
use std::slice;

use statewalk_kit::Sprite;

use super::colors::TRANSPARENT;
use super::forks;
use super::lines::{Line, is_name_character};
use super::prelude::Prelude;
use crate::diagnostic::{Result, Warnings};
use crate::limits::MAX_OBJECTS;
use crate::syntax::{Color, Object, Word};

/// The side of a sprite, unless a fork's prelude gives another.
const SIDE: usize = 5;

type Lines<'a> = Peekable<slice::Iter<'a, Line>>;

pub(super) fn parse(
    lines: &[Line],
    prelude: &Prelude,
    warnings: &mut Warnings,
) -> Result<Vec<Object>> {
    let (mut lines, mut objects) = (lines.iter().peekable(), Vec::<Object>::new());
    while let Some(line) = lines.next() {
        if line.is_blank() || is_junk(line, warnings) {
            continue;
        }
        let (name, mut synonyms) = names(line)?;
        if objects.len() == MAX_OBJECTS {
            return Err(name.says(format_args!("is over the limit of {MAX_OBJECTS} objects")));
        }
        let mut colors = Vec::new();
        for word in lines.next().map(|line| line.words(&[])).unwrap_or_default() {
            colors.extend(prelude.palette.colors(&word, warnings)?);
        }
        if colors.is_empty() {
            return Err(name.says("begins an object, but has no colours on the next line"));
        }
        let rows = sprite_rows(&mut lines, prelude, warnings)?;
        let mut sprite = sprite(&rows, &colors, prelude, warnings)?;
        // In a fork, `copy:wall` takes another object's sprite.
        for copy in synonyms.extract_if(.., |word| word.text.starts_with("copy:")) {
            let original = objects.iter().find(|it| it.name.text == copy.text[5..]);
            sprite = original.map_or(sprite, |it| it.sprite.clone());
        }
        objects.push(Object {
            name,
            synonyms,
            sprite,
        });
    }
    Ok(objects)
}

/// The editor passes over a line that cannot begin with a name.
fn is_junk(line: &Line, warnings: &mut Warnings) -> bool {
    let word = line.trimmed();
    let is_junk = !word.text.starts_with(is_name_character);
    if is_junk {
        warnings.push(word.says("is ignored: it is no name, and no part of a sprite"));
    }
    is_junk
}

/// An object's name and its synonyms.
fn names(line: &Line) -> Result<(Word, Vec<Word>)> {
    let mut synonyms = line.words(&[]);
    let mut name = synonyms.remove(0);
    if let Some(end) = name.text.find(|it| !is_name_character(it)) {
        let rest = name.after(end);
        if rest.text.starts_with("//") || rest.text.len() > 1 && rest.text.starts_with([':', ';']) {
            return Err(forks::refuse(&name));
        }
        name.text.truncate(end);
        synonyms.insert(0, rest);
    }
    Ok((name, synonyms))
}

fn is_pixel(character: char) -> bool {
    character == '.' || character.is_ascii_digit()
}

/// A sprite ends with a whole fifth row, and otherwise only at a blank line.
fn sprite_rows(lines: &mut Lines, prelude: &Prelude, warnings: &mut Warnings) -> Result<Vec<Word>> {
    let (mut rows, is_standard) = (Vec::<Word>::new(), prelude.sprite_size.is_none());
    while let Some(&line) = lines.peek().filter(|line| !line.is_blank()) {
        let row = line.trimmed();
        if is_standard && rows.len() == SIDE && rows[SIDE - 1].text.len() >= SIDE {
            break;
        } else if row.text.starts_with(is_pixel) {
            rows.push(row);
        } else if is_standard && !rows.is_empty() {
            return Err(row.says("is inside a sprite, which has five rows of five digits and dots"));
        } else if !is_junk(line, warnings) {
            break;
        }
        lines.next();
    }
    Ok(rows)
}

fn sprite(
    rows: &[Word],
    colors: &[Color],
    prelude: &Prelude,
    warnings: &mut Warnings,
) -> Result<Sprite> {
    let Some(first) = rows.first() else {
        return Ok(Sprite::new([[colors[0]; SIDE]; SIDE]));
    };
    let side = prelude.sprite_size.unwrap_or(SIDE);
    if rows.len() != side || rows.iter().any(|row| row.text.len() != side) {
        let cause = format!("a sprite should be {side} rows of {side}");
        warnings.push(first.spot.says(cause));
    }
    for row in rows {
        let mut pixels = row.text.char_indices().take(side);
        if let Some((at, _)) = pixels.clone().find(|&(_, it)| !is_pixel(it) && it != ' ') {
            return Err(row.after(at).spot.says("a sprite has only digits and dots"));
        }
        let is_missing = |digit: u32| digit as usize >= colors.len();
        if let Some((at, digit)) = pixels.find(|it| it.1.to_digit(10).is_some_and(is_missing)) {
            let cause = format!("the object has no colour {digit}; they count from 0");
            warnings.push(row.after(at).spot.says(cause));
        }
    }
    let color = |row: usize, column: usize| {
        let digit = char::from(*rows.get(row)?.text.as_bytes().get(column)?).to_digit(10)?;
        colors.get(digit as usize).copied()
    };
    Ok(Sprite::from_fn(side, |row, column| {
        color(row, column).unwrap_or(TRANSPARENT)
    }))
}
