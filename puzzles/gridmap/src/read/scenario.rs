//! Reading the rows of a scenario.

use statewalk_kit::{Field, Line, Position};

use super::Result;
use super::maps::MapCache;
use super::parts::is_map_name;
use crate::listing::StatedLength;
use crate::{Cell, Directions, Map, Query};

const FEWER: &str = "the rows above have fewer fields, and could have lost one; give all the same";
const ROW: &str =
    "a scenario row is bucket, map, width, height, start x, start y, goal x, goal y, length";

/// Ample for a map's name with spaces in it.
const MOST_FIELDS: usize = 100;

/// The query in `line`. `most` is the most numbers that a row has had after its map: one with fewer
/// has lost a field.
pub(super) fn query(
    line: Line<'_>,
    maps: &mut MapCache<'_>,
    directions: Directions,
    most: &mut usize,
) -> Result<Query> {
    let fields: Vec<Field<'_>> = line.fields().take(MOST_FIELDS + 1).collect();
    if let Some(extra) = fields.get(MOST_FIELDS) {
        return Err(extra.error(format_args!("there are far too many fields; {ROW}")));
    }
    // A map's name may have spaces in it.
    let name_end = fields.iter().rposition(|it| is_map_name(it.text()));
    let parts = fields.split_at_checked(name_end.unwrap_or(1) + 1);
    let (head, numbers) = parts.unwrap_or_default();
    // The oldest scenarios have no width and height, and others leave out the length.
    let count = numbers.len() - usize::from(has_decimal_comma(line, numbers));
    let (size, rest) = match count {
        _ if count < 5 || head.len() < 2 => {
            return Err(line.error(format!("fields are missing; {ROW}")));
        }
        _ if count < *most => return Err(line.error(format!("a field is missing; {ROW}"))),
        5 => numbers.split_at(0),
        6 | 7 => numbers.split_at(2),
        _ => return Err(numbers[7].error(format_args!("there is a field too many; {ROW}"))),
    };
    let (ends, length) = rest.split_at(4);
    head[0].whole::<u64>()?;
    let pair = |it: &[Field<'_>]| -> Result<(u32, u32)> { Ok((it[0].whole()?, it[1].whole()?)) };
    let sides = (!size.is_empty()).then(|| pair(size)).transpose()?;
    let (from, to) = (pair(ends)?, pair(&ends[2..])?);
    let stated = StatedLength::parse(&span(line, length).replace(',', "."));
    if let ([length, ..], None) = (length, stated) {
        return Err(length.error("the length is not a number"));
    }

    let (map, queries) = maps.get(span(line, &head[1..]), head[1])?;
    let true_sides = (map.terrain().columns(), map.terrain().rows());
    if let Some((columns, rows)) = sides.filter(|&sides| sides != true_sides) {
        let cause = format!("the row is for width {columns} and height {rows}, but it is given");
        return Err(size[0].error(format!("{cause} {map:?}")));
    }
    let from = end_on(map, "the start", from).map_err(|cause| ends[0].error(cause))?;
    let to = end_on(map, "the goal", to).map_err(|cause| ends[2].error(cause))?;
    if (1..count).contains(&std::mem::replace(most, count)) {
        return Err(line.error(FEWER));
    }
    let mut query = Query::between(map.clone(), from, to, directions);
    query.listing.earlier_queries = *queries;
    // The format's lengths are for eight directions, under its own rules.
    query.listing.length = stated.filter(|_| query.has_diagonals() && map.is_plain());
    *queries += 1;
    Ok(query)
}

/// Whether the last two of `numbers` are one, such as `3,14`.
fn has_decimal_comma(line: Line<'_>, numbers: &[Field<'_>]) -> bool {
    let [.., before, whole, fraction] = *numbers else {
        return false;
    };
    let is_comma_between = |first: Field<'_>, second: Field<'_>| {
        let rest = &span(line, &[first, second])[first.text().len()..];
        rest.strip_prefix(',') == Some(second.text())
    };
    is_comma_between(whole, fraction) && !is_comma_between(before, whole)
}

/// The text of `line` from the first of `fields` to the last.
fn span<'a>(line: Line<'a>, fields: &[Field<'a>]) -> &'a str {
    let (Some(first), Some(last)) = (fields.first(), fields.last()) else {
        return "";
    };
    let index = |field: &Field<'_>| field.text().as_ptr().addr() - line.text().as_ptr().addr();
    &line.text()[index(first)..index(last) + last.text().len()]
}

/// The cell at `(x, y)`, or why the end called `name` cannot be there.
pub(super) fn end_on(map: &Map, name: &str, (x, y): (u32, u32)) -> Result<Cell, String> {
    let (terrain, position) = (map.terrain(), Position::new(y, x));
    let (right, bottom) = (terrain.columns() - 1, terrain.rows() - 1);
    let outside =
        || format!("{name} {x},{y} is outside the map, which runs from 0,0 to {right},{bottom}");
    let cell = terrain.contains(position).then(|| Cell::at(position));
    cell.ok_or_else(outside)
}
