//! Trying candidates until enough have passed the filters.
//!
//! Each candidate has a seed of its own. They are judged on all threads but counted in order, so
//! the number of threads changes nothing.

use std::collections::HashSet;
use std::hash::Hash;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use statewalk::wording::{counted, grouped};
use statewalk_erased::{AnyCost, Entry};
use statewalk_kit::Random;

use super::judge::{Filters, Judge, Verdict};
use crate::output::{Failure, Status, terminal};
use crate::running::runner::Runner;

/// Without `--tries`, the work ends once this many candidates in a row have failed, or all have
/// for this long.
const PATIENCE: (u64, Duration) = (20_000, Duration::from_secs(20));

/// Where candidates come from.
pub(super) trait Supply: Sync {
    /// What it takes to write a case. Equal ones are the same case.
    type Candidate: Clone + Eq + Hash + Send;

    /// The candidate of `seed` and its case, unless that seed gives none.
    fn make(&self, seed: u64) -> Result<Option<(Self::Candidate, Entry)>, Failure>;

    /// How many to make at once, after the `last` batch `took` so long.
    fn batch(&self, last: usize, took: Duration) -> usize;

    /// Hears what became of each candidate, in order.
    fn hear(&mut self, _candidate: &Self::Candidate, _verdict: Verdict) {}
}

pub(super) struct Kept<C> {
    pub(super) candidate: C,
    pub(super) cost: AnyCost,
    /// What making and judging it took, which writing and confirming it will take again.
    time: Duration,
}

/// The candidates so far.
pub(super) struct Sieve<'a, C> {
    filters: &'a Filters,
    runner: Runner,
    wanted: usize,
    /// How many may be tried.
    most: Option<u64>,
    pub(super) kept: Vec<Kept<C>>,
    known: HashSet<C>,
    /// The sum of the kept candidates' times.
    owed: Duration,
    tried: u64,
    undecided: u64,
    /// The highest optimum that an undecided candidate may have, and that any is known to have.
    doubt: Option<f64>,
    highest: Option<AnyCost>,
    /// How many had been tried when one was last kept, and when that was.
    last_kept: (u64, Instant),
}

impl<'a, C: Clone + Eq + Hash + Send> Sieve<'a, C> {
    /// Tries the candidates of `seed`, until `count` are chosen or the limits are reached.
    pub(super) fn run(
        supply: &mut impl Supply<Candidate = C>,
        judge: &Judge<'a>,
        count: u64,
        seed: u64,
    ) -> Result<Self, Failure> {
        let filters = judge.filters;
        let mut sieve = Self {
            filters,
            runner: judge.runner.clone(),
            wanted: count.try_into().unwrap_or(usize::MAX),
            most: filters.hardest_of.or(filters.tries),
            kept: Vec::new(),
            known: HashSet::new(),
            owed: Duration::ZERO,
            tried: 0,
            undecided: 0,
            doubt: None,
            highest: None,
            last_kept: (0, Instant::now()),
        };
        let (mut seeds, mut batch) = (Random::new(seed), supply.batch(0, Duration::ZERO));
        while !sieve.is_over() {
            let (began, bar, is_empty) = (Instant::now(), sieve.bar(), sieve.kept.is_empty());
            let numbers = (sieve.tried..sieve.most.unwrap_or(u64::MAX)).take(batch);
            let seeds: Vec<_> = numbers.map(|_| seeds.bits()).collect();
            let try_seed = |&seed: &u64| {
                let began = Instant::now();
                // A generator tests no limits. While nothing is kept, ending it loses nothing.
                let work = is_empty.then(|| judge.runner.watch("generating".to_owned()));
                let Some((candidate, entry)) = supply.make(seed)? else {
                    return Ok(None);
                };
                drop(work);
                let verdict = judge.verdict(entry, |cost| Some(cost.to_f64()) >= bar)?;
                Ok(Some((candidate, verdict, began.elapsed())))
            };
            let in_time = seeds.par_iter().filter(|_| !judge.runner.is_late());
            for judged in in_time.map(try_seed).collect::<Vec<Result<_, Failure>>>() {
                if sieve.is_full() {
                    break;
                }
                sieve.tried += 1;
                if let Some((candidate, verdict, time)) = judged? {
                    supply.hear(&candidate, verdict);
                    sieve.add(candidate, verdict, time);
                }
            }
            sieve.show_progress();
            batch = supply.batch(batch, began.elapsed());
        }
        Ok(sieve)
    }

