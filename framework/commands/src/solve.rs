//! `solve`: one answer for each case.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use statewalk::{Guarantee, Stats, StopReason};
use statewalk_kit::erased::{Amount, Answer, Catalog, Detail, Ending, Watcher};

use crate::arguments::{LimitArguments, LineFormat, ThreadArguments};
use crate::cluster::{self, ClusterArguments, Order, Print};
use crate::failure::{Failure, Status};
use crate::pipeline::{self, Attempt, Job, Outlet};
use crate::searcher::Searcher;
use crate::source::{Entry, Source, SourceArguments};
use crate::view::{Take, ViewArguments, Views};
use crate::wording::{bytes, counted, duration, grouped};
use crate::{interrupt, json, terminal};

const EXAMPLES: &str = "\
Examples:
  {program} solve {puzzle} cases.txt
  {program} solve {puzzle} cases.txt --show --svg route.svg
  {program} solve {puzzle} --case 2,5-9 --format json < cases.txt
  {program} solve {puzzle} cases.txt --engine weighted-astar:weight=1.5 --time-limit 2s";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    /// The engine, such as astar or idastar:table=off [default: the fastest optimal one]
    #[arg(long, value_name = "NAME[:KEY=VALUE,...]")]
    engine: Option<String>,

    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: LineFormat,

    #[command(flatten)]
    views: ViewArguments,

    #[command(flatten)]
    limits: LimitArguments,

    #[command(flatten)]
    threads: ThreadArguments,

    #[command(flatten)]
    cluster: ClusterArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let mut source = Source::new(catalog, &arguments.source, arguments.limits.memory())?;
    if let Some(spec) = &arguments.engine {
        source.check_engine(spec)?;
    }
    if arguments.views.show && arguments.format == LineFormat::Json {
        return Err(Failure::bad_input(
            "--show draws text, so it cannot go with --format json",
        ));
    }
    let views = Views::new(&arguments.views, &mut source)?;
    if arguments.cluster.is_wanted() {
        if views.is_some() {
            return Err(Failure::bad_input(
                "--hosts draws nothing: leave out --show, --svg, --html and --trace",
            ));
        }
        return run_across_machines(&source, arguments);
    }
    let job = Solving {
        views: views.clone(),
        engine: arguments.engine.clone(),
        format: arguments.format,
    };
    let mut threads = arguments.threads.start_pool()?;
    if views.as_ref().is_some_and(|views| views.need_order()) {
        threads = 1;
    }
    let status = pipeline::run(&source, job, &arguments.limits, threads)?;
    views.map_or(Ok(()), |views| views.finish())?;
    Ok(status)
}

fn run_across_machines(source: &Source, arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.engine.as_ref().is_some_and(|spec| spec != "bfs") {
        return Err(Failure::bad_input(
            "--hosts searches breadth-first: leave out --engine",
        ));
    }
    let print = |entry: &Entry, answer: &Answer| {
        let mut text = Vec::new();
        match arguments.format {
            LineFormat::Text => write_cost(&mut text, answer.ending),
            LineFormat::Json => {
                json::line(&mut text, |line| _ = line.case(entry).answer("bfs", answer));
            }
        }
        terminal::print(text)
    };
    let order = Order {
        source,
        limits: &arguments.limits,
        threads: arguments.threads,
        print: Print::Answer(&print),
    };
    cluster::run(&arguments.cluster, order)
}

struct Solving {
    views: Option<Arc<Views>>,
    engine: Option<String>,
    format: LineFormat,
}

