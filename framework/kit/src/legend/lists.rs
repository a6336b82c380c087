//! Boards as source code has them: `["@.#", "..^"]` or `grid = [[2, 1], [1, 3]]`.

use std::ops::Range;

/// The characters that must not be symbols, if lists are to be read.
pub(super) const PUNCTUATION: &str = "[]{}\"";

/// The rows in `line`, if it is all or part of such a list. An empty one ends a board.
pub(super) fn rows(line: &str) -> Option<Vec<Range<usize>>> {
    // A declaration may have brackets of its own.
    let value = line.find(" = ").unwrap_or(0);
    let first = value + line[value..].find(['[', ']', '{', '}', '"', '\''])?;
    let name = line[..first].trim_end();
    if !name.is_empty() && !name.ends_with(['=', ':', '(']) {
        return None;
    }
    let (mut rows, mut has_strings, mut has_cells) = (Vec::new(), false, false);
    // Where the innermost open list begins, and whether it has cells so far.
    let mut list = None::<(usize, bool)>;
    let mut characters = line.char_indices().skip_while(|&(index, _)| index < first);
    while let Some((index, character)) = characters.next() {
        let is_cell = match character {
            '[' | '{' if list.is_some_and(|(_, is_row)| is_row) => return None,
            '[' | '{' => {
                list = Some((index + 1, false));
                false
            }
            ']' | '}' => {
                let row = list.take().filter(|&(_, is_row)| is_row);
                rows.push(row.map_or(index, |(start, _)| start)..index);
                false
            }
            '"' | '\'' => {
                let (end, _) = characters.find(|&(_, it)| it == character)?;
                let is_row = line[index + 1..end].chars().nth(1).is_some();
                rows.extend(is_row.then_some(index + 1..end));
                has_strings |= is_row;
                !is_row
            }
            _ => !" \t,;)".contains(character),
        };
        if is_cell {
            (list.as_mut()?.1, has_cells) = (true, true);
        }
    }
    // `[1]` is a title.
    let is_label =
        matches!(&rows[..], [only] if has_cells && !line[only.clone()].contains([' ', ',']));
    let is_open = list.is_some_and(|(_, is_row)| is_row);
    (!(is_label || is_open || (has_strings && has_cells))).then_some(rows)
}
