//! Reading maps and scenarios. One file may hold either, or a map followed by its scenario.

mod maps;
mod parts;
mod scenario;
mod terrain;

use std::path::PathBuf;
use std::sync::Arc;

use statewalk_kit::Place;
use statewalk_kit::prelude::*;

use crate::{Directions, Query, Terrain};
use maps::MapCache;
use parts::{Part, expect_map, next_part};
use scenario::{Rows, end_on};

const MAP: Setting<Option<PathBuf>> =
    Setting::path("map", "the scenario's map, if its rows do not lead to it");
const FROM: Setting<Option<(u32, u32)>> = Setting::pair("from", "where the way begins on a map");
const TO: Setting<Option<(u32, u32)>> = Setting::pair("to", "where the way ends on a map");
const DIRECTIONS: Setting<Directions> = Setting::choice(
    "directions",
    "how many neighbours a step may reach",
    &[("8", Directions::Eight), ("4", Directions::Four)],
);

pub(crate) const OPTIONS: &[Description] = &[
    MAP.description(),
    FROM.description(),
    TO.description(),
    DIRECTIONS.description(),
];

const AXES: &str = "x is the column and y the row, counted from 0 at the top left";
const NEEDS_ENDS: &str = "give the ends of the way with --set from=x,y --set to=x,y";

pub(crate) fn read(
    input: &mut Input,
    options: &Options,
    cases: &mut impl Cases,
) -> Result<(), ReadError> {
    let directions = options.get(&DIRECTIONS);
    match (options.get(&FROM), options.get(&TO), options.get(&MAP)) {
        (None, None, map) => read_scenario(input, map, directions, cases),
        (Some(from), Some(to), None) => read_maps(input, [from, to], directions, cases),
        (Some(from), Some(to), Some(map)) if input.path().is_none() => {
            let mut map = input.open_other(map)?;
            read_maps(&mut map, [from, to], directions, cases)
        }
        (Some(_), Some(_), Some(_)) => {
            Err(input.file_error("with from and to, name the map as the file or as map=, not both"))
        }
        _ => Err(input.file_error(format_args!("only one end is given; {NEEDS_ENDS}"))),
    }
}

fn push(mut query: Query, cases: &mut impl Cases) -> Result<(), ReadError> {
    query.listing.max_bytes = Some(cases.max_bytes());
    cases.push(query)
}

fn read_scenario(
    input: &mut Input,
    map: Option<PathBuf>,
    directions: Directions,
    cases: &mut impl Cases,
) -> Result<(), ReadError> {
    let mut maps = MapCache::new(input, map);
    let mut rows = Rows::new(directions);
    let (mut unused_map, mut is_empty) = (None, true);
    let no_queries = |input: &Input, place: Place| {
        input.error(place, format_args!("the map has no scenario; {NEEDS_ENDS}"))
    };
    while let Some(part) = next_part(input)? {
        is_empty = false;
        if let Part::Map = part {
            if let Some(place) = unused_map.replace(input.place()) {
                return Err(no_queries(input, place));
            }
            rows = Rows::new(directions);
            maps.put_inline(terrain::read_map(input)?);
        } else if let Some(line) = input.line()? {
            unused_map = None;
            let (place, query) = (line.place(), rows.query(line, &mut maps));
            for doubt in [rows.doubt.take(), maps.doubt.take()].into_iter().flatten() {
                input.warn(place, doubt);
            }
            match query {
                Ok(query) => push(query, cases)?,
                Err(error) => input.skip_case(error)?,
            }
        }
    }
    match unused_map {
        Some(place) => Err(no_queries(input, place)),
        None if is_empty => Err(input.file_error("there is no map and no scenario row")),
        None => Ok(()),
    }
}

/// One query for each map. The ends take the place of any scenario that follows it.
fn read_maps(
    input: &mut Input,
    [from, to]: [(u32, u32); 2],
    directions: Directions,
    cases: &mut impl Cases,
) -> Result<(), ReadError> {
    expect_map(input, "from and to need a map, but this is a scenario")?;
    while input.peek_line()?.is_some() {
        let start = input.place();
        let query = terrain::read_map(input).and_then(|map| {
            // The map is whole only if no row is left over.
            while let Some(Part::ScenarioRow) = next_part(input)? {
                input.line()?;
            }
            let end = |name, (x, y)| match end_on(&map, name, (x, y)) {
                Ok(cell) if map.terrain()[cell.position()] == Terrain::Wall => {
                    Err(input.file_error(format_args!("{name} {x},{y} is a wall; {AXES}")))
                }
                end => end.map_err(|cause| input.file_error(cause)),
            };
            let (from, to) = (end("from", from)?, end("to", to)?);
            Ok(Query::between(Arc::new(map), from, to, directions))
        });
        match query {
            Ok(query) => push(query, cases)?,
            Err(error) => {
                input.skip_case(error)?;
                terrain::skip_map(input, start)?;
            }
        }
    }
    Ok(())
}
