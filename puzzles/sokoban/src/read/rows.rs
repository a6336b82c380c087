//! Turning lines into rows of squares, and expanding run lengths.

use statewalk_kit::{Input, Place, ReadError};

use super::kind::{Written, body};
use super::square::Square;

pub(crate) const LONGEST_SIDE: usize = 100;
const MOST_SYMBOLS: usize = LONGEST_SIDE * (LONGEST_SIDE + 1);
/// The deepest that brackets may nest.
const DEEPEST: usize = 8;
const DANGLING: &str = "a run length has nothing after it to repeat";

/// Squares, each with the place of the character that gave it.
pub(super) type Row = Vec<(Square, Place)>;

/// The rows of the level that `lines` draw.
pub(super) fn rows(input: &Input, lines: &[Written]) -> Result<Vec<Row>, ReadError> {
    let bodies = || lines.iter().map(|line| body(&line.row).1);
    let is_dialect = bodies().any(|it| it.contains('&')) && !bodies().any(|it| it.contains('@'));
    let tabs = bodies().next().map_or(0, indent);
    let mut rows = Vec::new();
    for line in lines {
        rows.extend(expand(input, line, tabs, is_dialect)?);
        if rows.len() > LONGEST_SIDE || rows.iter().any(|row| row.len() > LONGEST_SIDE) {
            return Err(input.error(line.place, too_large()));
        }
    }
    Ok(rows)
}

/// The rows that `line` holds, after an indent of `tabs` tabs.
fn expand(
    input: &Input,
    line: &Written,
    tabs: usize,
    is_dialect: bool,
) -> Result<Vec<Row>, ReadError> {
    let place = |index| line.place.after(&line.row[..index]);
    let error_at = |index, cause: &str| input.error(place(index), cause);
    let (start, body) = body(&line.row);
    if indent(body) != tabs {
        return Err(error_at(
            start,
            "the rows of this level begin with different numbers of tabs; use spaces",
        ));
    }
    // `None` ends a row.
    let mut symbols: Vec<Option<(Square, Place)>> = Vec::new();
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    for (index, symbol) in body.char_indices().skip(tabs) {
        let error = |cause: &str| error_at(start + index, cause);
        let oversized = || error(&too_large());
        if index > 4 * MOST_SYMBOLS {
            return Err(oversized());
        }
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(count.unwrap_or(0) * 10 + digit as usize);
            match count {
                Some(0) => return Err(error("a run length cannot begin with 0")),
                Some(1..=LONGEST_SIDE) => continue,
                _ => return Err(oversized()),
            }
        }
        let mut run = (symbols.len(), count.unwrap_or(1));
        match symbol {
            '(' if groups.len() == DEEPEST => return Err(error("the brackets nest too deeply")),
            '(' => groups.push(run),
            ')' if count.is_some() => return Err(error(DANGLING)),
            ')' => {
                run = groups
                    .pop()
                    .ok_or_else(|| error("this bracket was never opened"))?;
            }
            '|' => symbols.push(None),
            '\t' => return Err(error("a tab has no certain width; use spaces")),
            _ => {
                let square = square(symbol, is_dialect).map_err(|cause| error(&cause))?;
                symbols.push(Some((square, place(start + index))));
            }
        }
        let ((first, times), end) = (run, symbols.len());
        if first + (end - first) * times > MOST_SYMBOLS {
            return Err(oversized());
        }
        (1..times).for_each(|_| symbols.extend_from_within(first..end));
        count = None;
    }
    let end = start + body.len();
    match (count, groups.is_empty()) {
        (Some(_), _) => return Err(error_at(end, DANGLING)),
        (_, false) => return Err(error_at(end, "a bracket is not closed")),
        _ => {}
    }
    let rows = symbols
        .strip_suffix(&[None])
        .unwrap_or(&symbols)
        .split(Option::is_none);
    Ok(rows
        .map(|row| row.iter().flatten().copied().collect())
        .collect())
}

fn square(symbol: char, is_dialect: bool) -> Result<Square, String> {
    let (square, known) = if is_dialect {
        (
            Square::of_dialect(symbol),
            "where & is the player, they are # & B X .",
        )
    } else {
        (Square::of(symbol), "squares are # @ + $ * .")
    };
    square
        .ok_or_else(|| format!("{symbol} is not a square; {known} and, for floor, a space, - or _; a remark begins with ;, and --symbols names other squares"))
}

/// The tabs that a line begins with.
fn indent(body: &str) -> usize {
    body.bytes().take_while(|&byte| byte == b'\t').count()
}

fn too_large() -> String {
    format!("a level has at most {LONGEST_SIDE} rows and {LONGEST_SIDE} columns")
}
