//! How one engine is described and made.

use std::any::Any;
use std::time::Duration;

use statewalk::{Capability, Context, Engine, Limits, SearchProblem, StopReason, Verdict};

use super::EngineSummary;
use crate::preparation::Preparer;
use crate::{Description, Options, Preparation};

type Suits<P> = fn(&P) -> Result<(), String>;
pub(super) type Maker<P> = Box<dyn Fn(&Options) -> Built<P> + Send + Sync>;
type Prepare<P, E> = fn(&mut E, &P, &Preparation<'_>) -> Result<(), StopReason>;

/// An engine of type `E` with its name, for [`Engines::add`](super::Engines::add).
///
/// ```
/// use statewalk::engines::WeightedAStar;
/// use statewalk_kit::prelude::*;
///
/// const GREED: Setting<f64> = Setting::real("greed", "the heuristic's weight", 3.0, 1.0..=9.0);
/// const OPTIONS: &[Description] = &[GREED.description()];
///
/// fn add_hasty<P: Puzzle>(engines: &mut Engines<P>) {
///     let make = |options: &Options| WeightedAStar::new(options.get(&GREED));
///     let entry = EngineEntry::new("hasty", "A* in a hurry", make);
///     engines.add(entry.guarantee("within its greed").options(OPTIONS));
/// }
/// ```
#[derive(Debug)]
#[must_use]
pub struct EngineEntry<P, E> {
    summary: EngineSummary,
    make: fn(&Options) -> E,
    suits: Option<Suits<P>>,
    prepare: Option<Prepare<P, E>>,
}

impl<P: SearchProblem + 'static, E: Engine<P> + Send + 'static> EngineEntry<P, E> {
    /// An engine that suits every case and promises nothing. `help` is a phrase.
    ///
    /// `make` must be cheap. Each thread makes an engine, and reuses it from case to case.
    pub fn new(name: &'static str, help: &'static str, make: fn(&Options) -> E) -> Self {
        Self {
            summary: EngineSummary::new(name, "none", help, &[]),
            make,
            suits: None,
            prepare: None,
        }
    }

    /// Says in words what holds of its routes, such as `optimal`, for the list of engines.
    pub fn guarantee(mut self, guarantee: &'static str) -> Self {
        self.summary.guarantee = guarantee;
        self
    }

    /// Names the options that `make` reads.
    pub fn options(mut self, options: &'static [Description]) -> Self {
        self.summary.options = options;
        self
    }

    /// Keeps the engine from any case for which `test` gives a reason, such as
    /// `the maze has more than 64 cells`.
    pub fn suits(mut self, test: fn(&P) -> Result<(), String>) -> Self {
        self.suits = Some(test);
        self
    }

    /// Runs `step` before each search, for tables that serve many cases. It should return at once
    /// if they are there. Its time is [shared](Preparation::shared), and its error stops the search.
    pub fn prepare_within(mut self, step: Prepare<P, E>) -> Self {
        self.prepare = Some(step);
        self
    }

    pub(super) fn into_parts(self) -> (EngineSummary, Maker<P>) {
        let (make, suits, step) = (self.make, self.suits, self.prepare);
        let maker = move |options: &Options| Built {
            suits,
            step: step.map(erased_step),
            ..Built::new(Box::new(make(options)))
        };
        (self.summary, Box::new(maker))
    }
}

/// An engine of any type. A `dyn Engine` would compile `solve` for each.
pub(super) trait AnyEngine<P: SearchProblem>: Any + Send {
    fn run(&mut self, context: &mut Context<'_, P>) -> Verdict<P>;
    fn needed(&self) -> &[Capability];
}

impl<P: SearchProblem, E: Engine<P> + Send + 'static> AnyEngine<P> for E {
    fn run(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        self.search(context)
    }

    fn needed(&self) -> &[Capability] {
        self.needs()
    }
}

type AnyStep<P> = Box<dyn Fn(&mut dyn Any, &P, &Preparation<'_>) -> Result<(), StopReason> + Send>;

fn erased_step<P: 'static, E: 'static>(step: Prepare<P, E>) -> AnyStep<P> {
    Box::new(move |engine, case, preparation| {
        let engine = engine.downcast_mut().expect("it meets only its own engine");
        step(engine, case, preparation)
    })
}

/// An engine made from a spec.
pub struct Built<P: SearchProblem> {
    engine: Box<dyn AnyEngine<P>>,
    suits: Option<Suits<P>>,
    step: Option<AnyStep<P>>,
    /// How [`prepare`](Self::prepare) ended, if it was called for the next search.
    prepared: Option<Result<(), StopReason>>,
}

impl<P: SearchProblem + 'static> Built<P> {
    pub(super) fn new(engine: Box<dyn AnyEngine<P>>) -> Self {
        Self {
            engine,
            suits: None,
            step: None,
            prepared: None,
        }
    }

    /// Tests whether this engine can search `case` with those capabilities switched off.
    ///
    /// # Errors
    ///
    /// The reason why it cannot.
    #[inline]
    pub fn suits(&self, case: &P, without: &[Capability]) -> Result<(), String> {
        for &need in self.needs() {
            if without.contains(&need) {
                return Err(lacking(need, "is switched off"));
            } else if !need.is_offered_by(case) {
                return Err(lacking(need, "this puzzle lacks"));
            }
        }
        self.suits.map_or(Ok(()), |test| test(case))
    }

    /// Builds the tables for the next search, which must be of `case`, and says how long they took.
    /// If a limit cuts them short, that search stops for it.
    #[inline]
    pub fn prepare(&mut self, case: &P, preparer: &Preparer) -> Duration {
        let timer = self.step.as_ref().map(|_| Limits::new().start());
        self.prepared = Some(self.take_step(case, Some(preparer)));
        timer.map_or(Duration::ZERO, |timer| timer.elapsed())
    }

    #[inline]
    fn take_step(&mut self, case: &P, preparer: Option<&Preparer>) -> Result<(), StopReason> {
        let step = self.step.as_ref();
        step.map_or(Ok(()), |step| {
            step(&mut *self.engine, case, &Preparation::new(preparer))
        })
    }
}

fn lacking(need: Capability, cause: &str) -> String {
    format!("it needs the {need} capability, which {cause}")
}

impl<P: SearchProblem + 'static> Engine<P> for Built<P> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let case = context.problem();
        self.prepared.take().unwrap_or_else(|| {
            self.suits(case, &[]).map_err(|_| StopReason::GaveUp)?;
            self.take_step(case, None)
        })?;
        (*self.engine).run(context)
    }

    fn needs(&self) -> &[Capability] {
        (*self.engine).needed()
    }
}
