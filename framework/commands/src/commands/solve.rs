//! `solve`: one answer for each case.

use std::io::Write;
use std::sync::{Arc, OnceLock};

use clap::Args;
use statewalk::wording::counted;
use statewalk::{Guarantee, Stats, StopReason};
use statewalk_erased::{
    Answer, AnyCost, Catalog, Detail, Ending, Entry, Watcher, is_optimal, parse_spec,
};
use statewalk_views::Run;

use super::experiment::Lines;
use super::formats::LineFormat;
use crate::output::{Failure, Status, terminal};
use crate::running::cluster::{self, ClusterArguments, Print};
use crate::running::driver::CaseArguments;
use crate::running::faults::FaultyCase;
use crate::running::interrupt;
use crate::running::limits::ThreadArguments;
use crate::running::pictures::{PictureArguments, Pictures, refuse_mixing};
use crate::running::pool::{self, Attempt, Job, Output};
use crate::running::searcher::{Searcher, explain_stop, progress};
use crate::running::source::Source;

const EXAMPLES: &str = "\
Examples:
  {program} solve {puzzle} cases.txt
  {program} solve {puzzle} cases.txt --show --svg route.svg
  {program} solve {puzzle} --case 2,5-9 --format json < cases.txt
  {program} solve {puzzle} cases.txt --any --time-limit 2s
  {program} solve {puzzle} cases.txt --engine weighted-astar:weight=1.5 --time-limit 2s";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The engine, such as astar or idastar:table=off [default: the fastest optimal one]
    #[arg(long, value_name = "NAME[:KEY=VALUE,...]")]
    engine: Option<String>,

    /// Find any route, soon, with the puzzle's best engine for that
    #[arg(long, conflicts_with = "engine")]
    any: bool,

    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: LineFormat,

    #[command(flatten)]
    pictures: PictureArguments,

    #[command(flatten)]
    cases: CaseArguments,

    #[command(flatten)]
    threads: ThreadArguments,

    #[command(flatten)]
    cluster: ClusterArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let mut source = arguments.cases.start(catalog)?;
    if let Some(spec) = &arguments.engine {
        source.check_engine(spec)?;
    }
    refuse_mixing(
        arguments.pictures.show,
        arguments.format == LineFormat::Json,
    )?;
    let pictures = Pictures::new(&arguments.pictures, &mut source)?;
    let mut threads = arguments.threads.start_pool()?;
    let lines = (arguments.format == LineFormat::Json)
        .then(|| Lines::new(&source))
        .transpose()?;
    if arguments.cluster.is_wanted() {
        if pictures.is_some() {
            return Err(Failure::bad_input(
                "--hosts draws nothing: leave out --show, --svg, --animation, --html and --trace",
            ));
        }
        return run_across_machines(&source, arguments, lines.as_ref());
    }
    if pictures.as_ref().is_some_and(Pictures::need_order) {
        threads = 1;
    }
    let job = Arc::new(Solving {
        pictures,
        engine: arguments.engine.clone(),
        expects_optimum: (arguments.engine.as_deref())
            .is_some_and(|it| sounds_optimal(&source, it)),
        advice: OnceLock::new(),
        any: arguments.any,
        lines,
    });
    let end = pool::run(&source, &job, threads);
    job.advice.get().inspect(|advice| terminal::note(advice));
    if let Ok(()) | Err(Failure::Stopped(_)) = end {
        job.pictures.as_ref().map_or(Ok(()), Pictures::finish)?;
    }
    source.runner.status(end)
}

/// Whether a user may take the engine's costs for optimal, as nobody would those of `greedy`.
fn sounds_optimal(source: &Source, spec: &str) -> bool {
    let known = (source.plugin.engines)();
    parse_spec(spec, &known).is_ok_and(|(index, _)| {
        let stated = known[index].guarantee;
        stated.starts_with("optimal") || stated.starts_with("fewest")
    })
}

