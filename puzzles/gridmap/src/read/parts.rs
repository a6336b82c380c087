//! Telling maps, scenario rows and notes apart.

use statewalk_kit::{Classifier, Input, Line, LineKind};

use super::{Result, matrix, terrain};
use crate::{Directions, Map};

/// What the next line that matters begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Map,
    /// A matrix, or a scenario whose map has a number for a name.
    Numbers,
    ScenarioRow,
}

/// What a map's cells are written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cells {
    Symbols,
    Walls,
    Costs,
}

/// How the user says that maps are to be read.
pub(super) struct Style {
    pub(super) classifier: Classifier,
    pub(super) cells: Cells,
    pub(super) cuts_corners: bool,
    pub(super) directions: Directions,
}

impl Style {
    /// Skips blank lines, titles and a scenario's `version`.
    pub(super) fn next_part(&self, input: &mut Input) -> Result<Option<Part>> {
        while let Some(line) = input.peek_line()? {
            if terrain::begins_map(line) {
                return Ok(Some(Part::Map));
            } else if terrain::keyword(line) == Some("version") {
                check_version(line)?;
            } else if matrix::numbers_in(line) > Some(1) {
                return Ok(Some(Part::Numbers));
            } else if is_scenario_row(line) {
                return Ok(Some(Part::ScenarioRow));
            } else if let LineKind::Row | LineKind::Doubt = self.classifier.kind(line.text()) {
                return Err(line.error(terrain::PAST_HEIGHT));
            }
            input.line()?;
        }
        Ok(None)
    }

    /// Goes to the map that `input` begins with. `if_scenario` is the error for a scenario there.
    pub(super) fn expect_map(&self, input: &mut Input, if_scenario: &str) -> Result<()> {
        if self.cells != Cells::Symbols {
            return Ok(());
        }
        match self.next_part(input)? {
            Some(Part::Map) => Ok(()),
            Some(Part::Numbers) => Err(input.error(input.place(), matrix::UNEXPLAINED)),
            Some(Part::ScenarioRow) => Err(input.error(input.place(), if_scenario)),
            None => Err(input.file_error(NO_MAP)),
        }
    }

    /// Reads the map that is next, if there is one.
    pub(super) fn read_map(&self, input: &mut Input) -> Result<Option<Map>> {
        let map = match (input.peek_line()?, self.cells) {
            (None, _) => None,
            (_, Cells::Symbols) => Some(terrain::read_map(input, &self.classifier)?),
            (Some(line), _) if terrain::begins_map(line) => {
                return Err(line.error("this map is drawn in symbols; leave out --set cells"));
            }
            (_, cells) => matrix::read_map(input, cells == Cells::Costs)?,
        };
        let cut = self.cuts_corners;
        Ok(map.map(|map| if cut { map.cutting_corners() } else { map }))
    }
}

pub(super) const NO_MAP: &str = "there is no map";

/// Whether `line` is a scenario's row, be it with a slip.
fn is_scenario_row(line: Line<'_>) -> bool {
    let words = || line.fields().map(|field| field.text());
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    let first = words().next().unwrap_or("#");
    let names_map = words().any(|word| is_map_name(word) || word.contains('/'));
    let is_comment = first.starts_with('#') || first.starts_with("//");
    !is_comment && ((is_number(&first) && names_map) || words().filter(is_number).nth(3).is_some())
}

fn check_version(line: Line<'_>) -> Result<()> {
    match line.fields().nth(1) {
        _ if line.fields().any(|it| is_map_name(it.text())) && line.fields().count() > 7 => {
            Err(line.error("the first row must begin a line of its own"))
        }
        Some(version) if !matches!(version.whole(), Ok(0_u8 | 1)) => {
            Err(version.error("only scenarios of version 1 or 0 can be read"))
        }
        _ => Ok(()),
    }
}

pub(super) fn is_map_name(word: &str) -> bool {
    word.rsplit_once('.')
        .is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("map"))
}
