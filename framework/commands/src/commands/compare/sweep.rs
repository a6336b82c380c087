//! The rows of a comparison: each engine, with every combination of the values that `--vary` gives.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use serde_json::Value;
use statewalk::Capability;
use statewalk_erased::{EngineSummary, parse_spec};
use statewalk_kit::{Description, unknown};

use super::contender::Contender;
use crate::commands::experiment::row::{MOST_ROWS, in_force};
use crate::commands::experiment::{Config, Row};
use crate::output::Failure;
use crate::running::limits::LimitArguments;
use crate::running::searcher::Searcher;
use crate::running::source::Source;
use crate::running::values;

const WITHOUT: &str = "without";

/// One value for each of some options.
pub(super) type Settings = Vec<(String, String)>;

/// `[ENGINE:]KEY=VALUE,...`
#[derive(Clone, Debug)]
pub(super) struct Axis {
    engine: Option<String>,
    key: String,
    values: Vec<String>,
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, list) = (text.split_once('=')).ok_or("write it as key=value,value")?;
        let (engine, key) = name.split_once(':').unzip();
        // Semicolons separate values that hold commas.
        let separator = if list.contains(';') { ';' } else { ',' };
        let values: Vec<_> = (list.split(separator).map(|it| it.trim().to_owned())).collect();
        for (index, value) in values.iter().enumerate() {
            if value.is_empty() {
                return Err("a value is empty".to_owned());
            } else if values[..index].contains(value) {
                return Err(format!("{value} is given twice"));
            }
        }
        Ok(Self {
            engine: engine.map(|it| it.trim().to_owned()),
            key: key.unwrap_or(name).trim().to_owned(),
            values,
        })
    }
}

