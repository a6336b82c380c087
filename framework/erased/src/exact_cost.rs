//! The cost of the erased problem.

use std::any::{Any, TypeId};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display, Formatter};
use std::sync::{Mutex, PoisonError};

use statewalk::{Cost, Fixed};

use crate::cost::AnyCost;

/// A cost of any type, which adds and compares as that type does. Every variant holds one word, so
/// that a cost travels in two registers.
#[derive(Clone, Copy)]
pub(crate) enum ExactCost {
    Whole(u64),
    Fixed(Fixed),
    /// The bits of an `f64`.
    Double(u64),
    /// The same, for one that stands for an `f32`.
    Single(u64),
    /// One that none of those can stand for, such as a [`Pair`](statewalk::Pair).
    Other(&'static &'static dyn TypedCost),
}

/// A cost with its type. It works on two other costs in that type.
pub(crate) trait TypedCost: Any + Debug + Display + Sync {
    fn number(&self) -> AnyCost;
    fn is_allowed(&self) -> bool;
    fn sum(&self, first: ExactCost, second: ExactCost) -> Option<ExactCost>;
    fn compare(&self, first: ExactCost, second: ExactCost) -> Option<Ordering>;
    fn are_close(&self, first: ExactCost, second: ExactCost) -> bool;
}

impl<C: Cost> TypedCost for C {
    fn number(&self) -> AnyCost {
        AnyCost::of(*self)
    }

    fn is_allowed(&self) -> bool {
        self.is_valid()
    }

    fn sum(&self, first: ExactCost, second: ExactCost) -> Option<ExactCost> {
        C::checked_add(first.get(), second.get()).map(ExactCost::new)
    }

    fn compare(&self, first: ExactCost, second: ExactCost) -> Option<Ordering> {
        C::partial_cmp(&first.get(), &second.get())
    }

    fn are_close(&self, first: ExactCost, second: ExactCost) -> bool {
        C::is_close_to(first.get(), second.get())
    }
}

impl ExactCost {
    #[inline]
    pub(crate) fn new<C: Cost>(cost: C) -> Self {
        let any: &dyn Any = &cost;
        if cost.to_key().is_some() || any.is::<f32>() || any.is::<f64>() {
            AnyCost::of(cost).into()
        } else {
            intern(Box::new(cost))
        }
    }

    pub(crate) fn get<C: Cost>(self) -> C {
        let own = self.typed(|cost| (cost as &dyn Any).downcast_ref().copied());
        own.unwrap_or_else(|| match self.number() {
            AnyCost::Double(f64::MAX) => C::MAX,
            number => number.to_cost(),
        })
    }

    pub(crate) fn number(self) -> AnyCost {
        self.typed(TypedCost::number)
    }

    #[expect(clippy::cast_possible_truncation, reason = "it was an `f32`")]
    fn typed<T>(self, work: impl FnOnce(&dyn TypedCost) -> T) -> T {
        match self {
            Self::Whole(cost) => work(&cost),
            Self::Fixed(cost) => work(&cost),
            Self::Double(bits) => work(&f64::from_bits(bits)),
            Self::Single(bits) => work(&(f64::from_bits(bits) as f32)),
            Self::Other(cost) => work(*cost),
        }
    }

    /// The one in whose type to work. Two costs of one case differ in type only if one is a constant
    /// or came from an `f64`, and then the later variant decides.
    fn leader(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |cost| match cost {
            Self::Whole(_) => 0,
            Self::Fixed(_) => 1,
            Self::Double(_) => 2,
            Self::Single(_) => 3,
            Self::Other(_) => 4,
        })
    }
}

impl From<AnyCost> for ExactCost {
    #[inline]
    fn from(cost: AnyCost) -> Self {
        match cost {
            AnyCost::Whole(wide) => {
                (wide.try_into()).map_or_else(|_| intern(Box::new(wide)), Self::Whole)
            }
            AnyCost::Fixed(cost) => Self::Fixed(cost),
            AnyCost::Double(cost) => Self::Double(cost.to_bits()),
            AnyCost::Single(cost) => Self::Single(f64::from(cost).to_bits()),
        }
    }
}

/// A cost must be `Copy`, so each value of another type is kept once, for good.
fn intern(cost: Box<dyn TypedCost>) -> ExactCost {
    static KEPT: Mutex<BTreeMap<(TypeId, String), ExactCost>> = Mutex::new(BTreeMap::new());
    let key = ((&*cost as &dyn Any).type_id(), format!("{cost:?}"));
    let keep = || ExactCost::Other(Box::leak(Box::new(&*Box::leak(cost))));
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    *kept.entry(key).or_insert_with(keep)
}

/// The commonest types take no indirect call.
impl Cost for ExactCost {
    const ZERO: Self = Self::Whole(0);
    const MAX: Self = Self::Double(f64::MAX.to_bits());

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Whole(first), Self::Whole(second)) => {
                Some(AnyCost::Whole(u128::from(first) + u128::from(second)).into())
            }
            (Self::Fixed(first), Self::Fixed(second)) => first.checked_add(second).map(Self::Fixed),
            _ => self.leader(other).typed(|it| it.sum(self, other)),
        }
    }

    #[inline]
    fn is_valid(self) -> bool {
        matches!(self, Self::Whole(_)) || self.typed(TypedCost::is_allowed)
    }

    fn is_close_to(self, other: Self) -> bool {
        match (self, other) {
            (Self::Whole(_), Self::Whole(_)) | (Self::Fixed(_), Self::Fixed(_)) => self == other,
            _ => self.leader(other).typed(|it| it.are_close(self, other)),
        }
    }

    #[inline]
    fn to_f64(self) -> f64 {
        match self {
            Self::Whole(cost) => cost.to_f64(),
            Self::Fixed(cost) => cost.to_f64(),
            Self::Double(bits) | Self::Single(bits) => f64::from_bits(bits),
            Self::Other(cost) => cost.number().to_f64(),
        }
    }

    fn from_f64(value: f64) -> Self {
        Self::Double(f64::from_f64(value).to_bits())
    }
}

impl PartialOrd for ExactCost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Whole(first), Self::Whole(second)) => first.partial_cmp(second),
            (Self::Fixed(first), Self::Fixed(second)) => first.partial_cmp(second),
            (Self::Whole(_) | Self::Fixed(_), Self::Double(second)) => {
                self.to_f64().partial_cmp(&f64::from_bits(*second))
            }
            _ => self.leader(*other).typed(|it| it.compare(*self, *other)),
        }
    }
}

impl PartialEq for ExactCost {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl Display for ExactCost {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        self.typed(|cost| Display::fmt(cost, formatter))
    }
}

impl Debug for ExactCost {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}
