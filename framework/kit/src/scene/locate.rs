//! What can be told of a state whose puzzle has no drawing code.
//!
//! `Debug` is the one view into its fields that every state offers.

use std::any::Any;
use std::fmt::Debug;

use crate::Position;

/// The first [`Position`] in `state`.
pub(crate) fn locate<S: Debug + 'static>(state: &S) -> Option<Position> {
    if let Some(&cell) = (state as &dyn Any).downcast_ref::<Position>() {
        return Some(cell);
    }
    Position::split_debug(&format!("{state:?}")).map(|(_, cell, _)| cell)
}

/// The `Debug` form of `state`, without its outer brackets and without `cell`, which is drawn.
pub(crate) fn describe(state: &impl Debug, cell: Option<Position>) -> String {
    let text = format!("{state:?}");
    let Some((before, found, after)) = Position::split_debug(&text) else {
        return text;
    };
    let Some((_, before)) = before.split_once(['(', '{']) else {
        return if before.is_empty() && after.is_empty() && cell == Some(found) {
            String::new()
        } else {
            text
        };
    };
    let is_nested = before.contains(['(', '{', '[']);
    let after = after.strip_suffix([')', '}']);
    let Some(after) = after.filter(|_| cell == Some(found) && !is_nested) else {
        return text;
    };
    let before = before.rsplit_once(',').map_or("", |(fields, _)| fields);
    let fields = format!("{before}{after}");
    fields.trim_matches([',', ' ']).to_owned()
}
