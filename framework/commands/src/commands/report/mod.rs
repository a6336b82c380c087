//! `report`: the table and the page from saved results, and what changed since a baseline.

mod archive;
mod baseline;
mod cases;
mod change;

use std::path::PathBuf;

use archive::{Archive, Side};
use baseline::Changes;
use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::Catalog;
use statewalk_kit::unknown;

use super::experiment::{Answers, OutputArguments, Presenter, Record, Results, Row};
use crate::output::{Failure, Status, terminal};
use crate::running::limits::LimitArguments;
use crate::running::runner::Runner;
use crate::running::values;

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

    /// The memory for the whole program, such as 500M or 2G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    max_memory: Option<usize>,

    #[command(flatten)]
    output: OutputArguments,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().trim_end_matches('%').parse::<f64>().ok();
    let share = percent.filter(|&it| it >= 0.0).map(|it| it / 100.0);
    share.ok_or("write a percentage such as 30%")
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let limits = LimitArguments {
        max_memory: arguments.max_memory,
        ..LimitArguments::default()
    };
    let runner = Runner::start(&limits, None);
    arguments.output.figures.reserve()?;
    let answers = arguments
        .answers
        .as_deref()
        .map(Answers::read)
        .transpose()?;
    let mut archive = Archive::read(
        catalog,
        &arguments.files,
        &arguments.baseline,
        runner.memory(),
    )?;
    let [mut new, mut old] = [Side::New, Side::Baseline].map(|it| archive.rows(it));
    arguments.choose_rows(&mut new, &mut old)?;
    let mut changes = (!arguments.baseline.is_empty())
        .then(|| Changes::new(&old, &new, arguments.tolerance(&archive)));
    let rows = new.iter().map(|(_, row)| row.clone()).collect();
    let mut presenter = Presenter::new(&arguments.output, rows)?;
    (presenter.shows_files, presenter.is_silent) = (archive.files.len() > 1, changes.is_some());

    archive.each_group(|group| {
        for results in &mut *group {
            for (record, answers) in results.iter_mut().flatten().zip(answers.iter().cycle()) {
                record.optimum = answers.of(record.case)?;
            }
            if let Some(changes) = &mut changes {
                changes.add(results);
            }
        }
        let shown = group.iter().map(|results| of_rows(results, &new));
        presenter.add(
            &shown
                .filter(|it| it.iter().any(Option::is_some))
                .collect::<Vec<_>>(),
        )
    })?;

    for (index, (_, row)) in new.iter().enumerate() {
        if let missing @ 1.. = presenter.missing(index) {
            let (label, missing) = (row.label(), counted(missing, "case"));
            presenter
                .notes
                .push(format!("{label} has no result for {missing}"));
        }
    }
    presenter.notes.extend(archive.notes());
    // The plots need its memory.
    drop(archive);
    if let Some(changes) = &changes {
        changes.require_common_case()?;
        terminal::print(match arguments.output.format.writer() {
            Some(mut writer) => writer.write(&changes.table()).into_bytes(),
            None => changes.json_lines(),
        })?;
        changes.regressions().for_each(|it| presenter.add_fault(it));
    }
    presenter.finish(Ok(()), changes.map(|it| it.table()))
}

/// Rows, each with its place among a case's results.
type Rows = Vec<(usize, Row)>;

fn of_rows<'a>(results: &'a [Option<Record>], rows: &Rows) -> Results<'a> {
    rows.iter()
        .map(|&(place, _)| results[place].as_ref())
        .collect()
}

impl Arguments {
    fn choose_rows(&self, new: &mut Rows, old: &mut Rows) -> Result<(), Failure> {
        let is_named = |row: &Row, name: &String| {
            [&row.spec, &row.label()].contains(&name) || row.spec.split(':').next() == Some(name)
        };
        let is_unknown = |name: &&String| !new.iter().any(|(_, row)| is_named(row, name));
        if let Some(name) = self.engines.iter().find(is_unknown) {
            let mut specs: Vec<_> = new.iter().map(|(_, row)| row.spec.as_str()).collect();
            specs.dedup();
            return Err(Failure::bad_input(unknown("engine", name, specs)));
        }
        for rows in [new, old].into_iter().filter(|_| !self.engines.is_empty()) {
            rows.retain(|(_, row)| self.engines.iter().any(|name| is_named(row, name)));
        }
        Ok(())
    }

    /// `None` if the times of the two runs say nothing of each other.
    fn tolerance(&self, archive: &Archive<'_>) -> Option<f64> {
        let [new, old] = [Side::New, Side::Baseline].map(|it| archive.is_debug(it));
        if new.zip(old).is_some_and(|(new, old)| new != old) {
            terminal::warning("only one run was of a debug build, so the times are not compared");
            return None;
        }
        Some(self.tolerance)
    }
}
