//! Reading the JSON lines that `compare` and `solve` write, in this release or an earlier one.

use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use statewalk::{Guarantee, StopReason};
use statewalk_erased::{Answer, AnyCost, Ending, Improvement};

use super::line::Build;
use super::{Case, Config, Measurement, Values, answers};
use crate::output::{Failure, json};
use crate::running::{interrupt, values};

const MOST_LINE_BYTES: u64 = 1 << 28;
const OPENING: &[u8] = br#"{"version":"#;

/// One line.
pub(crate) struct Record {
    pub(crate) line_number: u64,
    pub(crate) case: Case,
    pub(crate) spec: String,
    pub(crate) config: Config,
    pub(crate) build: Option<Build>,
    pub(crate) result: Measurement,
}

/// How a file ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tail {
    Whole,
    /// The last line lacks only its line end.
    Unended,
    /// A line was cut off as it was written. It begins at this byte.
    Torn(u64),
}

/// Hands each line of `source`, which messages call `name`, to `take`.
pub(crate) fn read(
    name: &str,
    source: impl Read,
    mut take: impl FnMut(Record) -> Result<(), Failure>,
) -> Result<Tail, Failure> {
    let (mut source, mut line) = (BufReader::new(source), Vec::new());
    let (mut line_number, mut start) = (0, 0);
    while !interrupt::is_halted() {
        line_number += 1;
        let fault = |cause| Failure::bad_input(format_args!("{name}:{line_number}: {cause}"));
        line.clear();
        let length = (&mut source)
            .take(MOST_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .map_err(|it| Failure::bad_input(format_args!("{name}: cannot be read: {it}")))?
            as u64;
        let (text, is_ended) = (line.trim_ascii(), line.ends_with(b"\n"));
        if length == 0 {
            return Ok(Tail::Whole);
        } else if length == MOST_LINE_BYTES {
            return Err(fault("the line is longer than 256 MiB".to_owned()));
        } else if !text.is_empty() {
            match parse(text, line_number) {
                Ok(record) => take(record)?,
                Err(_) if !is_ended && is_torn(text) => return Ok(Tail::Torn(start)),
                Err(cause) => return Err(fault(cause)),
            }
        }
        if !is_ended {
            return Ok(Tail::Unended);
        }
        start += length;
    }
    Err(Failure::Halted)
}

/// Whether `text` is the beginning of a line of ours.
fn is_torn(text: &[u8]) -> bool {
    (text.starts_with(OPENING) || OPENING.starts_with(text))
        && serde_json::from_slice::<&RawValue>(text).is_err()
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
struct Line {
    case: u64,
    file: String,
    #[serde(default)]
    title: String,
    engine: String,
    outcome: String,
    cost: Option<Box<RawValue>>,
    guarantee: Option<String>,
    factor: Option<f64>,
    reason: Option<String>,
    lower_bound: Option<Box<RawValue>>,
    stats: Counters,
    #[serde(default)]
    improvements: Vec<Improved>,
    timings: Option<usize>,
    spread: Option<f64>,
    behind: Option<bool>,
    repeatable: Option<bool>,
    optimum: Option<Box<RawValue>>,
    digest: Option<String>,
    #[serde(default)]
    config: WholeConfig,
    build: Option<Build>,
}

#[derive(Deserialize)]
struct Counters {
    expanded: u64,
    generated: u64,
    peak_bytes: u64,
    seconds: f64,
    cpu_seconds: Option<f64>,
    preparing_seconds: Option<f64>,
}

#[derive(Deserialize)]
struct Improved {
    cost: f64,
    lower_bound: f64,
    expanded: u64,
    seconds: f64,
}

#[derive(Default, Deserialize)]
struct WholeConfig {
    #[serde(flatten)]
    config: Config,
    #[serde(default)]
    chosen: Values,
}

fn parse(text: &[u8], line_number: u64) -> Result<Record, String> {
    let foreign = |error: serde_json::Error| {
        let error = error.to_string().replace(" at line 1 ", " at ");
        format!("this is not a line of `compare --format json`: {error}")
    };
    let Versioned { version } = serde_json::from_slice(text).map_err(foreign)?;
    if version != json::VERSION {
        let known = json::VERSION;
        return Err(format!(
            "the line has version {version}, and this release reads version {known}"
        ));
    }
    let line: Line = serde_json::from_slice(text).map_err(foreign)?;
    let optimum = (line.optimum.as_ref())
        .map(|it| answers::optimum(it.get()).ok_or("`optimum` must be a cost or -1"));
    Ok(Record {
        line_number,
        result: Measurement {
            line: [text, b"\n"].concat(),
            ..line.result()?
        },
        case: Case {
            number: line.case,
            file: line.file,
            title: line.title,
            digest: line.digest,
            optimum: optimum.transpose()?,
        },
        spec: line.engine,
        config: line.config.config,
        build: line.build,
    })
}

impl Line {
    fn result(&self) -> Result<Measurement, String> {
        let time = |seconds| {
            Duration::try_from_secs_f64(seconds).map_err(|_| format!("{seconds} is not a time"))
        };
        let checked = |seconds: Option<f64>| seconds.map(|it| time(it).map(|_| it)).transpose();
        let mut answer = Answer::new(self.ending()?);
        answer.stats.expanded = self.stats.expanded;
        answer.stats.generated = self.stats.generated;
        answer.stats.peak_bytes = self.stats.peak_bytes;
        answer.stats.time = time(self.stats.seconds)?;
        for improved in &self.improvements {
            answer.improvements.push(Improvement {
                cost: AnyCost::Double(improved.cost),
                lower_bound: AnyCost::Double(improved.lower_bound),
                expanded: improved.expanded,
                time: time(improved.seconds)?,
            });
        }
        Ok(Measurement {
            cpu_seconds: checked(self.stats.cpu_seconds)?,
            preparing_seconds: checked(self.stats.preparing_seconds)?,
            timings: self.timings.unwrap_or(1),
            spread: self.spread,
            is_behind: self.behind.unwrap_or(false),
            is_repeatable: self.repeatable.unwrap_or(true),
            chosen: self.config.chosen.clone(),
            was_read: true,
            ..Measurement::new(answer)
        })
    }

    fn ending(&self) -> Result<Ending, String> {
        use StopReason::{Cancelled, Cost, Expansions, GaveUp, Memory, Time};

        let lacks = |key| format!("a {} case needs a valid `{key}`", self.outcome);
        let amount = |digits: &Option<Box<RawValue>>, key| {
            let cost = digits.as_ref().and_then(|it| values::cost(it.get()).ok());
            cost.ok_or_else(|| lacks(key))
        };
        match self.outcome.as_str() {
            "solved" => {
                let plain = [Guarantee::Optimal, Guarantee::FewestMoves, Guarantee::None];
                let mut all = (plain.into_iter()).chain(self.factor.map(Guarantee::WithinFactor));
                let guarantee = all.find(|it| Some(it.name()) == self.guarantee.as_deref());
                let guarantee = guarantee.ok_or_else(|| lacks("guarantee"))?;
                Ok(Ending::Solved(amount(&self.cost, "cost")?, guarantee))
            }
            "unsolvable" => Ok(Ending::Unsolvable),
            "stopped" => {
                let mut all = [Time, Expansions, Memory, Cost, Cancelled, GaveUp].into_iter();
                let reason = all.find(|it| Some(it.name()) == self.reason.as_deref());
                let bound = amount(&self.lower_bound, "lower_bound")?;
                Ok(Ending::Stopped(
                    reason.ok_or_else(|| lacks("reason"))?,
                    bound,
                ))
            }
            _ => Err("`outcome` must be solved, unsolvable or stopped".to_owned()),
        }
    }
}
