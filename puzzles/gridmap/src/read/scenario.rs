//! Reading the rows of a scenario.

use statewalk_kit::{Field, Line, Position, ReadError};

use super::maps::MapCache;
use super::parts::is_map_name;
use crate::listing::{Listing, StatedLength};
use crate::{Cell, Directions, Map, Query};

const ROW: &str =
    "a scenario row is bucket, map, width, height, start x, start y, goal x, goal y, length";

/// Ample for a map's name with spaces in it.
const MOST_FIELDS: usize = 100;

pub(super) struct Rows {
    directions: Directions,
    /// The most numbers that a row has had after its map. A row with fewer has lost one.
    most_numbers: usize,
}

impl Rows {
    pub(super) fn new(directions: Directions) -> Self {
        Self {
            directions,
            most_numbers: 0,
        }
    }

    pub(super) fn query(
        &mut self,
        line: Line<'_>,
        maps: &mut MapCache<'_>,
    ) -> Result<Query, ReadError> {
        let fields: Vec<Field<'_>> = line.fields().take(MOST_FIELDS + 1).collect();
        if let Some(extra) = fields.get(MOST_FIELDS) {
            return Err(extra.error(format_args!("there are far too many fields; {ROW}")));
        }
        // A map's name may have spaces in it.
        let name_end = fields
            .iter()
            .rposition(|field| is_map_name(field.text()))
            .unwrap_or(1);
        let missing = || line.error(format_args!("fields are missing; {ROW}"));
        let parts = fields.split_at_checked(name_end + 1);
        let Some(([bucket, name @ ..], numbers)) = parts.filter(|_| name_end > 0) else {
            return Err(missing());
        };
        // The oldest scenarios have no width and height, and others leave out the length.
        let count = numbers.len() - usize::from(has_decimal_comma(line, numbers));
        let (size, rest) = match count {
            ..5 => return Err(missing()),
            _ if count < self.most_numbers => {
                return Err(line.error(format_args!("a field is missing; {ROW}")));
            }
            5 => numbers.split_at(0),
            6 | 7 => numbers.split_at(2),
            _ => return Err(numbers[7].error(format_args!("there is a field too many; {ROW}"))),
        };
        let (ends, length) = rest.split_at(4);
        bucket.whole::<u64>()?;
        let pair = |it: &[Field<'_>]| Ok::<(u32, u32), ReadError>((it[0].whole()?, it[1].whole()?));
        let sides = (!size.is_empty()).then(|| pair(size)).transpose()?;
        let (from, to) = (pair(ends)?, pair(&ends[2..])?);
        let length = length.first().map(|first| {
            let length = StatedLength::parse(&span(line, length).replace(',', "."));
            length.ok_or_else(|| first.error("the length is not a number"))
        });
        let length = length.transpose()?;

        let cached = maps.get(span(line, name), name[0])?;
        let map = &cached.map;
        let true_sides = (map.terrain().columns(), map.terrain().rows());
        if let Some((columns, rows)) = sides.filter(|&sides| sides != true_sides) {
            return Err(size[0].error(format_args!(
                "the row is for width {columns} and height {rows}, but it is given {map:?}"
            )));
        }
        let from = end_on(map, "the start", from).map_err(|cause| ends[0].error(cause))?;
        let to = end_on(map, "the goal", to).map_err(|cause| ends[2].error(cause))?;
        if (1..count).contains(&std::mem::replace(&mut self.most_numbers, count)) {
            let cause =
                "the rows above have fewer fields, and could have lost one; give all the same";
            return Err(line.error(cause));
        }
        let mut query = Query::between(map.clone(), from, to, self.directions);
        query.listing = Listing {
            earlier_queries: cached.queries,
            // The format's lengths are for eight directions, under its own rules.
            length: length.filter(|_| query.has_diagonals() && map.is_plain()),
            ..query.listing
        };
        cached.queries += 1;
        Ok(query)
    }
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
    match terrain.get(position) {
        Some(_) => Ok(Cell::at(position)),
        None => Err(format!(
            "{name} {x},{y} is outside the map, which runs from 0,0 to {right},{bottom}"
        )),
    }
}
