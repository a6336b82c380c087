//! A cost of any type.

use std::any::Any;
use std::fmt;

use statewalk::{Cost, Fixed};

/// A cost of any type, held exactly. It displays as that type does.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum AnyCost {
    /// Any unsigned integer.
    Whole(u128),
    /// An `f32`.
    Single(f32),
    /// An `f64`.
    Double(f64),
    /// A [`Fixed`].
    Fixed(Fixed),
}

impl AnyCost {
    /// Erases the type of `cost`. The tests of the type compile away.
    #[inline]
    pub fn of<C: Cost>(cost: C) -> Self {
        let any: &dyn Any = &cost;
        if let Some(&fixed) = any.downcast_ref::<Fixed>() {
            Self::Fixed(fixed)
        } else if let Some(&single) = any.downcast_ref::<f32>() {
            Self::Single(single)
        } else if let Some(&wide) = any.downcast_ref::<u128>() {
            Self::Whole(wide)
        } else if let Some(whole) = cost.to_key() {
            Self::Whole(whole.into())
        } else {
            Self::Double(cost.to_f64())
        }
    }

    /// This amount as a `C`, rounded down to a whole step and held within the type's range.
    pub fn to_cost<C: Cost>(self) -> C {
        let mut cost = C::from_f64(self.to_f64());
        // These types hold whole numbers that an `f64` would round.
        if let Self::Whole(whole) = self {
            let any: &mut dyn Any = &mut cost;
            if let Some(cost) = any.downcast_mut::<u128>() {
                *cost = whole;
            } else if let Some(cost) = any.downcast_mut::<u64>() {
                *cost = whole.try_into().unwrap_or(u64::MAX);
            } else if let Some(cost) = any.downcast_mut::<usize>() {
                *cost = whole.try_into().unwrap_or(usize::MAX);
            }
        }
        cost
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole.to_f64(),
            Self::Single(single) => single.into(),
            Self::Double(double) => double,
            Self::Fixed(fixed) => fixed.to_f64(),
        }
    }

    /// As [`Cost::is_close_to`], for two costs of one case.
    pub fn is_close_to(self, other: Self) -> bool {
        match (self, other) {
            (Self::Single(first), Self::Single(second)) => first.is_close_to(second),
            (Self::Double(first), Self::Double(second)) => first.is_close_to(second),
            _ => self == other,
        }
    }
}

impl fmt::Display for AnyCost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(formatter),
            Self::Single(single) => single.fmt(formatter),
            Self::Double(double) => double.fmt(formatter),
            Self::Fixed(fixed) => fixed.fmt(formatter),
        }
    }
}
