//! JSON lines, and the fields that several commands share.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use statewalk::{Guarantee, Stats};
use statewalk_erased::{Answer, AnyCost, Ending, Entry, Improvement};

/// The version of every line's shape.
pub(crate) const VERSION: u32 = 1;

#[derive(Serialize)]
struct Line<'a, T> {
    version: u32,
    #[serde(flatten)]
    place: Option<Place<'a>>,
    #[serde(flatten)]
    fields: T,
}

#[derive(Serialize)]
struct Place<'a> {
    case: u64,
    file: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
}

/// One line: the version, the place of any `entry`, and `fields`.
pub(crate) fn line(entry: Option<&Entry>, fields: impl Serialize) -> Vec<u8> {
    let mut out = Vec::new();
    write_line(&mut out, entry, fields);
    out
}

/// Adds a [`line`] to `out`.
pub(crate) fn write_line(out: &mut Vec<u8>, entry: Option<&Entry>, fields: impl Serialize) {
    let line = Line {
        version: VERSION,
        place: entry.map(|entry| Place {
            case: entry.number,
            file: entry.file,
            title: &entry.title,
        }),
        fields,
    };
    serde_json::to_writer(&mut *out, &line).expect("the fields are a struct");
    out.push(b'\n');
}

/// A number with the digits that it displays. JSON has no infinity, so the largest float stands in.
pub(crate) struct Number<T>(pub(crate) T);

impl<T: Display> Serialize for Number<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match RawValue::from_string(self.0.to_string()) {
            Ok(digits) => digits.serialize(serializer),
            Err(_) => f64::MAX.serialize(serializer),
        }
    }
}

/// What one engine found out.
#[derive(Serialize)]
pub(crate) struct Search<'a> {
    engine: &'a str,
    #[serde(flatten)]
    outcome: Outcome<'a>,
    stats: Counters,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    improvements: Vec<Improved>,
}

#[derive(Serialize)]
struct Counters {
    #[serde(flatten, with = "StatsFields")]
    stats: Stats,
    #[serde(skip_serializing_if = "Option::is_none")]
    cpu_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preparing_seconds: Option<f64>,
}

#[derive(Serialize)]
struct Improved {
    cost: Number<AnyCost>,
    lower_bound: Number<AnyCost>,
    expanded: u64,
    seconds: f64,
}

#[derive(Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
enum Outcome<'a> {
    Solved {
        cost: Number<AnyCost>,
        guarantee: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        factor: Option<Number<f64>>,
        moves: &'a [String],
    },
    Unsolvable,
    Stopped {
        reason: &'static str,
        lower_bound: Number<AnyCost>,
    },
}

#[derive(Serialize)]
#[serde(remote = "Stats")]
struct StatsFields {
    expanded: u64,
    generated: u64,
    duplicates: u64,
    dominated: u64,
    reopened: u64,
    iterations: u64,
    peak_frontier: u64,
    peak_bytes: u64,
    #[serde(getter = "seconds")]
    seconds: f64,
}

fn seconds(stats: &Stats) -> f64 {
    stats.time.as_secs_f64()
}

impl<'a> Search<'a> {
    pub(crate) fn new(engine: &'a str, answer: &'a Answer) -> Self {
        let outcome = match answer.ending {
            Ending::Solved(cost, guarantee) => Outcome::Solved {
                cost: Number(cost),
                guarantee: guarantee.name(),
                factor: match guarantee {
                    Guarantee::WithinFactor(factor) => Some(Number(factor)),
                    _ => None,
                },
                moves: answer.move_names(),
            },
            Ending::Unsolvable => Outcome::Unsolvable,
            Ending::Stopped(reason, lower_bound) => Outcome::Stopped {
                reason: reason.name(),
                lower_bound: Number(lower_bound),
            },
        };
        let improved = |it: &Improvement| Improved {
            cost: Number(it.cost),
            lower_bound: Number(it.lower_bound),
            expanded: it.expanded,
            seconds: it.time.as_secs_f64(),
        };
        Self {
            engine,
            outcome,
            stats: Counters {
                stats: answer.stats,
                cpu_seconds: None,
                preparing_seconds: None,
            },
            improvements: answer.improvements.iter().map(improved).collect(),
        }
    }

    /// With the seconds that only `compare` measures.
    pub(crate) fn with_times(mut self, cpu: Option<f64>, preparing: Option<f64>) -> Self {
        (self.stats.cpu_seconds, self.stats.preparing_seconds) = (cpu, preparing);
        self
    }
}
