//! What the frontier of best-first search is sorted by: all that sets A* and its relatives apart.

use crate::{Context, Cost, Guarantee, Keep, SearchProblem};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// The cost so far.
    Cost,
    /// The cost so far plus the heuristic.
    Total,
    /// The cost so far plus the heuristic times a weight above 1.
    Weighted(f64),
    /// The heuristic.
    Heuristic,
}

impl Order {
    pub(super) const fn weighted(weight: f64) -> Self {
        if weight > 1.0 {
            Self::Weighted(weight.min(f64::MAX))
        } else {
            Self::Total
        }
    }

    pub(super) const fn weight(self) -> f64 {
        if let Self::Weighted(weight) = self {
            weight
        } else {
            1.0
        }
    }

    /// The key and the tie of `state`, if it is worth expanding.
    #[inline(always)]
    pub(super) fn key<P: SearchProblem>(
        self,
        context: &mut Context<'_, P>,
        state: &P::State,
        cost: P::Cost,
    ) -> Option<(P::Cost, P::Cost)> {
        if matches!(self, Self::Cost) {
            return (!context.is_dead_end(state)).then_some((cost, P::Cost::MAX));
        }
        let (total, heuristic) = context.estimate(state, cost)?;
        let key = match self {
            Self::Cost | Self::Total => total,
            Self::Weighted(weight) => cost.saturating_add(weighted(heuristic, weight)),
            Self::Heuristic => heuristic,
        };
        Some((key, heuristic))
    }

    pub(super) fn keep(self) -> Keep {
        if self == Self::Heuristic {
            Keep::FIRST
        } else {
            Keep::CHEAPEST
        }
    }

    pub(super) fn guarantee(self) -> Guarantee {
        match self {
            Self::Cost | Self::Total => Guarantee::Optimal,
            Self::Weighted(weight) => Guarantee::WithinFactor(weight),
            Self::Heuristic => Guarantee::None,
        }
    }
}

/// `cost` times a `weight` of at least 1.
#[inline(always)]
pub(super) fn weighted<C: Cost>(cost: C, weight: f64) -> C {
    // A large cost can be rounded either way as a float, so only the excess becomes one.
    cost.saturating_add(C::from_f64(cost.to_f64() * (weight - 1.0)))
}
