//! `report`: the table and the page from saved results, and what changed since a baseline.

mod archive;
mod baseline;
mod cases;

use std::path::PathBuf;

use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::Catalog;
use statewalk_kit::unknown;
use statewalk_views::table::Table;

use super::experiment::{Answers, OutputArguments, Presenter, Row};
use crate::output::{Result, print};
use crate::running::{values, watchdog};
use archive::{Archive, Side};
use baseline::Change;

const EXAMPLES: &str = "\
With --baseline, the exit code is 1 on a wrong cost, lost coverage, more expansions, or a slowdown
beyond the noise.

Examples:
  {program} compare {puzzle} cases.txt --save run.jsonl
  {program} report run.jsonl more.jsonl --html report.html
  {program} report run.jsonl --baseline old.jsonl";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Results from `compare --save` or `--format json`; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// Only the rows of this engine; repeatable
    #[arg(long = "engine", value_name = "NAME[:KEY=VALUE,...]")]
    engines: Vec<String>,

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

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    watchdog::start(arguments.max_memory, None);
    let (output, has_baseline) = (&arguments.output, !arguments.baseline.is_empty());
    output.figures.reserve()?;
    let answers = output.answers.as_deref().map(Answers::read).transpose()?;
    let archive = Archive::read(catalog, &arguments.files, &arguments.baseline)?;
    let [new, old] = chosen_rows(&archive, catalog, &arguments.engines)?;
    let mut changes = Vec::new();
    if has_baseline {
        let tolerance = archive.has_like_times().then_some(arguments.tolerance);
        changes = baseline::pair(&old, &new, tolerance);
    }
    let mut presenter = Presenter::new(output, &new)?;
    (presenter.shows_files, presenter.is_silent) = (archive.has_several_files(), has_baseline);
    let (mut notes, mut has_common_case) = (archive.notes(), !has_baseline);
    archive.each_case(&mut |results| {
        for (record, answers) in results.iter_mut().flatten().zip(answers.iter().cycle()) {
            record.optimum = answers.of(record.case)?;
        }
        for change in &mut changes {
            change.add(results);
        }
        let is_in = |rows: &[Row]| rows.iter().any(|row| results[row.place].is_some());
        has_common_case |= is_in(&new) && is_in(&old);
        if is_in(&new) {
            presenter.add(results)
        } else {
            Ok(())
        }
    })?;
    if !has_common_case {
        bail!("the baseline has no case in common with the results: it is from other input");
    }
    for (index, row) in new.iter().enumerate() {
        if let missing @ 1.. = presenter.missing(index) {
            let (row, missing) = (row.label(), counted(missing, "case"));
            notes.push(format!("{row} has no result for {missing}"));
        }
    }
    let table = Table::of(changes.iter().map(Change::fields).collect());
    print(match output.format.writer() {
        Some(mut writer) => writer.write(&table),
        None => changes.iter().map(|it| it.json().line()).collect(),
    })?;
    (changes.iter().flat_map(Change::failures)).for_each(|it| presenter.add_fault(it));
    presenter.finish(Ok(()), notes, has_baseline.then_some(table))
}

/// The rows of the results and of the baseline: those with the `names`, if any are given.
fn chosen_rows(archive: &Archive, catalog: &Catalog, names: &[String]) -> Result<[Vec<Row>; 2]> {
    let mut sides = [Side::New, Side::Baseline].map(|it| archive.rows(it, catalog));
    let is_named = |row: &Row, name: &String| {
        [&row.spec, &row.label()].contains(&name) || row.spec.split(':').next() == Some(name)
    };
    let is_unknown = |name: &&String| !sides[0].iter().any(|row| is_named(row, name));
    if let Some(name) = names.iter().find(is_unknown) {
        let mut specs: Vec<_> = sides[0].iter().map(|row| row.spec.as_str()).collect();
        specs.dedup();
        bail!("{}", unknown("engine", name, specs));
    }
    for rows in sides.iter_mut().filter(|_| !names.is_empty()) {
        rows.retain(|row| names.iter().any(|name| is_named(row, name)));
    }
    Ok(sides)
}
