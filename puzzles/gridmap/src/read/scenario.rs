//! Reading the rows of a scenario.

use statewalk_kit::{Field, Line, ReadError};

use super::length::StatedLength;
use super::shelf::Shelf;
use super::terrain::is_keyword;
use super::{Listing, end_on};
use crate::{Directions, Query};

const ROW: &str =
    "a scenario row is bucket, map, width, height, start x, start y, goal x, goal y, length";

/// Ample for a map's name with spaces in it.
const MOST_FIELDS: usize = 100;

pub(super) fn is_version(line: Line<'_>) -> bool {
    line.fields()
        .next()
        .is_some_and(|first| is_keyword(first, "version"))
}

pub(super) fn check_version(line: Line<'_>) -> Result<(), ReadError> {
    match line.fields().nth(1) {
        Some(version) if version.whole::<u32>().ok() != Some(1) => {
            Err(version.error("only scenarios of version 1 can be read"))
        }
        _ => Ok(()),
    }
}

pub(super) fn is_map_name(word: &str) -> bool {
    word.rsplit_once('.')
        .is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("map"))
}

pub(super) struct Rows {
    directions: Directions,
    /// Lengths may be left out, but a row that alone lacks one has lost some other field.
    has_lengths: bool,
}

impl Rows {
    pub(super) fn new(directions: Directions) -> Self {
        Self {
            directions,
            has_lengths: false,
        }
    }

    pub(super) fn query(&mut self, line: Line<'_>, maps: &mut Shelf) -> Result<Query, ReadError> {
        let fields: Vec<Field<'_>> = line.fields().take(MOST_FIELDS + 1).collect();
        if let Some(extra) = fields.get(MOST_FIELDS) {
            return Err(extra.error(format_args!("there are far too many fields; {ROW}")));
        }
        // A map's name may have spaces in it.
        let name_end = fields
            .iter()
            .rposition(|field| is_map_name(field.text()))
            .unwrap_or(1);
        let Some(([bucket, name @ ..], [width, height, x, y, goal_x, goal_y, rest @ ..])) = fields
            .split_at_checked(name_end + 1)
            .filter(|_| name_end > 0)
        else {
            return Err(line.error(format_args!("fields are missing; {ROW}")));
        };
        bucket.whole::<u64>()?;
        let size: (u32, u32) = (width.whole()?, height.whole()?);
        let (from, to) = ((x.whole()?, y.whole()?), (goal_x.whole()?, goal_y.whole()?));
        let length = self.length(line, rest)?;

        let shelved = maps.get(span(line, name), name[0])?;
        let map = &shelved.map;
        if size != (map.terrain().columns(), map.terrain().rows()) {
            let (columns, rows) = size;
            return Err(width.error(format_args!(
                "the row is for width {columns} and height {rows}, but it is given {map:?}"
            )));
        }
        let from = end_on(map, "the start", from).map_err(|cause| x.error(cause))?;
        let to = end_on(map, "the goal", to).map_err(|cause| goal_x.error(cause))?;
        let mut query = Query::between(map.clone(), from, to, self.directions);
        query.listing = Listing {
            earlier_queries: shelved.queries,
            // The format's lengths are for eight directions.
            length: length.filter(|_| query.has_diagonals()),
            ..query.listing
        };
        shelved.queries += 1;
        Ok(query)
    }

    fn length(
        &mut self,
        line: Line<'_>,
        fields: &[Field<'_>],
    ) -> Result<Option<StatedLength>, ReadError> {
        let text = span(line, fields);
        let has_decimal_comma = |other: &Field<'_>| {
            let whole = text
                .strip_suffix(other.text())
                .and_then(|it| it.strip_suffix(','));
            let is_quoted = line.text().contains(&format!("\"{text}\""));
            whole == Some(fields[0].text()) && (is_quoted || line.text().matches(',').count() < 8)
        };
        let written = match fields {
            [] if self.has_lengths => {
                return Err(line.error(format_args!("a field is missing; {ROW}")));
            }
            [] => return Ok(None),
            [_] => text.to_owned(),
            [_, fraction] if has_decimal_comma(fraction) => text.replace(',', "."),
            [_, extra, ..] => {
                return Err(extra.error(format_args!("there is a field too many; {ROW}")));
            }
        };
        self.has_lengths = true;
        let length = StatedLength::parse(&written);
        length
            .map(Some)
            .ok_or_else(|| fields[0].error("the length is not a number"))
    }
}

/// The text of `line` from the first of `fields` to the last.
fn span<'a>(line: Line<'a>, fields: &[Field<'a>]) -> &'a str {
    let (Some(first), Some(last)) = (fields.first(), fields.last()) else {
        return "";
    };
    let index = |field: &Field<'_>| field.text().as_ptr().addr() - line.text().as_ptr().addr();
    &line.text()[index(first)..index(last) + last.text().len()]
}
