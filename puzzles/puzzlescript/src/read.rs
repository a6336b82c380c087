//! From an [`Input`] to levels, and from the compiler's diagnostics to the input's.

use std::cell::LazyCell;
use std::mem::replace;
use std::ops::Range;
use std::sync::Arc;

use statewalk_kit::{Cases, Drawing, Input, Options, Place, ReadError, Setting};

use crate::diagnostic::{Diagnostic, Spot};
use crate::draw::legend;
use crate::level::Level;
use crate::limits::MAX_TEXT_BYTES;
use crate::parse::parse;
use crate::source::cells;

pub(crate) const IS_LUCKY: Setting<bool> = Setting::choice(
    "chance",
    "where chance can change an answer: stop, or let each choice fall as the player would wish",
    &[("stop", false), ("lucky", true)],
);
pub(crate) const WAITS: Setting<bool> = Setting::choice(
    "clock",
    "where real time can change an answer: stop, or make a tick the move wait",
    &[("stop", false), ("wait", true)],
);

/// More would bury an error, or the answers.
const MAX_WARNINGS: usize = 20;

const NO_SOURCE: &str = "this page does not hold a game's source, as old exports do not; \
                         save the game's text from the editor, or export it again";

pub(crate) fn levels(
    input: &mut Input,
    options: &Options,
    cases: &mut impl Cases,
) -> Result<(), ReadError> {
    let symbols = input.take_symbols();
    let (mut text, mut name) = (whole_text(input)?, input.name().to_owned());
    if text.trim_start().starts_with('<') {
        text = exported_source(&text).ok_or_else(|| input.file_error(NO_SOURCE))?;
        name.push_str(" (its game)");
    }
    let (script, mut warnings) = parse(&text, &symbols);
    warnings.sort_by_key(|warning| warning.spot);
    if let more @ 1.. = warnings.len().saturating_sub(MAX_WARNINGS) {
        let last = &mut warnings[MAX_WARNINGS - 1].cause;
        *last = format!("{last} (and {more} more)");
    }
    for Diagnostic { spot, cause } in warnings.into_iter().take(MAX_WARNINGS) {
        input.warn(Rereading::new(&name, &text).place(spot)?, cause);
    }
    let mut again = Rereading::new(&name, &text);
    let (mut source, heading, levels) = script.map_err(|error| again.error(&error))?;
    let switches = &mut source.switches;
    switches.is_lucky = options.get(&IS_LUCKY);
    switches.waits = options.get(&WAITS) && switches.clock.take().is_some();
    let (source, game) = (Arc::new(source), Arc::default());
    let preamble = LazyCell::new(|| Arc::<str>::from(preamble(&text, heading)));
    for rows in levels {
        match rows {
            Ok(rows) => {
                let span = again.lines_of(rows[0].spot, rows[rows.len() - 1].spot)?;
                input.drawn(|| {
                    let cells = cells(&rows);
                    let legend = legend(&source, &cells);
                    Drawing::new(cells, &legend, span).with_preamble(Arc::clone(&preamble))
                });
                cases.push(Level::new(&source, &game, rows))?;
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
    let assigned = page.split("sourceCode").skip(1);
    let assigned = assigned.filter_map(|rest| rest.trim_start().strip_prefix('='));
    let passed = page.split("[\"restart\"],").skip(1);
    assigned.chain(passed).find_map(|rest| {
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter();
        let text: String = strings.next()?.ok()?;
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
    fn lines_of(&mut self, first: Spot, last: Spot) -> Result<Range<Place>, ReadError> {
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
