//! A state, an action and a cost of any type, for [`AnyProblem`](crate::problem::AnyProblem).

use std::any::{Any, TypeId};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display, Formatter};
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use smallbox::{SmallBox, smallbox, space::S2};
use statewalk::{Cost, Fixed, Route, SearchProblem};

use crate::cost::AnyCost;

/// A state of any type. One of up to two words takes no allocation.
pub(crate) struct AnyState(SmallBox<dyn State, S2>);

trait State: Any + Debug {
    fn duplicate(&self) -> AnyState;
    fn equals(&self, other: &AnyState) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<S: Clone + Eq + Hash + Debug + 'static> State for S {
    fn duplicate(&self) -> AnyState {
        AnyState::new(self.clone())
    }

    fn equals(&self, other: &AnyState) -> bool {
        self == other.get()
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl AnyState {
    pub(crate) fn new<S: Clone + Eq + Hash + Debug + 'static>(state: S) -> Self {
        Self(smallbox!(state))
    }

    pub(crate) fn get<S: 'static>(&self) -> &S {
        let state: &dyn Any = &*self.0;
        state
            .downcast_ref()
            .expect("a case meets only its own states")
    }

    /// What the box takes on the heap, with the allocator's header.
    pub(crate) fn box_bytes(&self) -> usize {
        usize::from(self.0.is_heap()) * (size_of_val(&*self.0) + 16)
    }
}

impl Clone for AnyState {
    fn clone(&self) -> Self {
        (*self.0).duplicate()
    }
}

impl PartialEq for AnyState {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(other)
    }
}

impl Eq for AnyState {}

impl Hash for AnyState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).feed(hasher);
    }
}

impl Debug for AnyState {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        (*self.0).fmt(formatter)
    }
}

/// An action of any type.
pub(crate) struct AnyAction(SmallBox<dyn Action, S2>);

trait Action: Any + Debug {
    fn duplicate_action(&self) -> AnyAction;
}

impl<A: Clone + Debug + 'static> Action for A {
    fn duplicate_action(&self) -> AnyAction {
        AnyAction::new(self.clone())
    }
}

impl AnyAction {
    pub(crate) fn new<A: Clone + Debug + 'static>(action: A) -> Self {
        Self(smallbox!(action))
    }

    pub(crate) fn get<A: 'static>(&self) -> &A {
        let action: &dyn Any = &*self.0;
        action
            .downcast_ref()
            .expect("a case meets only its own actions")
    }
}

impl Clone for AnyAction {
    fn clone(&self) -> Self {
        (*self.0).duplicate_action()
    }
}

impl Debug for AnyAction {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        (*self.0).fmt(formatter)
    }
}

pub(crate) type States<'a> = Box<dyn Iterator<Item = AnyState> + 'a>;
pub(crate) type Emit<'a> = &'a mut dyn FnMut(AnyAction, AnyState, ExactCost);

/// The parts of a route over any states.
#[derive(Clone, Copy)]
pub(crate) struct Steps<'a>(&'a [AnyState], &'a [AnyAction], ExactCost);

impl<'a> Steps<'a> {
    pub(crate) fn of(
        route: &'a Route<
            impl SearchProblem<State = AnyState, Action = AnyAction, Cost = ExactCost>,
        >,
    ) -> Self {
        Self(route.states(), route.actions(), route.cost())
    }

    pub(crate) fn typed<P: SearchProblem + 'static>(self) -> Route<P> {
        let states = self.0.iter().map(AnyState::get).cloned();
        let actions = self.1.iter().map(AnyAction::get).cloned();
        Route::new(states.collect(), actions.collect(), self.2.get())
    }
}

/// A cost of any type, which adds and compares as that type does.
#[derive(Clone, Copy)]
pub(crate) enum ExactCost {
    Number(AnyCost),
    /// One that a number may not stand for, such as a [`Pair`](statewalk::Pair).
    Other(&'static dyn OtherCost),
}

pub(crate) trait OtherCost: Any + Debug + Display + Sync {
    fn number(&self) -> AnyCost;
    fn plus(&self, other: ExactCost) -> Option<ExactCost>;
    fn compare(&self, other: ExactCost) -> Option<Ordering>;
    fn is_near(&self, other: ExactCost) -> bool;
    fn is_allowed(&self) -> bool;
}

impl<C: Cost> OtherCost for C {
    fn number(&self) -> AnyCost {
        AnyCost::of(*self)
    }

    fn plus(&self, other: ExactCost) -> Option<ExactCost> {
        self.checked_add(other.get()).map(ExactCost::new)
    }

