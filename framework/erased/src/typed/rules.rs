//! A typed puzzle behind the one erased problem.

use statewalk::pattern::Lookups;
use statewalk::{
    Abstractions, Dominance, Error, Guidance, Indexing, Limits, Packing, Pruning, StopReason,
    Symmetry,
};
use statewalk_kit::host::Preparer;
use statewalk_kit::{Puzzle, Scene};

use crate::capability::{AnyPruning, AnyReversal, Erasing};
use crate::controls::{AnyControls, ControlsOf};
use crate::problem::{CellOf, Mapping, Rules};
use crate::typed::puzzle::Typed;
use crate::value::{AnyAction, AnyState, Emit, ExactCost, States, Steps};
use crate::walk::{Walk, locator};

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

    fn estimate_by_tables(&self, state: &AnyState) -> ExactCost {
        ExactCost::new(self.tables.estimate(&self.problem, state.get()))
    }

    fn test_tables(&self, state: &AnyState) -> Result<(), Error> {
        self.tables.test(&self.problem, state.get())
    }

    fn is_dead_end(&self, state: &AnyState) -> bool {
        self.problem.is_dead_end(state.get())
    }

    fn uniform_cost(&self) -> Option<ExactCost> {
        self.problem.uniform_cost().map(ExactCost::new)
    }

    fn heap_bytes(&self, state: &AnyState) -> usize {
        self.problem.heap_bytes(state.get()) + state.box_bytes()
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

    fn indexing(&self) -> Option<Box<dyn Indexing<AnyState> + '_>> {
        Some(Erasing::<P, _>::boxed(self.problem.indexing()?))
    }

    fn abstractions(&self) -> Option<Box<dyn Abstractions<AnyState> + '_>> {
        Some(Erasing::<P, _>::boxed(self.problem.abstractions()?))
    }

    fn dominance(&self) -> Option<Box<dyn Dominance<AnyState> + '_>> {
        Some(Erasing::<P, _>::boxed(self.problem.dominance()?))
    }

    fn pruning(&self) -> Option<AnyPruning<'_>> {
        let typed = self.problem.pruning()?;
        Some(Box::new(move |state, emit| {
            typed.kept_successors(state.get(), erasing::<P>(emit));
        }))
    }

    fn reversal(&self) -> Option<Box<dyn AnyReversal + '_>> {
        Some(Erasing::<P, _>::boxed(self.problem.reversal()?))
    }

    fn guidance(&self) -> Option<Box<dyn Guidance<AnyState> + '_>> {
        Some(Erasing::<P, _>::boxed(self.problem.guidance()?))
    }

    fn packing(&self) -> Option<Box<dyn Packing<AnyState> + '_>> {
        Some(Erasing::<P, _>::boxed(self.problem.packing()?))
    }

    fn symmetry(&self) -> Option<Mapping<'_>> {
        let typed = self.problem.symmetry()?;
        Some(Box::new(move |state| {
            AnyState::new(typed.canonical(state.get()))
        }))
    }

    fn moves(&self, route: Steps<'_>) -> Vec<String> {
        self.problem.moves(&route.typed())
    }

    fn controls(&self) -> Box<dyn AnyControls + '_> {
        Box::new(ControlsOf::<P, _>::new(self.problem.controls()))
    }

    fn state_json(&self, state: &AnyState) -> Option<String> {
        self.problem.state_json(state.get())
    }

    fn scene(&self, state: &AnyState) -> Scene {
        self.problem.scene(state.get())
    }

    fn locator(&self) -> CellOf<'_> {
        let locate = locator(&self.problem);
        Box::new(move |state| locate(&self.problem, state.get()))
    }

    fn walk(&self, route: Steps<'_>, limits: &Limits, preparer: &Preparer) -> Walk {
        Walk::of(&self.problem, &route.typed(), limits, preparer)
    }
}

fn erasing<P: Puzzle>(emit: Emit<'_>) -> impl FnMut(P::Action, P::State, P::Cost) {
    |action, next, cost| {
        emit(
            AnyAction::new(action),
            AnyState::new(next),
            ExactCost::new(cost),
        );
    }
}
