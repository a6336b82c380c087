//! Choosing the tables for a problem, and compiling a loop for that choice.

use super::Keep;
use super::dense::Dense;
use crate::{Dominance, Indexing};

/// How a store recognises a state that it has seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// By its hash. This suits any problem.
    Hashed,
    /// By its index, through an array of node ids.
    Indexed,
    /// By its index, through one byte a state.
    Seen,
    /// By its group, through one byte that holds the best rank so far.
    BestRank,
    /// By its group's front, under a total order.
    RankedFronts,
    /// By its hash, and then by its group's front, under a partial order.
    PartialFronts,
}

impl Layout {
    #[inline]
    pub(super) fn choose<S>(
        keep: Keep,
        indexing: Option<&impl Indexing<S>>,
        dominance: Option<&impl Dominance<S>>,
        budget: usize,
    ) -> Self {
        let marks_suit = |count| keep == Keep::Marks && Dense::<u8>::suits(count, budget);
        if let Some(dominance) = dominance {
            return match dominance.highest_rank() {
                Some(rank) if rank < u8::MAX.into() && marks_suit(dominance.groups()) => {
                    Self::BestRank
                }
                Some(_) => Self::RankedFronts,
                None => Self::PartialFronts,
            };
        }
        match indexing.map(Indexing::count) {
            Some(count) if marks_suit(count) => Self::Seen,
            Some(count) if Dense::<u32>::suits(count, budget) => Self::Indexed,
            _ => Self::Hashed,
        }
    }
}

/// What a copy of an engine's loop knows when it is compiled.
pub(crate) trait Variant {
    /// The store's layout, in a copy that also has no observer. `None` decides both as it runs.
    const LAYOUT: Option<Layout>;
    const MAY_BE_OBSERVED: bool = Self::LAYOUT.is_none();
}

pub(crate) mod variant {
    use super::{Layout, Variant};

    pub(crate) enum General {}

    impl Variant for General {
        const LAYOUT: Option<Layout> = None;
    }

    macro_rules! variants {
        ($($layout:ident),*) => {$(
            pub(crate) enum $layout {}

            impl Variant for $layout {
                const LAYOUT: Option<Layout> = Some(Layout::$layout);
            }
        )*};
    }

    variants!(Hashed, Indexed, Seen, BestRank, RankedFronts);
}

/// Calls the copy of `$run` for the store's layout if it is among those listed, else the general
/// one. It is passed the problem, the context, the tables, the shape and any further arguments.
macro_rules! specialise {
    ($run:ident for [$($layout:ident),*], $context:expr, $store:expr $(, $more:expr)?) => {{
        let run = match $store.layout() {
            $($crate::store::Layout::$layout if !$context.is_observed() => {
                $run::<$crate::store::variant::$layout, _>
            })*
            _ => $run::<$crate::store::variant::General, _>,
        };
        let shape = $store.shape();
        run($context.problem(), $context, $store.tables(), shape $(, $more)?)
    }};
}

pub(crate) use specialise;
