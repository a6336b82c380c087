//! `solve`: one answer for each case.

mod pictures;

use std::io::Write;
use std::sync::OnceLock;

use clap::Args;
use statewalk::{Guarantee, Stats, StopReason, wording::counted};
use statewalk_erased::{Answer, AnyCost, Catalog, Detail, Ending, Entry, Watcher, is_optimal};
use statewalk_views::Run;

use super::experiment::{Digests, Record, Values, agreement::is_proof, row::in_force};
use super::formats::LineFormat;
use crate::output::{Failure, Result, Status, print, repeats, terminal};
use crate::running::cluster::{self, ClusterArguments, Print};
use crate::running::pool::{self, Attempt};
use crate::running::searcher::{explain_stop, progress};
use crate::running::{CaseArguments, Output, Searcher, Threads, run};
pub(super) use pictures::note_choice;
use pictures::{PictureArguments, Pictures};

const EXAMPLES: &str = "\
Examples:
  {program} solve {puzzle} cases.txt
  {program} solve {puzzle} cases.txt --show --svg route.svg
  {program} solve {puzzle} --case 2,5-9 --format json < cases.txt
  {program} solve {puzzle} cases.txt --any --time-limit 2s
  {program} solve {puzzle} cases.txt --engine weighted-astar:weight=1.5 --time-limit 2s";

#[derive(Args)]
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
    threads: Threads,

    #[command(flatten)]
    cluster: ClusterArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    let mut source = arguments.cases.start(catalog)?;
    let engine = arguments.engine.as_deref();
    let named = engine.map(|it| source.engine(it)).transpose()?;
    let stated = named.map_or("", |it| it.0.guarantee);
    let is_json = arguments.format.is_json(arguments.pictures.show)?;
    let pictures = Pictures::new(&arguments.pictures, source.plugin.name)?;
    source.keeps_drawings = pictures.is_some();
    source.stand_in = if is_json {
        |_, json| json.line()
    } else {
        |_, _| "!\n".to_owned()
    };
    let threads = arguments.threads.start()?;
    let job = Solving {
        engine,
        any: arguments.any,
        expects_optimum: stated.starts_with("optimal") || stated.starts_with("fewest"),
        pictures,
        digests: is_json.then(|| Digests::of(&source)).transpose()?,
        puzzle: source.plugin.name,
        options: in_force(source.plugin.options, &source.options),
        advice: OnceLock::new(),
    };
    if arguments.cluster.hosts.is_some() {
        if job.pictures.is_some() {
            bail!(
                "--hosts draws nothing: leave out --show, --svg, --animation, --html and --trace"
            );
        } else if job.any || engine.is_some_and(|spec| spec != "bfs") {
            bail!("--hosts searches breadth-first: leave out --engine and --any");
        }
        let print = |entry: &Entry, answer: &Answer| {
            let mut text = Vec::new();
            job.write(&mut text, entry, "bfs", answer);
            print(text)
        };
        let print = Print::Answer(&print, engine.is_some());
        return cluster::run(&arguments.cluster, &source, print);
    }
    // A file takes the first few cases, so they must come one at a time.
    let threads = if arguments.pictures.has_files() {
        1
    } else {
        threads
    };
    let end = pool::run(&source, threads, &|entry, searcher, output| {
        job.answer(entry, searcher, output)
    });
    job.advice.get().inspect(|advice| terminal::note(advice));
    if let (Ok(()) | Err(Failure::Stopped(_)), Some(pictures)) = (&end, &job.pictures) {
        pictures.finish()?;
    }
    end
}

struct Solving<'a> {
    engine: Option<&'a str>,
    any: bool,
    /// Whether a user may take the engine's costs for optimal, as nobody would those of `greedy`.
    expects_optimum: bool,
    pictures: Option<Pictures<'a>>,
    /// `None` for text. By these three, `report` tells this run's lines from another's.
    digests: Option<Digests>,
    puzzle: &'static str,
    options: Values,
    /// What to try, from the first case that was stopped.
    advice: OnceLock<String>,
}

