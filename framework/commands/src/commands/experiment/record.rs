//! What one engine made of one case. Its JSON line is the one stored format, so a field may be added
//! but never changed.

use std::borrow::Cow;
use std::env::{self, consts};
use std::sync::LazyLock;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use statewalk::{Guarantee, StopReason};
use statewalk_erased::{Answer, AnyCost, Catalog, Ending, Entry, Improvement, case_label};
use statewalk_kit::Options;

use super::{Config, Optimum, Values, row::in_force};
use crate::output::{Number, VERSION};

type Name = Cow<'static, str>;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(super) version: u32,
    pub(crate) case: u64,
    pub(crate) file: Name,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) title: String,
    /// With the options that it was given.
    pub(crate) engine: String,
    outcome: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Number<AnyCost>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guarantee: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    factor: Option<Number<AnyCost>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    moves: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Number<AnyCost>>,
    pub(crate) stats: Counters,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) improvements: Vec<Improved>,
    /// How many timings the times are the median of: 0 if the case was not tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) timings: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) spread: Option<f64>,
    /// Whether it was cut short or left out because its row was hopelessly behind.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) behind: bool,
    /// False if the counters depend on the clock or on threads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) repeatable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) optimum: Option<Number<Optimum>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) digest: Option<String>,
    /// `solve` gives this and `options`, where `compare` gives `config`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) puzzle: Option<Name>,
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub(crate) options: Values,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) config: Option<Box<Setup>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) build: Option<Cow<'static, Build>>,
    /// The line that it was read from, with its moves and any fields of a later release.
    #[serde(skip)]
    pub(super) stored: Option<Vec<u8>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Counters {
    pub(crate) expanded: u64,
    pub(super) generated: u64,
    duplicates: u64,
    dominated: u64,
    reopened: u64,
    iterations: u64,
    peak_frontier: u64,
    pub(super) peak_bytes: u64,
    pub(crate) seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cpu_seconds: Option<f64>,
    /// The case's tables and the engine's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) preparing_seconds: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Improved {
    cost: Number<AnyCost>,
    lower_bound: Number<AnyCost>,
    expanded: u64,
    pub(crate) seconds: f64,
}

/// A row's configuration, and what may differ within the row.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Setup {
    #[serde(flatten)]
    pub(crate) row: Cow<'static, Config>,
    /// What the puzzle made of its options for this case.
    pub(crate) chosen: Values,
    pub(crate) threads: usize,
}

/// The program that made a result.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Build {
    version: String,
    pub(crate) debug: bool,
    target: String,
    /// When the program's file was written, in seconds since 1970.
    built: Option<u64>,
}

pub(crate) static THIS_BUILD: LazyLock<Build> = LazyLock::new(|| {
    let written = env::current_exe().and_then(|path| path.metadata()?.modified());
    let age = written.map(|it| it.duration_since(UNIX_EPOCH).unwrap_or_default());
    Build {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        debug: cfg!(debug_assertions),
        target: format!("{}-{}", consts::ARCH, consts::OS),
        built: age.ok().map(|it| it.as_secs()),
    }
});

impl Record {
    pub(crate) fn new(entry: &Entry, engine: &str, answer: &Answer) -> Self {
        let improved = |it: &Improvement| Improved {
            cost: Number(it.cost),
            lower_bound: Number(it.lower_bound),
            expanded: it.expanded,
            seconds: it.time.as_secs_f64(),
        };
        let stats = &answer.stats;
        let mut record = Self {
            version: VERSION,
            case: entry.number,
            file: entry.file.into(),
            title: entry.title.clone(),
            engine: engine.to_owned(),
            outcome: answer.ending.name().into(),
            stats: Counters {
                expanded: stats.expanded,
                generated: stats.generated,
                duplicates: stats.duplicates,
                dominated: stats.dominated,
                reopened: stats.reopened,
                iterations: stats.iterations,
                peak_frontier: stats.peak_frontier,
                peak_bytes: stats.peak_bytes,
                seconds: stats.time.as_secs_f64(),
                ..Counters::default()
            },
            improvements: answer.improvements.iter().map(improved).collect(),
            ..Self::default()
        };
        match answer.ending {
            Ending::Solved(cost, guarantee) => {
                record.cost = Some(Number(cost));
                record.guarantee = Some(guarantee.name().into());
                record.moves = to_raw_value(answer.move_names()).ok();
                if let Guarantee::WithinFactor(factor) = guarantee {
                    record.factor = Some(Number(AnyCost::Double(factor)));
                }
            }
            Ending::Unsolvable => {}
            Ending::Stopped(reason, lower_bound) => {
                record.reason = Some(reason.name().into());
                record.lower_bound = Some(Number(lower_bound));
            }
        }
        record
    }

