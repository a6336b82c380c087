//! From an [`Input`] to levels, and from the compiler's diagnostics to the input's.

use std::cell::LazyCell;
use std::mem::replace;
use std::ops::Range;
use std::sync::Arc;

use statewalk_kit::{Cases, Drawing, Input, Place, ReadError};

use crate::diagnostic::{Diagnostic, Spot};
use crate::legend::legend;
use crate::level::{Level, Shared};
use crate::limits::MAX_TEXT_BYTES;
use crate::parse::parse;
use crate::resolve::resolve;
use crate::space::Settings;

/// More would bury an error, or the answers.
const MAX_WARNINGS: usize = 20;

const NO_SOURCE: &str = "this page does not hold a game's source, as old exports do not; \
                         save the game's text from the editor, or export it again";

pub(crate) fn levels(
    input: &mut Input,
    settings: Settings,
    cases: &mut impl Cases,
) -> Result<(), ReadError> {
    let symbols = input.take_symbols();
    let (mut text, mut name) = (whole_text(input)?, input.name().to_owned());
    if text.trim_start().starts_with('<') {
        text = exported_source(&text).ok_or_else(|| input.file_error(NO_SOURCE))?;
        name.push_str(" (its game)");
    }
    let mut warnings = Vec::new();
    let read = parse(&text, &symbols, &mut warnings)
        .and_then(|script| Ok((resolve(&script, &mut warnings)?, script.levels.heading)));

    warnings.sort_by_key(|warning| warning.spot);
    for (index, warning) in warnings.iter().enumerate().take(MAX_WARNINGS) {
        let place = Rereading::new(&name, &text).place(warning.spot)?;
        match warnings.len() - 1 - index {
            more @ 1.. if index + 1 == MAX_WARNINGS => {
                input.warn(place, format_args!("{} (and {more} more)", warning.cause));
            }
            _ => input.warn(place, &warning.cause),
        }
    }
    let mut again = Rereading::new(&name, &text);
    let ((source, drawings), heading) = read.map_err(|error| again.error(&error))?;
    let shared = Shared::new(source, settings);
    let preamble = LazyCell::new(|| Arc::<str>::from(preamble(&text, heading)));
    for drawing in drawings {
        match drawing {
            Ok(drawing) => {
                let span = again.lines_of(drawing.spots)?;
                input.drawn(|| {
                    let cells = drawing.cells().expect("a level is within the limits");
                    Drawing::new(cells, &legend(&drawing, &shared.source), span)
                        .with_preamble(Arc::clone(&preamble))
                });
                cases.push(Level::new(&shared, drawing))?;
            }
            Err(error) => input.skip_case(again.error(&error))?,
        }
    }
    Ok(())
}

/// The game up to the end of the `heading` of its levels.
fn preamble(text: &str, heading: Spot) -> String {
    let mut lines = text.split_inclusive('\n');
    let mut preamble: String = lines.by_ref().take(heading.line - 1).collect();
    preamble.extend(lines.flat_map(str::chars).take(heading.column - 1));
    preamble + "LEVELS\n\n"
}

fn whole_text(input: &mut Input) -> Result<String, ReadError> {
    // A game may use both `A` and the full-width `Ａ` as glyphs.
    input.keep_symbols();
    let mut text = String::new();
    while let Some(line) = input.line()? {
        if text.len() + line.text().len() >= MAX_TEXT_BYTES {
            let limit = MAX_TEXT_BYTES >> 20;
            return Err(line.error(format_args!("the game is over the limit of {limit} MiB")));
        }
        text.extend([line.text(), "\n"]);
    }
    if text.trim().is_empty() {
        return Err(input.file_error("there is no game: the input is empty"));
    }
    Ok(text)
}

/// The game in a page that the editor has exported, which holds it as one string of JavaScript.
fn exported_source(page: &str) -> Option<String> {
    let assigned = page
        .split("sourceCode")
        .skip(1)
        .filter_map(|rest| rest.trim_start().strip_prefix('='));
    let passed = page.split("[\"restart\"],").skip(1);
    assigned.chain(passed).find_map(|rest| {
        let text: String = serde_json::Deserializer::from_str(rest)
            .into_iter()
            .next()?
            .ok()?;
        let is_game = text.to_ascii_lowercase().contains("collisionlayers");
        is_game.then(|| text.replace("\r\n", "\n"))
    })
}

/// The text read once more, so that an error can show its line however long the game.
struct Rereading {
    input: Input,
    lines: usize,
}

impl Rereading {
    fn new(name: &str, text: &str) -> Self {
        let mut input = Input::from_text(name, text);
        input.keep_symbols();
        Self { input, lines: 0 }
    }

    /// Reads on to `spot`, which is in a later line than the last.
    fn place(&mut self, spot: Spot) -> Result<Place, ReadError> {
        let mut place = self.input.place();
        for _ in replace(&mut self.lines, spot.line)..spot.line {
            let Some(line) = self.input.line()? else {
                break;
            };
            let column = line.text().char_indices().nth(spot.column - 1);
            place = line.place_at(column.map_or(line.text().len(), |(at, _)| at));
        }
        Ok(place)
    }

    /// Reads on through the lines from one spot to another.
    fn lines_of(&mut self, [first, last]: [Spot; 2]) -> Result<Range<Place>, ReadError> {
        let start = self.place(Spot { column: 1, ..first })?;
        self.place(last)?;
        Ok(start..self.input.place())
    }

    fn error(&mut self, error: &Diagnostic) -> ReadError {
        match self.place(error.spot) {
            Ok(place) => self.input.error(place, &error.cause),
            Err(error) => error,
        }
    }
}