fn run_across_machines(
    source: &Source,
    arguments: &Arguments,
    lines: Option<&Lines>,
) -> Result<Status, Failure> {
    if arguments.any || arguments.engine.as_ref().is_some_and(|spec| spec != "bfs") {
        return Err(Failure::bad_input(
            "--hosts searches breadth-first: leave out --engine and --any",
        ));
    }
    let print = |entry: &Entry, answer: &Answer| {
        let (mut text, engine) = (Vec::new(), Some("bfs"));
        write_answer(
            &mut text,
            Run {
                entry,
                engine,
                answer,
            },
            lines,
        );
        terminal::print(text)
    };
    cluster::run(
        &arguments.cluster,
        source,
        Print::Answer(&print, arguments.engine.is_some()),
    )
}

struct Solving {
    pictures: Option<Pictures>,
    engine: Option<String>,
    any: bool,
    /// Whether a cost that is not proved optimal calls for a warning.
    expects_optimum: bool,
    /// What to try, from the first case that was stopped.
    advice: OnceLock<String>,
    /// `None` for text.
    lines: Option<Lines>,
}

impl Solving {
    /// What to try after the search `run`, if a limit or its engine stopped it.
    #[cold]
    fn advise(&self, run: Run<'_>, searcher: &Searcher) -> Option<String> {
        let Ending::Stopped(reason, _) = run.answer.ending else {
            return None;
        };
        let (engine, is_own_choice) = (run.engine_name(), self.engine.is_some());
        let mut ways = vec![match reason {
            StopReason::Time if searcher.runner.is_late() => "raise --total-time",
            StopReason::Time => "raise --time-limit",
            StopReason::Expansions => "raise --max-expanded",
            StopReason::Memory => "raise --max-memory",
            StopReason::GaveUp if is_own_choice => {
                "take an engine that `list` says does not give up"
            }
            _ => return None,
        }];
        if !self.any {
            ways.push("add --any for a route that need not be the best");
            if reason == StopReason::Memory && !engine.contains("idastar") {
                ways.push("trade time for memory with --engine idastar");
            }
        }
        if is_own_choice {
            ways.push("leave out --engine for the puzzle's own choice");
        } else if !self.any && engine.ends_with("bfs") {
            ways.push("if the puzzle is yours, give it a heuristic, abstractions or a symmetry");
        }
        Some(format!("to get further, {}", ways.join("; or ")))
    }
}

impl Job for Solving {
    #[inline]
    fn answer(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        output: &mut Output,
    ) -> Result<Attempt, Failure> {
        let quick = self.any.then(|| entry.case.quick_engine());
        let quick = quick.filter(|spec| searcher.suits(entry, spec).is_ok());
        let engine = self.engine.as_deref().or(quick);
        let detail = if self.pictures.is_some() {
            Detail::Scenes
        } else if self.lines.is_some() {
            Detail::Moves
        } else {
            Detail::CostAlone
        };
        let mut narrator = Narrator {
            entry,
            output,
            is_anytime: self.expects_optimum,
        };
        let answer = searcher.solve(entry, engine, detail, &mut narrator);
        let name = engine.unwrap_or("the default engine");
        let answer = (answer.as_ref()).map_err(|error| Failure::search(entry, name, error))?;
        let run = Run {
            entry,
            engine,
            answer,
        };
        let is_cut_short = match answer.ending {
            Ending::Solved(_, guarantee) => {
                self.expects_optimum && !answer.improvements.is_empty() && !is_optimal(guarantee)
            }
            Ending::Unsolvable => false,
            Ending::Stopped(..) => true,
        };
        if is_cut_short && may_differ_with_more_memory(run, searcher) {
            return Ok(Attempt::NeedsAllMemory);
        }
        write_answer(output.text(), run, self.lines.as_ref());
        if is_cut_short {
            explain_limit(run, searcher, output);
            if let Some(advice) = self.advise(run, searcher) {
                self.advice.get_or_init(|| advice);
            }
        } else if let Ending::Solved(_, guarantee) = answer.ending
            && !is_optimal(guarantee)
            && (self.expects_optimum || guarantee == Guarantee::FewestMoves)
        {
            output.warn_once(
                entry.label(),
                explain_guarantee(run.engine_name(), guarantee),
            );
        }
        if let [first, .., last] = answer.improvements[..]
            && !self.expects_optimum
        {
            let (label, first, last) = (entry.label(), first.cost, last.cost);
            let note = format!("{label}: shortened the route from {first} to {last}");
            output.then(move || terminal::note(&note));
        }
        if let Some(warning) = &answer.warning {
            output.warn_once(entry.label(), warning.clone());
        }
        if let Some(pictures) = &self.pictures {
            pictures.draw(run, searcher, output.text())?;
        }
        Ok(Attempt::Answered)
    }

