//! Warnings that may hold for many cases: each is given once, and counted after that.

use std::fmt::Display;
use std::sync::{LazyLock, Mutex};

use indexmap::IndexMap;

use super::lock;

/// Causes beyond these are not remembered, so that memory does not grow with the input.
const MOST_CAUSES: usize = 1024;
const MOST_PLACES: usize = 6;

/// How often a cause came, and the first few places.
type Repeats = (usize, Vec<String>);

static BY_CAUSE: LazyLock<Mutex<IndexMap<String, Repeats>>> = LazyLock::new(Mutex::default);

/// Warns of `cause` at `place`, unless it has been given before.
pub(crate) fn warn(place: impl Display, cause: &str) {
    let mut by_cause = lock(&BY_CAUSE);
    if let Some((count, places)) = by_cause.get_mut(cause) {
        *count += 1;
        places.extend((*count <= MOST_PLACES).then(|| place.to_string()));
    } else {
        warning!("{place}: {cause}");
        by_cause.insert(cause.to_owned(), (1, vec![place.to_string()]));
        by_cause.truncate(MOST_CAUSES);
    }
}

/// Says how often each warning would have been given, and where.
pub(crate) fn summarise() {
    for (count, places) in lock(&BY_CAUSE).values().filter(|it| it.0 > 1) {
        let (first, others) = (&places[0], places[1..].join("; "));
        let more = if *count > places.len() { "; ..." } else { "" };
        note!("what was said of {first} holds {count} times in all, also of {others}{more}");
    }
}
