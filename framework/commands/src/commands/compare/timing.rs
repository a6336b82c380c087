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
        for (case, samples) in plan.cases.into_iter().filter(|it| !it.1.is_empty()) {
            if let Some(result) = &mut group[case].results[contender.row.place] {
                retime(result, samples);
            }
        }
    }
}

fn retime(result: &mut Record, mut samples: Vec<Sample>) {
    // One upset sample does not move the quartiles.
    let [[low, median, high], [_, cpu, _]] = [0, 1].map(|clock| {
        samples.sort_by(|one, other| one[clock].total_cmp(&other[clock]));
        let last = samples.len() - 1;
        [last / 4, last / 2, last - last / 4].map(|index| samples[index][clock])
    });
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
        let is_unrepeatable = |it| matches!(it, Ending::Stopped(Time | Cancelled | Memory, _));
        for (case, heat) in group.iter().enumerate() {
            if let Some(result) = &heat.results[contender.row.place]
                && !is_unrepeatable(result.ending())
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

    /// Takes a sample of each case: the fastest of the passes, since the first finds the processor's
    /// caches full of the other engines.
    fn take_turn(&mut self, contender: &mut Contender, group: &mut [Heat]) {
        for pass in 0..self.passes {
            for (case, samples) in &mut self.cases {
                let Heat { entries, results } = &mut group[*case];
                let again = contender.measure(&entries[contender.variant], Detail::Cost, &mut ());
                let (Ok((again, cpu_seconds, _)), false) = (again, run::is_halted()) else {
                    self.rounds = 0;
                    return;
                };
                let seconds = again.stats.time.as_secs_f64();
                contender.spent_on_rounds += seconds;
                if pass == 0 || samples.pop_if(|it| seconds < it[0]).is_some() {
                    samples.push([seconds, cpu_seconds]);
                }
                if let Some(first) = &mut results[contender.row.place]
                    && first.stats.expanded != again.stats.expanded
                {
                    first.repeatable = Some(false);
                }
            }
        }
    }
}
