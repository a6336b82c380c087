//! `compare`: several engines on the same cases.
//!
//! Cases are taken a group at a time, so that memory stays bounded and no reading falls between
//! timed searches. The engines take turns at each group, always on this one thread.

mod agreement;
mod contender;
mod report;
mod tally;
mod timing;

use std::cell::RefCell;
use std::mem;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use clap::Args;
use contender::{Contender, Run};
use statewalk_kit::erased::{Catalog, Detail, parse_spec};

use crate::arguments::{LimitArguments, ThreadArguments, values};
use crate::failure::{Failure, Status};

use crate::source::{Consumer, Entry, Pause, Source, SourceArguments};
use crate::table::{TableFormat, TableWriter};
use crate::view::{Page, Take};
use crate::wording::counted;
use crate::{interrupt, terminal};

const TIME_LIMIT: Duration = Duration::from_secs(2);
const LEAST_TOTAL_TIME: Duration = Duration::from_secs(10);
const GROUP_CASES: usize = 256;
/// JSON holds every engine's moves until the group is over.
const GROUP_CASES_WITH_MOVES: usize = 32;
const GROUP_BYTES: usize = 4 << 20;
const FAULTS_SHOWN: usize = 10;

const EXAMPLES: &str = "\
Each search has 2s, unless --time-limit says otherwise.

Examples:
  {program} compare {puzzle} cases.txt
  {program} compare {puzzle} cases.txt --engine bfs --engine astar --per-case --format csv
  {program} compare {puzzle} cases.txt --without dominance";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    /// An engine to compare; repeatable [default: every engine that suits the puzzle]
    #[arg(long = "engine", value_name = "NAME[:KEY=VALUE,...]")]
    engines: Vec<String>,

    /// Print a row for each case and engine, as JSON always does
    #[arg(long)]
    per_case: bool,

    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    /// Write a page that works offline: the table, charts, and a player for the searches
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArguments,

    /// Leave out an engine's remaining cases once it has searched this long in all [default: five
    /// times the time limit, and at least 10s]
    #[arg(long, value_name = "TIME", value_parser = values::duration, help_heading = "Limits")]
    total_time: Option<Duration>,

    #[command(flatten)]
    threads: ThreadArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let mut source = Source::new(catalog, &arguments.source, arguments.limits.memory())?;
    let comparison = Rc::new(RefCell::new(Comparison::new(&mut source, arguments)?));
    arguments.threads.start_pool()?;
    let reading = source.feed(&comparison);
    let status = comparison.borrow_mut().finish()?;
    reading?;
    comparison.borrow().write_page()?;
    Ok(status)
}

struct Comparison {
    contenders: Vec<Contender>,
    are_named: bool,
    time_limit: Duration,
    total_time: Duration,
    format: TableFormat,
    per_case: bool,
    shows_files: bool,
    writer: TableWriter,
    page: Option<Page>,
    group: Vec<Entry>,
    group_bytes: usize,
    cases: u64,
    /// The first few broken promises, and how many there were in all.
    faults: Vec<Failure>,
    fault_count: u64,
}

impl Comparison {
    fn new(source: &mut Source, arguments: &Arguments) -> Result<Self, Failure> {
        let mut limits = arguments.limits.clone();
        let time_limit = *limits.time_limit.get_or_insert(TIME_LIMIT);
        let (known, mut specs) = ((source.plugin.engines)(), arguments.engines.clone());
        if specs.is_empty() {
            specs.extend(known.iter().map(|engine| engine.name.to_owned()));
        }
        let contender = |spec: &String| {
            let (index, _) = parse_spec(spec, &known).map_err(Failure::bad_input)?;
            Ok(Contender::new(
                spec,
                known[index].guarantee,
                &limits,
                specs.len(),
            ))
        };
        Ok(Self {
            contenders: specs
                .iter()
                .map(contender)
                .collect::<Result<_, Failure>>()?,
            are_named: !arguments.engines.is_empty(),
            time_limit,
            total_time: arguments
                .total_time
                .unwrap_or(time_limit.saturating_mul(5).max(LEAST_TOTAL_TIME)),
            format: arguments.format,
            per_case: arguments.per_case,
            shows_files: source.has_several_files(),
            writer: TableWriter::new(arguments.format),
            page: arguments
                .html
                .as_ref()
                .map(|path| Page::new(path, source))
                .transpose()?,
            group: Vec::new(),
            group_bytes: 0,
            cases: 0,
            faults: Vec::new(),
            fault_count: 0,
        })
    }

