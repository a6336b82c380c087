//! Trying candidates until enough have passed the filters.
//!
//! Each candidate has a seed of its own. They are judged on all threads but counted in order, so
//! the number of threads changes nothing.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use statewalk::wording::{counted, grouped};
use statewalk_erased::{AnyCost, Entry};
use statewalk_kit::Random;

use super::Arguments;
use super::judge::{Filters, Judge, Verdict};
use crate::output::{Failure, Result, terminal};
use crate::running::{run, watchdog::Work};

/// Without `--tries`, the work ends once this many candidates in a row have failed, or all have
/// for this long.
const PATIENCE: (u64, Duration) = (20_000, Duration::from_secs(20));
/// The most candidates that each thread is given at once. Batches grow while they take less time than this.
const BATCH: (usize, Duration) = (256, Duration::from_millis(100));

/// Where candidates come from.
pub(super) trait Supply: Sync {
    /// What it takes to write a case.
    type Candidate: Send;
    /// How many to make at once, if what it hears changes what it makes.
    const BROOD: Option<usize> = None;

    /// The candidate of `seed`, a hash that tells it from others, and its case; unless the seed gives none.
    fn make(&self, seed: u64) -> Result<Option<(Self::Candidate, u64, Entry)>>;

    /// Hears what became of each candidate, in order.
    fn hear(&mut self, _candidate: &Self::Candidate, _verdict: Verdict) {}
}

/// A candidate that has been judged.
struct Trial<C> {
    candidate: C,
    hash: u64,
    verdict: Verdict,
    /// What making and judging it took, which writing and confirming it will take again.
    time: Duration,
}

/// The candidates so far.
pub(super) struct Sieve<'a, C> {
    filters: &'a Filters,
    wanted: usize,
    kept: Vec<Trial<C>>,
    hashes: HashSet<u64>,
    /// The sum of the kept candidates' times.
    owed: Duration,
    tried: u64,
    undecided: u64,
    /// The highest optimum that an undecided candidate may have, and that any is known to have.
    doubt: f64,
    highest: Option<AnyCost>,
    /// How many had been tried when one was last kept, and when that was.
    last_kept: (u64, Instant),
}

