//! `--from`: variations of a level that the user has.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::{AnyCost, Catalog, Cells, Entry, Variations};
use statewalk_kit::{Drawing, Encoding, Position, Symbols};

use super::draft::Draft;
use super::judge::{Judge, Verdict};
use super::sieve::{Sieve, Supply};
use crate::output::{Failure, Status, terminal};
use crate::running::runner::Runner;
use crate::running::selection::CaseRange;
use crate::running::source::{Source, SourceArguments};

/// How many variations are made of one level before the climb moves on. It is the same for any
/// number of threads, and so is the output.
const BROOD: usize = 16;

#[derive(Debug, Args)]
#[command(next_help_heading = "Variations")]
pub(super) struct VariationArguments {
    /// Vary the level in this file, in place of making random ones; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    pub(super) from: Option<PathBuf>,

    /// Which of the file's levels
    #[arg(long, value_name = "N", default_value_t = 1, requires = "from", value_parser = clap::value_parser!(u64).range(1..))]
    case: u64,

    /// Cells that must stay: ROW,COLUMN counted from 0, a block such as 0-2,4-, or the symbols that
    /// they show; repeatable, or separated by spaces or semicolons
    #[arg(
        long,
        value_name = "CELLS",
        requires = "from",
        allow_hyphen_values = true
    )]
    lock: Vec<String>,

    /// Take away all that can go while the optimum stays the same
    #[arg(long, requires = "from")]
    simplest: bool,

    /// The file draws with other symbols: pairs of its own and the puzzle's, such as 'X=# *=$'
    #[arg(
        long,
        value_name = "PAIRS",
        requires = "from",
        allow_hyphen_values = true
    )]
    symbols: Option<Symbols>,

    /// The file's encoding, such as gbk or latin1 [default: UTF-8, or UTF-16 with a byte order mark]
    #[arg(long, value_name = "LABEL", requires = "from")]
    encoding: Option<Encoding>,
}

pub(super) fn run(
    catalog: &Catalog,
    arguments: &super::Arguments,
    file: &Path,
    runner: &Runner,
) -> Result<Status, Failure> {
    let (own, filters) = (&arguments.variations, &arguments.filters);
    if own.simplest && arguments.count > 1 {
        return Err(Failure::bad_input(
            "--simplest writes one level: leave out --count",
        ));
    }
    let source = SourceArguments {
        puzzle: arguments.puzzle.clone(),
        files: vec![file.to_owned()],
        settings: arguments.settings.clone(),
        cases: vec![CaseRange::only(own.case)],
        keep_going: false,
        encoding: own.encoding,
        symbols: own.symbols.clone(),
    };
    let mut source = Source::new(catalog, &source, runner)?;
    source.keeps_grids = true;
    let mut found = None;
    source.each(|entry| {
        found = Some(entry);
        Ok(())
    })?;
    let entry = found.ok_or(Failure::Halted)?;
    let label = entry.label();
    let refusal =
        |cause: String| Failure::bad_input(format_args!("{label} cannot be varied: {cause}"));
    let undrawn = || {
        refusal(format!(
            "{} does not draw it with one symbol a cell",
            source.plugin.name
        ))
    };
    let drawing = Drawing::clone(entry.drawing.as_ref().ok_or_else(undrawn)?);
    let locked = locked(&own.lock, &drawing)
        .map_err(|it| Failure::bad_input(format_args!("--lock {it}")))?;
    let mut variations = Variations::new(source.plugin, source.options.clone(), drawing, &locked)
        .map_err(refusal)?;

    let (judge, original) = (Judge::new(filters, runner)?, variations.original().clone());
    let verdict = judge.verdict(entry, |_| true)?;
    let again = variations
        .read(&original)
        .map(|mut it| judge.optimum(&mut it))
        .transpose()?;
    if let Some((cost, again)) = verdict.cost().zip(again.and_then(Verdict::cost))
        && !cost.is_close_to(again)
    {
        return Err(refusal(format!(
            "its optimum is {cost}, and that of its drawing alone {again}"
        )));
    }
    variations.hear(&original, verdict);
    if own.simplest && filters.hardest_of.is_none() && filters.min_cost.is_none() {
        return match verdict {
            Verdict::Passed(cost) => simplify(&variations, original, cost, &judge),
            Verdict::Failed(None) => Err(refusal("it has no solution to keep".to_owned())),
            Verdict::Failed(Some(_)) => Err(refusal("its solution is not unique".to_owned())),
            Verdict::Undecided(_) => Err(Failure::Stopped(format!(
                "{label}: a limit stopped its search; --max-expanded allows more"
            ))),
        };
    }
    let sieve = Sieve::run(&mut variations, &judge, arguments.count, arguments.seed)?;
    match sieve.kept.as_slice() {
        [] => {}
        [level] if own.simplest => drop(simplify(
            &variations,
            level.candidate.clone(),
            level.cost,
            &judge,
        )?),
        kept => {
            let text = variations.file(kept.iter().map(|it| &it.candidate));
            let draft = Draft::new(|out| out.write_all(text.as_bytes()))?;
            let costs: Vec<_> = kept.iter().map(|it| it.cost).collect();
            if kept.len() > 1 && !draft.holds(source.plugin, &source.options, &costs, &judge)? {
                return Err(refusal(
                    "several levels cannot share a file; ask for --count 1".to_owned(),
                ));
            }
            draft.print()?;
        }
    }
    sieve.end()
}

