//! The real states behind a search of classes. Their canonical forms may be mirrored, or have their
//! pieces renamed, so a picture of those would not fit the case or its route.

use std::collections::HashMap;

use statewalk::{SearchProblem, Symmetry};

use crate::walk::fingerprint;

/// Beyond this, states are shown as the search holds them.
const MOST_BYTES: usize = 64 << 20;

pub(super) struct RealStates<S> {
    /// By fingerprint, for each state of the search that stands for another.
    known: HashMap<u128, S>,
    bytes: usize,
    family: Option<Family<S>>,
}

/// The last parent, and the real states after it, each with its canonical form.
type Family<S> = (Option<S>, Vec<(S, S)>);

impl<S: Clone + Eq + std::hash::Hash> RealStates<S> {
    pub(super) fn new() -> Self {
        Self {
            known: HashMap::new(),
            bytes: 0,
            family: None,
        }
    }

    /// The state that moves from a real start lead to, where the search has `state`.
    pub(super) fn of<'a>(&'a self, state: &'a S) -> &'a S {
        if self.known.is_empty() {
            return state;
        }
        self.known.get(&fingerprint(state)).unwrap_or(state)
    }

    /// Notes that the search has come to `state` from `parent`, or begins there.
    pub(super) fn reach<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        state: &S,
        parent: Option<&S>,
    ) {
        let Some(symmetry) = problem.symmetry().filter(|_| self.bytes < MOST_BYTES) else {
            return;
        };
        let parent = parent.map(|parent| self.of(parent).clone());
        self.family.take_if(|(last, _)| *last != parent);
        let (_, family) = self.family.get_or_insert_with(|| {
            let mut family = Vec::new();
            let mut add = |real| family.push((symmetry.canonical(&real), real));
            match &parent {
                Some(parent) => problem.successors(parent, |_, next, _| add(next)),
                None => problem.starts().into_iter().for_each(add),
            }
            (parent, family)
        });
        // An engine that keeps no table of classes has the real state already.
        if family.iter().any(|(_, real)| real == state) {
            self.known.remove(&fingerprint(state));
        } else if let Some((_, real)) = family.iter().find(|(form, _)| form == state) {
            self.bytes += 2 * size_of::<(u128, S)>() + problem.heap_bytes(real);
            self.known.insert(fingerprint(state), real.clone());
        }
    }
}