impl<'a, C: Send> Sieve<'a, C> {
    /// Tries candidates, until enough are chosen or the limits are reached.
    pub(super) fn run<S>(supply: &mut S, judge: &Judge<'a>, arguments: &Arguments) -> Result<Self>
    where
        S: Supply<Candidate = C>,
    {
        let mut sieve = Self {
            filters: judge.filters,
            wanted: arguments.count.try_into().unwrap_or(usize::MAX),
            kept: Vec::new(),
            hashes: HashSet::new(),
            owed: Duration::ZERO,
            tried: 0,
            undecided: 0,
            doubt: f64::NEG_INFINITY,
            highest: None,
            last_kept: (0, Instant::now()),
        };
        let (mut seeds, mut share) = (Random::new(arguments.seed), 1);
        let is_slow = |it: &Self| it.most().is_none() && it.last_kept.1.elapsed() > PATIENCE.1;
        while !(sieve.is_full() || is_slow(&sieve) || sieve.is_late()) {
            let (began, bar, is_empty) = (Instant::now(), sieve.bar(), sieve.kept.is_empty());
            let batch = S::BROOD.unwrap_or(share * rayon::current_num_threads());
            let numbers = (sieve.tried..sieve.most().unwrap_or(u64::MAX)).take(batch);
            let seeds: Vec<_> = numbers.map(|_| seeds.bits()).collect();
            let try_seed = |&seed: &u64| {
                let began = Instant::now();
                // A generator tests no limits. While nothing is kept, ending it loses nothing.
                let work = is_empty.then(|| Work::unstoppable("generating"));
                let Some((candidate, hash, entry)) = supply.make(seed)? else {
                    return Ok(None);
                };
                drop(work);
                Ok(Some(Trial {
                    candidate,
                    hash,
                    verdict: judge.verdict(entry, &|cost| Some(cost.to_f64()) >= bar)?,
                    time: began.elapsed(),
                }))
            };
            let in_time = seeds.par_iter().filter(|_| !run::is_late());
            for trial in in_time.map(try_seed).collect::<Vec<Result<_>>>() {
                if sieve.is_full() {
                    break;
                }
                sieve.tried += 1;
                if let Some(trial) = trial? {
                    supply.hear(&trial.candidate, trial.verdict);
                    sieve.add(trial);
                }
            }
            let (kept, tried) = (sieve.kept.len() as u64, sieve.tried);
            let steps =
                (judge.filters.hardest_of).map_or((kept, arguments.count), |it| (tried, it));
            terminal::progress(Some(steps), || sieve.summary());
            if began.elapsed() < BATCH.1 {
                share = BATCH.0.min(2 * share);
            }
        }
        Ok(sieve)
    }

    fn add(&mut self, trial: Trial<C>) {
        let cost = trial.verdict.cost();
        if cost > self.highest {
            self.highest = cost;
        }
        if let Verdict::Undecided(_) = trial.verdict {
            self.doubt = self.doubt.max(cost.map_or(f64::INFINITY, AnyCost::to_f64));
            self.undecided += 1;
        } else if matches!(trial.verdict, Verdict::Passed(_)) && self.hashes.insert(trial.hash) {
            (self.owed, self.last_kept) = (self.owed + trial.time, (self.tried, Instant::now()));
            let is_sorted = self.filters.hardest_of.is_some();
            let place = (self.kept).partition_point(|it| !is_sorted || it.verdict.cost() >= cost);
            self.kept.insert(place, trial);
            for easiest in self.kept.drain(self.wanted.min(self.kept.len())..) {
                self.hashes.remove(&easiest.hash);
                self.owed -= easiest.time;
            }
        }
    }

    /// The candidates that are kept, and their optima.
    pub(super) fn chosen(&self) -> (Vec<&C>, Vec<AnyCost>) {
        let kept = self.kept.iter();
        (kept.filter_map(|it| Some((&it.candidate, it.verdict.cost()?)))).unzip()
    }

    /// How many may be tried.
    fn most(&self) -> Option<u64> {
        self.filters.hardest_of.or(self.filters.tries)
    }

    /// The optimum that a candidate must reach to be among the hardest.
    fn bar(&self) -> Option<f64> {
        Some(self.kept.get(self.wanted - 1)?.verdict.cost()?.to_f64())
    }

    /// Whether no more candidates count, which depends on the candidates alone.
    fn is_full(&self) -> bool {
        let has_enough = self.filters.hardest_of.is_none() && self.kept.len() == self.wanted;
        has_enough || self.tried >= self.most().unwrap_or(self.last_kept.0 + PATIENCE.0)
    }

    /// Whether the time that is left is needed for writing the file.
    fn is_late(&self) -> bool {
        run::cap(None).is_some_and(|left| left <= self.owed)
    }

    fn summary(&self) -> String {
        let (kept, wanted) = (grouped(self.kept.len()), grouped(self.wanted));
        let record = (self.highest).map(|cost| format!("; the highest optimum was {cost}"));
        let (tried, record) = (counted(self.tried, "case"), record.unwrap_or_default());
        format!("{kept} of the {wanted} wanted were kept from {tried}{record}")
    }

    /// Success only if as many were kept as were wanted, and the hardest are proved to be so.
    pub(super) fn end(&self) -> Result {
        let (hardest_of, is_enough) = (self.filters.hardest_of, self.kept.len() == self.wanted);
        let (some, all) = (grouped(self.undecided), counted(self.tried, "case"));
        let left_out =
            format!("a limit stopped the search of {some} of {all}; --max-expanded allows more");
        let is_whole = is_enough && hardest_of.is_none_or(|it| it == self.tried);
        if is_whole && hardest_of.is_some() && Some(self.doubt) > self.bar() {
            let message = format!("these may not be the hardest: {left_out}");
            return Err(Failure::Stopped(message));
        } else if self.undecided > 0 && !run::is_late() {
            warning!("some cases were left out: {left_out}");
        }
        let advice = match hardest_of {
            _ if is_whole => return Ok(()),
            _ if self.is_late() => "the total time ran out",
            Some(_) => "loosen the filter, or raise --hardest-of",
            None => "loosen the filter, or allow more with --tries",
        };
        Err(Failure::Stopped(format!("{}: {advice}", self.summary())))
    }
}
