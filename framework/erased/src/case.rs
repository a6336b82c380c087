//! One case of any puzzle, and that case as one [`SearchProblem`], so that a question about it is
//! compiled once.
//!
//! Each successor of that problem costs an indirect call, and a large state an allocation. The
//! engines that `solve` and `compare` run therefore keep the puzzle's own type.

use std::time::Duration;

use statewalk::pattern::Lookups;
use statewalk::{
    Abstractions, Capability, Census, Dominance, Error, Guarantee, Guidance, Indexing, Limits,
    Packing, Pruning, Reversal, Route, SearchProblem, StopReason, Symmetry,
};
use statewalk_kit::host::{Preparer, PreparingTime};
use statewalk_kit::{Backdrop, Position, PrepareError, Scene};

use crate::answer::{Answer, SolveError};
use crate::cache::EngineCache;
use crate::exact_cost::ExactCost;
use crate::request::{Relay, Request, Watcher};
use crate::value::{AnyAction, AnyState};

/// One case of any puzzle. A method without a description is that of
/// [`Puzzle`](statewalk_kit::Puzzle).
#[expect(missing_docs, reason = "`Puzzle` describes its own methods")]
#[expect(private_bounds, reason = "only this crate asks the rules themselves")]
pub trait Case: Rules {
    fn chosen_options(&self) -> Vec<(&'static str, String)>;
    fn quick_engine(&self) -> &'static str;
    fn notation(&self) -> &'static str;
    fn backdrop(&self) -> Option<Backdrop>;
    fn scene(&self, state: &AnyState) -> Scene;

    /// Builds the tables for `purpose`, and notes the `time`.
    fn prepare(
        &mut self,
        preparer: &Preparer,
        purpose: Purpose,
        time: &mut PreparingTime,
    ) -> Result<(), PrepareError>;

    /// Counts the states by depth.
    fn explore(&self, request: &Request<'_>, watcher: &mut dyn Watcher) -> Result<Census, Error>;

    /// Adds the successors of the packed `states` to `batch`, and says how many states it expanded.
    /// The error is a promise that the puzzle broke.
    fn expand_packed(&self, states: &[u8], batch: &mut Batch) -> Result<u64, String>;
}

/// What a case is prepared for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Finding a route: [`Puzzle::prepare`](statewalk_kit::Puzzle::prepare).
    Search,
    /// Counting or listing routes: [`Puzzle::prepare_for_routes`](statewalk_kit::Puzzle::prepare_for_routes).
    Routes,
    /// Giving hints to a player, whose moves stay those of the case as it was read.
    Play,
    /// Following the moves of a search, which needs tables only if they change those.
    Moves,
}

/// Packed states on their way out of a case.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// Whether to keep `goal`.
    pub seeks_goal: bool,
    /// Whether dead ends go unexpanded.
    pub skips_dead_ends: bool,
    /// Whether a state's canonical form stands for it.
    pub counts_classes: bool,
    /// The states, end to end.
    pub states: Vec<u8>,
    /// Of the goals that were ever added, the one with the least bytes.
    pub goal: Option<Vec<u8>>,
    /// Why the rules have held a move back, if they have. The search must then stop.
    pub stop: Option<StopReason>,
}

pub(crate) type States<'a> = Box<dyn Iterator<Item = AnyState> + 'a>;
pub(crate) type Emit<'a> = &'a mut dyn FnMut(AnyAction, AnyState, ExactCost);
pub(crate) type AnyRoute<'a> = Route<AnyProblem<'a>>;
/// Adds what is wanted of a route to its answer.
pub(crate) type Describe<'a> = &'a mut dyn FnMut(&mut Answer, &dyn TypedRoute);

