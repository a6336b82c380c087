//! One configuration: an engine, with all else that shapes its searches.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use statewalk_kit::{Description, Options};

pub(crate) const MOST_ROWS: usize = 1000;

/// Options by name, as a user would type them.
pub(crate) type Values = BTreeMap<String, String>;

/// A line of `solve` gives only the puzzle and its options, and one of release 0.1 nothing.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Config {
    pub(crate) puzzle: String,
    pub(crate) options: Values,
    pub(crate) engine: String,
    pub(crate) engine_options: Values,
    /// Sorted.
    pub(crate) without: Vec<String>,
    pub(crate) limits: BTreeMap<String, serde_json::Value>,
}

impl Config {
    pub(crate) fn is_whole(&self) -> bool {
        !self.engine.is_empty()
    }

    /// The puzzle's options, the capabilities that are off, and if wanted the limits, as their flags.
    pub(crate) fn settings(&self, has_limits: bool) -> Values {
        let (mut settings, without) = (self.options.clone(), self.without.join("+"));
        let without = if without.is_empty() { "none" } else { &without };
        settings.extend(self.is_whole().then(|| ("without".into(), without.into())));
        let limits = self.limits.iter().filter(|_| has_limits);
        settings.extend(limits.map(|(key, value)| (key.replace('_', "-"), value.to_string())));
        settings
    }
}

#[derive(Clone)]
pub(crate) struct Row {
    /// Its place among a case's results.
    pub(crate) place: usize,
    /// The engine with the options that it was given.
    pub(crate) spec: String,
    /// Every record of the row refers to it, until the program ends.
    pub(crate) config: &'static Config,
    /// What the engine says of itself, for when it solves nothing.
    pub(crate) stated_guarantee: &'static str,
    /// The settings in which the rows differ. [`tell_apart`] fills it.
    pub(crate) varied: Values,
}

impl Row {
    pub(crate) fn new(place: usize, spec: &str, config: Config, stated: &'static str) -> Self {
        Self {
            place,
            spec: spec.to_owned(),
            config: Box::leak(Box::new(config)),
            stated_guarantee: stated,
            varied: Values::new(),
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

/// Gives each row the settings in which the rows differ, and their limits if that is not enough.
pub(crate) fn tell_apart(rows: &mut [Row]) {
    for has_limits in [false, true] {
        let known = rows.iter().filter(|row| !row.config.puzzle.is_empty());
        let all: Vec<_> = known.map(|row| row.config.settings(has_limits)).collect();
        for Row { config, varied, .. } in &mut *rows {
            *varied = config.settings(has_limits);
            varied.retain(|key, value| all.iter().any(|other| other.get(key) != Some(value)));
            // Labels go into files that are made for sharing.
            for value in varied.values_mut().filter(|it| Path::new(it).is_absolute()) {
                *value = file_name(value).to_owned();
            }
        }
        if rows.iter().map(Row::label).collect::<HashSet<_>>().len() == rows.len() {
            break;
        }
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
