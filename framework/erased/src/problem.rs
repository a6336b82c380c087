//! Any puzzle as one [`SearchProblem`], so that a question about it is compiled once.
//!
//! Each successor costs an indirect call, and a large state an allocation. The engines that `solve`
//! and `compare` run therefore keep the puzzle's own type.

use statewalk::pattern::Lookups;
use statewalk::{
    Abstractions, Dominance, Error, Guidance, Indexing, Limits, Packing, Pruning, Reversal,
    SearchProblem, StopReason, Symmetry,
};
use statewalk_kit::host::Preparer;
use statewalk_kit::{Position, Scene};

use crate::capability::{AnyPruning, AnyReversal};
use crate::controls::AnyControls;
use crate::value::{AnyAction, AnyState, Emit, ExactCost, States, Steps};
use crate::walk::Walk;

pub(crate) type Mapping<'a> = Box<dyn Fn(&AnyState) -> AnyState + 'a>;
pub(crate) type CellOf<'a> = Box<dyn Fn(&AnyState) -> Option<Position> + 'a>;

/// The methods of a [`Puzzle`](statewalk_kit::Puzzle), made object-safe.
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

    fn moves(&self, route: Steps<'_>) -> Vec<String>;
    fn controls(&self) -> Box<dyn AnyControls + '_>;
    fn state_json(&self, state: &AnyState) -> Option<String>;
    fn scene(&self, state: &AnyState) -> Scene;
    /// What gives the cell of a state.
    fn locator(&self) -> CellOf<'_>;
    fn walk(&self, route: Steps<'_>, limits: &Limits, preparer: &Preparer) -> Walk;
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

/// The tables of whichever case an [`AnyProblem`] is.
pub(crate) struct OwnTables;

impl Lookups<AnyProblem<'_>> for OwnTables {
    fn estimate(&self, problem: &AnyProblem<'_>, state: &AnyState) -> ExactCost {
        problem.rules.estimate_by_tables(state)
    }

    fn test(&self, problem: &AnyProblem<'_>, state: &AnyState) -> Result<(), Error> {
        problem.rules.test_tables(state)
    }
}
