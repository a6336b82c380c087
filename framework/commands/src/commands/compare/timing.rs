//! Timing short searches again, fairly.
//!
//! In each round every row has one turn at the group, so a slow spell of the machine falls on
//! them all alike. A case's time is its median over the rounds.

use std::time::Duration;

use statewalk::{Cost, StopReason};
use statewalk_erased::{Detail, Ending, Entry};

use super::contender::Contender;
use super::stopwatch::Stopwatch;
use crate::commands::experiment::{Measurement, ratio};
use crate::output::terminal;
use crate::running::interrupt;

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

/// One row's part in timing a group.
struct Plan {
    /// Indices into the group, each with a sample for every round so far.
    cases: Vec<(usize, Samples)>,
    rounds: usize,
    passes: usize,
}

/// Seconds by the wall clock, and by the processor's.
#[derive(Clone, Default)]
struct Samples {
    wall: Vec<f64>,
    cpu: Vec<f64>,
}

/// Times the group again, and puts the medians in place of the first pass's times. `variants` has
/// the group's entries for each variant.
pub(super) fn repeat(contenders: &mut [Contender], variants: &[Vec<Entry>], shortest_turn: f64) {
    let plan = |contender| Plan::new(contender, shortest_turn);
    let mut plans: Vec<_> = contenders.iter().map(plan).collect();
    let turns = contenders.len();
    for round in 0..MOST_ROUNDS {
        for (turn, (contender, plan)) in contenders.iter_mut().zip(&mut plans).enumerate() {
            if round < plan.rounds {
                let steps = ((round * turns + turn) as u64, (MOST_ROUNDS * turns) as u64);
                terminal::progress(Some(steps), || format!("timing {}", contender.row.spec));
                plan.take_turn(contender, &variants[contender.variant]);
                contender.searcher.trim();
            }
        }
    }
    for (contender, plan) in contenders.iter_mut().zip(plans) {
        for (index, Samples { wall, cpu }) in plan.cases {
            if let Some(result) = contender.results[index]
                .as_mut()
                .filter(|_| !wall.is_empty())
            {
                let (median, deviation) = middle(&wall);
                let has_spread = wall.len() >= FEWEST_ROUNDS && median > 0.0;
                // The improvements stay where they were in the search.
                let scale = ratio(median, result.seconds());
                for improvement in &mut result.answer.improvements {
                    improvement.time = improvement.time.mul_f64(scale);
                }
                result.answer.stats.time = Duration::from_secs_f64(median);
                result.cpu_seconds = Some(middle(&cpu).0);
                result.timings = wall.len();
                result.spread = has_spread.then(|| (deviation / median * 1e4).round() / 1e4);
            }
        }
    }
}

impl Plan {
    fn new(contender: &Contender, shortest_turn: f64) -> Self {
        let is_short = |result: &&Measurement| match result.answer.ending {
            Ending::Stopped(StopReason::Time | StopReason::Cancelled | StopReason::Memory, _) => {
                false
            }
            _ => !result.was_read && !result.is_behind && result.seconds() <= LONGEST_REPEATED,
        };
        let results = contender.results.iter().enumerate();
        let short = results.filter_map(|(index, result)| {
            let seconds = result.as_ref().filter(is_short)?.seconds();
            Some(((index, Samples::default()), seconds))
        });
        let (cases, times): (Vec<_>, Vec<f64>) = short.unzip();
        let (seconds, spent) = (times.iter().sum::<f64>(), contender.spent_on_rounds);
        let affordable = usize::from_f64((BUDGET - spent) / seconds.max(shortest_turn));
        let rounds = match affordable {
            _ if cases.is_empty() => 0,
            FEWEST_ROUNDS.. => affordable.min(MOST_ROUNDS),
            _ if spent == 0.0 && seconds <= BUDGET * 2.0 => FEWEST_ROUNDS,
            // The first pass replays routes between its searches, which tiny ones would feel.
            _ => usize::from(seconds <= SHORTEST_TURN * cases.len().to_f64()),
        };
        let passes = if rounds > 1 {
            usize::from_f64(shortest_turn / seconds)
        } else {
            1
        };
        Self {
            cases,
            rounds,
            passes: passes.clamp(1, MOST_PASSES),
        }
    }

    fn take_turn(&mut self, contender: &mut Contender, entries: &[Entry]) {
        let mut times = vec![Samples::default(); self.cases.len()];
        let stopwatch = &mut Stopwatch::new();
        // The other engines have had the processor's caches since this one's last turn.
        let warm_ups = usize::from(self.passes > 1);
        for pass in 0..warm_ups + self.passes {
            for (times, &(index, _)) in times.iter_mut().zip(&self.cases) {
                let again = contender.measure(&entries[index], Detail::Cost, stopwatch, &mut ());
                let (Ok(again), false) = (again, interrupt::is_halted()) else {
                    self.rounds = 0;
                    return;
                };
                contender.spent_on_rounds += again.seconds();
                if let Some(first) = &mut contender.results[index] {
                    first.is_repeatable &=
                        first.answer.stats.expanded == again.answer.stats.expanded;
                }
                if pass >= warm_ups {
                    times.wall.push(again.seconds());
                    times.cpu.extend(again.cpu_seconds);
                }
            }
        }
        for (times, (_, samples)) in times.iter().zip(&mut self.cases) {
            samples.wall.push(middle(&times.wall).0);
            samples.cpu.push(middle(&times.cpu).0);
        }
    }
}

/// The median, and half the distance between the quartiles. One upset sample moves neither.
fn middle(samples: &[f64]) -> (f64, f64) {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let Some(last) = sorted.len().checked_sub(1) else {
        return (0.0, 0.0);
    };
    (
        sorted[last / 2],
        (sorted[last - last / 4] - sorted[last / 4]) / 2.0,
    )
}
