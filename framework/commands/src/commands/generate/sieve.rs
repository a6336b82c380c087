//! Keeping only the generated cases that pass a filter.
//!
//! Each candidate has a seed of its own. They are judged on all threads but counted in order, so
//! the number of threads changes nothing.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use indexmap::IndexMap;
use rayon::prelude::*;
use statewalk::StopReason;
use statewalk::Unfinished;
use statewalk::wording::{counted, grouped};
use statewalk_erased::{AnyCost, Detail, Ending, Entry};
use statewalk_kit::Random;

use super::candidate::{Candidate, Generator};
use crate::output::{Failure, Status, lock, terminal};
use crate::running::limits::{LimitArguments, ThreadArguments};
use crate::running::searcher::Searcher;
use crate::running::total_time::{self, TotalTime};
use crate::running::{interrupt, prepare, values};

/// The expansions that a candidate gets, unless the user gives a limit. A time would make the
/// output depend on the machine.
const USUAL_EXPANSIONS: u64 = 2_000_000;
/// Without `--tries`, the work ends once this many candidates in a row have failed, or all have
/// for this long.
const PATIENCE: (u64, Duration) = (20_000, Duration::from_secs(20));
/// The most candidates that each thread is given at once.
const BATCH: usize = 256;

#[derive(Debug, Args)]
#[command(next_help_heading = "Filters")]
pub(super) struct SieveArguments {
    /// Keep only cases that can be solved, or whose solution is also unique
    #[arg(long, value_enum, value_name = "KIND")]
    keep: Option<Keep>,

    /// Keep only cases whose optimum is at least this
    #[arg(long, value_name = "COST", value_parser = values::cost)]
    min_cost: Option<AnyCost>,

    /// Try this many cases, and keep those with the highest optimum, the hardest first
    #[arg(long, value_name = "N", value_parser = values::count)]
    hardest_of: Option<u64>,

    /// Give up after this many cases [default: after 20,000 failures in a row, or 20 s of them]
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with = "hardest_of")]
    tries: Option<u64>,

    #[command(flatten)]
    pub(super) limits: LimitArguments,

    #[command(flatten)]
    pub(super) total_time: TotalTime,

    #[command(flatten)]
    threads: ThreadArguments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Keep {
    Solvable,
    Unique,
}

impl SieveArguments {
    pub(super) fn is_wanted(&self) -> bool {
        let cost_is_bounded = self.min_cost.is_some() || self.limits.max_cost.is_some();
        self.keep.is_some() || self.hardest_of.is_some() || cost_is_bounded
    }
}

pub(super) fn run(
    generator: &Generator,
    arguments: &SieveArguments,
    count: u64,
    mut seeds: Random,
) -> Result<Status, Failure> {
    if arguments.hardest_of.is_some_and(|tries| tries < count) {
        return Err(Failure::bad_input("--hardest-of must be at least --count"));
    }
    let threads = arguments.threads.start_pool()?;
    let judge = Judge::new(arguments, threads);
    let mut tally = Tally::new(arguments, count);
    let mut batch = threads;
    while !tally.is_over() {
        let began = Instant::now();
        let left = usize::try_from(tally.most - tally.tried).unwrap_or(usize::MAX);
        let seeds: Vec<_> = (0..batch.min(left)).map(|_| seeds.bits()).collect();
        let bar = tally.bar();
        let try_seed = |&seed: &u64| {
            let candidate = generator.candidate(seed)?;
            let entry = generator.read(&candidate.text, 1)?.remove(0);
            Ok((judge.verdict(entry, bar)?, candidate))
        };
        let judged: Vec<Result<_, Failure>> = seeds.par_iter().map(try_seed).collect();
        for judged in judged {
            if !tally.is_full() {
                let (verdict, candidate) = judged?;
                tally.add(verdict, candidate);
            }
        }
        tally.show_progress();
        if began.elapsed() < Duration::from_millis(100) {
            batch = (2 * batch).min(threads * BATCH);
        }
    }
    if !tally.kept.is_empty() {
        let chosen: Vec<_> = tally.kept.values().map(|(_, it)| it).collect();
        terminal::print(generator.file(&chosen, |entries| {
            let costs = tally.kept.values().map(|&(cost, _)| cost);
            judge.confirms(entries, &costs.collect::<Vec<_>>())
        })?)?;
    }
    tally.report()
}

