//! Reading a map: a header that gives its size, then its rows.

use statewalk_kit::{Classifier, Drawing, Grid, Input, Legend, Line, LineKind, MAX_CELLS, Place};

use super::Result;
use crate::ground::MAX_SIDE;
use crate::{Map, Terrain};

const CELLS: &str = "land is . G S or E, a wall is @ O or T, and water is W";
const HEADER: &str = "a map begins with the lines type, height N, width N and map";

pub(super) const PAST_HEIGHT: &str = "this row of cells is past the map's height, or has no header; \
    mend the height, or begin a note with //";

/// The word of a header that `line` begins with, in any case and with or without a colon.
pub(super) fn keyword(line: Line<'_>) -> Option<&'static str> {
    let first = line.fields().next()?.text().trim_end_matches(':');
    let mut keywords = ["type", "height", "width", "map", "version"].into_iter();
    keywords.find(|it| it.eq_ignore_ascii_case(first))
}

/// Whether `line` is one that a map's header may begin with.
pub(super) fn begins_map(line: Line<'_>) -> bool {
    matches!(keyword(line), Some("type" | "height" | "width")) && line.fields().count() <= 2
}

/// The usual symbol of each terrain.
fn legend() -> Legend {
    Legend::new().floor('.').wall('@').symbol('W', "water")
}

/// The drawing of `map`, which stands from `start` to `end`.
pub(super) fn drawing(map: &Map, start: Place, end: Place) -> Drawing {
    let cells = map.terrain().map(|terrain| match terrain {
        Terrain::Land => '.',
        Terrain::Wall => '@',
        Terrain::Water => 'W',
    });
    let (height, width) = (cells.rows(), cells.columns());
    let header = format!("type octile\nheight {height}\nwidth {width}\nmap\n");
    Drawing::new(cells, &legend(), start..end).with_header(header)
}

pub(super) fn classifier(input: &mut Input) -> Result<Classifier> {
    Classifier::for_input(&legend().symbols("GSEOT".chars(), "other"), input)
}

/// Passes what is left of the faulty map that begins at `start`.
pub(super) fn skip_map(input: &mut Input, start: Place) -> Result<()> {
    // A header has three lines that could begin one.
    let is_next = |line: Line<'_>| begins_map(line) && line.place().line() > start.line() + 2;
    while input.peek_line()?.is_some_and(|line| !is_next(line)) {
        input.line()?;
    }
    Ok(())
}

/// Reads the map whose header is the next line.
pub(super) fn read_map(input: &mut Input, classifier: &Classifier) -> Result<Map> {
    let place = input.place();
    let [width, height] = read_header(input, classifier)?;
    let too_large =
        format!("a map of {width} by {height} is too large; the limit is {MAX_CELLS} cells");
    if u64::from(width) * u64::from(height) > MAX_CELLS as u64 {
        return Err(input.error(place, too_large));
    }
    let mut cells = Vec::new();
    for rows in 0..height {
        input.skip_blank_lines()?;
        let cause = || format!("the map ends after {rows} of its {height} rows");
        match input.peek_line()? {
            Some(line) if keyword(line).is_some() => return Err(line.error(cause())),
            Some(line) => read_row(line, classifier, width, &mut cells)?,
            None => return Err(input.error(place, cause())),
        }
        input.line()?;
    }
    let is_cell = |it| matches!(classifier.symbol(it), Some('.' | '@'));
    let is_row =
        |text: &str| text.contains(is_cell) && classifier.could_be_row(text, width as usize, true);
    if let Some(line) = input.peek_line()?.filter(|it| is_row(it.text())) {
        return Err(line.error(PAST_HEIGHT));
    }
    let map = Grid::new(height, width, cells).and_then(Map::new);
    map.ok_or_else(|| input.error(place, too_large))
}

/// The width and the height, which may come in either order.
fn read_header(input: &mut Input, classifier: &Classifier) -> Result<[u32; 2]> {
    let (place, mut sides, mut has_ended) = (input.place(), [None; 2], false);
    while !has_ended
        && input.skip_blank_lines()?
        && let Some(line) = input.peek_line()?
    {
        let values: Vec<_> = line.fields().skip(1).take(2).collect();
        match (keyword(line), &values[..]) {
            (Some("type"), [kind, ..]) if !kind.text().eq_ignore_ascii_case("octile") => {
                return Err(kind.error("the only type of map is octile"));
            }
            (Some(word @ ("type" | "map")), _) => has_ended = word == "map",
            (Some(name @ ("width" | "height")), [value]) => {
                let side = value.whole()?;
                if !(1..=MAX_SIDE).contains(&side) {
                    return Err(value.error(format!("the {name} must be from 1 to {MAX_SIDE}")));
                } else if sides[usize::from(name == "height")].replace(side).is_some() {
                    return Err(line.error(format!("the {name} is given twice")));
                }
            }
            _ if classifier.kind(line.text()) == LineKind::Row => break,
            _ => return Err(line.error(HEADER)),
        }
        input.line()?;
    }
    match sides {
        [Some(width), Some(height)] => Ok([width, height]),
        [None, _] => Err(input.error(place, "the map's header gives no width")),
        [_, None] => Err(input.error(place, "the map's header gives no height")),
    }
}

fn read_row(
    line: Line<'_>,
    classifier: &Classifier,
    width: u32,
    cells: &mut Vec<Terrain>,
) -> Result<()> {
    let before = cells.len();
    for (index, character) in line.text().char_indices() {
        match classifier.symbol(character) {
            Some('@' | 'O' | 'T') => cells.push(Terrain::Wall),
            Some('W') => cells.push(Terrain::Water),
            Some(_) => cells.push(Terrain::Land),
            None if " \t,;\"".contains(character) => {}
            None => return Err(line.error_at(index, format!("{character} is not a cell; {CELLS}"))),
        }
    }
    let count = cells.len() - before;
    let cause = || format!("the row's length is {count}, but the width is {width}");
    (count == width as usize)
        .then_some(())
        .ok_or_else(|| line.error(cause()))
}
