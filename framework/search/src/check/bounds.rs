//! The promises about distance: both heuristics, and dead ends.

use std::fmt::{self, Debug};

use super::fault::{Halt, NOT_OFFERED};
use super::space::{Space, Tested};
use super::ways::{Best, Sources, Way, Ways};
use crate::cost::lesser;
use crate::graph::exceeds;
use crate::wording::{counted, shown};
use crate::{Cost, Reversal, SearchProblem};

/// An answer that stays the same if it changes only by rounding, or is never valid.
struct Estimate<C>(C);

impl<C: Cost> PartialEq for Estimate<C> {
    fn eq(&self, &Self(other): &Self) -> bool {
        self.0 == other || self.0.is_close_to(other) || !(self.0.is_valid() || other.is_valid())
    }
}

impl<C: Debug> Debug for Estimate<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<P: SearchProblem> Space<'_, P> {
    pub(super) fn test_heuristic(&self) -> Tested {
        self.test_bound(Sources::Goals, "`heuristic`", |it| {
            self.problem.heuristic(it)
        })
    }

    pub(super) fn test_backward_heuristic(&self) -> Tested {
        let reversal = self.problem.reversal().ok_or(NOT_OFFERED)?;
        let ask = |state: &P::State| reversal.backward_heuristic(state);
        self.test_bound(Sources::Starts, "`backward_heuristic`", ask)
    }

    fn test_bound(
        &self,
        sources: Sources,
        method: &'static str,
        ask: impl Fn(&P::State) -> P::Cost,
    ) -> Tested {
        let values = self.answers(self.in_play(), method, |it| Estimate(ask(it)))?;
        let values: Vec<_> = values.into_iter().map(|it| it.0).collect();
        if let Some(id) = values.iter().position(|value| !value.is_valid()) {
            let message = format!("{method} is {}: it cannot be negative or NaN", values[id]);
            return Err(self.fault(id, message));
        } else if values.iter().all(|&value| value == P::Cost::ZERO) {
            return self.absent("zero on every state explored");
        }
        let ways = Ways::new(self, Best::Cheapest, sources);
        let known = (0..values.len()).filter_map(|id| Some((id, ways.of(id)?)));
        let mut over = known.clone().filter(|(id, way)| way.is_below(values[*id]));
        if let Some((id, way)) = over.next() {
            let (claim, others) = (
                format!("{method} is {}, but", values[id]),
                also(over.count()),
            );
            if sources == Sources::Goals {
                let truth = self.way_onward(&ways, way, self.has_all_in_play);
                return Err(self.fault(id, format!("{claim} {truth}{others}")));
            }
            let message = format!("{claim} the route to this state costs {}{others}", way.cost);
            return Err(self.fault_after(ways.edges(way), id, message).into());
        }

        let consistency = self.consistency(&values, sources, method)?;
        let telling = known.filter(|(_, way)| P::Cost::ZERO < way.cost && way.cost < P::Cost::MAX);
        let shares = telling.map(|(id, way)| values[id].to_f64() / way.cost.to_f64());
        let count = shares.clone().count();
        let average = format!(
            "on average {:.0}% of the",
            100.0 * shares.sum::<f64>() / count.to_f64()
        );
        let mut tightness = match count {
            0 => "no route to a goal is known to hold it against".to_owned(),
            _ if self.has_all_in_play => format!("{average} true cost"),
            _ => format!(
                "{average} best known cost, from {}",
                counted(count, "state")
            ),
        };
        let lowest = self.starts.iter().filter_map(|&id| values.get(id).copied());
        let best = self.starts.iter().filter_map(|&id| Some(ways.of(id)?.cost));
        if let Some((lowest, best)) = lowest.reduce(lesser).zip(best.reduce(lesser))
            && (sources == Sources::Goals && count > 0)
        {
            tightness = format!("{tightness}; {lowest} of {best} at the start");
        }
        Ok((self.has_all_in_play, format!("{consistency}; {tightness}")))
    }

    fn consistency(
        &self,
        values: &[P::Cost],
        sources: Sources,
        method: &str,
    ) -> Result<String, Halt> {
        let mut steep = self.edges_in_play().iter().filter_map(|edge| {
            let (before, after) = (*values.get(edge.from)?, *values.get(edge.to)?);
            let (far, near) = match sources {
                Sources::Starts => (after, before),
                _ => (before, after),
            };
            exceeds(far, near.checked_add(edge.cost)?, 1).then_some((edge, before, after))
        });
        if (self.problem.reversal()).is_some_and(|it| it.is_consistent())
            && let Some((edge, before, after)) = steep.next()
        {
            let (action, cost) = (shown(&edge.action), edge.cost);
            let message = format!(
                "`is_consistent` is true, but the move {action}, which costs {cost}, takes {method} from {before} to {after}"
            );
            return Err(self.fault(edge.from, message));
        }
        Ok(match steep.count() {
            0 => "consistent".to_owned(),
            n => format!("inconsistent on {}, which is allowed", counted(n, "move")),
        })
    }

    pub(super) fn test_dead_ends(&self) -> Tested {
        let ask = |state: &P::State| self.problem.is_dead_end(state);
        let is_dead = self.answers(self.in_play(), "`is_dead_end`", ask)?;
        let dead: Vec<_> = (0..is_dead.len()).filter(|&id| is_dead[id]).collect();
        if dead.is_empty() {
            return self.absent("none among the states explored");
        }
        let ways = Ways::new(self, Best::Shortest, Sources::Goals);
        let mut alive = dead.iter().filter_map(|&id| Some((id, ways.of(id)?)));
        if let Some((id, way)) = alive.next() {
            let (truth, others) = (self.way_onward(&ways, way, false), also(alive.count()));
            return Err(self.fault(id, format!("`is_dead_end` is true, but {truth}{others}")));
        } else if !self.has_all_in_play {
            return Ok((false, format!("marks {}", counted(dead.len(), "state"))));
        }
        let hopeless = self.in_play().filter(|&id| ways.of(id).is_none()).count();
        let (marked, hopeless) = (dead.len(), counted(hopeless, "state"));
        let detail = format!("marks {marked} of the {hopeless} that cannot reach a goal");
        Ok((true, detail))
    }

    /// A default method cannot be told from one that gives the default answer so far.
    fn absent(&self, so_far: &'static str) -> Tested {
        let detail = if self.has_all_in_play { "" } else { so_far };
        Err(Halt::NotOffered(detail))
    }

    fn way_onward(&self, ways: &Ways<P::Cost>, way: &Way<P::Cost>, is_exact: bool) -> String {
        let (moves, names) = (counted(way.moves, "move"), self.describe(ways.edges(way)));
        match way.moves {
            0 => "this state is a goal".to_owned(),
            _ if is_exact => format!("the true cost is {} ({moves}: {names})", way.cost),
            _ => format!("a route to a goal costs {} ({moves}: {names})", way.cost),
        }
    }
}

fn also(others: usize) -> String {
    match others {
        0 => String::new(),
        _ => format!("; it is wrong at {} too", counted(others, "other state")),
    }
}