impl Job for Solving {
    #[inline]
    fn answer(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        is_alone: bool,
        outlet: &mut Outlet,
    ) -> Result<Attempt, Failure> {
        let engine = self.engine.as_deref();
        let detail = if self.views.is_some() {
            Detail::Scenes
        } else if self.format == LineFormat::Json {
            Detail::Moves
        } else {
            Detail::CostAlone
        };
        let mut narrator = Narrator {
            entry,
            outlet,
            has_improved: false,
        };
        let answer = searcher.solve(&*entry.case, engine, detail, &mut narrator);
        let has_improved = narrator.has_improved;
        let answer = answer.as_ref().map_err(|error| {
            Failure::search(
                &entry.label(),
                engine.unwrap_or("the default engine"),
                error,
            )
        })?;
        let is_cut_short = match answer.ending {
            Ending::Solved(_, guarantee) => has_improved && guarantee != Guarantee::Optimal,
            Ending::Unsolvable => false,
            Ending::Stopped(..) => true,
        };
        if is_cut_short && !is_alone && may_differ_with_more_memory(answer, searcher) {
            return Ok(Attempt::NeedsAllMemory);
        }
        match self.format {
            LineFormat::Text => write_cost(outlet.text(), answer.ending),
            LineFormat::Json => json::line(outlet.text(), |line| {
                line.case(entry)
                    .answer(engine.or(answer.default_engine).unwrap_or(""), answer);
            }),
        }
        if is_cut_short {
            explain_limit(entry, answer, searcher, outlet);
        }
        if let Some(warning) = &answer.warning {
            outlet.message(terminal::warning, format!("{}: {warning}", entry.label()));
        }
        if let Some(views) = &self.views {
            views.draw(
                Take {
                    entry,
                    engine,
                    answer,
                },
                searcher,
                outlet.text(),
            )?;
        }
        Ok(Attempt::Answered)
    }
}

#[inline]
fn write_cost(text: &mut Vec<u8>, ending: Ending) {
    match ending {
        Ending::Solved(Amount::Whole(cost), _) if cost <= u32::MAX.into() => {
            let cost = u32::try_from(cost).unwrap_or(u32::MAX);
            text.extend_from_slice(itoa::Buffer::new().format(cost).as_bytes());
        }
        // Writing to a `Vec` cannot fail.
        Ending::Solved(cost, _) => drop(write!(text, "{cost}")),
        Ending::Unsolvable => text.extend_from_slice(b"-1"),
        Ending::Stopped(..) => text.push(b'?'),
    }
    text.push(b'\n');
}

/// Whether a search that was cut short owes that to having only a thread's share of the memory.
#[cold]
fn may_differ_with_more_memory(answer: &Answer, searcher: &Searcher) -> bool {
    let Stats {
        time, peak_bytes, ..
    } = answer.stats;
    let is_out_of_time = searcher
        .arguments
        .time_limit
        .is_some_and(|limit| time >= limit);
    match answer.ending {
        Ending::Stopped(StopReason::Memory, _) => true,
        _ if is_out_of_time || interrupt::is_halted() => false,
        // A deepening engine sizes its table by the limit, and an anytime one names no reason.
        _ => peak_bytes >= searcher.share as u64 / 4,
    }
}

#[cold]
fn explain_limit(entry: &Entry, answer: &Answer, searcher: &Searcher, outlet: &mut Outlet) {
    let (label, work) = (entry.label(), counted(answer.stats.expanded, "expansion"));
    match answer.ending {
        Ending::Stopped(reason, lower_bound) => {
            let mut message = format!("{label}: stopped after {work}: {reason}");
            if reason == StopReason::Memory {
                message = format!("{message} (--max-memory {})", bytes(searcher.share as u64));
            }
            if lower_bound.to_f64() > 0.0 {
                message = format!("{message}; no route costs less than {lower_bound}");
            }
            outlet.note_stopped();
            outlet.message(terminal::warning, message);
        }
        Ending::Solved(cost, guarantee) => outlet.message(
            terminal::warning,
            format!(
                "{label}: stopped after {work}, so {cost} is not proved optimal; it is {guarantee}"
            ),
        ),
        Ending::Unsolvable => {}
    }
}

/// Tells the user of a long search while it runs.
struct Narrator<'a> {
    entry: &'a Entry,
    outlet: &'a mut Outlet,
    has_improved: bool,
}

impl Watcher for Narrator<'_> {
    fn progress(&mut self, stats: &Stats) {
        self.outlet.flush();
        terminal::progress(None, || {
            let (number, expanded) = (self.entry.number, grouped(stats.expanded));
            let (memory, time) = (bytes(stats.peak_bytes), duration(stats.time.as_secs_f64()));
            format!("case {number}: {expanded} expanded, {memory}, {time}")
        });
    }

    fn improved(&mut self, cost: Amount, lower_bound: Amount) {
        self.has_improved = true;
        self.outlet.flush();
        let label = self.entry.label();
        terminal::note(&format!(
            "{label}: found {cost}; no route costs less than {lower_bound}"
        ));
    }
}
