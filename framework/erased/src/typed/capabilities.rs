//! A puzzle's capabilities and controls, over states of any type.

use std::marker::PhantomData;
use std::time::Duration;

use statewalk::{
    Abstractions, Dominance, Guidance, Indexing, Packing, Pruning, Reversal, Symmetry,
};
use statewalk_kit::{Controls, Puzzle};

use super::{Typed, typed_route};
use crate::case::{AnyControls, AnyPruning, AnyReversal, AnyRoute, Emit, Move, States};
use crate::exact_cost::ExactCost;
use crate::value::{AnyAction, AnyState};

/// Something of the puzzle `P`.
pub(super) struct Of<P, T>(pub(super) T, pub(super) PhantomData<P>);

fn offered<C>(capability: Option<C>) -> C {
    capability.expect("a case that has offered a capability keeps it")
}

pub(super) fn erasing<P: Puzzle>(emit: Emit<'_>) -> impl FnMut(P::Action, P::State, P::Cost) {
    |action, next, cost| {
        let (action, next) = (AnyAction::new(action), AnyState::new(next));
        emit(action, next, ExactCost::new(cost));
    }
}

impl<P: Puzzle> Indexing<AnyState> for Typed<P> {
    fn count(&self) -> usize {
        offered(self.problem.indexing()).count()
    }

    fn index(&self, state: &AnyState) -> usize {
        offered(self.problem.indexing()).index(state.get())
    }

    fn state(&self, index: usize) -> Option<AnyState> {
        self.problem.indexing()?.state(index).map(AnyState::new)
    }
}

impl<P: Puzzle> Abstractions<AnyState> for Typed<P> {
    fn count(&self) -> usize {
        offered(self.problem.abstractions()).count()
    }

    fn simplify(&self, which: usize, state: &AnyState) -> AnyState {
        AnyState::new(offered(self.problem.abstractions()).simplify(which, state.get()))
    }

    fn goal(&self) -> Option<(AnyState, u64)> {
        let (goal, board) = self.problem.abstractions()?.goal()?;
        Some((AnyState::new(goal), board))
    }
}

impl<P: Puzzle> Dominance<AnyState> for Typed<P> {
    fn group(&self, state: &AnyState) -> usize {
        offered(self.problem.dominance()).group(state.get())
    }

    fn dominates(&self, better: &AnyState, worse: &AnyState) -> bool {
        offered(self.problem.dominance()).dominates(better.get(), worse.get())
    }

    fn groups(&self) -> usize {
        offered(self.problem.dominance()).groups()
    }

    fn highest_rank(&self) -> Option<u32> {
        self.problem.dominance()?.highest_rank()
    }

    fn rank(&self, state: &AnyState) -> u32 {
        offered(self.problem.dominance()).rank(state.get())
    }
}

impl<P: Puzzle> Guidance<AnyState> for Typed<P> {
    fn estimate(&self, state: &AnyState) -> u32 {
        offered(self.problem.guidance()).estimate(state.get())
    }

    fn features(&self, state: &AnyState) -> [u16; 4] {
        offered(self.problem.guidance()).features(state.get())
    }
}

impl<P: Puzzle> Packing<AnyState> for Typed<P> {
    fn width(&self) -> usize {
        offered(self.problem.packing()).width()
    }

    fn pack(&self, state: &AnyState, bytes: &mut [u8]) {
        offered(self.problem.packing()).pack(state.get(), bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> AnyState {
        AnyState::new(offered(self.problem.packing()).unpack(bytes))
    }
}

impl<P: Puzzle> Symmetry<AnyState> for Typed<P> {
    fn canonical(&self, state: &AnyState) -> AnyState {
        AnyState::new(offered(self.problem.symmetry()).canonical(state.get()))
    }
}

impl<P: Puzzle> AnyPruning for Typed<P> {
    fn kept_successors(&self, state: &AnyState, emit: Emit<'_>) {
        offered(self.problem.pruning()).kept_successors(state.get(), erasing::<P>(emit));
    }
}

/// The goals borrow from the reversal itself, so the case cannot stand in for it.
impl<P: Puzzle, R: Reversal<P::State, P::Cost>> AnyReversal for Of<P, R> {
    fn goals(&self) -> States<'_> {
        Box::new(self.0.goals().into_iter().map(AnyState::new))
    }

    fn predecessors(&self, state: &AnyState, emit: &mut dyn FnMut(AnyState, ExactCost)) {
        let erasing = |earlier, cost| emit(AnyState::new(earlier), ExactCost::new(cost));
        self.0.predecessors(state.get(), erasing);
    }

    fn backward_heuristic(&self, state: &AnyState) -> ExactCost {
        ExactCost::new(self.0.backward_heuristic(state.get()))
    }

    fn is_consistent(&self) -> bool {
        self.0.is_consistent()
    }
}

impl<P: Puzzle, C: Controls<P>> AnyControls for Of<P, C> {
    fn start(&self, start: &AnyState) -> AnyState {
        AnyState::new(self.0.start(start.get::<P::State>().clone()))
    }

    fn moves(&self, situation: &AnyState) -> Vec<Move> {
        let mut moves = Vec::new();
        self.0.moves(situation.get(), |name, next, cost| {
            moves.push((name.to_owned(), AnyState::new(next), ExactCost::new(cost)));
        });
        moves
    }

    fn state(&self, situation: &AnyState) -> AnyState {
        AnyState::new(self.0.state(situation.get()).clone())
    }

    fn plan(&self, route: &AnyRoute<'_>) -> Vec<String> {
        self.0.plan(&typed_route(route))
    }

    fn go_live(&mut self, seed: u64) -> Option<Duration> {
        self.0.go_live(seed)
    }

    fn tick(&self, situation: &AnyState) -> Option<AnyState> {
        self.0.tick(situation.get()).map(AnyState::new)
    }
}
