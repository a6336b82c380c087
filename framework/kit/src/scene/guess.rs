//! The scene of a state, and the name of a move, whose puzzle has no code for them.

use std::any::Any;
use std::fmt::Debug;

use statewalk::wording::without_quotes;

use super::fields::{fields, grid, is_only_positions, items, positions};
use super::{Item, Place, Scene};
use crate::Position;

/// The most cells of a grid, and the most positions of a field, that are drawn.
const MOST_PIECES: usize = 10_000;

/// The first [`Position`] in `state`.
pub(crate) fn locate<S: Debug + 'static>(state: &S) -> Option<Position> {
    if let Some(&cell) = (state as &dyn Any).downcast_ref::<Position>() {
        return Some(cell);
    }
    Position::split_debug(&format!("{state:?}")).map(|(_, cell, _)| cell)
}

/// Finds the first grid and the positions in `text`, the `Debug` form of a state that is on `cell`.
/// The other fields are the caption.
pub(crate) fn guess(text: &str, cell: Option<Position>) -> Scene {
    let (fields, mut scene) = (fields(text), Scene::new(cell, ""));
    // A puzzle that tells of another cell knows better.
    let has_places = (positions(text).next()).is_some_and(|(_, first, _)| Some(first) == cell);
    let (mut places, mut rest) = (Vec::new(), Vec::new());
    for (number, &field) in fields.iter().enumerate() {
        let is_drawn = |cells: &crate::Grid<_>| scene.board.is_none() && cells.len() <= MOST_PIECES;
        if let Some(cells) = grid(field).filter(is_drawn) {
            scene.board = Some((cells.rows(), cells.columns()));
            let value = |(cell, text): (_, &&str)| Item::Value(cell, (*text).to_owned());
            scene.items.extend(cells.iter().map(value));
            continue;
        }
        if has_places {
            places.extend(places_in(field, number));
        }
        if !(has_places && is_only_positions(field)) {
            rest.push(field);
        }
    }
    scene.items.extend(places.into_iter().map(Item::Place));
    scene.caption = if rest.len() < fields.len() {
        rest.join(", ")
    } else {
        text.to_owned()
    };
    scene
}

fn places_in(text: &str, field: usize) -> impl Iterator<Item = Place> {
    let count = positions(text).take(MOST_PIECES).count();
    let is_name = |name: &&str| name.chars().all(|it| it.is_alphanumeric() || it == '_');
    let named = text.split_once(": ").filter(|(name, _)| is_name(name));
    let (name, value) = named.unwrap_or(("piece", text));
    let places = positions(text).take(count).enumerate();
    places.map(move |(index, (_, cell, _))| Place {
        cell,
        field,
        name: name.replace('_', " "),
        index,
        count,
        is_in_list: count > 1 || value.starts_with(['[', '{']),
    })
}

/// The name of the action whose `Debug` form is `text`. A tuple of a piece and directions is
/// written in words, as `A right down`.
pub(crate) fn move_name(text: String) -> String {
    let is_direction = |word: &&str| {
        let ways = ["up", "down", "left", "right", "upstairs", "downstairs"];
        word.split('-').all(|way| ways.contains(&way))
    };
    let word = |field: &str| match Position::split_debug(field) {
        Some(("", cell, "")) => cell_name(cell),
        _ => without_quotes(field.to_owned()),
    };
    let mut parts = Vec::new();
    for field in fields(&text).into_iter().filter(|_| text.starts_with('(')) {
        let list = field.strip_prefix('[');
        parts.extend(list.map_or(vec![field], |list| items(list).0));
    }
    if parts.iter().skip(1).any(is_direction) {
        parts.into_iter().map(word).collect::<Vec<_>>().join(" ")
    } else {
        without_quotes(text)
    }
}

/// As in a spreadsheet: `a1` is the top left cell.
pub(super) fn cell_name(cell: Position) -> String {
    let columns = std::iter::successors(Some(cell.column), |column| (column / 26).checked_sub(1));
    let letters = columns.filter_map(|column| char::from_digit(column % 26 + 10, 36));
    let row = (u64::from(cell.row) + 1).to_string();
    letters.fold(row, |name, letter| format!("{letter}{name}"))
}
