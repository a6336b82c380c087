//! The rows of a comparison: each engine, with every combination of the values that `--vary` gives.

use std::collections::BTreeSet;

use statewalk::Capability;
use statewalk_erased::{Catalog, EngineSummary};
use statewalk_kit::{Description, unknown};

use super::{Arguments, contender::Contender};
use crate::commands::experiment::row::{Config, MOST_ROWS, Row, in_force, tell_apart};
use crate::output::Result;
use crate::running::{Searcher, Source, source::Setting, values};

const WITHOUT: &str = "without";

/// `[ENGINE:]KEY=VALUE,...`
#[derive(Clone)]
pub(super) struct Axis {
    engine: Option<String>,
    key: String,
    values: Vec<String>,
}

pub(super) fn axis(text: &str) -> Result<Axis, String> {
    let (name, list) = text.split_once('=').ok_or("write it as key=value,value")?;
    let (engine, key) = name.split_once(':').unzip();
    // Semicolons separate values that hold commas.
    let list = list.split(if list.contains(';') { ';' } else { ',' });
    let values: Vec<_> = list.map(|it| it.trim().to_owned()).collect();
    for (index, value) in values.iter().enumerate() {
        if value.is_empty() {
            return Err("a value is empty".to_owned());
        } else if values[..index].contains(value) {
            return Err(format!("{value} is given twice"));
        }
    }
    Ok(Axis {
        engine: engine.map(|it| it.trim().to_owned()),
        key: key.unwrap_or(name).trim().to_owned(),
        values,
    })
}

impl Axis {
    fn is_ablation(&self) -> bool {
        self.engine.is_none() && self.key == WITHOUT
    }

    fn is_among(&self, options: &[Description]) -> bool {
        self.engine.is_none()
            && !self.is_ablation()
            && options.iter().any(|it| it.name() == self.key)
    }

    fn is_of(&self, engine: &EngineSummary) -> bool {
        self.engine.as_deref() == Some(engine.name) || self.is_among(engine.options)
    }
}

/// `source`, under each way of setting the puzzle's options. The input is read once for each.
pub(super) fn sources(catalog: &Catalog, source: &Source, axes: &[Axis]) -> Result<Vec<Source>> {
    let (mut names, mut sources) = (BTreeSet::new(), Vec::new());
    for Axis { engine, key, .. } in axes {
        ensure!(names.insert((engine, key)), "--vary: {key} is varied twice");
    }
    for settings in product(axes, &|axis| axis.is_among(source.plugin.options))? {
        let mut arguments = source.arguments.clone();
        arguments.settings.extend(settings);
        let mut own = Source::new(catalog, &arguments, &source.limits)?;
        (own.keeps_drawings, own.is_quiet) = (source.keeps_drawings, !sources.is_empty());
        sources.push(own);
    }
    Ok(sources)
}

/// The rows, engine by engine.
pub(super) fn contenders(arguments: &Arguments, sources: &[Source]) -> Result<Vec<Contender>> {
    let (plugin, ablations) = (sources[0].plugin, ablations(&arguments.vary)?);
    let specs = specs(&arguments.engines, &arguments.vary, &sources[0])?;
    let count = (specs.len() * sources.len()).saturating_mul(ablations.len());
    within_limit(count)?;
    let (mut rows, mut contenders) = (Vec::new(), Vec::new());
    for spec in &specs {
        let (engine, options) = sources[0].engine(spec)?;
        for (variant, source) in sources.iter().enumerate() {
            for ablation in &ablations {
                let mut limits = source.limits.clone();
                limits.without.extend(ablation);
                let without: BTreeSet<_> = limits.without.iter().map(|it| it.name()).collect();
                let config = Config {
                    puzzle: plugin.name.to_owned(),
                    options: in_force(plugin.options, &source.options),
                    engine: engine.name.to_owned(),
                    engine_options: in_force(engine.options, &options),
                    without: without.into_iter().map(str::to_owned).collect(),
                    limits: arguments.stored_limits(),
                };
                let row = Row::new(rows.len(), spec, config, engine.guarantee);
                let mut searcher = Searcher::new(&limits, 1);
                // All the idle engines together should hold little of the memory.
                searcher.most_kept = searcher.share / (12 * count);
                rows.push(row.clone());
                contenders.push(Contender {
                    row,
                    variant,
                    searcher,
                    // The sweep may take from an engine what it needs.
                    must_suit: !arguments.engines.is_empty() && ablation.is_empty(),
                    unsuited: None,
                    time_left: arguments.times().1.as_secs_f64(),
                    spent_on_rounds: 0.0,
                    credit: arguments.grace(),
                });
            }
        }
    }
    tell_apart(&mut rows);
    (contenders.iter_mut().zip(rows)).for_each(|(it, row)| it.row = row);
    Ok(contenders)
}

/// The `named` engines, or else all, with each combination of their varied options.
fn specs(named: &[String], axes: &[Axis], source: &Source) -> Result<Vec<String>> {
    let all = (source.plugin.engines)().into_iter().map(|it| it.name);
    let given = (named.iter().map(|it| &**it)).chain(all.filter(|_| named.is_empty()));
    let is_own = |axis: &Axis| axis.is_among(source.plugin.options);
    let (mut specs, mut engines) = (Vec::new(), Vec::new());
    for spec in given {
        let engine = source.engine(spec)?.0;
        for settings in product(axes, &|axis| axis.is_of(&engine) && !is_own(axis))? {
            specs.push(settings.iter().fold(spec.to_owned(), |spec, (key, value)| {
                let separator = if spec.contains(':') { ',' } else { ':' };
                format!("{spec}{separator}{key}={value}")
            }));
        }
        engines.push(engine);
    }
    let is_used = |it: &Axis| it.is_ablation() || is_own(it) || engines.iter().any(|e| it.is_of(e));
    if let Some(Axis { engine, key, .. }) = axes.iter().find(|it| !is_used(it)) {
        if let Some(name) = engine {
            source.engine(name)?;
            bail!("--vary: {name} is not among the engines: add --engine {name}");
        }
        let options = engines.iter().flat_map(|it| it.options);
        let keys = options.chain(source.plugin.options).map(Description::name);
        let keys: BTreeSet<_> = keys.chain([WITHOUT]).collect();
        bail!("--vary: {}", unknown("option", key, keys));
    }
    Ok(specs)
}

/// The capabilities that each value of `without` switches off.
fn ablations(axes: &[Axis]) -> Result<Vec<Vec<Capability>>> {
    let ablation = |settings: &Vec<Setting>| {
        let names = (settings.iter().filter(|it| it.1 != "none")).flat_map(|it| it.1.split('+'));
        let all: Result<_, _> = names.map(values::capability).collect();
        all.or_else(|cause| bail!("--vary: {cause}"))
    };
    (product(axes, &Axis::is_ablation)?.iter().map(ablation)).collect()
}

/// Every choice of one value from each axis that `counts`. The first axis changes slowest.
fn product(axes: &[Axis], counts: &dyn Fn(&Axis) -> bool) -> Result<Vec<Vec<Setting>>> {
    let mut all = vec![Vec::new()];
    for Axis { key, values, .. } in axes.iter().filter(|it| counts(it)) {
        within_limit(all.len().saturating_mul(values.len()))?;
        for settings in std::mem::take(&mut all) {
            let with = |value: &String| [&settings, &[(key.clone(), value.clone())][..]].concat();
            all.extend(values.iter().map(with));
        }
    }
    Ok(all)
}

fn within_limit(rows: usize) -> Result {
    ensure!(rows <= MOST_ROWS, "--vary makes over {MOST_ROWS} rows");
    Ok(())
}
