//! Running each engine with each capability on and off, and judging what it claims.

use super::clock::share;
use super::fault::{Fault, guarded};
use super::space::{Space, Tested};
use super::ways::{Best, Sources, Way, Ways};
use crate::cost::Ordered;
use crate::engines::{
    AStar, AnytimeAStar, AnytimeBeam, BaeStar, Bfs, BidirectionalAStar, BidirectionalBfs, Dijkstra,
    Fess, Focal, Fringe, Greedy, IdaStar, Iddfs, WeightedAStar,
};
use crate::wording::{counted, listed, one_line};
use crate::{
    Capability, Cost, Engine, Error, Guarantee, Outcome, Search, SearchProblem, StopReason,
};

pub(super) type Named<'a, P> = (String, Box<dyn Engine<P> + 'a>);

/// Those that promise little come first: in a large space, they are the ones that find a route.
pub(super) fn standard_engines<'a, P: SearchProblem + 'a>() -> Vec<Named<'a, P>> {
    let engines: [(&str, Box<dyn Engine<P>>); 15] = [
        ("greedy", Box::new(Greedy::new())),
        ("fess", Box::new(Fess::new())),
        ("focal", Box::new(Focal::new(2.0))),
        ("weighted-astar", Box::new(WeightedAStar::new(2.0))),
        ("astar", Box::new(AStar::new())),
        ("bfs", Box::new(Bfs::new())),
        ("dijkstra", Box::new(Dijkstra::new())),
        ("bidirectional-bfs", Box::new(BidirectionalBfs::new())),
        ("bidirectional-astar", Box::new(BidirectionalAStar::new())),
        ("anytime-astar", Box::new(AnytimeAStar::new(2.0))),
        ("bae", Box::new(BaeStar::new())),
        ("anytime-beam", Box::new(AnytimeBeam::new(16))),
        ("fringe", Box::new(Fringe::new())),
        ("idastar", Box::new(IdaStar::new())),
        ("iddfs", Box::new(Iddfs::new())),
    ];
    Vec::from(engines.map(|(name, engine)| (name.to_owned(), engine)))
}

/// One run of an engine.
pub(super) struct Trial<P: SearchProblem> {
    engine: String,
    /// Such as ` without pruning`. It is empty for the run with every capability.
    without: String,
    /// The outer error tells of a panic.
    end: Result<Result<Outcome<P>, Error>, String>,
}

impl<P: SearchProblem> Space<'_, P> {
    pub(super) fn run_engines(&self, engines: Vec<Named<'_, P>>) -> Vec<Trial<P>> {
        let mut offered = Capability::ALL.to_vec();
        offered.retain(|it| !matches!(it, Capability::Unindexing | Capability::Abstractions));
        offered.retain(|it| guarded(|| it.is_offered_by(self.problem)).unwrap_or(true));
        let (mut trials, time) = (Vec::new(), share(&self.clock.budget, 2));
        // Engines list every start before they test a limit.
        let count = if self.has_all_starts() {
            engines.len()
        } else {
            0
        };
        for (left, (name, mut engine)) in (1..=count).rev().zip(engines) {
            let mut variants = vec![(String::new(), Vec::new())];
            variants.extend((offered.iter()).map(|&it| (format!(" without {it}"), vec![it])));
            let unneeded = offered.iter().filter(|it| !engine.needs().contains(it));
            variants.push((
                " without any capability".to_owned(),
                unneeded.copied().collect(),
            ));
            // Most runs end early, so each may take twice its even share of what is left.
            let time = share(&time, left.div_ceil(2));
            for (left, (without, off)) in (1..=variants.len()).rev().zip(variants) {
                let is_first = without.is_empty();
                let limits = (share(&time, if is_first { 2 } else { left.div_ceil(2) }).left())
                    .memory(self.max_bytes.saturating_mul(2))
                    .expanded((self.budget as u64).saturating_mul(2).max(1000));
                let search = Search::new(self.problem).limits(&limits);
                let search = off.into_iter().fold(search, Search::without);
                let end = guarded(|| Ok(search.run(&mut *engine)?.into_outcome()));
                let lacks_a_need = matches!(end, Ok(Err(Error::Missing(_))));
                let trial = Trial {
                    engine: one_line(&name),
                    without,
                    end,
                };
                let is_hopeless = is_first && (lacks_a_need || trial.was_cut_short());
                trials.extend((!lacks_a_need).then_some(trial));
                if is_hopeless {
                    break;
                }
            }
        }
        trials
    }

    pub(super) fn judge(&self, trials: &[Trial<P>]) -> Tested {
        let ways = [Best::Cheapest, Best::Shortest].map(|it| Ways::new(self, it, Sources::Starts));
        let fault_of = |trial: &Trial<P>| trial.fault(self, &ways);
        if let Some((trial, mut fault)) = trials.iter().find_map(|it| Some((it, fault_of(it)?))) {
            let mut others =
                (trials.iter()).filter(|it| it.engine == trial.engine && trial.without.is_empty());
            let cure = others.find(|it| !it.was_cut_short() && fault_of(it).is_none());
            let cure = cure.map_or(String::new(), |it| format!("; it is right{}", it.without));
            fault.message = format!("{}{}: {}{cure}", trial.engine, trial.without, fault.message);
            return Err(fault.into());
        }
        let cut = trials.iter().filter(|trial| trial.was_cut_short());
        let mut names: Vec<_> = cut.map(|trial| trial.engine.clone()).collect();
        let cut = names.len();
        names.dedup();
        let mut detail = format!("{} agreed", counted(trials.len() - cut, "run"));
        if cut > 0 {
            let names = listed(names.into_iter());
            detail = format!("{detail}; the budget stopped {cut} ({names})");
        }
        Ok((cut == 0 && self.has_all_starts(), detail))
    }
}

