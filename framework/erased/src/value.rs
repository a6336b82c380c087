//! A state and an action of any type.

use std::any::Any;
use std::fmt::{self, Debug, Formatter};
use std::hash::{Hash, Hasher};

use smallbox::{SmallBox, smallbox, space::S2};
use statewalk::slots::hash_of;

/// A state of any type. One of up to two words takes no allocation.
pub struct AnyState(SmallBox<dyn State, S2>);

pub(crate) trait State: Any + Debug + Send + Sync {
    /// A clone, without its type.
    fn erased(&self) -> AnyState;
    fn equals(&self, other: &AnyState) -> bool;
    fn hashed(&self) -> u64;
}

impl<S: Clone + Eq + Hash + Debug + Send + Sync + 'static> State for S {
    fn erased(&self) -> AnyState {
        AnyState::new(self.clone())
    }

    fn equals(&self, other: &AnyState) -> bool {
        self == other.get()
    }

    fn hashed(&self) -> u64 {
        hash_of(self)
    }
}

impl AnyState {
    pub(crate) fn new(state: impl State) -> Self {
        Self(smallbox!(state))
    }

    pub(crate) fn get<S: 'static>(&self) -> &S {
        let state = (&*self.0 as &dyn Any).downcast_ref();
        state.expect("a case meets only its own states")
    }

    /// What the box takes on the heap, with the allocator's header.
    pub(crate) fn box_bytes(&self) -> usize {
        usize::from(self.0.is_heap()) * (size_of_val(&*self.0) + 16)
    }

    /// A hash that is good enough to stand for the state in a picture.
    pub fn fingerprint(&self) -> u64 {
        (*self.0).hashed()
    }
}

impl Clone for AnyState {
    fn clone(&self) -> Self {
        (*self.0).erased()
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
        hasher.write_u64(self.fingerprint());
    }
}

impl Debug for AnyState {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        (*self.0).fmt(formatter)
    }
}

/// An action of any type.
pub(crate) struct AnyAction(SmallBox<dyn Action, S2>);

pub(crate) trait Action: Any + Debug {
    /// A clone, without its type.
    fn erased_action(&self) -> AnyAction;
}

impl<A: Clone + Debug + 'static> Action for A {
    fn erased_action(&self) -> AnyAction {
        AnyAction::new(self.clone())
    }
}

impl AnyAction {
    pub(crate) fn new(action: impl Action) -> Self {
        Self(smallbox!(action))
    }

    pub(crate) fn get<A: 'static>(&self) -> &A {
        let action = (&*self.0 as &dyn Any).downcast_ref();
        action.expect("a case meets only its own actions")
    }
}

impl Clone for AnyAction {
    fn clone(&self) -> Self {
        (*self.0).erased_action()
    }
}

impl Debug for AnyAction {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        (*self.0).fmt(formatter)
    }
}
