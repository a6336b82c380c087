//! Reading a map: a header that gives its size, then its rows.

use statewalk_kit::{
    Classifier, Drawing, Field, Grid, Input, Legend, Line, LineKind, MAX_CELLS, Place, ReadError,
};

use crate::ground::MAX_SIDE;
use crate::{Map, Terrain};

const HEADER: &str = "a map begins with the lines type, height, width and map";

pub(super) const PAST_HEIGHT: &str = "this row of cells is past the map's height, or has no header; \
    mend the height, or begin a note with //";

/// Whether `field` is `keyword`, in any case and with or without a colon.
fn is_keyword(field: Field<'_>, keyword: &str) -> bool {
    field
        .text()
        .trim_end_matches(':')
        .eq_ignore_ascii_case(keyword)
}

/// Whether `line` is one that a map's header may begin with.
pub(super) fn begins_map(line: Line<'_>) -> bool {
    let mut fields = line.fields();
    let is_known = |first| {
        ["type", "height", "width"]
            .iter()
            .any(|word| is_keyword(first, word))
    };
    fields.next().is_some_and(is_known) && fields.count() <= 1
}

/// Whether `line` is the one that a scenario begins with.
pub(super) fn is_version(line: Line<'_>) -> bool {
    line.fields()
        .next()
        .is_some_and(|first| is_keyword(first, "version"))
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

pub(super) fn classifier(input: &mut Input) -> Result<Classifier, ReadError> {
    Classifier::for_input(&legend().symbols("GSEOT".chars(), "other"), input)
}

/// Passes what is left of the faulty map that begins at `start`.
pub(super) fn skip_map(input: &mut Input, start: Place) -> Result<(), ReadError> {
    // A header has three lines that could begin one.
    let is_next = |line: Line<'_>| begins_map(line) && line.place().line() > start.line() + 2;
    while input.peek_line()?.is_some_and(|line| !is_next(line)) {
        input.line()?;
    }
    Ok(())
}

#[inline]
fn terrain(symbol: char) -> Terrain {
    match symbol {
        '@' | 'O' | 'T' => Terrain::Wall,
        'W' => Terrain::Water,
        _ => Terrain::Land,
    }
}

/// Reads the map whose header is the next line.
pub(super) fn read_map(input: &mut Input, classifier: &Classifier) -> Result<Map, ReadError> {
    let place = input.place();
    let (width, height) = read_header(input, classifier)?;
    let too_large = |input: &Input| {
        let limit = format!("the limit is {MAX_CELLS} cells");
        input.error(
            place,
            format_args!("a map of {width} by {height} is too large; {limit}"),
        )
    };
    if u64::from(width) * u64::from(height) > MAX_CELLS as u64 {
        return Err(too_large(input));
    }
    let mut cells = Vec::new();
    for rows in 0..height {
        input.skip_blank_lines()?;
        let cause = || format!("the map ends after {rows} of its {height} rows");
        match input.peek_line()? {
            Some(line) if begins_map(line) || is_version(line) => {
                return Err(line.error(cause()));
            }
            Some(line) => read_row(line, classifier, width, &mut cells)?,
            None => return Err(input.error(place, cause())),
        }
        input.line()?;
    }
    if let Some(line) = input.peek_line()?
        && line
            .text()
            .contains(|it| matches!(classifier.symbol(it), Some('.' | '@')))
        && classifier.could_be_row(line.text(), width as usize, true)
    {
        return Err(line.error(PAST_HEIGHT));
    }
    Grid::new(height, width, cells)
        .and_then(Map::new)
        .ok_or_else(|| too_large(input))
}

/// The width and the height, which may come in either order.
fn read_header(input: &mut Input, classifier: &Classifier) -> Result<(u32, u32), ReadError> {
    let place = input.place();
    let (mut width, mut height) = (None, None);
    while input.skip_blank_lines()?
        && let Some(line) = input.peek_line()?
    {
        let Some(keyword) = line.fields().next() else {
            break;
        };
        let value = line.fields().nth(1);
        if is_keyword(keyword, "map") {
            input.line()?;
            break;
        } else if is_keyword(keyword, "type") {
            if let Some(kind) = value.filter(|&kind| !is_keyword(kind, "octile")) {
                return Err(kind.error("the only type of map is octile"));
            }
        } else if is_keyword(keyword, "width") {
            read_side(line, "width", &mut width)?;
        } else if is_keyword(keyword, "height") {
            read_side(line, "height", &mut height)?;
        } else if classifier.kind(line.text()) == LineKind::Row {
            break;
        } else {
            return Err(line.error(HEADER));
        }
        input.line()?;
    }
    let missing = |side| input.error(place, format_args!("the map's header gives no {side}"));
    Ok((
        width.ok_or_else(|| missing("width"))?,
        height.ok_or_else(|| missing("height"))?,
    ))
}

fn read_side(line: Line<'_>, name: &str, side: &mut Option<u32>) -> Result<(), ReadError> {
    let (Some(value), None) = (line.fields().nth(1), line.fields().nth(2)) else {
        return Err(line.error(format_args!("the {name} must be one number")));
    };
    let cells = value.whole()?;
    if !(1..=MAX_SIDE).contains(&cells) {
        return Err(value.error(format_args!("the {name} must be from 1 to {MAX_SIDE}")));
    }
    match side.replace(cells) {
        Some(_) => Err(line.error(format_args!("the {name} is given twice"))),
        None => Ok(()),
    }
}

fn read_row(
    line: Line<'_>,
    classifier: &Classifier,
    width: u32,
    cells: &mut Vec<Terrain>,
) -> Result<(), ReadError> {
    let before = cells.len();
    for (index, symbol) in line.text().char_indices() {
        if let Some(symbol) = classifier.symbol(symbol) {
            cells.push(terrain(symbol));
        } else if !" \t,;\"".contains(symbol) {
            let known = "land is . G S or E, a wall is @ O or T, and water is W";
            return Err(line.error_at(index, format_args!("{symbol} is not a cell; {known}")));
        }
    }
    match cells.len() - before {
        count if count == width as usize => Ok(()),
        count => Err(line.error(format_args!(
            "the row's length is {count}, but the width is {width}"
        ))),
    }
}