#[derive(Clone, Copy)]
enum Verdict {
    Passed(AnyCost),
    /// With its optimum, if it has one.
    Failed(Option<AnyCost>),
    Undecided,
}

struct Judge<'a> {
    arguments: &'a SieveArguments,
    /// One for each thread of the pool.
    searchers: Vec<Mutex<Searcher>>,
}

impl<'a> Judge<'a> {
    fn new(arguments: &'a SieveArguments, threads: usize) -> Self {
        let mut limits = arguments.limits.clone();
        if limits.time_limit.is_none() {
            limits.max_expanded.get_or_insert(USUAL_EXPANSIONS);
        }
        let searcher = |_| Mutex::new(Searcher::new(&limits, threads));
        let searchers = (0..threads).map(searcher).collect();
        Self {
            arguments,
            searchers,
        }
    }

    /// A case whose optimum is not above `bar` is not wanted, whatever else holds.
    fn verdict(&self, mut entry: Entry, bar: Option<f64>) -> Result<Verdict, Failure> {
        let searcher = &mut lock(&self.searchers[rayon::current_thread_index().unwrap_or(0)]);
        let cost = match optimum(&mut entry, searcher)? {
            Verdict::Passed(cost) => cost,
            other => return Ok(other),
        };
        let least = self.arguments.min_cost.map_or(0.0, AnyCost::to_f64);
        if cost.to_f64() < least || bar.is_some_and(|bar| cost.to_f64() <= bar) {
            return Ok(Verdict::Failed(Some(cost)));
        } else if self.arguments.keep != Some(Keep::Unique) {
            return Ok(Verdict::Passed(cost));
        }
        match searcher.ask(&entry, &mut (), |request, watcher| {
            entry.case.is_solution_unique(request, watcher)
        }) {
            Ok(Some(true)) => Ok(Verdict::Passed(cost)),
            Ok(Some(false)) => Ok(Verdict::Failed(Some(cost))),
            Ok(None) | Err(Unfinished::Stopped(_)) => Ok(Verdict::Undecided),
            Err(Unfinished::Failed(error)) => {
                Err(Failure::search(&entry, "generate", &error.into()))
            }
        }
    }

