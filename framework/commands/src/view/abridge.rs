//! Making texts and lists fit a picture.

use statewalk_kit::printable;

const MOST_CHARACTERS: usize = 72;

/// A user's or a puzzle's text, cut to fit a picture and free of control characters.
pub(super) fn brief(text: &str) -> String {
    let text = printable(text);
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}

/// At most `most` of `items`, evenly spread, with the first and the last.
pub(super) fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |index| &items[index * (items.len() - 1) / (count - 1).max(1)])
}
