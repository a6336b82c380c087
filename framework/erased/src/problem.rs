//! Any puzzle as one [`SearchProblem`], so that a question about it is compiled once.
//!
//! Each successor costs an indirect call, and a large state an allocation. The engines that `solve`
//! and `compare` run therefore keep the puzzle's own type.

use statewalk::pattern::Lookups;
use statewalk::{
    Abstractions, Dominance, Error, Guidance, Indexing, Limits, Packing, Pruning, Reversal, Route,
    SearchProblem, StopReason, Symmetry,
};
use statewalk_kit::{Position, Puzzle};

use crate::capability::{AnyPruning, AnyReversal, Erasing};
use crate::controls::{AnyControls, ControlsOf};
use crate::value::{AnyAction, AnyState, ExactCost};
use crate::walk::locator;
use crate::{Frame, Preparer, Typed, Walk, host};

pub(crate) type AnyRoute<'a> = Route<AnyProblem<'a>>;
pub(crate) type States<'a> = Box<dyn Iterator<Item = AnyState> + 'a>;
pub(crate) type Emit<'a> = &'a mut dyn FnMut(AnyAction, AnyState, ExactCost);
type Mapping<'a> = Box<dyn Fn(&AnyState) -> AnyState + 'a>;
type Locator<'a> = Box<dyn Fn(&AnyState) -> Option<Position> + 'a>;

/// The methods of a [`Puzzle`], made object-safe.
pub(crate) trait Rules: Sync {
    fn starts(&self) -> States<'_>;
    fn is_goal(&self, state: &AnyState) -> bool;
    fn successors(&self, state: &AnyState, emit: Emit<'_>);
    fn heuristic(&self, state: &AnyState) -> ExactCost;
    /// This and the next are [`Lookups`], in the case's own tables.
    fn estimate_by_tables(&self, state: &AnyState) -> ExactCost;
    fn test_tables(&self, state: &AnyState) -> Result<(), Error>;
    fn is_dead_end(&self, state: &AnyState) -> bool;
    fn uniform_cost(&self) -> Option<ExactCost>;
    fn heap_bytes(&self, state: &AnyState) -> usize;
    fn failure(&self) -> Option<String>;
    fn begin(&self, limits: &Limits);
    fn stop_reason(&self) -> Option<StopReason>;
    fn needs_luck(&self) -> bool;

    fn indexing(&self) -> Option<Box<dyn Indexing<AnyState> + '_>>;
    fn abstractions(&self) -> Option<Box<dyn Abstractions<AnyState> + '_>>;
    fn dominance(&self) -> Option<Box<dyn Dominance<AnyState> + '_>>;
    fn pruning(&self) -> Option<AnyPruning<'_>>;
    fn reversal(&self) -> Option<Box<dyn AnyReversal + '_>>;
    fn guidance(&self) -> Option<Box<dyn Guidance<AnyState> + '_>>;
    fn packing(&self) -> Option<Box<dyn Packing<AnyState> + '_>>;
    fn symmetry(&self) -> Option<Mapping<'_>>;

    fn moves(&self, route: &AnyRoute<'_>) -> Vec<String>;
    fn controls(&self) -> Box<dyn AnyControls + '_>;
    fn state_json(&self, state: &AnyState) -> Option<String>;
    fn scene(&self, state: &AnyState) -> Frame;
    /// What gives the cell of a state.
    fn locator(&self) -> Locator<'_>;
    fn walk(&self, route: &AnyRoute<'_>, limits: &Limits, preparer: &Preparer) -> Walk;
}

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

    fn moves(&self, route: &AnyRoute<'_>) -> Vec<String> {
        self.problem.moves(&typed_route(route))
    }

    fn controls(&self) -> Box<dyn AnyControls + '_> {
        Box::new(ControlsOf::<P, _>::new(self.problem.controls()))
    }

    fn state_json(&self, state: &AnyState) -> Option<String> {
        self.problem.state_json(state.get())
    }

    fn scene(&self, state: &AnyState) -> Frame {
        host::frame(self.problem.scene(state.get()))
    }

    fn locator(&self) -> Locator<'_> {
        let locate = locator(&self.problem);
        Box::new(move |state| locate(&self.problem, state.get()))
    }

    fn walk(&self, route: &AnyRoute<'_>, limits: &Limits, preparer: &Preparer) -> Walk {
        Walk::of(&self.problem, &typed_route(route), limits, preparer)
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

pub(crate) fn typed_route<P: Puzzle>(route: &AnyRoute<'_>) -> Route<P> {
    let states = route.states().iter().map(AnyState::get).cloned();
    let actions = route.actions().iter().map(AnyAction::get).cloned();
    Route::new(states.collect(), actions.collect(), route.cost().get())
}

/// A case of any puzzle, as the library takes it.
pub(crate) struct AnyProblem<'a> {
    pub(crate) rules: &'a dyn Rules,
    /// Takes the place of the case's own starts.
    pub(crate) start: Option<AnyState>,
}

impl<'a> AnyProblem<'a> {
    pub(crate) fn new(rules: &'a dyn Rules) -> Self {
        Self { rules, start: None }
    }
}

impl SearchProblem for AnyProblem<'_> {
    type State = AnyState;
    type Action = AnyAction;
    type Cost = ExactCost;

    fn starts(&self) -> impl IntoIterator<Item = AnyState> {
        match &self.start {
            Some(start) => Box::new(std::iter::once(start.clone())),
            None => self.rules.starts(),
        }
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        self.rules.is_goal(state)
    }

    fn successors(&self, state: &AnyState, mut emit: impl FnMut(AnyAction, AnyState, ExactCost)) {
        self.rules.successors(state, &mut emit);
    }

    fn heuristic(&self, state: &AnyState) -> ExactCost {
        self.rules.heuristic(state)
    }

    fn is_dead_end(&self, state: &AnyState) -> bool {
        self.rules.is_dead_end(state)
    }

    fn uniform_cost(&self) -> Option<ExactCost> {
        self.rules.uniform_cost()
    }

    fn heap_bytes(&self, state: &AnyState) -> usize {
        self.rules.heap_bytes(state)
    }

    fn failure(&self) -> Option<String> {
        self.rules.failure()
    }

    fn begin(&self, limits: &Limits) {
        self.rules.begin(limits);
    }

    fn stop_reason(&self) -> Option<StopReason> {
        self.rules.stop_reason()
    }

    fn needs_luck(&self) -> bool {
        self.rules.needs_luck()
    }

    fn indexing(&self) -> Option<impl Indexing<AnyState>> {
        self.rules.indexing()
    }

    fn abstractions(&self) -> Option<impl Abstractions<AnyState>> {
        self.rules.abstractions()
    }

    fn dominance(&self) -> Option<impl Dominance<AnyState>> {
        self.rules.dominance()
    }

    fn pruning(&self) -> Option<impl Pruning<AnyState, AnyAction, ExactCost>> {
        self.rules.pruning()
    }

    fn reversal(&self) -> Option<impl Reversal<AnyState, ExactCost>> {
        self.rules.reversal()
    }

    fn guidance(&self) -> Option<impl Guidance<AnyState>> {
        self.rules.guidance()
    }

    fn packing(&self) -> Option<impl Packing<AnyState>> {
        self.rules.packing()
    }

    fn symmetry(&self) -> Option<impl Symmetry<AnyState>> {
        self.rules.symmetry()
    }
}