    /// Refuses a record that was read, if no search could have made it.
    pub(super) fn validate(&self) -> Result<(), String> {
        let (stats, improved) = (&self.stats, self.improvements.iter());
        let times = stats.cpu_seconds.into_iter().chain(stats.preparing_seconds);
        let mut times = (times.chain([stats.seconds])).chain(improved.map(|it| it.seconds));
        match times.find(|&it| Duration::try_from_secs_f64(it).is_err()) {
            Some(seconds) => Err(format!("{seconds} is not a time")),
            None => Ok(self.try_ending().map(drop)?),
        }
    }

    pub(crate) fn ending(&self) -> Ending {
        self.try_ending()
            .expect("a record is validated as it is read")
    }

    /// A guarantee that this release does not know counts as none, and such a reason as giving up.
    fn try_ending(&self) -> Result<Ending, &'static str> {
        use Guarantee::{FewestMoves, Optimal, OptimalWithLuck, WithinFactor};
        use StopReason::{Cancelled, Cost, Expansions, GaveUp, Memory, Time};

        match &*self.outcome {
            "solved" => {
                let fields = self.cost.zip(self.guarantee.as_deref());
                let (cost, name) = fields.ok_or("a solved case needs `cost` and `guarantee`")?;
                let factor = self.factor.map(|it| WithinFactor(it.0.to_f64()));
                let all = [Optimal, OptimalWithLuck, FewestMoves];
                let guarantee = all.into_iter().chain(factor).find(|it| it.name() == name);
                Ok(Ending::Solved(cost.0, guarantee.unwrap_or(Guarantee::None)))
            }
            "stopped" => {
                let fields = self.lower_bound.zip(self.reason.as_deref());
                let (bound, name) = fields.ok_or("a stop needs `reason` and `lower_bound`")?;
                let mut all = [Time, Expansions, Memory, Cost, Cancelled].into_iter();
                let reason = all.find(|it| it.name() == name);
                Ok(Ending::Stopped(reason.unwrap_or(GaveUp), bound.0))
            }
            "unsolvable" => Ok(Ending::Unsolvable),
            _ => Err("`outcome` must be solved, unsolvable, stopped or faulty"),
        }
    }

    /// Its JSON, with the line end.
    pub(crate) fn line(&self) -> Vec<u8> {
        let fresh = || serde_json::to_vec(self).expect("a record is a struct");
        let mut line = self.stored.clone().unwrap_or_else(fresh);
        line.push(b'\n');
        line
    }

    /// What the pictures need of it.
    pub(crate) fn answer(&self) -> Answer {
        let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let improvement = |it: &Improved| Improvement {
            cost: it.cost.0,
            lower_bound: it.lower_bound.0,
            expanded: it.expanded,
            time: time(it.seconds),
        };
        let mut answer = Answer::new(self.ending());
        answer.stats.expanded = self.stats.expanded;
        answer.stats.generated = self.stats.generated;
        answer.stats.peak_bytes = self.stats.peak_bytes;
        answer.stats.time = time(self.stats.seconds);
        answer.improvements = self.improvements.iter().map(improvement).collect();
        answer
    }

    /// The configuration of its row, as far as the line gives it. An option that the puzzle has gained
    /// since has its default.
    pub(crate) fn row_config(&self, catalog: &Catalog) -> Config {
        let of_solve = || Config {
            puzzle: self.puzzle.as_deref().unwrap_or_default().to_owned(),
            options: self.options.clone(),
            ..Config::default()
        };
        let mut config = (self.config.as_ref()).map_or_else(of_solve, |it| (*it.row).clone());
        let options = (catalog.get(&*config.puzzle)).map_or(&[][..], |it| it.options);
        for (key, value) in in_force(options, &Options::default()) {
            config.options.entry(key).or_insert(value);
        }
        config
    }

    pub(super) fn chosen(&self) -> impl Iterator<Item = (String, String)> {
        self.config.iter().flat_map(|it| it.chosen.clone())
    }

    /// What messages call its case.
    pub(crate) fn label(&self) -> String {
        case_label(&self.file, self.case, &self.title)
    }

    /// Whether it comes from a file, where a cost has lost its type.
    pub(crate) fn was_read(&self) -> bool {
        self.stored.is_some()
    }

    pub(crate) fn was_tried(&self) -> bool {
        self.timings != Some(0)
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.outcome != "stopped"
    }

    /// The time less any wait for a processor, which is what speeds are compared by.
    pub(crate) fn fair_seconds(&self) -> f64 {
        (self.stats.cpu_seconds).map_or(self.stats.seconds, |cpu| cpu.min(self.stats.seconds))
    }
}
