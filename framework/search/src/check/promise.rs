//! The promises that a problem makes, and what can be found of each.

use std::fmt::{self, Display, Formatter};

macro_rules! promises {
    ($($variant:ident $name:literal $statement:literal,)*) => {
        /// Something that engines rely on, and that only the problem's author can make true.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Promise {
            $(#[doc = concat!("That ", $statement, ".")] $variant,)*
        }

        impl Promise {
            /// Every promise, in the order of a report.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name in lower case with hyphens, such as `dead-ends`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What is promised, as a clause.
            pub(super) const fn statement(self) -> &'static str {
                match self {
                    $(Self::$variant => $statement,)*
                }
            }
        }
    };
}

promises! {
    Rules "rules" "the starts, the successors and the goal test do not panic",
    Costs "costs" "no cost is negative or NaN",
    Hashing "hashing" "equal states hash alike",
    Determinism "determinism" "the rules never change their answers, and equal states have the same moves",
    Heuristic "heuristic" "the heuristic never overestimates",
    DeadEnds "dead-ends" "no goal can be reached from a dead end",
    UniformCost "uniform-cost" "every move costs the uniform cost",
    Indexing "indexing" "indices are distinct and in range",
    Unindexing "unindexing" "each index leads back to its state",
    Packing "packing" "the bytes of each state lead back to it",
    Dominance "dominance" "a state can match every route of one that it dominates",
    Pruning "pruning" "the moves that are kept still give the best routes",
    Reversal "reversal" "predecessors mirror successors, and the listed goals are the goals",
    BackwardHeuristic "backward-heuristic" "the backward heuristic never overestimates",
    Engines "engines" "engines keep their guarantees, with each capability on and off",
    Guidance "guidance" "the guidance does not panic, and never changes its answers",
    Symmetry "symmetry" "states with one canonical form are alike",
    Abstractions "abstractions" "each simpler state can match the moves of its real states",
}

impl Display for Promise {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// What a check found of one promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It was tested everywhere that it applies.
    Holds,
    /// No fault was found, but the budget left something out.
    HoldsSoFar,
    /// The problem does not make this promise.
    NotOffered,
    /// Its test rests on a promise that is broken, or the check could not go on.
    Untested,
    /// There is a counterexample.
    Broken,
}

impl Status {
    /// The name in lower case with hyphens, such as `holds-so-far`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::HoldsSoFar => "holds-so-far",
            Self::NotOffered => "not-offered",
            Self::Untested => "untested",
            Self::Broken => "broken",
        }
    }
}

impl Display for Status {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Holds => "holds",
            Self::HoldsSoFar => "holds as far as explored",
            Self::NotOffered => "not offered",
            Self::Untested => "untested",
            Self::Broken => "BROKEN",
        })
    }
}
