//! Timing short searches again, fairly.
//!
//! In each round every row has one turn at the group, so a slow spell of the machine falls on
//! them all alike. A case's time is its median over the rounds.

use statewalk::Cost;
use statewalk::StopReason::{Cancelled, Memory, Time};
use statewalk_erased::{Detail, Ending};

use super::contender::{Contender, Heat};
use crate::commands::experiment::{Record, ratio};
use crate::output::terminal;
use crate::running::run;

/// The fewest rounds that give a spread.
const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 5;
/// A search of more seconds than this is timed well enough by its first pass.
const LONGEST_REPEATED: f64 = 0.3;
/// The seconds that one row may spend on rounds, over all the groups.
const BUDGET: f64 = 0.6;
/// A turn of fewer seconds is too short to time, and is made of several passes.
pub(super) const SHORTEST_TURN: f64 = 0.001;
const MOST_PASSES: usize = 200;

/// Seconds by the wall clock, and by the processor's.
type Sample = [f64; 2];

/// One row's part in timing a group.
#[derive(Default)]
struct Plan {
    /// Indices into the group, each with a sample for every round so far.
    cases: Vec<(usize, Vec<Sample>)>,
    rounds: usize,
    passes: usize,
}

/// Times the group again, and puts the medians in place of the first pass's times.
pub(super) fn repeat(contenders: &mut [Contender], group: &mut [Heat], shortest_turn: f64) {
    let plan = |contender| Plan::new(contender, group, shortest_turn);
    let mut plans: Vec<_> = contenders.iter().map(plan).collect();
    for round in 0..MOST_ROUNDS {
        let turns = contenders.iter_mut().zip(&mut plans);
        for (contender, plan) in turns.filter(|it| round < it.1.rounds) {
            let steps = (round as u64, MOST_ROUNDS as u64);
            terminal::progress(Some(steps), || format!("timing {}", contender.row.spec));
            plan.take_turn(contender, group);
            contender.searcher.trim();
        }
    }
    for (contender, plan) in contenders.iter().zip(plans) {
        for (case, samples) in plan.cases.iter().filter(|it| !it.1.is_empty()) {
            if let Some(result) = &mut group[*case].results[contender.row.place] {
                retime(result, samples);
            }
        }
    }
}

fn retime(result: &mut Record, samples: &[Sample]) {
    let [[low, median, high], [_, cpu, _]] = quartiles(samples);
    // The improvements stay where they were in the search.
    let scale = ratio(median, result.stats.seconds);
    (result.improvements.iter_mut()).for_each(|it| it.seconds *= scale);
    (result.stats.seconds, result.stats.cpu_seconds) = (median, Some(cpu));
    result.timings = Some(samples.len());
    let has_spread = samples.len() >= FEWEST_ROUNDS && median > 0.0;
    result.spread = has_spread.then(|| ((high - low) / 2.0 / median * 1e4).round() / 1e4);
}

impl Plan {
    fn new(contender: &Contender, group: &[Heat], shortest_turn: f64) -> Self {
        let (mut plan, mut seconds) = (Self::default(), 0.0);
        for (case, heat) in group.iter().enumerate() {
            if let Some(result) = &heat.results[contender.row.place]
                && !matches!(
                    result.ending(),
                    Ending::Stopped(Time | Cancelled | Memory, _)
                )
                && (!result.behind && result.stats.seconds <= LONGEST_REPEATED)
            {
                plan.cases.push((case, Vec::new()));
                seconds += result.stats.seconds;
            }
        }
        let spent = contender.spent_on_rounds;
        plan.rounds = match usize::from_f64((BUDGET - spent) / seconds.max(shortest_turn)) {
            _ if plan.cases.is_empty() => 0,
            affordable @ FEWEST_ROUNDS.. => affordable.min(MOST_ROUNDS),
            _ if spent == 0.0 && seconds <= BUDGET * 2.0 => FEWEST_ROUNDS,
            // In the first pass other work falls between the searches, which tiny ones would feel.
            _ => usize::from(seconds <= SHORTEST_TURN * plan.cases.len().to_f64()),
        };
        let most = if plan.rounds > 1 { MOST_PASSES } else { 1 };
        plan.passes = usize::from_f64(shortest_turn / seconds).clamp(1, most);
        plan
    }

    fn take_turn(&mut self, contender: &mut Contender, group: &mut [Heat]) {
        let mut passes = vec![Vec::new(); self.cases.len()];
        // The other engines have had the processor's caches since this one's last turn.
        let warm_ups = usize::from(self.passes > 1);
        for _ in 0..warm_ups + self.passes {
            for (passes, &(case, _)) in passes.iter_mut().zip(&self.cases) {
                let Heat { entries, results } = &mut group[case];
                let again = contender.measure(&entries[contender.variant], Detail::Cost, &mut ());
                let (Ok((again, cpu_seconds, _)), false) = (again, run::is_halted()) else {
                    self.rounds = 0;
                    return;
                };
                contender.spent_on_rounds += again.stats.time.as_secs_f64();
                passes.push([again.stats.time.as_secs_f64(), cpu_seconds]);
                if let Some(first) = &mut results[contender.row.place]
                    && first.stats.expanded != again.stats.expanded
                {
                    first.repeatable = Some(false);
                }
            }
        }
        for (passes, (_, samples)) in passes.iter().zip(&mut self.cases) {
            samples.push(quartiles(&passes[warm_ups..]).map(|[_, median, _]| median));
        }
    }
}

/// The three quartiles by each clock, which one upset sample does not move.
fn quartiles(samples: &[Sample]) -> [[f64; 3]; 2] {
    [0, 1].map(|clock| {
        let mut sorted: Vec<_> = samples.iter().map(|it| it[clock]).collect();
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len() - 1;
        [last / 4, last / 2, last - last / 4].map(|index| sorted[index])
    })
}
