//! The optional promises of a [`SearchProblem`], and one-line ways to make them.

mod abstractions;
mod dominance;
mod guidance;
mod indexing;
mod packing;
mod pruning;
mod reversal;
mod symmetry;

use std::fmt;

pub use abstractions::{Abstractions, Forget, forget};
pub use dominance::{Dominance, keyed, partial, ranked};
pub use guidance::Guidance;
pub use indexing::{Indexed, Indexing, indexed};
pub use packing::{Packing, Parts, packed};
pub use pruning::Pruning;
pub use reversal::Reversal;
pub use symmetry::Symmetry;

use crate::{Cost, SearchProblem};

macro_rules! capabilities {
    ($($variant:ident $name:literal $method:literal,)*) => {
        /// The name of a capability, to say that an engine needs it or that a search goes without it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Capability {
            $(#[doc = concat!("[`", $method, "`]")] $variant,)*
        }

        impl Capability {
            /// Every capability.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name in lower case with hyphens, such as `uniform-cost`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

capabilities! {
    Heuristic "heuristic" "SearchProblem::heuristic",
    DeadEnds "dead-ends" "SearchProblem::is_dead_end",
    UniformCost "uniform-cost" "SearchProblem::uniform_cost",
    Indexing "indexing" "SearchProblem::indexing",
    Dominance "dominance" "SearchProblem::dominance",
    Pruning "pruning" "SearchProblem::pruning",
    Reversal "reversal" "SearchProblem::reversal",
    Unindexing "unindexing" "Indexing::state",
    Guidance "guidance" "SearchProblem::guidance",
    Symmetry "symmetry" "SearchProblem::symmetry",
    Abstractions "abstractions" "SearchProblem::abstractions",
}

impl Capability {
    /// Whether an engine can use this on `problem`.
    ///
    /// The heuristic and dead ends always count as offered: their defaults are true of any problem.
    pub fn is_offered_by(self, problem: &impl SearchProblem) -> bool {
        match self {
            Self::Heuristic | Self::DeadEnds => true,
            Self::UniformCost => problem.uniform_cost().is_some(),
            Self::Indexing => problem.indexing().is_some(),
            Self::Dominance => problem.dominance().is_some(),
            Self::Pruning => problem.pruning().is_some(),
            Self::Reversal => problem.reversal().is_some(),
            Self::Unindexing => problem.indexing().is_some_and(|indexing| {
                let (count, start) = (indexing.count(), problem.starts().into_iter().next());
                let index = start
                    .filter(|_| count < usize::MAX)
                    .map(|it| indexing.index(&it));
                index.is_some_and(|index| index < count && indexing.state(index).is_some())
            }),
            Self::Guidance => problem.guidance().is_some(),
            Self::Symmetry => problem.symmetry().is_some(),
            Self::Abstractions => problem.abstractions().is_some(),
        }
    }

    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl fmt::Display for Capability {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Stands in for a capability that a problem lacks. It has no values, so code for it compiles away.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unsupported {}

impl<S> Indexing<S> for Unsupported {
    fn count(&self) -> usize {
        match *self {}
    }

    fn index(&self, _: &S) -> usize {
        match *self {}
    }
}

impl<S> Abstractions<S> for Unsupported {
    fn count(&self) -> usize {
        match *self {}
    }

    fn simplify(&self, _: usize, _: &S) -> S {
        match *self {}
    }
}

impl<S> Symmetry<S> for Unsupported {
    fn canonical(&self, _: &S) -> S {
        match *self {}
    }
}

impl<S> Guidance<S> for Unsupported {
    fn estimate(&self, _: &S) -> u32 {
        match *self {}
    }
}

impl<S> Packing<S> for Unsupported {
    fn width(&self) -> usize {
        match *self {}
    }

    fn pack(&self, _: &S, _: &mut [u8]) {
        match *self {}
    }

    fn unpack(&self, _: &[u8]) -> S {
        match *self {}
    }
}

impl<S> Dominance<S> for Unsupported {
    fn group(&self, _: &S) -> usize {
        match *self {}
    }

    fn dominates(&self, _: &S, _: &S) -> bool {
        match *self {}
    }
}

impl<S, A, C> Pruning<S, A, C> for Unsupported {
    fn kept_successors(&self, _: &S, _: impl FnMut(A, S, C)) {
        match *self {}
    }
}

impl<S, C: Cost> Reversal<S, C> for Unsupported {
    fn goals(&self) -> impl IntoIterator<Item = S> {
        []
    }

    fn predecessors(&self, _: &S, _: impl FnMut(S, C)) {
        match *self {}
    }
}
