//! Running each engine with each capability on and off, and judging what it claims.

use std::fmt::{self, Display, Formatter};

use super::Fault;
use super::clock::Clock;
use super::distances::{Sources, Way, Ways, exceeds};
use super::fault::guarded;
use super::report::{Pass, Tested};
use super::space::Space;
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
    engines
        .map(|(name, engine)| (name.to_owned(), engine))
        .into()
}

/// The capabilities that a run goes without.
#[derive(Clone, Copy, PartialEq)]
enum Without {
    Nothing,
    One(Capability),
    AllItCan,
}

impl Display for Without {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => Ok(()),
            Self::One(capability) => write!(formatter, " without {capability}"),
            Self::AllItCan => write!(formatter, " without any capability"),
        }
    }
}

struct Trial<P: SearchProblem> {
    engine: String,
    without: Without,
    /// The outer error tells of a panic.
    end: Result<Result<Outcome<P>, Error>, String>,
}

impl<P: SearchProblem> Trial<P> {
    fn was_cut_short(&self) -> bool {
        let is_limit = |reason| !matches!(reason, StopReason::GaveUp | StopReason::Cost);
        matches!(&self.end, Ok(Ok(Outcome::Stopped(stop))) if is_limit(stop.reason()))
    }
}

pub(super) struct Trials<P: SearchProblem>(Vec<Trial<P>>);

impl<P: SearchProblem> Trials<P> {
    pub(super) fn run(space: &Space<'_, P>, engines: Vec<Named<'_, P>>, clock: &Clock) -> Self {
        let mut trials = Self(Vec::new());
        // Engines list every start before they test a limit.
        if !space.has_all_starts() {
            return trials;
        }
        let is_offered =
            |it: &Capability| guarded("", || it.is_offered_by(space.problem)).unwrap_or(true);
        let offered = Capability::ALL.iter().copied().filter(is_offered);
        let searched_with =
            offered.filter(|it| !matches!(it, Capability::Unindexing | Capability::Abstractions));
        let variants: Vec<_> = searched_with
            .map(Without::One)
            .chain([Without::AllItCan])
            .collect();
        let count = engines.len();
        for (done, (name, mut engine)) in engines.into_iter().enumerate() {
            // Most runs end early, so each may take twice its even share of what is left.
            let clock = clock.share((count - done).div_ceil(2));
            let first =
                trials.attempt(space, &name, &mut engine, Without::Nothing, &clock.share(2));
            if first.is_none_or(Trial::was_cut_short) {
                continue;
            }
            for (done, &without) in variants.iter().enumerate() {
                let clock = clock.share((variants.len() - done).div_ceil(2));
                trials.attempt(space, &name, &mut engine, without, &clock);
            }
        }
        trials
    }

    /// Gives nothing if the engine lacks a capability that it needs.
    fn attempt(
        &mut self,
        space: &Space<'_, P>,
        name: &str,
        engine: &mut dyn Engine<P>,
        without: Without,
        clock: &Clock,
    ) -> Option<&Trial<P>> {
        let limits = clock
            .limits()
            .memory(space.max_bytes.saturating_mul(2))
            .expanded((space.budget as u64).saturating_mul(2).max(1000));
        let is_off = |capability: &&Capability| match without {
            Without::Nothing => false,
            Without::One(one) => one == **capability,
            Without::AllItCan => !engine.needs().contains(capability),
        };
        let search = Search::new(space.problem).limits(&limits);
        let search = Capability::ALL
            .iter()
            .filter(is_off)
            .copied()
            .fold(search, Search::without);
        let end = guarded("it", || Ok(search.run(engine)?.into_outcome()));
        if matches!(end, Ok(Err(Error::Missing(_)))) {
            return None;
        }
        let engine = one_line(name);
        self.0.push(Trial {
            engine,
            without,
            end,
        });
        self.0.last()
    }

    /// The states of each route found.
    pub(super) fn routes(&self) -> impl Iterator<Item = &[P::State]> {
        self.0.iter().filter_map(|trial| match &trial.end {
            Ok(Ok(Outcome::Solved(solution))) => Some(solution.route().states()),
            _ => None,
        })
    }

