//! Pattern databases: heuristics made by solving a simpler problem completely, once.
//!
//! A search backwards from the goals of an [`Abstraction`] fills a [`PatternDatabase`] of one byte an
//! entry, which then serves any number of cases and threads. A puzzle that only says what to
//! [`forget`](crate::capability::forget) gets its [`Tables`] made for it. One that
//! writes its own abstractions can number their states tightly, and add their distances up.

mod abstraction;
mod build;
mod refute;
mod seen;
mod sweep;
mod tables;

use std::fmt;

pub use abstraction::Abstraction;
pub use build::{BuildError, Builder};
pub(crate) use refute::refute;
pub use tables::{Lookups, Tables};

/// For each entry of an [`Abstraction`], the least cost from there to a goal.
///
/// ```
/// use statewalk::pattern::{Abstraction, PatternDatabase};
///
/// /// One dial of a combination lock, whatever the others show.
/// struct Dial;
///
/// impl Abstraction for Dial {
///     type State = usize;
///
///     fn entries(&self) -> usize {
///         10
///     }
///
///     fn entry(&self, &digit: &usize) -> usize {
///         digit
///     }
///
///     fn goals(&self) -> impl IntoIterator<Item = usize> {
///         [0]
///     }
///
///     fn predecessors(&self, digit: &usize, mut emit: impl FnMut(usize, u32)) {
///         emit((digit + 1) % 10, 1);
///         emit((digit + 9) % 10, 1);
///     }
/// }
///
/// let turns = PatternDatabase::builder().build(&Dial)?;
/// // A move turns one dial, so the dials' distances add up to a lower bound.
/// assert_eq!([7, 1, 5].map(|digit| turns.distance(digit)), [3, 1, 5]);
/// # Ok::<(), statewalk::pattern::BuildError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PatternDatabase {
    distances: Box<[u8]>,
}

impl PatternDatabase {
    /// The distance of an entry from which no goal can be reached.
    pub const UNREACHABLE: u8 = u8::MAX;

    /// A builder with no limits and no report of progress.
    pub fn builder<'a>() -> Builder<'a> {
        Builder::new()
    }

    /// The least cost to a goal from any state of `entry`, or [`UNREACHABLE`](Self::UNREACHABLE).
    /// A cost above 254 is given as 254, which is still a lower bound.
    ///
    /// # Panics
    ///
    /// If `entry` is not below the abstraction's [`entries`](Abstraction::entries).
    #[inline]
    pub fn distance(&self, entry: usize) -> u8 {
        self.distances[entry]
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("PatternDatabase");
        fields.field("entries", &self.distances.len()).finish()
    }
}
