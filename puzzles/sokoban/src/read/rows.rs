//! Turning lines into rows of squares, and expanding run lengths.

use statewalk_kit::{Input, Place};

use super::Result;
use super::line::{Written, body};
use super::square::Square;

pub(crate) const LONGEST_SIDE: usize = 100;
const MOST_SYMBOLS: usize = LONGEST_SIDE * (LONGEST_SIDE + 1);

const TOO_LARGE: &str = "a level has at most 100 rows and 100 columns";
const DANGLING: &str = "a run length has nothing after it to repeat";
const TABS: &str = "the rows of this level begin with different numbers of tabs; use spaces";
const OTHERS: &str =
    "for floor, a space, - or _; a remark begins with ;, and --symbols names other squares";

/// Squares, each with the place of the character that gave it.
pub(super) type Row = Vec<(Square, Place)>;

/// The rows of the level that `lines` draw.
pub(super) fn rows(input: &Input, lines: &[Written]) -> Result<Vec<Row>> {
    let has = |symbol| lines.iter().any(|line| body(&line.row).contains(symbol));
    let is_dialect = has('&') && !has('@');
    let (mut rows, mut tabs) = (Vec::new(), None);
    for line in lines {
        let text = body(&line.row).trim_start_matches('\t');
        let indent = body(&line.row).len() - text.len();
        if *tabs.get_or_insert(indent) != indent {
            return Err(input.error(line.place, TABS));
        }
        let expanded = expand(text, line.place.of(text, &line.row), is_dialect);
        rows.extend(expanded.map_err(|(place, cause)| input.error(place, cause))?);
        if rows.len() > LONGEST_SIDE || rows.iter().any(|row| row.len() > LONGEST_SIDE) {
            return Err(input.error(line.place, TOO_LARGE));
        }
    }
    Ok(rows)
}

/// The rows that the `text` at `place` holds.
fn expand(text: &str, mut place: Place, is_dialect: bool) -> Result<Vec<Row>, (Place, String)> {
    // `None` ends a row. A run is where it begins among the symbols, and how often it stands.
    let (mut symbols, mut groups, mut count) = (Vec::new(), Vec::new(), None);
    for symbol in text.chars() {
        let refuse = |cause: &str| Err((place, cause.to_owned()));
        let mut run = (symbols.len(), 1);
        match (symbol, count.take()) {
            ('0', None) => return refuse("a run length cannot begin with 0"),
            ('0'..='9', tens) => {
                count = Some(tens.unwrap_or(0) * 10 + symbol as usize - '0' as usize);
            }
            ('(', times) => groups.push((run.0, times.unwrap_or(1))),
            (')', Some(_)) => return refuse(DANGLING),
            (')', None) if groups.is_empty() => return refuse("this bracket was never opened"),
            (')', None) => run = groups.pop().unwrap_or(run),
            ('\t', _) => return refuse("a tab has no certain width; use spaces"),
            (_, times) => {
                let square = Square::of(symbol, is_dialect);
                if square.is_none() && symbol != '|' {
                    let known = [
                        "squares are # @ + $ * .",
                        "where & is the player, they are # & B X .",
                    ];
                    let known = known[usize::from(is_dialect)];
                    return refuse(&format!("{symbol} is not a square; {known} and, {OTHERS}"));
                }
                symbols.push(square.map(|it| (it, place)));
                run.1 = times.unwrap_or(1);
            }
        }
        let ((first, times), end) = (run, symbols.len());
        if first + (end - first) * times > MOST_SYMBOLS
            || groups.len().max(count.unwrap_or(0)) > LONGEST_SIDE
        {
            return refuse(TOO_LARGE);
        }
        (1..times).for_each(|_| symbols.extend_from_within(first..end));
        place = place.after(symbol.encode_utf8(&mut [0; 4]));
    }
    if count.is_some() || !groups.is_empty() {
        return Err((
            place,
            count
                .map_or("a bracket is not closed", |_| DANGLING)
                .to_owned(),
        ));
    }
    let rows = (symbols.strip_suffix(&[None]).unwrap_or(&symbols)).split(Option::is_none);
    Ok(rows
        .map(|row| row.iter().flatten().copied().collect())
        .collect())
}