impl Solving<'_> {
    #[inline]
    fn answer(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        out: &mut Output<'_>,
    ) -> Result<Attempt> {
        let quick = self.any.then(|| entry.case.quick_engine());
        let engine = (self.engine).or(quick.filter(|it| searcher.suits(entry, it).is_ok()));
        let detail = match (&self.pictures, &self.digests) {
            (Some(_), _) => Detail::Scenes,
            (None, Some(_)) => Detail::Moves,
            (None, None) => Detail::CostAlone,
        };
        let mut narrator = Narrator(entry, out, self.expects_optimum);
        let answer = &searcher.solve(entry, engine, detail, &mut narrator)?;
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
        self.write(out.text(), entry, run.engine_name(), answer);
        if !is_proof(answer.ending) || !answer.improvements.is_empty() {
            self.explain(run, is_cut_short, searcher, out);
        }
        if let Some(warning) = &answer.warning {
            warn_once(out, entry, warning.clone());
        }
        if let Some(pictures) = &self.pictures {
            pictures.draw(run, searcher, out.text())?;
        }
        Ok(Attempt::Answered)
    }

    #[inline]
    fn write(&self, text: &mut Vec<u8>, entry: &Entry, engine: &str, answer: &Answer) {
        if let Some(digests) = &self.digests {
            let mut record = Record::new(entry, engine, answer);
            record.digest = digests.of_case(std::slice::from_ref(entry));
            (record.puzzle, record.options) = (Some(self.puzzle.into()), self.options.clone());
            return text.extend(record.line());
        }
        match answer.ending {
            Ending::Solved(AnyCost::Whole(cost), _) if cost <= u32::MAX.into() => {
                let cost = u32::try_from(cost).unwrap_or(u32::MAX);
                text.extend(itoa::Buffer::new().format(cost).as_bytes());
            }
            // Writing to a `Vec` cannot fail.
            Ending::Solved(cost, _) => _ = write!(text, "{cost}"),
            Ending::Unsolvable => text.extend(b"-1"),
            Ending::Stopped(..) => text.push(b'?'),
        }
        text.push(b'\n');
    }

    /// Says why the answer of `run` is no proof, unless the user knows.
    #[cold]
    fn explain(&self, run: Run<'_>, is_cut_short: bool, searcher: &Searcher, out: &mut Output<'_>) {
        let (entry, engine, stats) = (run.entry, run.engine_name(), &run.answer.stats);
        match run.answer.ending {
            Ending::Stopped(reason, bound) => {
                Status::Stopped.raise();
                let cause = searcher.cause(reason);
                if reason == StopReason::Time && stats.expanded == 0 && run::is_late() {
                    warn_once(out, entry, format!("not searched: {cause}"));
                } else {
                    out.warn(explain_stop(entry, stats, &cause, bound));
                }
                self.advise(engine, reason).map(|it| self.advice.set(it));
            }
            Ending::Solved(cost, guarantee) if is_cut_short => {
                let (label, work) = (entry.label(), counted(stats.expanded, "expansion"));
                let doubt = format!("so {cost} is not proved optimal; it is {guarantee}");
                out.warn(format!("{label}: stopped after {work}, {doubt}"));
            }
            Ending::Solved(_, it) if is_optimal(it) => {}
            Ending::Solved(_, it) if self.expects_optimum || it == Guarantee::FewestMoves => {
                let cause = match it {
                    Guarantee::FewestMoves => "finds the fewest moves, which differ in cost here",
                    _ => "could not rule out a cheaper route",
                };
                let doubt = format!("the cost is not proved optimal: {engine} {cause}");
                warn_once(out, entry, doubt);
            }
            _ => {}
        }
        if let ([first, .., last], false) = (&run.answer.improvements[..], self.expects_optimum) {
            let (label, first, last) = (entry.label(), first.cost, last.cost);
            out.then(move || note!("{label}: shortened the route from {first} to {last}"));
        }
    }

    /// What to try after `engine` was stopped.
    fn advise(&self, engine: &str, reason: StopReason) -> Option<String> {
        let is_named = self.engine.is_some();
        let mut ways = vec![match reason {
            StopReason::Time if run::is_late() => "raise --total-time",
            StopReason::Time => "raise --time-limit",
            StopReason::Expansions => "raise --max-expanded",
            StopReason::Memory => "raise --max-memory",
            StopReason::GaveUp if is_named => "take an engine that `list` says does not give up",
            _ => return None,
        }];
        if !self.any {
            ways.push("add --any for a route that need not be the best");
            if reason == StopReason::Memory && !engine.contains("idastar") {
                ways.push("trade time for memory with --engine idastar");
            }
        }
        if is_named {
            ways.push("leave out --engine for the puzzle's own choice");
        } else if !self.any && engine.ends_with("bfs") {
            ways.push("if the puzzle is yours, give it a heuristic, abstractions or a symmetry");
        }
        Some(format!("to get further, {}", ways.join("; or ")))
    }
}

/// A `cause` that an earlier case had is only counted.
fn warn_once(output: &mut Output<'_>, entry: &Entry, cause: String) {
    let label = entry.label();
    output.then(move || repeats::warn(label, &cause));
}

/// Whether a search that was cut short owes that to having only a thread's share of the memory.
#[cold]
fn may_differ_with_more_memory(run: Run<'_>, searcher: &Searcher) -> bool {
    let Answer { ending, stats, .. } = run.answer;
    match ending {
        _ if searcher.has_all_memory() => false,
        Ending::Stopped(StopReason::Memory, _) => true,
        _ if searcher.is_out_of_time(run.entry, stats) || run::is_halted() => false,
        // A deepening engine sizes its table by the limit, and an anytime one names no reason.
        _ => stats.peak_bytes >= searcher.share as u64 / 4,
    }
}

/// Tells the user of a long search while it runs. If the engine goes on to the optimum, each better
/// route is news too.
struct Narrator<'a, 'b>(&'a Entry, &'a mut Output<'b>, bool);

impl Watcher for Narrator<'_, '_> {
    fn progress(&mut self, stats: &Stats) {
        self.1.flush();
        progress(self.0)(stats);
    }

    fn improved(&mut self, cost: AnyCost, bound: AnyCost) {
        if let Self(entry, output, true) = self {
            output.flush();
            let label = entry.label();
            note!("{label}: found {cost}; no route costs less than {bound}");
        }
    }
}