/// The axes, by what they belong to.
pub(super) struct Sweep<'a> {
    of_puzzle: Vec<&'a Axis>,
    of_engines: Vec<&'a Axis>,
    without: Option<&'a Axis>,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(axes: &'a [Axis], options: &[Description]) -> Result<Self, Failure> {
        let (mut of_puzzle, mut of_engines, mut without) = (Vec::new(), Vec::new(), None);
        for (index, axis) in axes.iter().enumerate() {
            let is_same = |other: &Axis| (&other.engine, &other.key) == (&axis.engine, &axis.key);
            match axis.engine {
                _ if axes[..index].iter().any(is_same) => {
                    return Err(refusal(format_args!("{} is varied twice", axis.key)));
                }
                None if axis.key == WITHOUT => without = Some(axis),
                None if has_option(options, &axis.key) => of_puzzle.push(axis),
                _ => of_engines.push(axis),
            }
        }
        Ok(Self {
            of_puzzle,
            of_engines,
            without,
        })
    }

    /// Each way of setting the puzzle's options. The input is read once for each.
    pub(super) fn variants(&self) -> Result<Vec<Settings>, Failure> {
        product(self.of_puzzle.iter().copied())
    }

    /// The rows, engine by engine. `sources` has one for each variant.
    pub(super) fn contenders(
        &self,
        named: &[String],
        sources: &[Source],
        limits: &LimitArguments,
        limit_values: &BTreeMap<String, Value>,
    ) -> Result<Vec<Contender>, Failure> {
        let (plugin, ablations) = (sources[0].plugin, self.ablations()?);
        let known = (plugin.engines)();
        let all: Vec<_> = known.iter().map(|it| it.name.to_owned()).collect();
        let specs = self.specs(
            if named.is_empty() { &all } else { named },
            &known,
            plugin.options,
        )?;
        let count = (specs.len() * sources.len()).saturating_mul(ablations.len());
        within_limit(count)?;
        let mut contenders = Vec::new();
        for spec in specs {
            let (index, options) = parse_spec(&spec, &known).map_err(refusal)?;
            for (variant, source) in sources.iter().enumerate() {
                for ablation in &ablations {
                    let mut limits = limits.clone();
                    limits.without.extend(ablation);
                    let without: BTreeSet<_> = limits.without.iter().map(|it| it.name()).collect();
                    let config = Config {
                        puzzle: plugin.name.to_owned(),
                        options: in_force(plugin.options, &source.options),
                        engine: known[index].name.to_owned(),
                        engine_options: in_force(known[index].options, &options),
                        without: without.into_iter().map(str::to_owned).collect(),
                        limits: limit_values.clone(),
                    };
                    let mut searcher = Searcher::new(&source.runner.with_limits(limits), 1);
                    // All the idle engines together should hold little of the memory.
                    searcher.most_kept = searcher.share / (12 * count);
                    let row = Row::new(spec.clone(), config, known[index].guarantee);
                    let mut contender = Contender::new(row, variant, searcher);
                    // The sweep may take from an engine what it needs.
                    contender.must_suit = !named.is_empty() && ablation.is_empty();
                    contenders.push(contender);
                }
            }
        }
        Row::tell_apart(contenders.iter_mut().map(|it| &mut it.row));
        Ok(contenders)
    }

    /// Each of `given`, with each combination of its engine's varied options.
    fn specs(
        &self,
        given: &[String],
        known: &[EngineSummary],
        puzzle_options: &[Description],
    ) -> Result<Vec<String>, Failure> {
        let engine = |spec: &String| Ok(&known[parse_spec(spec, known)?.0]);
        let engines: Result<Vec<_>, statewalk_kit::EngineError> =
            given.iter().map(engine).collect();
        let engines = engines.map_err(Failure::bad_input)?;
        let applies = |axis: &Axis, engine: &EngineSummary| match &axis.engine {
            Some(name) => name == engine.name,
            None => has_option(engine.options, &axis.key),
        };
        let is_idle = |axis: &&&Axis| !engines.iter().any(|engine| applies(axis, engine));
        if let Some(Axis { engine, key, .. }) = self.of_engines.iter().find(is_idle) {
            let options = engines
                .iter()
                .flat_map(|it| it.options)
                .chain(puzzle_options);
            let mut keys: Vec<_> = options.map(Description::name).chain([WITHOUT]).collect();
            keys.sort_unstable();
            keys.dedup();
            return Err(refusal(match engine {
                Some(name) => match parse_spec(name, known) {
                    Ok(_) => format!("{name} is not among the engines: add --engine {name}"),
                    Err(error) => error.to_string(),
                },
                None => unknown("option", key, keys),
            }));
        }
        let mut specs = Vec::new();
        for (spec, engine) in given.iter().zip(engines) {
            let axes = self.of_engines.iter().copied();
            for settings in product(axes.filter(|axis| applies(axis, engine)))? {
                specs.push(settings.iter().fold(spec.clone(), |spec, (key, value)| {
                    let separator = if spec.contains(':') { ',' } else { ':' };
                    format!("{spec}{separator}{key}={value}")
                }));
            }
        }
        Ok(specs)
    }

    /// The capabilities that each value of `without` switches off.
    fn ablations(&self) -> Result<Vec<Vec<Capability>>, Failure> {
        let Some(axis) = self.without else {
            return Ok(vec![Vec::new()]);
        };
        let ablation = |value: &String| match value.as_str() {
            "none" => Ok(Vec::new()),
            names => names.split('+').map(values::capability).collect(),
        };
        let ablations: Result<_, String> = axis.values.iter().map(ablation).collect();
        ablations.map_err(refusal)
    }
}

/// Every choice of one value from each axis. The first axis changes slowest.
fn product<'a>(axes: impl Iterator<Item = &'a Axis>) -> Result<Vec<Settings>, Failure> {
    let mut all = vec![Settings::new()];
    for Axis { key, values, .. } in axes {
        within_limit(all.len().saturating_mul(values.len()))?;
        let extended = |settings: &Settings| {
            let with = |value: &String| [settings, &[(key.clone(), value.clone())][..]].concat();
            values.iter().map(with).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(extended).collect();
    }
    Ok(all)
}

fn has_option(options: &[Description], key: &str) -> bool {
    options.iter().any(|it| it.name() == key)
}

fn within_limit(rows: usize) -> Result<(), Failure> {
    if rows > MOST_ROWS {
        return Err(refusal(format_args!("that makes over {MOST_ROWS} rows")));
    }
    Ok(())
}

fn refusal(cause: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format_args!("--vary: {cause}"))
}
