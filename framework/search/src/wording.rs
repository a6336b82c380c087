//! States, actions and counts as short text that is safe to print.

use std::fmt::Debug;

const LONGEST: usize = 300;

/// The `Debug` form of `value`, on one line and of a bounded length.
pub(crate) fn shown(value: &impl Debug) -> String {
    one_line(&format!("{value:?}"))
}

pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == LONGEST {
            line.push_str("...");
            break;
        } else if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// Such as `1 state` or `12 states`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of `names`, with commas.
pub(crate) fn listed(mut names: impl Iterator<Item = String>) -> String {
    let mut first: Vec<_> = names.by_ref().take(8).collect();
    first.extend(names.next().map(|_| "...".to_owned()));
    first.join(", ")
}
