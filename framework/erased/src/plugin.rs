//! A puzzle's entry in the catalog.

use std::io::Write;
use std::marker::PhantomData;

use indexmap::IndexMap;
use statewalk_kit::host::{EngineSummary, Sealed, Visitor, summaries};
use statewalk_kit::{
    Cases, Description, EngineSet, Engines, GenerateError, Generation, Input, Options, Plugins,
    Puzzle, Random, ReadError, Registry,
};

use crate::case::Case;
use crate::typed::puzzle::Typed;
use crate::typed::tables::CaseTables;

/// A registry's puzzles by name, in the order in which they were added.
pub type Catalog = IndexMap<&'static str, Plugin>;

/// The puzzles of `registry`.
pub fn catalog(registry: Registry<impl Plugins>) -> Catalog {
    struct Listing(Catalog);

    impl Visitor for Listing {
        fn puzzle<P: Puzzle, All: EngineSet>(&mut self) {
            self.0.insert(P::NAME, Plugin::of::<P, All>());
        }
    }

    let mut listing = Listing(Catalog::new());
    registry.visit(&mut listing);
    listing.0
}

/// The parts of a [`Puzzle`] that need no case.
#[derive(Clone, Copy, Debug)]
pub struct Plugin {
    /// [`Puzzle::NAME`]
    pub name: &'static str,
    /// [`Puzzle::ABOUT`]
    pub about: &'static str,
    /// [`Puzzle::SAMPLES`]
    pub samples: &'static [(&'static str, &'static str)],
    /// [`Puzzle::OPTIONS`]
    pub options: &'static [Description],
    /// [`Puzzle::GENERATOR_OPTIONS`]
    pub generator_options: &'static [Description],
    /// [`Puzzle::read`]
    pub read: fn(&mut Input, &Options, &mut dyn Sink) -> Result<(), ReadError>,
    /// [`Puzzle::generate`]
    pub generate: fn(&Generation, &mut Random, &mut dyn Write) -> Result<(), GenerateError>,
    /// Every engine that the registry has for the puzzle.
    pub engines: fn() -> Vec<EngineSummary>,
}

impl Plugin {
    pub(crate) fn of<P: Puzzle, S: EngineSet>() -> Self {
        Self {
            name: P::NAME,
            about: P::ABOUT,
            samples: P::SAMPLES,
            options: P::OPTIONS,
            generator_options: P::GENERATOR_OPTIONS,
            read: |input, options, sink| {
                P::read(input, options, &mut Erasing::<S>(sink, PhantomData))
            },
            generate: P::generate,
            engines: || summaries(&all_engines::<P, S>()),
        }
    }
}

fn all_engines<P: Puzzle, S: EngineSet>() -> Engines<P> {
    let mut engines = Engines::new();
    S::add_to(&mut engines);
    engines
}

/// [`Cases`] without types. An error ends the reading.
pub trait Sink {
    /// Takes the next case. Its title may be empty.
    fn case(&mut self, title: String, case: Box<dyn Case>) -> Result<(), ReadError>;

    /// As [`Cases::max_bytes`].
    fn max_bytes(&self) -> usize {
        usize::MAX
    }
}

struct Erasing<'a, S>(&'a mut dyn Sink, PhantomData<S>);

impl<S> Sealed for Erasing<'_, S> {}

impl<S: EngineSet> Cases for Erasing<'_, S> {
    #[inline]
    fn push_titled<P: Puzzle>(
        &mut self,
        title: impl Into<String>,
        problem: P,
    ) -> Result<(), ReadError> {
        let engines = all_engines::<P, S>;
        let tables = CaseTables::None;
        (self.0).case(
            title.into(),
            Box::new(Typed {
                problem,
                engines,
                tables,
            }),
        )
    }

    fn max_bytes(&self) -> usize {
        self.0.max_bytes()
    }
}
