//! Reading maps and scenarios. One file may hold either, or a map followed by its scenario.

mod maps;
mod matrix;
mod parts;
mod scenario;
mod terrain;

use std::path::PathBuf;
use std::sync::Arc;

use statewalk_kit::Place;
use statewalk_kit::prelude::*;

use crate::{Directions, Map, Query, Terrain};
use maps::MapCache;
use parts::{Cells, NO_MAP, Part, Style};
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
const CELLS: Setting<Cells> = Setting::choice(
    "cells",
    "what a map holds: symbols, or a matrix of walls (0 is floor) or of costs (0 is a wall)",
    &[
        ("symbols", Cells::Symbols),
        ("walls", Cells::Walls),
        ("costs", Cells::Costs),
    ],
);
const CORNERS: Setting<bool> = Setting::choice(
    "corners",
    "whether a diagonal step may pass one wall",
    &[("avoid", false), ("cut", true)],
);

pub(crate) const OPTIONS: &[Description] = &[
    MAP.description(),
    FROM.description(),
    TO.description(),
    DIRECTIONS.description(),
    CELLS.description(),
    CORNERS.description(),
];

const AXES: &str = "x is the column and y the row, counted from 0 at the top left";
const NEEDS_ENDS: &str = "give the ends of the way with --set from=x,y --set to=x,y";

pub(crate) fn read(
    input: &mut Input,
    options: &Options,
    cases: &mut impl Cases,
) -> Result<(), ReadError> {
    let directions = options.get(&DIRECTIONS);
    let style = &Style {
        classifier: terrain::classifier(input)?,
        cells: options.get(&CELLS),
        cuts_corners: options.get(&CORNERS),
    };
    match (options.get(&FROM), options.get(&TO), options.get(&MAP)) {
        (None, None, map) => read_scenario(input, map, directions, style, cases),
        (Some(from), Some(to), None) => read_maps(input, [from, to], directions, style, cases),
        (Some(from), Some(to), Some(map)) if input.path().is_none() => {
            let mut map = input.open_other(map)?;
            read_maps(&mut map, [from, to], directions, style, cases)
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
    style: &Style,
    cases: &mut impl Cases,
) -> Result<(), ReadError> {
    let mut maps = MapCache::new(input, map, style);
    let mut rows = Rows::new(directions);
    let (mut unused_map, mut is_empty) = (None, true);
    let no_queries = |input: &Input, place: Place| {
        input.error(place, format_args!("the map has no scenario; {NEEDS_ENDS}"))
    };
    while let Some(part) = style.next_part(input)? {
        is_empty = false;
        if part == Part::Numbers && !maps.has_map() {
            let is_explained = style.cells != Cells::Symbols;
            let cause = if is_explained {
                NEEDS_ENDS
            } else {
                matrix::UNEXPLAINED
            };
            return Err(input.error(input.place(), cause));
        } else if part == Part::Map {
            if let Some(place) = unused_map.replace(input.place()) {
                return Err(no_queries(input, place));
            }
            rows = Rows::new(directions);
            style
                .read_map(input)?
                .into_iter()
                .for_each(|map| maps.put_inline(map));
        } else if let Some(line) = input.line()? {
            unused_map = None;
            match rows.query(line, &mut maps) {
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
    ends: [(u32, u32); 2],
    directions: Directions,
    style: &Style,
    cases: &mut impl Cases,
) -> Result<(), ReadError> {
    style.expect_map(input, "from and to need a map, but this is a scenario")?;
    let (is_drawn, mut is_empty) = (style.cells == Cells::Symbols, true);
    loop {
        let start = input.place();
        let Some(map) = style.read_map(input).transpose() else {
            return if is_empty {
                Err(input.file_error(NO_MAP))
            } else {
                Ok(())
            };
        };
        is_empty = false;
        let query = map.and_then(|map| {
            if is_drawn {
                input.drawn(|| terrain::drawing(&map, start, input.place()));
                // The map is whole only if no row is left over.
                while style
                    .next_part(input)?
                    .is_some_and(|part| part != Part::Map)
                {
                    input.line()?;
                }
            }
            query(map, ends, directions).map_err(|cause| input.file_error(cause))
        });
        match query {
            Ok(query) => push(query, cases)?,
            Err(error) if error.cause() == matrix::GAP => return Err(error),
            Err(error) => {
                input.skip_case(error)?;
                if is_drawn || input.place() == start {
                    terrain::skip_map(input, start)?;
                }
            }
        }
    }
}

fn query(map: Map, [from, to]: [(u32, u32); 2], directions: Directions) -> Result<Query, String> {
    let end = |name, (x, y)| match end_on(&map, name, (x, y))? {
        cell if map.terrain()[cell.position()] == Terrain::Wall => {
            Err(format!("{name} {x},{y} is a wall; {AXES}"))
        }
        cell => Ok(cell),
    };
    let (from, to) = (end("from", from)?, end("to", to)?);
    Ok(Query::between(Arc::new(map), from, to, directions))
}
