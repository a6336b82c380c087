//! One configuration: an engine, with all else that shapes its searches.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use statewalk_kit::{Description, Options};

pub(crate) const MOST_ROWS: usize = 1000;

/// Options by name, as a user would type them.
pub(crate) type Values = BTreeMap<String, String>;

/// A line of `solve` gives only the puzzle and its options, and one of release 0.1 nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Config {
    pub(crate) puzzle: String,
    pub(crate) options: Values,
    pub(crate) engine: String,
    pub(crate) engine_options: Values,
    /// Sorted.
    pub(crate) without: Vec<String>,
    pub(crate) limits: BTreeMap<String, Value>,
}

impl Config {
    pub(crate) fn is_whole(&self) -> bool {
        !self.engine.is_empty()
    }

    /// The puzzle's options, and the capabilities that are off.
    pub(crate) fn settings(&self) -> Values {
        let without = match self.without.join("+") {
            names if names.is_empty() => "none".to_owned(),
            names => names,
        };
        let mut settings = self.options.clone();
        settings.extend(self.is_whole().then(|| ("without".to_owned(), without)));
        settings
    }

    /// The limits, by the names of their flags.
    pub(crate) fn limit_values(&self) -> Values {
        let pair = |(key, value): (&String, &Value)| (key.replace('_', "-"), value.to_string());
        self.limits.iter().map(pair).collect()
    }

    /// One of the limits on time.
    pub(crate) fn seconds(&self, key: &str) -> Option<f64> {
        self.limits.get(key)?.as_f64()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The engine with the options that it was given.
    pub(crate) spec: String,
    /// Every record of the row refers to it, until the program ends.
    pub(crate) config: &'static Config,
    /// What the engine says of itself, for when it solves nothing.
    pub(crate) stated_guarantee: &'static str,
    /// The settings in which the rows differ. [`Row::tell_apart`] fills it.
    pub(crate) varied: Values,
}

impl Row {
    pub(crate) fn new(spec: String, config: Config, stated_guarantee: &'static str) -> Self {
        Self {
            spec,
            config: Box::leak(Box::new(config)),
            stated_guarantee,
            varied: Values::new(),
        }
    }

    pub(crate) fn is(&self, spec: &str, config: &Config) -> bool {
        self.spec == spec && self.config == config
    }

    pub(crate) fn tell_apart<'a>(rows: impl Iterator<Item = &'a mut Self>) {
        let rows = &mut rows.collect::<Vec<_>>();
        Self::add_differences(rows, Config::settings);
        let mut labels: Vec<_> = rows.iter().map(|row| row.label()).collect();
        labels.sort();
        if labels.windows(2).any(|pair| pair[0] == pair[1]) {
            Self::add_differences(rows, Config::limit_values);
        }
    }

    fn add_differences(rows: &mut [&mut Self], values: fn(&Config) -> Values) {
        let known = rows.iter().filter(|row| !row.config.puzzle.is_empty());
        let all: Vec<_> = known.map(|row| values(row.config)).collect();
        for row in rows {
            let mut own = values(row.config);
            own.retain(|key, value| all.iter().any(|other| other.get(key) != Some(value)));
            // Labels go into files that are made for sharing.
            for value in own.values_mut().filter(|it| Path::new(it).is_absolute()) {
                *value = file_name(value).to_owned();
            }
            row.varied.extend(own);
        }
    }

    /// Such as `astar heuristic=manhattan`.
    pub(crate) fn label(&self) -> String {
        let label = format!("{} {}", self.spec, pairs(&self.varied));
        label.trim_end().to_owned()
    }

    /// Whether costs can be compared. An option of the puzzle may change the optimum.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.config.options, &other.config.options);
        (ours.iter()).all(|(key, value)| theirs.get(key).is_none_or(|it| it == value))
    }
}

/// The value of each option, whether it was given or is the default.
pub(crate) fn in_force(descriptions: &[Description], options: &Options) -> Values {
    let values = options.in_force(descriptions);
    values.map(|(key, value)| (key.to_owned(), value)).collect()
}

pub(crate) fn pairs(values: &Values) -> String {
    let pairs = values.iter().map(|(key, value)| format!("{key}={value}"));
    pairs.collect::<Vec<_>>().join(" ")
}

/// `path` without its folders, which may be those of another system.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