/// Prints the simplest level that `cells` lead to, which has the optimum `cost` and passes the filters.
fn simplify(
    variations: &Variations,
    mut cells: Cells,
    cost: AnyCost,
    judge: &Judge<'_>,
) -> Result<Status, Failure> {
    let (mut tried, mut undecided) = (0_u64, 0_u64);
    let reading = judge.runner.watch("reading simpler levels".to_owned());
    let end = variations.simplify(&mut cells, |entry| {
        reading.pause();
        tried += 1;
        terminal::progress(None, || {
            format!("{} tried", counted(tried, "simpler level"))
        });
        let verdict = judge.verdict(entry, |it| it.is_close_to(cost))?;
        undecided += u64::from(matches!(verdict, Verdict::Undecided(_)));
        if judge.runner.is_late() {
            return Err(Failure::Stopped(
                "this may not be the simplest: the total time ran out".into(),
            ));
        }
        reading.resume();
        Ok(matches!(verdict, Verdict::Passed(_)))
    });
    drop(reading);
    terminal::print(variations.file([&cells]))?;
    end?;
    if undecided > 0 {
        return Err(Failure::Stopped(format!(
            "this may not be the simplest: a limit stopped the search of {}; --max-expanded allows more",
            counted(undecided, "simpler level")
        )));
    }
    Ok(Status::Success)
}

impl Supply for Variations {
    type Candidate = Cells;

    fn make(&self, seed: u64) -> Result<Option<(Cells, Entry)>, Failure> {
        Ok(self.vary(seed))
    }

    fn batch(&self, _: usize, _: Duration) -> usize {
        BROOD
    }

    fn hear(&mut self, cells: &Cells, verdict: Verdict) {
        let has_passed = matches!(verdict, Verdict::Passed(_));
        self.offer(cells, (has_passed, verdict.cost().map(AnyCost::to_f64)));
    }
}

/// The cells that the values of `--lock` name.
fn locked(values: &[String], drawing: &Drawing) -> Result<Vec<Position>, String> {
    let (cells, mut locked) = (drawing.cells(), Vec::new());
    let last = cells.bottom_right();
    for word in values
        .iter()
        .flat_map(|it| it.split([' ', ';']))
        .filter(|it| !it.is_empty())
    {
        let block = word
            .split_once(',')
            .and_then(|it| span(it.0, last.row).zip(span(it.1, last.column)));
        if let Some((rows, columns)) = block {
            if rows.is_empty()
                || columns.is_empty()
                || !cells.contains(Position::new(*rows.end(), *columns.end()))
            {
                return Err(format!(
                    "{word}: the level's cells are 0,0 to {},{}",
                    last.row, last.column
                ));
            }
            locked.extend(
                cells
                    .positions()
                    .filter(|it| rows.contains(&it.row) && columns.contains(&it.column)),
            );
        } else if word.chars().all(|it| cells.find(&it).is_some()) {
            locked.extend(cells.positions().filter(|&it| word.contains(cells[it])));
        } else {
            return Err(format!(
                "{word}: write ROW,COLUMN, a block such as 0-2,4-, or symbols that the level shows"
            ));
        }
    }
    Ok(locked)
}

/// `3`, `3-5`, or `3-` for all up to `last`.
fn span(text: &str, last: u32) -> Option<RangeInclusive<u32>> {
    let (start, end) = text.split_once('-').unwrap_or((text, text));
    let end = if end.is_empty() {
        last
    } else {
        end.parse().ok()?
    };
    Some(start.parse().ok()?..=end)
}
