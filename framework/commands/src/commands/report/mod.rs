//! `report`: the table and the page from saved results, and what changed since a baseline.

mod archive;
mod baseline;
mod change;

use std::path::PathBuf;

use archive::{Archive, Cases};
use baseline::Changes;
use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::Catalog;
use statewalk_kit::unknown;

use super::experiment::{Answers, OutputArguments, Presenter, Results, Row};
use crate::output::{Failure, Status, terminal};

const EXAMPLES: &str = "\
With --baseline, the exit code is 1 on a wrong cost, lost coverage, more expansions, or a slowdown
beyond the noise.

Examples:
  {program} compare {puzzle} cases.txt --save run.jsonl
  {program} report run.jsonl more.jsonl --html report.html
  {program} report run.jsonl --baseline old.jsonl";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Results from `compare --save` or `--format json`; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// Only the rows of this engine; repeatable
    #[arg(long = "engine", value_name = "NAME[:KEY=VALUE,...]")]
    engines: Vec<String>,

    /// The known optima, a line for each case as `solve` prints them, for cost/best and as a check
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// Print what changed since these results, and fail on a regression; repeatable
    #[arg(long, value_name = "FILE", conflicts_with = "per_case")]
    baseline: Vec<PathBuf>,

    /// How much slower than the baseline a row may be, on top of the measured noise
    #[arg(long, value_name = "PERCENT", default_value = "30%", value_parser = share, requires = "baseline")]
    tolerance: f64,

    #[command(flatten)]
    output: OutputArguments,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().trim_end_matches('%').parse::<f64>().ok();
    let share = percent.filter(|&it| it >= 0.0).map(|it| it / 100.0);
    share.ok_or("write a percentage such as 30%")
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    arguments.output.figures.reserve()?;
    let mut cases = Cases::default();
    let mut new = Archive::read(&arguments.files, &mut cases, catalog)?;
    let mut old = Archive::read(&arguments.baseline, &mut cases, catalog)?;
    arguments.choose_rows(&mut new, &mut old)?;
    let mut cases = cases.all;
    if let Some(answers) = arguments
        .answers
        .as_deref()
        .map(Answers::read)
        .transpose()?
    {
        for case in &mut cases {
            case.optimum = answers.of(case.number)?;
        }
    }
    let changes = (!arguments.baseline.is_empty())
        .then(|| Changes::new(&old, &new, &cases, arguments.tolerance))
        .transpose()?;

    let results = cases
        .iter()
        .enumerate()
        .map(|(place, case)| -> Results<'_> {
            (case, new.results.iter().map(|it| it.get(&place)).collect())
        });
    let group: Vec<_> = results
        .filter(|(_, it)| it.iter().any(Option::is_some))
        .collect();
    let mut presenter = Presenter::new(&arguments.output, new.rows.clone())?;
    presenter.shows_files = group.iter().any(|(case, _)| case.file != group[0].0.file);
    presenter.is_silent = changes.is_some();
    presenter.notes = notes(&new, group.len());
    presenter.add(&group)?;
    if let Some(changes) = &changes {
        terminal::print(match arguments.output.format.writer() {
            Some(mut writer) => writer.write(&changes.table()).into_bytes(),
            None => changes.json_lines(),
        })?;
        changes.regressions().for_each(|it| presenter.add_fault(it));
    }
    let status = presenter.finish()?;
    presenter.write_figures(changes.map(|it| it.table()))?;
    Ok(status)
}

impl Arguments {
    fn choose_rows(&self, new: &mut Archive, old: &mut Archive) -> Result<(), Failure> {
        let is_named = |row: &Row, name: &str| {
            [&row.spec, &row.label()].contains(&&name.to_owned())
                || row.spec.split(':').next() == Some(name)
        };
        for name in &self.engines {
            if !new.rows.iter().any(|row| is_named(row, name)) {
                let mut specs: Vec<_> = new.rows.iter().map(|row| row.spec.as_str()).collect();
                specs.dedup();
                return Err(Failure::bad_input(unknown("engine", name, specs)));
            }
        }
        for archive in [new, old].into_iter().filter(|_| !self.engines.is_empty()) {
            archive.retain(|row| self.engines.iter().any(|name| is_named(row, name)));
        }
        Ok(())
    }
}

fn notes(archive: &Archive, cases: usize) -> Vec<String> {
    let missing = |(row, results): (&Row, &std::collections::HashMap<_, _>)| {
        let missing = Some(cases - results.len()).filter(|&it| it > 0)?;
        Some(format!(
            "{} has no result for {}",
            row.label(),
            counted(missing, "case")
        ))
    };
    let rows = archive.rows.iter().zip(&archive.results);
    let mut notes: Vec<_> = rows.filter_map(missing).collect();
    if archive.builds.len() > 1 {
        notes.push(format!(
            "the results come from {} builds",
            archive.builds.len()
        ));
    }
    if archive.has_debug_build() {
        notes
            .push("a debug build was timed, so the times mislead: build with --release".to_owned());
    }
    notes
}
