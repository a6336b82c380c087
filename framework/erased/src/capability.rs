//! Each capability of a typed puzzle, over states of any type.

use std::marker::PhantomData;

use statewalk::{Abstractions, Dominance, Guidance, Indexing, Packing, Pruning, Reversal};
use statewalk_kit::Puzzle;

use crate::value::{AnyAction, AnyState, Emit, ExactCost, States};

/// A capability `C` of the puzzle `P`.
pub(crate) struct Erasing<P, C>(C, PhantomData<P>);

impl<P, C> Erasing<P, C> {
    pub(crate) fn boxed(capability: C) -> Box<Self> {
        Box::new(Self(capability, PhantomData))
    }
}

/// Implements a capability whose methods only look at states, for a typed one and for a box of it.
macro_rules! forward {
    ($name:ident { $(fn $method:ident($($state:ident),*) -> $answer:ty;)* }) => {
        impl<P: Puzzle, C: $name<P::State>> $name<AnyState> for Erasing<P, C> {
            $(fn $method(&self, $($state: &AnyState),*) -> $answer {
                self.0.$method($($state.get()),*)
            })*
        }

        impl $name<AnyState> for Box<dyn $name<AnyState> + '_> {
            $(fn $method(&self, $($state: &AnyState),*) -> $answer {
                (**self).$method($($state),*)
            })*
        }
    };
}

forward!(Dominance {
    fn group(state) -> usize;
    fn dominates(better, worse) -> bool;
    fn groups() -> usize;
    fn highest_rank() -> Option<u32>;
    fn rank(state) -> u32;
});

forward!(Guidance {
    fn estimate(state) -> u32;
    fn features(state) -> [u16; 4];
});

impl<P: Puzzle, C: Indexing<P::State>> Indexing<AnyState> for Erasing<P, C> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn index(&self, state: &AnyState) -> usize {
        self.0.index(state.get())
    }

    fn state(&self, index: usize) -> Option<AnyState> {
        self.0.state(index).map(AnyState::new)
    }
}

impl Indexing<AnyState> for Box<dyn Indexing<AnyState> + '_> {
    fn count(&self) -> usize {
        (**self).count()
    }

    fn index(&self, state: &AnyState) -> usize {
        (**self).index(state)
    }

    fn state(&self, index: usize) -> Option<AnyState> {
        (**self).state(index)
    }
}

impl<P: Puzzle, C: Abstractions<P::State>> Abstractions<AnyState> for Erasing<P, C> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn simplify(&self, which: usize, state: &AnyState) -> AnyState {
        AnyState::new(self.0.simplify(which, state.get()))
    }

    fn goal(&self) -> Option<(AnyState, u64)> {
        self.0
            .goal()
            .map(|(goal, board)| (AnyState::new(goal), board))
    }
}

impl Abstractions<AnyState> for Box<dyn Abstractions<AnyState> + '_> {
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

impl<P: Puzzle, C: Packing<P::State>> Packing<AnyState> for Erasing<P, C> {
    fn width(&self) -> usize {
        self.0.width()
    }

    fn pack(&self, state: &AnyState, bytes: &mut [u8]) {
        self.0.pack(state.get(), bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> AnyState {
        AnyState::new(self.0.unpack(bytes))
    }
}

impl Packing<AnyState> for Box<dyn Packing<AnyState> + '_> {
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

pub(crate) type AnyPruning<'a> = Box<dyn Fn(&AnyState, Emit<'_>) + 'a>;

impl Pruning<AnyState, AnyAction, ExactCost> for AnyPruning<'_> {
    fn kept_successors(
        &self,
        state: &AnyState,
        mut emit: impl FnMut(AnyAction, AnyState, ExactCost),
    ) {
        self(state, &mut emit);
    }
}

/// [`Reversal`], made object-safe.
pub(crate) trait AnyReversal {
    fn goals(&self) -> States<'_>;
    fn predecessors(&self, state: &AnyState, emit: &mut dyn FnMut(AnyState, ExactCost));
    fn backward_heuristic(&self, state: &AnyState) -> ExactCost;
    fn is_consistent(&self) -> bool;
}

impl<P: Puzzle, C: Reversal<P::State, P::Cost>> AnyReversal for Erasing<P, C> {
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
