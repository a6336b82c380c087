//! Reading maps and scenarios. One file may hold either, or a map followed by its scenario.

mod maps;
mod matrix;
mod parts;
mod scenario;
mod terrain;

use std::path::PathBuf;
use std::sync::Arc;

use statewalk_kit::prelude::*;

use crate::{Directions, Map, Query, Terrain};
use maps::MapCache;
use parts::{Cells, NO_MAP, Part, Style};
use scenario::end_on;

type Result<T, E = ReadError> = std::result::Result<T, E>;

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

pub(crate) fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<()> {
    let style = &Style {
        classifier: terrain::classifier(input)?,
        cells: options.get(&CELLS),
        cuts_corners: options.get(&CORNERS),
        directions: options.get(&DIRECTIONS),
    };
    let take = &mut |mut query: Query| {
        query.listing.max_bytes = Some(cases.max_bytes());
        cases.push(query)
    };
    match (options.get(&FROM), options.get(&TO), options.get(&MAP)) {
        (None, None, map) => read_scenario(input, map, style, take),
        (Some(from), Some(to), None) => read_maps(input, [from, to], style, take),
        (Some(from), Some(to), Some(map)) if input.path().is_none() => {
            read_maps(&mut input.open_other(map)?, [from, to], style, take)
        }
        (Some(_), Some(_), Some(_)) => {
            Err(input.file_error("with from and to, name the map as the file or as map=, not both"))
        }
        _ => Err(input.file_error(format_args!("only one end is given; {NEEDS_ENDS}"))),
    }
}

type Take<'a> = &'a mut dyn FnMut(Query) -> Result<()>;

fn read_scenario(
    input: &mut Input,
    map: Option<PathBuf>,
    style: &Style,
    take: Take<'_>,
) -> Result<()> {
    let (mut maps, mut unused_map, mut most_numbers) = (MapCache::new(input, map, style), None, 0);
    if style.next_part(input)?.is_none() {
        return Err(input.file_error("there is no map and no scenario row"));
    }
    while let Some(part) = style.next_part(input)? {
        match (part, style.cells) {
            (Part::Numbers, Cells::Symbols) if !maps.has_map() => {
                return Err(input.error(input.place(), matrix::UNEXPLAINED));
            }
            (Part::Numbers, _) if !maps.has_map() => {
                return Err(input.error(input.place(), NEEDS_ENDS));
            }
            (Part::Map, _) if unused_map.is_some() => break,
            (Part::Map, _) => {
                (unused_map, most_numbers) = (Some(input.place()), 0);
                let map = style.read_map(input)?;
                maps.put_inline(map.ok_or_else(|| input.file_error(NO_MAP))?);
            }
            _ => {
                unused_map = None;
                let Some(line) = input.line()? else { break };
                let query = scenario::query(line, &mut maps, style.directions, &mut most_numbers);
                query.map_or_else(|error| input.skip_case(error), &mut *take)?;
            }
        }
    }
    let refuse = |place| Err(input.error(place, format!("the map has no scenario; {NEEDS_ENDS}")));
    unused_map.map_or(Ok(()), refuse)
}

/// One query for each map. The ends take the place of any scenario that follows it.
fn read_maps(
    input: &mut Input,
    ends: [(u32, u32); 2],
    style: &Style,
    take: Take<'_>,
) -> Result<()> {
    style.expect_map(input, "from and to need a map, but this is a scenario")?;
    let (is_drawn, mut is_empty) = (style.cells == Cells::Symbols, true);
    while let (start, Some(map)) = (input.place(), style.read_map(input).transpose()) {
        is_empty = false;
        let query = map.and_then(|map| {
            if is_drawn {
                input.drawn(|| terrain::drawing(&map, start, input.place()));
            }
            // The map is whole only if no row is left over.
            while is_drawn && style.next_part(input)?.is_some_and(|it| it != Part::Map) {
                input.line()?;
            }
            query(map, ends, style.directions).map_err(|cause| input.file_error(cause))
        });
        match query {
            Ok(query) => take(query)?,
            Err(error) if error.cause() == matrix::GAP => return Err(error),
            Err(error) => {
                input.skip_case(error)?;
                if is_drawn || input.place() == start {
                    terrain::skip_map(input, start)?;
                }
            }
        }
    }
    if is_empty {
        return Err(input.file_error(NO_MAP));
    }
    Ok(())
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
