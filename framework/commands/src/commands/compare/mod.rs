//! `compare`: several configurations on the same cases.
//!
//! Cases are taken a group at a time, so that memory stays bounded and no preparing falls between
//! timed searches. The rows take turns at each case, on one thread.

mod contender;
mod journal;
mod race;
mod sweep;
mod timing;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use clap::Args;
use serde_json::Value;
use statewalk::Cost;
use statewalk_erased::{Catalog, Detail, Entry, Purpose};

use super::experiment::{Answers, Digests, OutputArguments, Presenter};
use super::formats::TableFormat;
use crate::output::{Failure, Kind, Result, file, terminal};
use crate::running::{LimitArguments, Source, SourceArguments, Threads};
use crate::running::{batches, input, prepare, run, values, watchdog};
use contender::Heat;
use journal::Journal;
use race::Race;

const TIME_LIMIT: Duration = Duration::from_secs(2);
const LEAST_TOTAL_TIME: Duration = Duration::from_secs(10);
/// With no limit given, the seconds that a row may fall behind by, unless the user named it.
const GRACE: f64 = 0.25;

const GROUP_CASES: usize = 256;
/// JSON holds every row's moves until the group is over.
const GROUP_CASES_WITH_MOVES: usize = 32;
const GROUP_BYTES: usize = 4 << 20;

const EXAMPLES: &str = "\
Each search has 2s, unless --time-limit says otherwise. With no limit at all, an engine that falls
hopelessly behind is stopped early.

Examples:
  {program} compare {puzzle} cases.txt
  {program} compare {puzzle} cases.txt --engine bfs --engine astar --per-case --format csv
  {program} compare {puzzle} cases.txt --engine astar --vary without=none,heuristic
  {program} compare {puzzle} cases.txt --engine weighted-astar --vary weight=1.5,2,3 \\
      --answers cases.answers --time-limit 1m --save run.jsonl --resume";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    /// An engine to compare; repeatable [default: every engine that suits the puzzle]
    #[arg(long = "engine", value_name = "NAME[:KEY=VALUE,...]")]
    engines: Vec<String>,

    /// A row for each value of a puzzle's option, an engine's option, or `without`; repeatable
    #[arg(long, value_name = "[ENGINE:]KEY=VALUE,...", value_parser = sweep::axis)]
    vary: Vec<sweep::Axis>,

    /// Write each result to this new file as it finishes, for `report`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Keep the results that the file of --save holds, and search only for the rest
    #[arg(long, requires = "save")]
    resume: bool,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    limits: LimitArguments,

    /// Leave out an engine's remaining cases once it has searched this long in all [default: five
    /// times the time limit, and at least 10s]
    #[arg(long, value_name = "TIME", value_parser = values::duration, help_heading = "Limits")]
    total_time: Option<Duration>,

    #[command(flatten)]
    threads: Threads,
}

impl Arguments {
    /// The time for one search, and for all those of a row.
    fn times(&self) -> (Duration, Duration) {
        let each = self.limits.time_limit.unwrap_or(TIME_LIMIT);
        let usual = each.saturating_mul(5).max(LEAST_TOTAL_TIME);
        (each, self.total_time.unwrap_or(usual))
    }

    /// The seconds that a row may fall behind by, unless a limit is given.
    fn grace(&self) -> Option<f64> {
        let limits = &self.limits;
        let is_limited = limits.time_limit.or(self.total_time).is_some()
            || limits.max_expanded.is_some()
            || limits.max_memory.is_some()
            || limits.max_cost.is_some();
        let is_named = !(self.engines.is_empty() && self.vary.is_empty());
        let whole_search = TIME_LIMIT.as_secs_f64();
        (!is_limited).then_some(if is_named { whole_search } else { GRACE })
    }

