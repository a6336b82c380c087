//! The puzzles and engines that a program offers.
//!
//! Every engine set must meet every puzzle type at compile time, even types that only a reader
//! knows. So the registry keeps its list in its type, and shows it once it is whole.

use std::fmt;
use std::marker::PhantomData;

use crate::{EngineSet, Engines, Puzzle};

/// The puzzles and engines that a program offers. The built-in engines are always there.
///
/// The order of the calls is the order of the lists that a user sees, and nothing more. A later
/// puzzle or engine replaces an earlier one of the same name.
///
/// ```
/// use statewalk_kit::{EngineSet, Plugins, Puzzle, Registry};
///
/// fn registry<Maze: Puzzle>(engines: impl EngineSet) -> Registry<impl Plugins> {
///     Registry::new().with::<Maze>().with_engines(engines)
/// }
/// ```
#[must_use]
pub struct Registry<L = ()>(PhantomData<fn() -> L>);

impl Registry {
    /// A registry with no puzzles.
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl<L: Plugins> Registry<L> {
    /// Adds the puzzle `P`.
    pub fn with<P: Puzzle>(self) -> Registry<impl Plugins> {
        Registry::<AndPuzzle<L, P>>(PhantomData)
    }

    /// Adds a set of engines to every puzzle.
    pub fn with_engines<S: EngineSet>(self, _set: S) -> Registry<impl Plugins> {
        Registry::<AndEngines<L, S>>(PhantomData)
    }

    #[doc(hidden)]
    pub fn visit(self, visitor: &mut impl Visitor) {
        L::visit::<L>(visitor);
    }
}

/// Is shown the puzzles of a [`Registry`], in order.
pub trait Visitor {
    /// Takes the puzzle `P`, and all the registry's engine sets.
    fn puzzle<P: Puzzle, All: EngineSet>(&mut self);
}

impl<L> fmt::Debug for Registry<L> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Registry").finish_non_exhaustive()
    }
}

/// What a [`Registry`] holds. Only this crate implements it: write `Registry<impl Plugins>`.
pub trait Plugins: EngineSet {
    #[doc(hidden)]
    fn visit<All: EngineSet>(visitor: &mut impl Visitor);
}

struct AndPuzzle<L, P>(PhantomData<(L, P)>);
struct AndEngines<L, S>(PhantomData<(L, S)>);

impl Plugins for () {
    fn visit<All: EngineSet>(_: &mut impl Visitor) {}
}

impl<L: Plugins, P: Puzzle> Plugins for AndPuzzle<L, P> {
    fn visit<All: EngineSet>(visitor: &mut impl Visitor) {
        L::visit::<All>(visitor);
        visitor.puzzle::<P, All>();
    }
}

impl<L: Plugins, S: EngineSet> Plugins for AndEngines<L, S> {
    fn visit<All: EngineSet>(visitor: &mut impl Visitor) {
        L::visit::<All>(visitor);
    }
}

impl<L: Plugins, Added: Puzzle> EngineSet for AndPuzzle<L, Added> {
    fn add_to<P: Puzzle>(engines: &mut Engines<P>) {
        L::add_to(engines);
    }
}

impl<L: Plugins, S: EngineSet> EngineSet for AndEngines<L, S> {
    fn add_to<P: Puzzle>(engines: &mut Engines<P>) {
        L::add_to(engines);
        S::add_to(engines);
    }
}
