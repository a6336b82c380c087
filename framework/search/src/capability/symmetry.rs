//! States that differ only in ways that do not matter.

/// Gives states that are alike one *canonical form*, so that a search visits only one of them. Any
/// `Fn(&S) -> S` is one.
///
/// States are alike if both or neither are goals, and each move from one is matched by a move from
/// the other, at the same cost and to a state that is again alike. Like pieces that change places,
/// mirrors and rotations are the usual kinds. The starts need not be symmetric.
///
/// Tables hold canonical forms, and an observer of steps is shown those. A route is always in the
/// real states and moves.
///
/// ```
/// use statewalk::{Engine, SearchProblem, Symmetry, engines::Bfs};
///
/// /// Count three like counters down to zero.
/// struct Counters;
///
/// impl SearchProblem for Counters {
///     type State = [u8; 3];
///     type Action = usize;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = [u8; 3]> {
///         [[2, 0, 1]]
///     }
///
///     fn is_goal(&self, counters: &[u8; 3]) -> bool {
///         *counters == [0; 3]
///     }
///
///     fn successors(&self, counters: &[u8; 3], mut emit: impl FnMut(usize, [u8; 3], u32)) {
///         for at in (0..3).filter(|&at| counters[at] > 0) {
///             let mut next = *counters;
///             next[at] -= 1;
///             emit(at, next, 1);
///         }
///     }
///
///     fn symmetry(&self) -> Option<impl Symmetry<[u8; 3]>> {
///         Some(|&(mut counters): &[u8; 3]| {
///             counters.sort_unstable();
///             counters
///         })
///     }
/// }
///
/// let report = Bfs::new().solve(&Counters)?;
/// assert_eq!(report.solution().unwrap().route().states()[0], [2, 0, 1]);
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait Symmetry<S> {
    /// The one state that stands for `state` and all that are like it. It is one of them, so the
    /// rules and the other capabilities must serve it too.
    fn canonical(&self, state: &S) -> S;
}

impl<S, F: Fn(&S) -> S> Symmetry<S> for F {
    #[inline]
    fn canonical(&self, state: &S) -> S {
        self(state)
    }
}