    /// Whether none of `entries` has another optimum than its cost in `costs`.
    fn confirms(&self, entries: Vec<Entry>, costs: &[AnyCost]) -> Result<bool, Failure> {
        let searcher = &mut lock(&self.searchers[0]);
        for (mut entry, &cost) in entries.into_iter().zip(costs) {
            match optimum(&mut entry, searcher)? {
                Verdict::Passed(again) if again.is_close_to(cost) => {}
                Verdict::Undecided => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}

fn optimum(entry: &mut Entry, searcher: &mut Searcher) -> Result<Verdict, Failure> {
    prepare::for_search(entry, &searcher.preparer)?;
    let answer = searcher.solve(entry, None, Detail::CostAlone, &mut ());
    searcher.trim();
    if interrupt::is_halted() {
        return Err(Failure::Halted);
    }
    let answer = answer.map_err(|error| Failure::search(entry, "generate", &error))?;
    Ok(match answer.ending {
        Ending::Solved(cost, _) => Verdict::Passed(cost),
        Ending::Unsolvable | Ending::Stopped(StopReason::Cost, _) => Verdict::Failed(None),
        Ending::Stopped(..) => Verdict::Undecided,
    })
}

/// The candidates so far.
struct Tally<'a> {
    arguments: &'a SieveArguments,
    wanted: usize,
    /// How many may be tried.
    most: u64,
    /// By their text, so that none is kept twice.
    kept: IndexMap<Vec<u8>, (AnyCost, Candidate)>,
    tried: u64,
    undecided: u64,
    highest: Option<AnyCost>,
    /// How many had been tried when one was last kept, and when that was.
    last_kept: (u64, Instant),
}

impl<'a> Tally<'a> {
    fn new(arguments: &'a SieveArguments, count: u64) -> Self {
        Self {
            arguments,
            wanted: count.try_into().unwrap_or(usize::MAX),
            most: arguments.hardest_of.or(arguments.tries).unwrap_or(u64::MAX),
            kept: IndexMap::new(),
            tried: 0,
            undecided: 0,
            highest: None,
            last_kept: (0, Instant::now()),
        }
    }

    fn add(&mut self, verdict: Verdict, candidate: Candidate) {
        self.tried += 1;
        let (Verdict::Passed(cost) | Verdict::Failed(Some(cost))) = verdict else {
            self.undecided += u64::from(matches!(verdict, Verdict::Undecided));
            return;
        };
        if self.highest.is_none_or(|highest| cost > highest) {
            self.highest = Some(cost);
        }
        if matches!(verdict, Verdict::Passed(_)) && !self.kept.contains_key(&candidate.text) {
            let place = match self.arguments.hardest_of {
                Some(_) => self.kept.partition_point(|_, &(other, _)| other >= cost),
                None => self.kept.len(),
            };
            self.kept
                .shift_insert(place, candidate.text.clone(), (cost, candidate));
            self.kept.truncate(self.wanted);
            self.last_kept = (self.tried, Instant::now());
        }
    }

    /// The optimum that a candidate must beat to be among the hardest.
    fn bar(&self) -> Option<f64> {
        let (_, (easiest, _)) = self.kept.get_index(self.wanted - 1)?;
        Some(easiest.to_f64())
    }

    /// Whether no more candidates count, which depends on the candidates alone.
    fn is_full(&self) -> bool {
        let has_enough = self.arguments.hardest_of.is_none() && self.kept.len() == self.wanted;
        let is_hopeless = self.most == u64::MAX && self.tried - self.last_kept.0 >= PATIENCE.0;
        has_enough || is_hopeless || self.tried == self.most
    }

    fn is_over(&self) -> bool {
        let is_slow = self.most == u64::MAX && self.last_kept.1.elapsed() > PATIENCE.1;
        self.is_full() || is_slow || total_time::is_over()
    }

    fn show_progress(&self) {
        let (kept, tried) = (self.kept.len() as u64, self.tried);
        let steps = match self.arguments.hardest_of {
            Some(most) => (tried, most),
            None => (kept, self.wanted as u64),
        };
        terminal::progress(Some(steps), || {
            format!(
                "{} kept of {} tried{}",
                grouped(kept),
                grouped(tried),
                self.record()
            )
        });
    }

    fn record(&self) -> String {
        let said = self
            .highest
            .map(|cost| format!("; the highest optimum was {cost}"));
        said.unwrap_or_default()
    }

    fn report(&self) -> Result<Status, Failure> {
        let tried = counted(self.tried, "case");
        if self.undecided > 0 && !total_time::is_over() {
            terminal::warning(&format!(
                "{} of {tried} were left out as a limit stopped their search; --max-expanded allows more",
                grouped(self.undecided)
            ));
        }
        let is_cut = self
            .arguments
            .hardest_of
            .is_some_and(|most| self.tried < most);
        if self.kept.len() == self.wanted && !is_cut {
            return Ok(Status::Success);
        }
        let advice = match self.arguments.hardest_of {
            _ if total_time::is_over() => "the total time ran out",
            Some(_) => "loosen the filter, or raise --hardest-of",
            None => "loosen the filter, or allow more with --tries",
        };
        let (kept, wanted) = (grouped(self.kept.len()), grouped(self.wanted));
        Err(Failure::Stopped(format!(
            "{kept} of the {wanted} wanted were kept from {tried}{}: {advice}",
            self.record()
        )))
    }
}
