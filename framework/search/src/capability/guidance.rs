//! What merely looks promising.

/// Advice for the engines that seek a route soon. It may be wrong: it decides only what they try
/// first, and never a guarantee.
///
/// A problem usually implements this itself, and its `guidance` returns `Some(self)`.
pub trait Guidance<S> {
    /// How far `state` seems to be from a goal, on any scale. Lower is nearer.
    fn estimate(&self, state: &S) -> u32;

    /// Up to four kinds of work that is left in `state`, such as pieces astray and doors shut.
    ///
    /// Lower is better, and the most important comes first. Each should take few values, since
    /// feature-space search shares its time among the combinations that it meets.
    fn features(&self, _state: &S) -> [u16; 4] {
        [0; 4]
    }
}

impl<S, G: Guidance<S> + ?Sized> Guidance<S> for &G {
    #[inline]
    fn estimate(&self, state: &S) -> u32 {
        G::estimate(self, state)
    }

    #[inline]
    fn features(&self, state: &S) -> [u16; 4] {
        G::features(self, state)
    }
}
