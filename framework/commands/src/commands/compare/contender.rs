//! One row of a comparison, and its searches.

use std::borrow::Cow;
use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use statewalk::{Stats, StopReason, wording::grouped};
use statewalk_erased::{Answer, AnyCost, Detail, Ending, Entry, Watcher};

use crate::commands::experiment::{Record, Row, Setup, THIS_BUILD, agreement::is_proof};
use crate::output::{Result, terminal};
use crate::running::Searcher;

/// A search that was cut short with less than this share of its seconds was kept waiting.
const FAIR_SHARE: f64 = 0.5;
/// Work shorter than this was not set aside for another program, or the system cannot tell.
const GRAIN: Duration = Duration::from_micros(if cfg!(windows) { 100_000 } else { 200 });
/// Other threads took part if they worked for a tenth of the time, and this long. The watchdog does less.
const LEAST_HELP: Duration = Duration::from_millis(if cfg!(windows) { 100 } else { 20 });

/// One case: an entry for each setting of the puzzle's options, and a place for each row's result.
/// A row has none if it was unsuited, failed or was interrupted.
pub(super) struct Heat {
    pub(super) entries: Vec<Entry>,
    pub(super) results: Vec<Option<Record>>,
}

pub(super) struct Contender {
    pub(super) row: Row,
    /// Which setting of the puzzle's options it has.
    pub(super) variant: usize,
    pub(super) searcher: Searcher,
    /// Whether a case that it does not suit is an error.
    pub(super) must_suit: bool,
    /// How many cases it did not suit, and the reason for the first.
    pub(super) unsuited: Option<(u64, String)>,
    /// The seconds that its first searches may still take, and those that its timed rounds have.
    pub(super) time_left: f64,
    pub(super) spent_on_rounds: f64,
    /// Under the quick default, the seconds that it has in hand. With less than none it is behind.
    pub(super) credit: Option<f64>,
}

impl Contender {
    /// Whether it suits `entry`. If not, that is counted.
    pub(super) fn suits(&mut self, entry: &Entry) -> Result<bool> {
        let Err(why) = self.searcher.suits(entry, &self.row.spec) else {
            return Ok(true);
        };
        let (case, row) = (entry.label(), self.row.label());
        ensure!(!self.must_suit, "{case}: {row} cannot search it: {why}");
        self.unsuited.get_or_insert((0, why)).0 += 1;
        Ok(false)
    }

    /// The result for a case that it has no time for, if it has none.
    pub(super) fn untried(&self, entry: &Entry) -> Option<Record> {
        let is_behind = self.credit.is_some_and(|it| it < 0.0);
        (is_behind || self.time_left < 0.0).then(|| {
            let answer = Answer::new(Ending::Stopped(StopReason::Time, AnyCost::Whole(0)));
            let mut record = self.record(entry, &answer, 0.0);
            (record.timings, record.behind) = (Some(0), is_behind);
            record
        })
    }

    /// Searches `entry` and replays its route, which also warms the engine up. Past `allowance`
    /// seconds, it is behind. `steps` are for the progress bar. Also gives any warning of the puzzle.
    pub(super) fn search(
        &mut self,
        entry: &Entry,
        detail: Detail,
        allowance: Option<f64>,
        steps: (u64, u64),
    ) -> Result<(Record, Option<String>)> {
        let (mut cap, row, case) = (allowance, self.row.spec.clone(), entry.number);
        let mut progress = |stats: &Stats| {
            let message = || format!("{row}, case {case}: {} expanded", grouped(stats.expanded));
            terminal::progress(Some(steps), message);
        };
        progress(&Stats::default());
        loop {
            self.searcher.cap = cap.map(Duration::from_secs_f64);
            let end = self.measure(entry, detail, &mut progress);
            self.searcher.cap = None;
            let (answer, cpu_seconds, had_help) = end?;
            let mut record = self.record(entry, &answer, cpu_seconds);
            let (is_open, stats) = (!is_proof(answer.ending), &answer.stats);
            let is_timed_out = is_open && self.searcher.is_out_of_time(entry, stats);
            let is_capped = cap.is_some_and(|it| record.stats.seconds >= it);
            record.behind = is_open && is_capped && !is_timed_out;
            if record.behind && allowance > Some(record.fair_seconds() / FAIR_SHARE) {
                cap = cap.map(|cap| cap * 4.0);
                continue;
            }
            let preparing = entry.preparing.own + entry.preparing.shared + answer.setup.time;
            record.stats.preparing_seconds = Some(preparing.as_secs_f64());
            record.repeatable = (record.behind || is_timed_out || had_help).then_some(false);
            let chosen = &mut record.config.get_or_insert_default().chosen;
            for (key, value) in entry.case.chosen_options() {
                chosen.insert(key.to_owned(), value);
            }
            // A heuristic that is switched off was not had.
            chosen.retain(|key, _| !self.row.config.without.contains(key));

            return Ok((record, answer.warning));
        }
    }

    /// Searches `entry` once. Also gives the processors' seconds, and whether other threads took part.
    pub(super) fn measure(
        &mut self,
        entry: &Entry,
        detail: Detail,
        watcher: &mut dyn Watcher,
    ) -> Result<(Answer, f64, bool)> {
        thread_local!(static CLOCKS: Cell<(Instant, ProcessTime, ThreadTime)> = clocks().into());
        // Asking the system takes longer than a tiny search, so an answer serves for a while.
        if CLOCKS.get().0.elapsed() > GRAIN {
            CLOCKS.set(clocks());
        }
        let ((wall, process, thread), began) = (CLOCKS.get(), Instant::now());
        let answer = (self.searcher).solve(entry, Some(&self.row.spec), detail, watcher)?;
        let (mut cpu, mut had_help) = (answer.stats.time, false);
        if began.elapsed() > GRAIN {
            let (wall, process) = (wall.elapsed(), process.elapsed());
            cpu = process.min(cpu.mul_f64(process.div_duration_f64(wall).max(1.0)));
            had_help = process.saturating_sub(thread.elapsed()) > LEAST_HELP.max(wall / 10);
        }
        Ok((answer, cpu.as_secs_f64(), had_help))
    }

    fn record(&self, entry: &Entry, answer: &Answer, cpu_seconds: f64) -> Record {
        let mut record = Record::new(entry, &self.row.spec, answer);
        (record.timings, record.stats.cpu_seconds) = (Some(1), Some(cpu_seconds));
        record.build = Some(Cow::Borrowed(&THIS_BUILD));
        record.config = Some(Box::new(Setup {
            row: Cow::Borrowed(self.row.config),
            threads: rayon::current_num_threads(),
            ..Setup::default()
        }));
        record
    }
}

fn clocks() -> (Instant, ProcessTime, ThreadTime) {
    (Instant::now(), ProcessTime::now(), ThreadTime::now())
}
