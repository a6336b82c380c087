//! A puzzle's entry in the catalog, and the cases that it reads.

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use statewalk::wording::truncated;
use statewalk_kit::host::{EngineSummary, PreparingTime, Sealed, Visitor};
use statewalk_kit::{
    Cases, Description, Drawing, EngineSet, Engines, GenerateError, Generation, Input, Options,
    Plugins, Puzzle, Random, ReadError, Registry,
};

use crate::case::Case;
use crate::typed::Typed;

/// A registry's puzzles by name, in the order in which they were added.
pub type Catalog = IndexMap<&'static str, Plugin>;

/// The puzzles of `registry`.
pub fn catalog(registry: Registry<impl Plugins>) -> Catalog {
    let mut listing = Listing(Catalog::new());
    registry.visit(&mut listing);
    listing.0
}

struct Listing(Catalog);

impl Visitor for Listing {
    fn puzzle<P: Puzzle, All: EngineSet>(&mut self) {
        let plugin = Plugin {
            name: P::NAME,
            about: P::ABOUT,
            samples: P::SAMPLES,
            options: P::OPTIONS,
            generator_options: P::GENERATOR_OPTIONS,
            read: |input, options, max_bytes, take| {
                P::read(
                    input,
                    options,
                    &mut Erasing::<All>(take, max_bytes, PhantomData),
                )
            },
            generate: P::generate,
            engines: || all_engines::<P, All>().into_summaries(),
        };
        self.0.insert(P::NAME, plugin);
    }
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
    read: fn(&mut Input, &Options, usize, OnCase<'_>) -> Result<(), ReadError>,
    /// [`Puzzle::generate`]
    pub generate: fn(&Generation, &mut Random, &mut dyn Write) -> Result<(), GenerateError>,
    /// Every engine that the registry has for the puzzle.
    pub engines: fn() -> Vec<EngineSummary>,
}

/// How to read. The default has no limit, keeps no drawings, and ends at the first faulty case.
#[derive(Default)]
pub struct Reading {
    /// For [`Cases::max_bytes`].
    pub max_bytes: Option<usize>,
    /// Whether each entry gets its drawing.
    pub keeps_drawings: bool,
    /// For [`Input::on_fault`]. A faulty case that it passes over keeps its number.
    pub on_fault: Option<OnFault>,
}

type OnFault = Box<dyn Fn(ReadError) -> Result<(), ReadError>>;

/// What the reader has told its input so far.
#[derive(Default)]
struct Heard {
    /// Sound and faulty.
    cases: Cell<u64>,
    /// The latest, which may serve several cases.
    drawing: RefCell<Option<Arc<Drawing>>>,
    /// The first case that the latest drawing is for, or `u64::MAX` once a case has had two.
    drawn_case: Cell<u64>,
}

impl Heard {
    fn count_case(&self) -> u64 {
        self.cases.set(self.cases.get() + 1);
        self.cases.get()
    }

    /// A reader that takes two drawings for a case may pair them in any way, so none is kept.
    fn draw(&self, drawing: Drawing) {
        let next = self.cases.get() + 1;
        let is_paired = self.drawn_case.get() < next;
        self.drawn_case.set(if is_paired { next } else { u64::MAX });
        self.drawing.replace(is_paired.then(|| Arc::new(drawing)));
    }
}

impl Plugin {
    /// Hands each case of `input` to `take`, numbered from 1. The first error of either ends the reading.
    pub fn read_each(
        &self,
        mut input: Input,
        options: &Options,
        reading: Reading,
        mut take: impl FnMut(Entry) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let heard = Rc::new(Heard::default());
        let (drawn, blamed) = (Rc::clone(&heard), Rc::clone(&heard));
        if reading.keeps_drawings {
            input = input.on_drawing(move |drawing| drawn.draw(drawing));
        }
        if let Some(skip) = reading.on_fault {
            input = input.on_fault(move |error| skip(error).map(|()| _ = blamed.count_case()));
        }
        let max_bytes = reading.max_bytes.unwrap_or(usize::MAX);
        (self.read)(&mut input, options, max_bytes, &mut |title, case| {
            take(Entry {
                number: heard.count_case(),
                file: "<generated>",
                title,
                case,
                text_bytes: 0,
                drawing: heard.drawing.borrow().clone(),
                other_files: Arc::default(),
                preparing: PreparingTime::default(),
            })
        })
    }

    /// The one case of `input`, or why it is not read as just one.
    pub fn read_one(&self, input: Input, options: &Options) -> Result<Entry, String> {
        let mut entries = Vec::new();
        let end = self.read_each(input, options, Reading::default(), |entry| {
            entries.push(entry);
            Ok(())
        });
        end.map_err(|error| error.cause().to_owned())?;
        match entries.len() {
            1 => Ok(entries.remove(0)),
            count => Err(format!("it is read as {count} cases")),
        }
    }
}

/// One case, and where it came from.
pub struct Entry {
    /// Counted from 1 through all the files.
    pub number: u64,
    /// What messages call its file.
    pub file: &'static str,
    /// Empty if it has none. It is the user's text, as it stood.
    pub title: String,
    /// The case.
    pub case: Box<dyn Case>,
    /// About how much text it was read from.
    pub text_bytes: usize,
    /// How its file draws it, if that was asked for.
    pub drawing: Option<Arc<Drawing>>,
    /// The files that the reader has opened beside its input so far.
    pub other_files: Arc<[PathBuf]>,
    /// Zero until it is prepared.
    pub preparing: PreparingTime,
}

impl Entry {
    /// What messages call this case.
    pub fn label(&self) -> String {
        case_label(self.file, self.number, &self.title)
    }
}

/// What messages call a case.
pub fn case_label(file: &str, number: u64, title: &str) -> String {
    match truncated(title, 60) {
        title if title.is_empty() => format!("{file}: case {number}"),
        title => format!("{file}: case {number} ({title})"),
    }
}

fn all_engines<P: Puzzle, S: EngineSet>() -> Engines<P> {
    let mut engines = Engines::new();
    S::add_to(&mut engines);
    engines
}

/// Takes a case and its title.
type OnCase<'a> = &'a mut dyn FnMut(String, Box<dyn Case>) -> Result<(), ReadError>;

/// Who takes the cases, the limit on memory, and the registry's engines.
struct Erasing<'a, S>(OnCase<'a>, usize, PhantomData<S>);

impl<S> Sealed for Erasing<'_, S> {}

impl<S: EngineSet> Cases for Erasing<'_, S> {
    #[inline]
    fn push_titled<P: Puzzle>(
        &mut self,
        title: impl Into<String>,
        problem: P,
    ) -> Result<(), ReadError> {
        let case = Typed {
            problem,
            engines: all_engines::<P, S>,
            tables: None,
        };
        (self.0)(title.into(), Box::new(case))
    }

    fn max_bytes(&self) -> usize {
        self.1
    }
}
