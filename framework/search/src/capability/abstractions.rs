//! What may be forgotten of a state, so that tables can stand in for a heuristic.

use std::borrow::Borrow;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Maps from a state to a simpler state of the same problem. [`forget`] makes them.
///
/// The problem's own rules are run on the simpler states, which are far fewer, and their distances to
/// a goal become [tables](crate::pattern::Tables). For those to be lower bounds, forgetting must lose
/// no move and no goal:
///
/// - For each move of a state, its simpler state has a move that costs no more, and that ends alike
///   once both ends are simplified.
/// - The simpler state of a goal passes `is_goal`, or is that of the [named goal](Self::goal), or the
///   problem has a reversal, which lists the goals.
pub trait Abstractions<S> {
    /// How many maps there are.
    fn count(&self) -> usize;

    /// What map number `which` leaves of `state`.
    fn simplify(&self, which: usize, state: &S) -> S;

    /// The one goal, and a digest of all else that the moves and the maps depend on. Cases that
    /// agree in both share their tables.
    fn goal(&self) -> Option<(S, u64)> {
        None
    }
}

/// [`Abstractions`] from a function that leaves out a part of a state. [`or`](Forget::or) adds more.
///
/// ```
/// use statewalk::{Abstractions, capability::forget};
///
/// let dials = forget(|&[first, _]: &[u8; 2]| [first, 0]).or(|&[_, second]| [0, second]);
/// assert_eq!(dials.towards([0, 0], ()).simplify(1, &[7, 4]), [0, 4]);
/// ```
#[inline]
pub fn forget<S>(map: impl Fn(&S) -> S) -> Forget<impl Fn(usize, &S) -> S> {
    let maps = move |_, state: &S| map(state);
    Forget { count: 1, maps }
}

/// The [`Abstractions`] that [`forget`] makes.
pub struct Forget<F> {
    count: usize,
    maps: F,
}

impl<F> Forget<F> {
    /// Adds another way to simplify a state. The heuristic is the highest that any of them gives.
    #[inline]
    pub fn or<S>(self, map: impl Fn(&S) -> S) -> Forget<impl Fn(usize, &S) -> S>
    where
        F: Fn(usize, &S) -> S,
    {
        let Self { count, maps } = self;
        let maps = move |which, state: &S| {
            if which < count {
                maps(which, state)
            } else {
                map(state)
            }
        };
        Forget {
            count: count + 1,
            maps,
        }
    }

    /// Names the one goal, so that `is_goal` need not know its simpler forms, and cases share tables.
    ///
    /// `board` is all else that the moves and the maps depend on and that may differ from case to
    /// case, such as a width or `&self.walls`. It is `()` if there is nothing.
    #[inline]
    pub fn towards<S: Clone>(self, goal: impl Borrow<S>, board: impl Hash) -> impl Abstractions<S>
    where
        F: Fn(usize, &S) -> S,
    {
        Towards(self, goal, board)
    }
}

impl<S, F: Fn(usize, &S) -> S> Abstractions<S> for Forget<F> {
    fn count(&self) -> usize {
        self.count
    }

    #[inline]
    fn simplify(&self, which: usize, state: &S) -> S {
        (self.maps)(which, state)
    }
}

struct Towards<A, G, B>(A, G, B);

impl<S: Clone, A: Abstractions<S>, G: Borrow<S>, B: Hash> Abstractions<S> for Towards<A, G, B> {
    fn count(&self) -> usize {
        self.0.count()
    }

    #[inline]
    fn simplify(&self, which: usize, state: &S) -> S {
        self.0.simplify(which, state)
    }

    fn goal(&self) -> Option<(S, u64)> {
        let mut digest = DefaultHasher::new();
        self.2.hash(&mut digest);
        Some((self.1.borrow().clone(), digest.finish()))
    }
}