    pub(super) fn judge(&self, space: &Space<'_, P>) -> Tested {
        let best = Best::new(space);
        for trial in &self.0 {
            let Err(mut fault) = best.judge(space, trial) else {
                continue;
            };
            let is_cure = |other: &&Trial<P>| {
                other.engine == trial.engine
                    && !other.was_cut_short()
                    && best.judge(space, other).is_ok()
            };
            let cures = self.0.iter().filter(is_cure).map(|other| other.without);
            let cure = cures.take(1).find(|_| trial.without == Without::Nothing);
            let cure = cure
                .map(|cure| format!("; it is right{cure}"))
                .unwrap_or_default();
            fault.message = format!("{}{}: {}{cure}", trial.engine, trial.without, fault.message);
            return Err(fault);
        }
        let cut: Vec<_> = self
            .0
            .iter()
            .filter(|trial| trial.was_cut_short())
            .collect();
        let mut detail = format!("{} agreed", counted(self.0.len() - cut.len(), "run"));
        if !cut.is_empty() {
            let mut names: Vec<_> = cut.iter().map(|trial| trial.engine.clone()).collect();
            names.dedup();
            detail = format!(
                "{detail}; the budget stopped {} ({})",
                cut.len(),
                listed(names.into_iter())
            );
        }
        Ok(Pass::covering(
            cut.is_empty() && space.has_all_starts(),
            detail,
        ))
    }
}

/// The cheapest route in the graph, and the one with the fewest moves.
struct Best<C> {
    cheapest: Ways<C>,
    shortest: Ways<C>,
}

impl<C: Cost> Best<C> {
    fn new(space: &Space<'_, impl SearchProblem<Cost = C>>) -> Self {
        Self {
            cheapest: Ways::cheapest(space, Sources::Starts),
            shortest: Ways::shortest(space, Sources::Starts),
        }
    }

    fn judge<P: SearchProblem<Cost = C>>(
        &self,
        space: &Space<'_, P>,
        trial: &Trial<P>,
    ) -> Result<(), Fault> {
        // A fault that shows the best route which `beats` the engine's claim.
        let refute = |ways: &Ways<C>, beats: &dyn Fn(&Way<C>) -> bool, claim: String| {
            let ends = space
                .goals()
                .filter_map(|goal| Some((goal, ways.of(goal)?)));
            let better = ends.filter(|(_, way)| !way.overflows && beats(way));
            match better.reduce(|best, it| if it.1.cost < best.1.cost { it } else { best }) {
                None => Ok(()),
                Some((goal, way)) => {
                    let moves = counted(way.moves, "move");
                    let message = format!(
                        "it {claim}, but the route below costs {} in {moves}",
                        way.cost
                    );
                    Err(space.fault_after(ways.edges(goal), goal, message))
                }
            }
        };
        let at_least = |bound: C, claim| {
            refute(
                &self.cheapest,
                &|way| exceeds(bound, way.cost, way.moves),
                claim,
            )
        };
        let solution = match &trial.end {
            Err(panic) => return Err(Fault::new(panic.clone())),
            Ok(Err(Error::Overflow { .. })) => {
                // An engine that keeps only the first way to a state may well overflow on it.
                return Ok(());
            }
            Ok(Err(error)) => return Err(Fault::new(one_line(&error.to_string()))),
            Ok(Ok(Outcome::Unsolvable)) => {
                return refute(
                    &self.cheapest,
                    &|_| true,
                    "says that there is no route".to_owned(),
                );
            }
            Ok(Ok(Outcome::Stopped(stop))) => {
                let bound = stop.lower_bound();
                return at_least(bound, format!("says that no route costs less than {bound}"));
            }
            Ok(Ok(Outcome::Solved(solution))) => solution,
        };
        let route = solution.route();
        let replayed =
            guarded("replaying its route", || route.replay(space.problem)).map_err(Fault::new)?;
        replayed.map_err(|error| Fault::new(one_line(&error.to_string())))?;
        let (cost, moves) = (route.cost(), route.actions().len());
        match solution.guarantee() {
            Guarantee::Optimal | Guarantee::OptimalWithLuck => {
                at_least(cost, format!("calls a cost of {cost} optimal"))
            }
            Guarantee::WithinFactor(factor) => at_least(
                C::from_f64(cost.to_f64() / factor * (1.0 - 1e-9)),
                format!("calls a cost of {cost} within {factor} times the optimum"),
            ),
            Guarantee::FewestMoves => refute(
                &self.shortest,
                &|way| way.moves < moves,
                format!("calls {moves} moves the fewest"),
            ),
            Guarantee::None => Ok(()),
        }
    }
}