    fn add(&mut self, candidate: C, verdict: Verdict, time: Duration) {
        if verdict.cost() > self.highest {
            self.highest = verdict.cost();
        }
        match verdict {
            Verdict::Undecided(cost) => {
                let most = cost.map_or(f64::INFINITY, AnyCost::to_f64);
                self.doubt = Some(most.max(self.doubt.unwrap_or(most)));
                self.undecided += 1;
            }
            Verdict::Passed(cost) if self.known.insert(candidate.clone()) => {
                let is_sorted = self.filters.hardest_of.is_some();
                let place = self
                    .kept
                    .partition_point(|it| !is_sorted || it.cost >= cost);
                self.kept.insert(
                    place,
                    Kept {
                        candidate,
                        cost,
                        time,
                    },
                );
                (self.owed, self.last_kept) = (self.owed + time, (self.tried, Instant::now()));
                for easiest in self.kept.drain(self.wanted.min(self.kept.len())..) {
                    self.known.remove(&easiest.candidate);
                    self.owed -= easiest.time;
                }
            }
            _ => {}
        }
    }

    /// The optimum that a candidate must reach to be among the hardest.
    fn bar(&self) -> Option<f64> {
        Some(self.kept.get(self.wanted - 1)?.cost.to_f64())
    }

    /// Whether no more candidates count, which depends on the candidates alone.
    fn is_full(&self) -> bool {
        let has_enough = self.filters.hardest_of.is_none() && self.kept.len() == self.wanted;
        has_enough || self.tried >= self.most.unwrap_or(self.last_kept.0 + PATIENCE.0)
    }

    fn is_over(&self) -> bool {
        let is_slow = self.most.is_none() && self.last_kept.1.elapsed() > PATIENCE.1;
        self.is_full() || is_slow || self.is_late()
    }

    /// Whether the time that is left is needed for writing the file.
    fn is_late(&self) -> bool {
        self.runner
            .time_left()
            .is_some_and(|left| left <= self.owed)
    }

    fn show_progress(&self) {
        let (kept, tried) = (self.kept.len() as u64, self.tried);
        let steps =
            (self.filters.hardest_of).map_or((kept, self.wanted as u64), |most| (tried, most));
        terminal::progress(Some(steps), || {
            let (kept, tried) = (grouped(kept), grouped(tried));
            format!("{kept} kept of {tried} tried{}", self.record())
        });
    }

    fn record(&self) -> String {
        let said = |cost| format!("; the highest optimum was {cost}");
        self.highest.map(said).unwrap_or_default()
    }

    /// Success only if as many were kept as were wanted, and the hardest are proved to be so.
    pub(super) fn end(&self) -> Result<Status, Failure> {
        let (tried, hardest_of) = (counted(self.tried, "case"), self.filters.hardest_of);
        let left_out = format!(
            "{} of {tried} were left out as a limit stopped their search; --max-expanded allows more",
            grouped(self.undecided)
        );
        let is_whole =
            self.kept.len() == self.wanted && hardest_of.is_none_or(|it| it == self.tried);
        if is_whole && hardest_of.is_some() && self.doubt > self.bar() {
            return Err(Failure::Stopped(format!(
                "these may not be the hardest: {left_out}"
            )));
        } else if self.undecided > 0 && !self.runner.is_late() {
            terminal::warning(&left_out);
        }
        let advice = match hardest_of {
            _ if is_whole => return Ok(Status::Success),
            _ if self.is_late() => "the total time ran out",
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
