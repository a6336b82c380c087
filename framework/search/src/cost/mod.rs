//! The types that a move's cost may have.

mod elapsed;
mod fixed;
mod pair;

use std::cmp::Ordering;
use std::fmt::{Debug, Display};

pub use elapsed::Elapsed;
pub use fixed::Fixed;
pub use pair::Pair;

/// A cost: an integer, `f32`, `f64`, [`Fixed`], [`Elapsed`], a [`Pair`], or a type of your own.
///
/// Sums never wrap. A route whose cost does not fit is left out, and if no other route is found
/// the search fails with [`Error::Overflow`](crate::Error::Overflow).
///
/// ```
/// use statewalk::{Cost, Engine, engines::AStar, problem};
///
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Cents(u64);
///
/// impl Cost for Cents {
///     const ZERO: Self = Self(0);
///     const MAX: Self = Self(u64::MAX);
///     fn checked_add(self, other: Self) -> Option<Self> { self.0.checked_add(other.0).map(Self) }
///     fn to_f64(self) -> f64 { self.0.to_f64() }
///     fn from_f64(value: f64) -> Self { Self(u64::from_f64(value)) }
/// }
///
/// impl std::fmt::Display for Cents {
///     fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "{}¢", self.0) }
/// }
///
/// let stamps = problem(0, |&n| [(n + 1, Cents(30)), (n + 5, Cents(120))], |&n| n == 7);
/// assert_eq!(AStar::new().solve(&stamps)?.cost(), Some(Cents(180)));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a cost",
    note = "a cost is an integer, a float or `Fixed`; write `Elapsed(duration)` for a duration, and `Pair(a, b)` for a tuple; or implement `Cost`"
)]
pub trait Cost: Copy + PartialOrd + Debug + Display + Send + Sync + 'static {
    /// The cost of no moves.
    const ZERO: Self;
    /// The highest finite cost.
    const MAX: Self;

    /// The sum, if it is at most [`MAX`](Self::MAX).
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The sum, or [`MAX`](Self::MAX) if it is greater.
    #[inline]
    #[must_use]
    fn saturating_add(self, other: Self) -> Self {
        self.checked_add(other).unwrap_or(Self::MAX)
    }

    /// False if it is negative or NaN.
    #[inline]
    fn is_valid(self) -> bool {
        true
    }

    /// Whether two sums are equal, but for the rounding of floats added in another order.
    #[inline]
    fn is_close_to(self, other: Self) -> bool {
        self == other
    }

    /// The nearest `f64`. It must never fall as the cost rises, since queues sort by it first.
    fn to_f64(self) -> f64;

    /// The cost of `value`, rounded down to a whole step and held within `ZERO..=MAX`.
    fn from_f64(value: f64) -> Self;

    /// A whole number that rises strictly with the cost, if there is one that fits.
    #[doc(hidden)]
    #[inline]
    fn to_key(self) -> Option<u64> {
        None
    }
}

/// Whether costs of this type are whole numbers.
#[inline(always)]
pub(crate) fn is_whole<C: Cost>() -> bool {
    C::from_f64(1.0).to_key() == Some(1)
}

/// All the costs from here on have one [`rank`].
pub(crate) const HIGHEST_RANK: u64 = 1 << 62;

/// A number that never falls as the cost rises, by which tables sort costs roughly: a whole cost
/// itself, and any other in 1,024ths.
#[inline(always)]
pub(crate) fn rank<C: Cost>(cost: C) -> u64 {
    const FRACTION_BITS: u32 = 10;
    let rank = match (cost.to_key(), C::from_f64(1.0).to_key()) {
        (Some(key), Some(one)) => key >> one.ilog2().saturating_sub(FRACTION_BITS),
        _ if is_whole::<C>() => u64::from_f64(cost.to_f64()),
        _ => u64::from_f64(cost.to_f64() * f64::from(1 << FRACTION_BITS)),
    };
    rank.min(HIGHEST_RANK)
}

#[inline]
pub(crate) fn greater<C: Cost>(first: C, second: C) -> C {
    if second > first { second } else { first }
}

/// An infinite cost says that there is no such move.
#[inline]
pub(crate) fn is_infinite<C: Cost>(cost: C) -> bool {
    cost > C::MAX
}

/// Whether a sum fails to fit although it is far from the highest cost, as when the second part of
/// a pair overflows. Such a route may be the cheapest, so it cannot be left out.
pub(crate) fn overflows_within<C: Cost>(cost: C, more: C) -> bool {
    cost.checked_add(more).is_none() && cost.to_f64() + more.to_f64() < C::MAX.to_f64() * 0.999
}

#[inline]
pub(crate) fn lesser<C: Cost>(first: C, second: C) -> C {
    if second < first { second } else { first }
}

/// Orders values that hold costs. They must be valid, so none is NaN.
#[derive(PartialEq)]
pub(crate) struct Ordered<T>(pub(crate) T);

impl<T: PartialOrd> Eq for Ordered<T> {}

impl<T: PartialOrd> Ord for Ordered<T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}

impl<T: PartialOrd> PartialOrd for Ordered<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const MAX: Self = <$integer>::MAX;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn is_valid(self) -> bool {
                self >= Self::ZERO
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                (value as Self).max(0)
            }

            #[inline]
            fn to_key(self) -> Option<u64> {
                u64::try_from(self).ok()
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty: $tolerance:expr),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const MAX: Self = <$float>::MAX;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn is_valid(self) -> bool {
                self >= 0.0
            }

            #[inline]
            fn is_close_to(self, other: Self) -> bool {
                (self - other).abs() <= self.min(other) * $tolerance
            }

            #[inline]
            fn to_f64(self) -> f64 {
                f64::from(self)
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                (value as Self).max(0.0).min(Self::MAX)
            }
        }
    )*};
}

#[expect(
    clippy::cast_lossless,
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "`as` rounds and saturates just as `to_f64` and `from_f64` promise"
)]
mod implementations {
    use super::Cost;

    integer_costs!(
        u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
    );
    float_costs!(f32: 1e-5, f64: 1e-12);
}
