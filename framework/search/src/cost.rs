//! The types that a move's cost may have.

use std::cmp::Ordering;
use std::fmt::{Debug, Display};

pub(crate) mod sealed {
    /// How a cost enters the radix queue.
    pub trait Sealed: Sized {
        /// What the queue stores for a key.
        type Digits: Copy + Send + Sync + Into<u64> + TryFrom<u64>;
        /// Whether costs are small whole numbers, which tie often.
        const IS_WHOLE: bool = false;

        /// A whole number in the same order as the costs, if there is one that fits.
        fn to_key(self) -> Option<u64>;

        /// Undoes `to_key`.
        fn from_key(key: u64) -> Self;
    }
}

/// A cost: an unsigned integer, `f32`, `f64` or [`Fixed`](crate::Fixed).
///
/// Sums never wrap. A route whose cost does not fit is left out, and if no other route is found
/// the search fails with [`Error::Overflow`](crate::Error::Overflow).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a cost",
    note = "a cost is an unsigned integer, `f32`, `f64` or `Fixed`; for a literal, write `1_u32`"
)]
pub trait Cost:
    sealed::Sealed + Copy + PartialOrd + Debug + Display + Send + Sync + 'static
{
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

    /// False for a negative or NaN float.
    #[inline]
    fn is_valid(self) -> bool {
        true
    }

    /// Whether two sums are equal, but for the rounding of floats added in another order.
    #[inline]
    fn is_close_to(self, other: Self) -> bool {
        self == other
    }

    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// The cost of `value`, rounded down to a whole step and held within `ZERO..=MAX`.
    fn from_f64(value: f64) -> Self;
}

pub(crate) fn greater<C: Cost>(first: C, second: C) -> C {
    if second > first { second } else { first }
}

/// An infinite cost says that there is no such move.
#[inline]
pub(crate) fn is_infinite<C: Cost>(cost: C) -> bool {
    cost > C::MAX
}

pub(crate) fn lesser<C: Cost>(first: C, second: C) -> C {
    if second < first { second } else { first }
}

/// Orders values that hold costs. They must be valid, so none is NaN.
#[derive(PartialEq)]
pub(crate) struct Ordered<T>(pub(crate) T);

impl<T: PartialOrd> Eq for Ordered<T> {}

impl<T: PartialOrd> Ord for Ordered<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}

impl<T: PartialOrd> PartialOrd for Ordered<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! integer_costs {
    ($($integer:ty: $digits:ty),*) => {$(
        impl sealed::Sealed for $integer {
            type Digits = $digits;
            const IS_WHOLE: bool = true;

            #[inline]
            fn to_key(self) -> Option<u64> {
                u64::try_from(self).ok()
            }

            #[inline]
            fn from_key(key: u64) -> Self {
                key as Self
            }
        }

        impl Cost for $integer {
            const ZERO: Self = 0;
            const MAX: Self = <$integer>::MAX;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty: $tolerance:expr),*) => {$(
        impl sealed::Sealed for $float {
            type Digits = u32;

            #[inline]
            fn to_key(self) -> Option<u64> {
                None
            }

            fn from_key(key: u64) -> Self {
                key as Self
            }
        }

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
    use super::{Cost, sealed};

    integer_costs!(u8: u32, u16: u32, u32: u32, u64: u64, u128: u64, usize: u64);
    float_costs!(f32: 1e-5, f64: 1e-12);
}