    fn run_group(&mut self) -> Result<(), Failure> {
        self.group_bytes = 0;
        let entries = mem::take(&mut self.group);
        if entries.is_empty() || interrupt::is_halted() {
            return Ok(());
        }
        if self.are_named {
            self.contenders
                .iter_mut()
                .try_for_each(|it| it.require_suited(&entries))?;
        }
        let detail = if self.format == TableFormat::Json {
            Detail::Moves
        } else {
            Detail::Replay
        };
        let (turns, mut faults) = (self.contenders.len(), Vec::new());
        for (turn, contender) in self.contenders.iter_mut().enumerate() {
            faults.extend(contender.answer(&entries, detail, self.total_time, (turn, turns)));
        }
        timing::repeat(&mut self.contenders, &entries);
        self.cases += entries.len() as u64;

        let mut bests = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let runs = runs_of(&self.contenders, index);
            // A warning is about the case, so each engine would repeat it.
            if let Some(warning) = runs.iter().find_map(|(_, run)| run.answer.warning.as_ref()) {
                terminal::warning(&format!("{}: {warning}", entry.label()));
            }
            faults.extend(agreement::dispute(entry, &runs));
            bests.push(agreement::cheapest(&runs).map(|(_, cost)| cost));
        }
        for contender in &mut self.contenders {
            contender.count(&bests);
        }
        self.fault_count += faults.len() as u64;
        self.faults.extend(faults);
        self.faults.truncate(FAULTS_SHOWN);
        if self.format == TableFormat::Json {
            terminal::print(report::json_lines(&self.contenders, &entries))?;
        } else if self.per_case {
            self.writer.print(&report::by_case(
                &self.contenders,
                &entries,
                self.shows_files,
            ))?;
        }
        self.add_to_page(&entries)
    }

    /// This comes after the group's timing, since recording searches again.
    fn add_to_page(&mut self, entries: &[Entry]) -> Result<(), Failure> {
        let Some(page) = &mut self.page else {
            return Ok(());
        };
        for (index, entry) in entries.iter().enumerate() {
            let takes = self.contenders.iter_mut().filter_map(|contender| {
                let answer = &contender.runs[index]
                    .as_ref()
                    .filter(|run| run.was_tried)?
                    .answer;
                let engine = Some(contender.spec.as_str());
                Some((
                    Take {
                        entry,
                        engine,
                        answer,
                    },
                    &mut contender.searcher,
                ))
            });
            page.add(&mut takes.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn write_page(&self) -> Result<(), Failure> {
        let summary = || report::by_engine(&self.contenders, self.cases);
        self.page
            .as_ref()
            .map_or(Ok(()), |page| page.write(Some(&summary())))
    }

    fn finish(&mut self) -> Result<Status, Failure> {
        self.run_group()?;
        if !self.per_case {
            self.writer
                .print(&report::by_engine(&self.contenders, self.cases))?;
        }
        self.explain();
        let unshown = self.fault_count - self.faults.len() as u64;
        let statuses = self.faults.drain(..).map(Failure::report);
        let status = statuses
            .min_by_key(|&status| status as u8)
            .unwrap_or_default();
        if unshown > 0 {
            terminal::error(&format!("and {} more", counted(unshown, "fault")));
        }
        Ok(status)
    }

    /// Says why rows or cases are missing from the table.
    fn explain(&self) {
        for Contender { spec, tally, .. } in &self.contenders {
            if let Some(reason) = &tally.unsuited_because {
                terminal::note(&match tally.unsuited {
                    all if all == self.cases => format!("{spec} was skipped: {reason}"),
                    some => format!("{spec} skipped {}: {reason}", counted(some, "case")),
                });
            }
            if tally.stopped() > 0 {
                let causes = tally.stop_causes(self.time_limit, self.total_time);
                terminal::note(&format!("{spec} stopped: {}", causes.join("; ")));
            }
        }
        if interrupt::was_requested() {
            terminal::note("interrupted: the engines may have had different numbers of cases");
        }
    }
}

/// Each engine's run of the group's case at `index`, with the engine's spec.
fn runs_of(contenders: &[Contender], index: usize) -> Vec<(&str, &Run)> {
    let runs = contenders
        .iter()
        .map(|it| (it.spec.as_str(), it.runs[index].as_ref()));
    runs.filter_map(|(spec, run)| Some((spec, run?))).collect()
}

impl Consumer for Comparison {
    fn case(&mut self, entry: Entry) -> Result<(), Failure> {
        self.group.push(entry);
        let most = if self.format == TableFormat::Json {
            GROUP_CASES_WITH_MOVES
        } else {
            GROUP_CASES
        };
        if self.group.len() >= most || self.group_bytes >= GROUP_BYTES {
            self.run_group()?;
        }
        Ok(())
    }

    fn pause(&mut self, pause: Pause) -> Result<(), Failure> {
        match pause {
            Pause::Refill(bytes) => self.group_bytes += bytes,
            Pause::Crowded => self.run_group()?,
            Pause::Idle => {
                self.run_group()?;
                terminal::clear_progress();
            }
        }
        Ok(())
    }
}