    /// The limits as a line's `config` has them.
    fn stored_limits(&self) -> BTreeMap<String, Value> {
        let seconds = |time: Duration| Some((time.as_nanos().to_f64() / 1e9).into());
        let max_cost = self.limits.max_cost.map(|it| it.to_string());
        let values = [
            ("time_limit", seconds(self.times().0)),
            ("total_time", seconds(self.times().1)),
            ("max_expanded", self.limits.max_expanded.map(Value::from)),
            ("max_memory", self.limits.max_memory.map(Value::from)),
            ("max_cost", max_cost.and_then(|it| it.parse().ok())),
            ("quick", self.grace().map(|_| Value::from(true))),
        ];
        let given = |(key, value): (&str, Option<Value>)| Some((key.to_owned(), value?));
        values.into_iter().filter_map(given).collect()
    }
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    // Here the total time bounds each engine, and not the run.
    watchdog::start(arguments.limits.max_memory, None);
    let (output, save) = (&arguments.output, arguments.save.as_deref());
    let mut source = Source::new(catalog, &arguments.source, &arguments.limits)?;
    source.limits.time_limit = Some(arguments.times().0);
    source.limits.table_time = arguments.total_time;
    source.keeps_drawings = output.figures.html.is_some();
    let sources = sweep::sources(catalog, &source, &arguments.vary)?;
    let contenders = sweep::contenders(arguments, &sources)?;
    let rows: Vec<_> = contenders.iter().map(|it| it.row.clone()).collect();
    let answers = output.answers.as_deref().map(Answers::read).transpose()?;
    let mut presenter = Presenter::new(output, &rows)?;
    presenter.shows_files = arguments.source.files.len() > 1;
    output.figures.reserve()?;
    file::reserve(save, Kind::Results)?;
    arguments.threads.start()?;
    if save.is_some() || sources.len() > 1 {
        (arguments.source.files.iter()).try_for_each(|path| input::hold(path))?;
    }
    let (mut digests, mut detail, mut size) = (Digests::default(), Detail::Cost, GROUP_CASES);
    if save.is_some() || output.format == TableFormat::Json {
        (digests, detail) = (Digests::of(&source)?, Detail::Moves);
        size = save.map_or(GROUP_CASES_WITH_MOVES, |_| 1);
    }
    let journal = save.map(|it| Journal::open(it, arguments.resume, &rows, &digests, catalog));
    let mut race = Race {
        contenders,
        presenter,
        journal: journal.transpose()?,
        answers,
        digests,
        detail,
    };
    let reading = read(&mut race, &sources, size);
    race.finish(reading)
}

/// Runs `race` on groups of about `size` entries. `sources` has one for each setting of the puzzle's
/// options. A reader cannot be paused, so each after the first has a thread, which waits until its next
/// case is taken.
fn read(race: &mut Race<'_>, sources: &[Source], size: usize) -> Result {
    let most = (size.div_ceil(sources.len()), GROUP_BYTES / sources.len());
    let (preparer, mut has_all_cases) = (sources[0].limits.preparer(), true);
    thread::scope(|scope| {
        let mut others: Vec<Receiver<Result<Entry>>> = Vec::new();
        for source in &sources[1..] {
            let (sender, receiver) = mpsc::sync_channel(0);
            let follow = move || {
                let send = |entry| sender.send(Ok(entry)).map_err(|_| Failure::Halted);
                if let Err(failure) = source.read(&mut |found| found.map_or(Ok(()), send)) {
                    _ = sender.send(Err(failure));
                }
            };
            let thread = run::new_thread().spawn_scoped(scope, follow);
            thread.or_else(|error| bail!("a thread cannot be started: {error}"))?;
            others.push(receiver);
        }
        let others = &mut others;
        batches::each(&sources[0], most, &mut |cases, _, end| {
            has_all_cases &= cases.iter().all(Result::is_ok);
            let mut group = Vec::new();
            for first in cases.drain(..).flatten() {
                let (place, mut entries) = ((first.number, first.file), vec![first]);
                for other in &mut *others {
                    let own = other.recv().ok().transpose()?;
                    let own = own.filter(|it| (it.number, it.file) == place);
                    let mut own = own.ok_or_else(|| mismatch(&entries[0]))?;
                    prepare(&mut own, &preparer, Purpose::Search)?;
                    entries.push(own);
                }
                let results = Vec::new();
                group.push(Heat { entries, results });
            }
            race.run(&mut group)?;
            if end == batches::End::Pause {
                terminal::clear_progress();
            }
            Ok(())
        })?;
        let extra = others.iter().find_map(|other| other.recv().ok());
        extra.map_or(Ok(()), |extra| Err(mismatch(&extra?)))
    })?;
    match &race.answers {
        Some(answers) if has_all_cases && sources[0].arguments.cases.is_empty() => {
            answers.require_used(race.presenter.cases())
        }
        _ => Ok(()),
    }
}

fn mismatch(entry: &Entry) -> Failure {
    let cause = "the values of --vary do not all read this case; compare them in separate runs";
    Failure::bad_input(format!("{}: {cause}", entry.label()))
}