    fn compare(&self, other: ExactCost) -> Option<Ordering> {
        self.partial_cmp(&other.get())
    }

    fn is_near(&self, other: ExactCost) -> bool {
        self.is_close_to(other.get())
    }

    fn is_allowed(&self) -> bool {
        self.is_valid()
    }
}

impl ExactCost {
    #[inline]
    pub(crate) fn new<C: Cost>(cost: C) -> Self {
        macro_rules! is_among {
            ($($number:ty),*) => { $(TypeId::of::<C>() == TypeId::of::<$number>())||* };
        }
        if is_among!(
            u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, isize, f32, f64, Fixed
        ) {
            Self::Number(AnyCost::of(cost))
        } else {
            Self::Other(intern(Box::new(cost)))
        }
    }

    pub(crate) fn get<C: Cost>(self) -> C {
        match self {
            Self::Other(cost) => {
                let cost: &dyn Any = cost;
                *cost
                    .downcast_ref()
                    .expect("a case meets only its own costs")
            }
            Self::Number(AnyCost::Double(f64::MAX)) => C::MAX,
            Self::Number(AnyCost::Whole(0)) => C::ZERO,
            Self::Number(number) => number.to_cost(),
        }
    }

    pub(crate) fn number(self) -> AnyCost {
        match self {
            Self::Number(number) => number,
            Self::Other(cost) => cost.number(),
        }
    }
}

/// A cost must be `Copy`, so each value of another type is kept once, for good.
fn intern(cost: Box<dyn OtherCost>) -> &'static dyn OtherCost {
    static KEPT: Mutex<BTreeMap<(TypeId, String), &'static dyn OtherCost>> =
        Mutex::new(BTreeMap::new());
    let key = ((&*cost as &dyn Any).type_id(), format!("{cost:?}"));
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    *kept.entry(key).or_insert_with(|| Box::leak(cost))
}

/// Two costs of one case are of one kind, unless either is a constant or came from an `f64`.
impl Cost for ExactCost {
    const ZERO: Self = Self::Number(AnyCost::Whole(0));
    const MAX: Self = Self::Number(AnyCost::Double(f64::MAX));

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        use AnyCost::{Double, Fixed, Single, Whole};
        let sum = match (self, other) {
            (Self::Other(first), second) | (second, Self::Other(first)) => {
                return first.plus(second);
            }
            (Self::Number(first), Self::Number(second)) => match (first, second) {
                (Whole(first), Whole(second)) => Whole(first.checked_add(second)?),
                (Whole(0), only) | (only, Whole(0)) if only.to_f64().is_finite() => only,
                (Single(first), Single(second)) => Single(first.checked_add(second)?),
                (Fixed(first), Fixed(second)) => Fixed(first.checked_add(second)?),
                _ => Double(first.to_f64().checked_add(second.to_f64())?),
            },
        };
        Some(Self::Number(sum))
    }

    #[inline]
    fn is_valid(self) -> bool {
        match self {
            Self::Number(AnyCost::Whole(_)) => true,
            Self::Number(number) => number.to_f64() >= 0.0,
            Self::Other(cost) => cost.is_allowed(),
        }
    }

    fn is_close_to(self, other: Self) -> bool {
        use AnyCost::{Double, Single};
        match (self, other) {
            (Self::Other(first), second) | (second, Self::Other(first)) => first.is_near(second),
            (Self::Number(Single(first)), second) | (second, Self::Number(Single(first))) => {
                first.is_close_to(second.get())
            }
            (Self::Number(Double(first)), Self::Number(Double(second))) => {
                first.is_close_to(second)
            }
            _ => self == other,
        }
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.number().to_f64()
    }

    fn from_f64(value: f64) -> Self {
        Self::Number(AnyCost::Double(f64::from_f64(value)))
    }
}

impl PartialOrd for ExactCost {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        use AnyCost::{Fixed, Whole};
        match (*self, *other) {
            (Self::Number(Whole(first)), Self::Number(Whole(second))) => first.partial_cmp(&second),
            (Self::Number(Fixed(first)), Self::Number(Fixed(second))) => first.partial_cmp(&second),
            (Self::Other(first), second) => first.compare(second),
            (first, Self::Other(second)) => second.compare(first).map(Ordering::reverse),
            (first, second) => first.to_f64().partial_cmp(&second.to_f64()),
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
        match self {
            Self::Number(number) => Display::fmt(number, formatter),
            Self::Other(cost) => Display::fmt(cost, formatter),
        }
    }
}

impl Debug for ExactCost {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}