    fn stand_in(&self, faulty: &FaultyCase, text: &mut Vec<u8>) {
        match self.lines {
            None => text.extend(b"!\n"),
            Some(_) => text.extend(faulty.json_line()),
        }
    }
}

#[inline]
fn write_answer(text: &mut Vec<u8>, run: Run<'_>, lines: Option<&Lines>) {
    if let Some(lines) = lines {
        return lines.write(text, run.entry, run.engine_name(), run.answer);
    }
    match run.answer.ending {
        Ending::Solved(AnyCost::Whole(cost), _) if cost <= u32::MAX.into() => {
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
fn may_differ_with_more_memory(run: Run<'_>, searcher: &Searcher) -> bool {
    let Answer { ending, stats, .. } = run.answer;
    match ending {
        _ if searcher.has_all_memory() => false,
        Ending::Stopped(StopReason::Memory, _) => true,
        _ if searcher.is_out_of_time(run.entry, stats) || interrupt::is_halted() => false,
        // A deepening engine sizes its table by the limit, and an anytime one names no reason.
        _ => stats.peak_bytes >= searcher.share as u64 / 4,
    }
}

#[cold]
fn explain_limit(run: Run<'_>, searcher: &Searcher, output: &mut Output) {
    let stats = &run.answer.stats;
    let message = match run.answer.ending {
        Ending::Stopped(StopReason::Time, _)
            if stats.expanded == 0 && searcher.runner.is_late() =>
        {
            searcher.runner.note_stopped();
            let cause = format!("not searched: {}", searcher.cause(StopReason::Time));
            return output.warn_once(run.entry.label(), cause);
        }
        Ending::Stopped(reason, lower_bound) => {
            searcher.runner.note_stopped();
            explain_stop(run.entry, stats, &searcher.cause(reason), lower_bound)
        }
        Ending::Solved(cost, guarantee) => format!(
            "{}: stopped after {}, so {cost} is not proved optimal; it is {guarantee}",
            run.entry.label(),
            counted(stats.expanded, "expansion")
        ),
        Ending::Unsolvable => return,
    };
    output.warn(message);
}

#[cold]
fn explain_guarantee(engine: &str, guarantee: Guarantee) -> String {
    let cause = match guarantee {
        Guarantee::FewestMoves => "finds the fewest moves, and moves differ in cost here",
        _ => "could not rule out a cheaper route",
    };
    format!("the cost is not proved optimal: {engine} {cause}")
}

/// Tells the user of a long search while it runs.
struct Narrator<'a> {
    entry: &'a Entry,
    output: &'a mut Output,
    /// Whether the engine goes on to the optimum, so that each better route is news.
    is_anytime: bool,
}

impl Watcher for Narrator<'_> {
    fn progress(&mut self, stats: &Stats) {
        self.output.flush();
        progress(self.entry).progress(stats);
    }

    fn improved(&mut self, cost: AnyCost, lower_bound: AnyCost) {
        if !self.is_anytime {
            return;
        }
        self.output.flush();
        let label = self.entry.label();
        terminal::note(&format!(
            "{label}: found {cost}; no route costs less than {lower_bound}"
        ));
    }
}