impl<P: SearchProblem> Trial<P> {
    /// The states of the route that it found.
    pub(super) fn route(&self) -> Option<&[P::State]> {
        match &self.end {
            Ok(Ok(Outcome::Solved(solution))) => Some(solution.route().states()),
            _ => None,
        }
    }

    fn was_cut_short(&self) -> bool {
        let is_limit = |reason| !matches!(reason, StopReason::GaveUp | StopReason::Cost);
        matches!(&self.end, Ok(Ok(Outcome::Stopped(stop))) if is_limit(stop.reason()))
    }

    /// What refutes its claim, given the best ways from the starts. A search replays its own route.
    fn fault(
        &self,
        space: &Space<'_, P>,
        [cheapest, shortest]: &[Ways<P::Cost>; 2],
    ) -> Option<Fault> {
        // The fault shows the best route which `beats` the claim.
        let refute = |ways: &Ways<_>, beats: &dyn Fn(&Way<P::Cost>) -> bool, claim: &str| {
            let ends = (space.goals()).filter_map(|goal| Some((goal, ways.of(goal)?)));
            let better = ends.filter(|(_, way)| way.cost < P::Cost::MAX && beats(way));
            let (goal, way) = better.min_by_key(|(_, way)| Ordered(way.cost))?;
            let (cost, moves) = (way.cost, counted(way.moves, "move"));
            let message = format!("it {claim}, but the route below costs {cost} in {moves}");
            Some(space.fault_after(ways.edges(way), goal, message))
        };
        let at_least = |bound, claim: String| refute(cheapest, &|way| way.is_below(bound), &claim);
        let solution = match &self.end {
            Err(panic) => return Some(Fault::new(format!("it {panic}"))),
            // An engine that keeps only the first way to a state may well overflow on it.
            Ok(Err(Error::Overflow { .. })) => return None,
            Ok(Err(error)) => return Some(Fault::new(one_line(&error.to_string()))),
            Ok(Ok(Outcome::Unsolvable)) => {
                return refute(cheapest, &|_| true, "says that there is no route");
            }
            Ok(Ok(Outcome::Stopped(stop))) => {
                let bound = stop.lower_bound();
                return at_least(bound, format!("says that no route costs less than {bound}"));
            }
            Ok(Ok(Outcome::Solved(solution))) => solution,
        };
        let (cost, moves) = (solution.route().cost(), solution.route().actions().len());
        match solution.guarantee() {
            Guarantee::Optimal | Guarantee::OptimalWithLuck => {
                at_least(cost, format!("calls a cost of {cost} optimal"))
            }
            Guarantee::WithinFactor(factor) => at_least(
                P::Cost::from_f64(cost.to_f64() / factor * (1.0 - 1e-9)),
                format!("calls a cost of {cost} within {factor} times the optimum"),
            ),
            Guarantee::FewestMoves => {
                let claim = format!("calls {moves} moves the fewest");
                refute(shortest, &|way| way.moves < moves, &claim)
            }
            Guarantee::None => None,
        }
    }
}