/// The rest of a puzzle, made object-safe.
pub(crate) trait Rules: Send + Sync {
    fn starts(&self) -> States<'_>;
    fn is_goal(&self, state: &AnyState) -> bool;
    fn successors(&self, state: &AnyState, emit: Emit<'_>);
    fn heuristic(&self, state: &AnyState) -> ExactCost;
    fn is_dead_end(&self, state: &AnyState) -> bool;
    fn uniform_cost(&self) -> Option<ExactCost>;
    fn heap_bytes(&self, state: &AnyState) -> usize;
    fn failure(&self) -> Option<String>;
    fn begin(&self, limits: &Limits);
    fn stop_reason(&self) -> Option<StopReason>;
    fn needs_luck(&self) -> bool;

    // Each of these is the case itself, if it has the capability, so that asking allocates nothing.
    fn indexing(&self) -> Option<&dyn Indexing<AnyState>>;
    fn abstractions(&self) -> Option<&dyn Abstractions<AnyState>>;
    fn dominance(&self) -> Option<&dyn Dominance<AnyState>>;
    fn guidance(&self) -> Option<&dyn Guidance<AnyState>>;
    fn packing(&self) -> Option<&dyn Packing<AnyState>>;
    fn symmetry(&self) -> Option<&dyn Symmetry<AnyState>>;
    fn pruning(&self) -> Option<&dyn AnyPruning>;

    fn reversal(&self) -> Option<Box<dyn AnyReversal + '_>>;

    /// This and the next are [`Lookups`], in the case's own tables.
    fn estimate_by_tables(&self, state: &AnyState) -> ExactCost;
    fn test_tables(&self, state: &AnyState) -> Result<(), Error>;

    fn cell(&self, state: &AnyState) -> Option<Position>;
    fn state_json(&self, state: &AnyState) -> Option<String>;
    fn controls(&self) -> Box<dyn AnyControls + '_>;
    fn typed(&self, route: &AnyRoute<'_>) -> Box<dyn TypedRoute + '_>;
    /// The answer that is this route to a goal, or else that there is none.
    fn conclude(&self, solution: Option<(&AnyRoute<'_>, Guarantee)>) -> Answer;

    fn default_engine(&self) -> &'static str;
    fn own_engines(&self) -> Vec<&'static str>;
    /// The capabilities that the engine `spec` needs, if it suits this case `without` some.
    fn needs(
        &self,
        cache: &mut EngineCache,
        spec: &str,
        without: &[Capability],
    ) -> Result<Vec<Capability>, SolveError>;
    /// Prepares and runs the engine that `request` names. Any route goes to `describe`.
    fn search(
        &self,
        cache: &mut EngineCache,
        request: &Request<'_>,
        relay: &mut Relay<'_>,
        describe: Describe<'_>,
    ) -> Result<Answer, SolveError>;
}

/// [`Pruning`], made object-safe.
pub(crate) trait AnyPruning {
    fn kept_successors(&self, state: &AnyState, emit: Emit<'_>);
}

/// [`Reversal`], made object-safe.
pub(crate) trait AnyReversal {
    fn goals(&self) -> States<'_>;
    fn predecessors(&self, state: &AnyState, emit: &mut dyn FnMut(AnyState, ExactCost));
    fn backward_heuristic(&self, state: &AnyState) -> ExactCost;
    fn is_consistent(&self) -> bool;
}

/// [`Controls`](statewalk_kit::Controls), made object-safe. Situations travel as states do.
pub(crate) trait AnyControls {
    fn start(&self, start: &AnyState) -> AnyState;
    fn moves(&self, situation: &AnyState) -> Vec<Move>;
    fn state(&self, situation: &AnyState) -> AnyState;
    fn plan(&self, route: &AnyRoute<'_>) -> Vec<String>;
    fn go_live(&mut self, seed: u64) -> Option<Duration>;
    fn tick(&self, situation: &AnyState) -> Option<AnyState>;
}

/// A player's move: its name, the situation that it leads to, and its cost.
pub(crate) type Move = (String, AnyState, ExactCost);

/// A route in its puzzle's own types, with that puzzle.
pub(crate) trait TypedRoute {
    fn actions(&self) -> usize;
    fn end(&self) -> Option<AnyState>;
    fn moves(&self) -> Vec<String>;
    fn scenes(&self) -> Box<dyn Iterator<Item = Scene> + '_>;
    fn erased<'a>(&self) -> AnyRoute<'a>;
}

/// A case of any puzzle, as the library takes it.
pub(crate) struct AnyProblem<'a> {
    pub(crate) case: &'a dyn Case,
    /// Takes the place of the case's own starts.
    pub(crate) start: Option<AnyState>,
}

impl<'a> AnyProblem<'a> {
    pub(crate) fn new(case: &'a dyn Case) -> Self {
        Self { case, start: None }
    }
}

impl SearchProblem for AnyProblem<'_> {
    type State = AnyState;
    type Action = AnyAction;
    type Cost = ExactCost;

    fn starts(&self) -> impl IntoIterator<Item = AnyState> {
        match &self.start {
            Some(start) => Box::new(std::iter::once(start.clone())),
            None => self.case.starts(),
        }
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        self.case.is_goal(state)
    }

    fn successors(&self, state: &AnyState, mut emit: impl FnMut(AnyAction, AnyState, ExactCost)) {
        self.case.successors(state, &mut emit);
    }

    fn heuristic(&self, state: &AnyState) -> ExactCost {
        self.case.heuristic(state)
    }

    fn is_dead_end(&self, state: &AnyState) -> bool {
        self.case.is_dead_end(state)
    }

    fn uniform_cost(&self) -> Option<ExactCost> {
        self.case.uniform_cost()
    }

    fn heap_bytes(&self, state: &AnyState) -> usize {
        self.case.heap_bytes(state) + state.box_bytes()
    }

    fn failure(&self) -> Option<String> {
        self.case.failure()
    }

    fn begin(&self, limits: &Limits) {
        self.case.begin(limits);
    }

    fn stop_reason(&self) -> Option<StopReason> {
        self.case.stop_reason()
    }

    fn needs_luck(&self) -> bool {
        self.case.needs_luck()
    }

    fn indexing(&self) -> Option<impl Indexing<AnyState>> {
        self.case.indexing()
    }

    fn abstractions(&self) -> Option<impl Abstractions<AnyState>> {
        self.case.abstractions()
    }

    fn dominance(&self) -> Option<impl Dominance<AnyState>> {
        self.case.dominance()
    }

    fn guidance(&self) -> Option<impl Guidance<AnyState>> {
        self.case.guidance()
    }

    fn packing(&self) -> Option<impl Packing<AnyState>> {
        self.case.packing()
    }

    fn symmetry(&self) -> Option<impl Symmetry<AnyState>> {
        let symmetry = self.case.symmetry()?;
        Some(|state: &AnyState| symmetry.canonical(state))
    }

    fn pruning(&self) -> Option<impl Pruning<AnyState, AnyAction, ExactCost>> {
        self.case.pruning()
    }

    fn reversal(&self) -> Option<impl Reversal<AnyState, ExactCost>> {
        self.case.reversal()
    }
}

/// The case's own tables.
impl Lookups<Self> for AnyProblem<'_> {
    fn estimate(&self, _: &Self, state: &AnyState) -> ExactCost {
        self.case.estimate_by_tables(state)
    }

    fn test(&self, _: &Self, state: &AnyState) -> Result<(), Error> {
        self.case.test_tables(state)
    }
}

impl Abstractions<AnyState> for &dyn Abstractions<AnyState> {
    fn count(&self) -> usize {
        (**self).count()
    }

    fn simplify(&self, which: usize, state: &AnyState) -> AnyState {
        (**self).simplify(which, state)
    }

    fn goal(&self) -> Option<(AnyState, u64)> {
        (**self).goal()
    }
}

impl Dominance<AnyState> for &dyn Dominance<AnyState> {
    fn group(&self, state: &AnyState) -> usize {
        (**self).group(state)
    }

    fn dominates(&self, better: &AnyState, worse: &AnyState) -> bool {
        (**self).dominates(better, worse)
    }

    fn groups(&self) -> usize {
        (**self).groups()
    }

    fn highest_rank(&self) -> Option<u32> {
        (**self).highest_rank()
    }

    fn rank(&self, state: &AnyState) -> u32 {
        (**self).rank(state)
    }
}

impl Packing<AnyState> for &dyn Packing<AnyState> {
    fn width(&self) -> usize {
        (**self).width()
    }

    fn pack(&self, state: &AnyState, bytes: &mut [u8]) {
        (**self).pack(state, bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> AnyState {
        (**self).unpack(bytes)
    }
}

impl Pruning<AnyState, AnyAction, ExactCost> for &dyn AnyPruning {
    fn kept_successors(&self, at: &AnyState, mut emit: impl FnMut(AnyAction, AnyState, ExactCost)) {
        (**self).kept_successors(at, &mut emit);
    }
}

impl Reversal<AnyState, ExactCost> for Box<dyn AnyReversal + '_> {
    fn goals(&self) -> impl IntoIterator<Item = AnyState> {
        (**self).goals()
    }

    fn predecessors(&self, state: &AnyState, mut emit: impl FnMut(AnyState, ExactCost)) {
        (**self).predecessors(state, &mut emit);
    }

    fn backward_heuristic(&self, state: &AnyState) -> ExactCost {
        (**self).backward_heuristic(state)
    }

    fn is_consistent(&self) -> bool {
        (**self).is_consistent()
    }
}
