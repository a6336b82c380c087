//! A typed puzzle behind the one erased problem.

use std::borrow::Cow;
use std::marker::PhantomData;

use statewalk::{
    Abstractions, Capability, Cost, Dominance, Engine, Error, Guarantee, Guidance, Indexing,
    Limits, Outcome, Packing, Solution, StopReason, Symmetry,
};
use statewalk_kit::{Engines, Position, Puzzle};

use super::capabilities::{Of, erasing};
use super::{RouteOf, Typed, typed_route};
use crate::answer::{Answer, SolveError};
use crate::cache::EngineCache;
use crate::case::{
    AnyControls, AnyPruning, AnyReversal, AnyRoute, Describe, Emit, Rules, States, TypedRoute,
};
use crate::cost::AnyCost;
use crate::exact_cost::ExactCost;
use crate::request::{Relay, Request};
use crate::value::AnyState;

impl<P: Puzzle> Rules for Typed<P> {
    fn starts(&self) -> States<'_> {
        Box::new(self.problem.starts().into_iter().map(AnyState::new))
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        self.problem.is_goal(state.get())
    }

    fn successors(&self, state: &AnyState, emit: Emit<'_>) {
        self.problem.successors(state.get(), erasing::<P>(emit));
    }

    fn heuristic(&self, state: &AnyState) -> ExactCost {
        ExactCost::new(self.problem.heuristic(state.get()))
    }

    fn is_dead_end(&self, state: &AnyState) -> bool {
        self.problem.is_dead_end(state.get())
    }

    fn uniform_cost(&self) -> Option<ExactCost> {
        self.problem.uniform_cost().map(ExactCost::new)
    }

    fn heap_bytes(&self, state: &AnyState) -> usize {
        self.problem.heap_bytes(state.get())
    }

    fn failure(&self) -> Option<String> {
        self.problem.failure()
    }

    fn begin(&self, limits: &Limits) {
        self.problem.begin(limits);
    }

    fn stop_reason(&self) -> Option<StopReason> {
        self.problem.stop_reason()
    }

    fn needs_luck(&self) -> bool {
        self.problem.needs_luck()
    }

    fn indexing(&self) -> Option<&dyn Indexing<AnyState>> {
        self.problem.indexing().and(Some(self))
    }

    fn abstractions(&self) -> Option<&dyn Abstractions<AnyState>> {
        self.problem.abstractions().and(Some(self))
    }

    fn dominance(&self) -> Option<&dyn Dominance<AnyState>> {
        self.problem.dominance().and(Some(self))
    }

    fn guidance(&self) -> Option<&dyn Guidance<AnyState>> {
        self.problem.guidance().and(Some(self))
    }

    fn packing(&self) -> Option<&dyn Packing<AnyState>> {
        self.problem.packing().and(Some(self))
    }

    fn symmetry(&self) -> Option<&dyn Symmetry<AnyState>> {
        self.problem.symmetry().and(Some(self))
    }

    fn pruning(&self) -> Option<&dyn AnyPruning> {
        self.problem.pruning().and(Some(self))
    }

    fn reversal(&self) -> Option<Box<dyn AnyReversal + '_>> {
        Some(Box::new(Of::<P, _>(self.problem.reversal()?, PhantomData)))
    }

    fn estimate_by_tables(&self, state: &AnyState) -> ExactCost {
        match &self.tables {
            Some(tables) => ExactCost::new(tables.estimate(&self.problem, state.get())),
            None => ExactCost::ZERO,
        }
    }

    fn test_tables(&self, state: &AnyState) -> Result<(), Error> {
        (self.tables.as_ref()).map_or(Ok(()), |tables| tables.test(&self.problem, state.get()))
    }

    fn cell(&self, state: &AnyState) -> Option<Position> {
        self.problem.cell(state.get())
    }

    fn state_json(&self, state: &AnyState) -> Option<String> {
        self.problem.state_json(state.get())
    }

    fn controls(&self) -> Box<dyn AnyControls + '_> {
        Box::new(Of::<P, _>(self.problem.controls(), PhantomData))
    }

    fn typed(&self, route: &AnyRoute<'_>) -> Box<dyn TypedRoute + '_> {
        Box::new(RouteOf(&self.problem, Cow::Owned(typed_route(route))))
    }

    fn conclude(&self, solution: Option<(&AnyRoute<'_>, Guarantee)>) -> Answer {
        let outcome = solution.map_or(Outcome::Unsolvable, |(route, guarantee)| {
            Outcome::Solved(Solution::new(typed_route(route), guarantee))
        });
        self.answer(&outcome, &mut |answer, route| answer.moves = route.moves())
    }

    fn default_engine(&self) -> &'static str {
        match self.problem.default_engine() {
            "bfs" if self.tables.is_some() => "astar",
            engine => engine,
        }
    }

    fn own_engines(&self) -> Vec<&'static str> {
        Engines::<P>::own_names()
    }

    fn needs(
        &self,
        cache: &mut EngineCache,
        spec: &str,
        without: &[Capability],
    ) -> Result<Vec<Capability>, SolveError> {
        let engine = self.engine(cache, spec)?;
        (engine.suits(&self.problem, without)).map_err(SolveError::Unsuited)?;
        Ok(engine.needs().to_vec())
    }

    fn search(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        relay: &mut Relay<'_>,
        describe: Describe<'_>,
    ) -> Result<Answer, SolveError> {
        let engine = self.engine(cache, request.engine.unwrap_or_default())?;
        (engine.suits(&self.problem, request.without)).map_err(SolveError::Unsuited)?;
        let time = engine.prepare(&self.problem, request.preparer);
        let mut search = request.search(&self.problem, AnyCost::to_cost, relay);
        if let Some(tables) = &self.tables {
            search = search.tables(&**tables);
        }
        // A tiny search would feel a copy of its report.
        let report = &search.run(engine);
        let report = report.as_ref().map_err(Clone::clone)?;
        let mut answer = self.answer(report.outcome(), describe);
        (answer.stats, answer.setup.time) = (*report.stats(), time);
        Ok(answer)
    }
}
