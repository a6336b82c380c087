//! Taking a state's `Debug` form apart. It is the one view into its fields that every state offers.

use crate::Position;

/// The parts of `text` between commas that are in no bracket and no quotes. They end with the
/// first bracket that closes and was not opened, and what follows that is given too.
pub(super) fn items(text: &str) -> (Vec<&str>, &str) {
    let (mut items, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    let (mut characters, mut end) = (text.char_indices(), text.len());
    while let Some((index, character)) = characters.next() {
        match (character, quote) {
            ('\\', Some(_)) => _ = characters.next(),
            (_, Some(open)) => quote = quote.filter(|_| character != open),
            ('"' | '\'', _) => quote = Some(character),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) if depth == 0 => {
                end = index;
                break;
            }
            (')' | ']' | '}', _) => depth -= 1,
            (',', _) if depth == 0 => {
                items.push(text[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
    }
    items.extend(Some(text[start..end].trim()).filter(|last| !last.is_empty()));
    (items, text.get(end + 1..).unwrap_or_default())
}

/// The fields of a tuple or a struct, or else the whole of `text`.
pub(super) fn fields(text: &str) -> Vec<&str> {
    let name = text.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
    let inside = name.strip_prefix('(').or(name.strip_prefix(" {"));
    match inside.map(items) {
        Some((fields, "")) if !text.starts_with("(row ") && !text.starts_with(GRID) => fields,
        _ => vec![text],
    }
}

/// Every position in `text`, with the text between it and the one before.
pub(super) fn positions(text: &str) -> impl Iterator<Item = (&str, Position, &str)> {
    std::iter::successors(Position::split_debug(text), |(_, _, rest)| {
        Position::split_debug(rest)
    })
}

const GRID: &str = "Grid { cells: [";

/// The cells of the first [`Grid`](crate::Grid) in `text`.
pub(super) fn grid(text: &str) -> Option<crate::Grid<&str>> {
    let (cells, rest) = items(text.split_once(GRID)?.1);
    let (rows, rest) = rest.strip_prefix(", rows: ")?.split_once(", columns: ")?;
    let (columns, _) = rest.split_once(' ')?;
    crate::Grid::new(rows.parse().ok()?, columns.parse().ok()?, cells)
}

/// Whether `field` tells nothing but where things are.
pub(super) fn is_only_positions(field: &str) -> bool {
    let is_filler = |text: &str| {
        let mut words = text.split(|it: char| !it.is_alphanumeric() && it != '_' && it != ':');
        words.all(|word| word.is_empty() || word.ends_with(':') || ["Some", "None"].contains(&word))
    };
    match positions(field).last() {
        Some((_, _, rest)) => {
            is_filler(rest) && positions(field).all(|(before, ..)| is_filler(before))
        }
        // The last piece of a list is gone.
        None => is_filler(field) && (field.ends_with("[]") || field.ends_with("{}")),
    }
}
