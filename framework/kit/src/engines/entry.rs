//! How one engine is described and made.

use std::fmt;
use std::time::Duration;

use statewalk::{Capability, Context, Engine, Limits, SearchProblem, StopReason, Verdict};

use super::EngineSummary;
use crate::preparation::Preparer;
use crate::{Description, Options, Preparation};

type Suits<P> = fn(&P) -> Result<(), String>;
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
        let summary = EngineSummary {
            name,
            help,
            guarantee: "none",
            options: &[],
            needs: Vec::new(),
        };
        Self {
            summary,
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
}

impl<P, E> fmt::Debug for EngineEntry<P, E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary.fmt(formatter)
    }
}

/// An entry without its engine's type.
pub(super) trait Entry<P: SearchProblem>: Send + Sync {
    /// All but the needs, which only an engine knows.
    fn summary(&self) -> &EngineSummary;
    fn build(&self, options: &Options) -> Built<P>;
}

impl<P: SearchProblem + 'static, E: Engine<P> + Send + 'static> Entry<P> for EngineEntry<P, E> {
    fn summary(&self) -> &EngineSummary {
        &self.summary
    }

    fn build(&self, options: &Options) -> Built<P> {
        Built {
            engine: Box::new(((self.make)(options), self.prepare)),
            suits: self.suits,
            has_tables: self.prepare.is_some(),
            prepared: None,
        }
    }
}

/// An engine with the step that prepares it. A `dyn Engine` would compile `solve` for each.
trait AnyEngine<P: SearchProblem>: Send {
    fn prepare(&mut self, case: &P, preparation: &Preparation<'_>) -> Result<(), StopReason>;
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P>;
    fn needs(&self) -> &[Capability];
}

impl<P: SearchProblem + 'static, E: Engine<P> + Send> AnyEngine<P> for (E, Option<Prepare<P, E>>) {
    fn prepare(&mut self, case: &P, preparation: &Preparation<'_>) -> Result<(), StopReason> {
        match self.1 {
            Some(step) => step(&mut self.0, case, preparation),
            None => Ok(()),
        }
    }

    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        self.0.search(context)
    }

    fn needs(&self) -> &[Capability] {
        self.0.needs()
    }
}

/// An engine made from a spec.
pub struct Built<P: SearchProblem> {
    engine: Box<dyn AnyEngine<P>>,
    suits: Option<Suits<P>>,
    has_tables: bool,
    /// How [`prepare`](Self::prepare) ended, if it was called for the next search.
    prepared: Option<Result<(), StopReason>>,
}

impl<P: SearchProblem + 'static> Built<P> {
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
        if !self.has_tables {
            self.prepared = Some(Ok(()));
            return Duration::ZERO;
        }
        let (preparation, timer) = (Preparation::new(Some(preparer)), Limits::new().start());
        self.prepared = Some(self.engine.prepare(case, &preparation));
        timer.elapsed()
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
            self.engine.prepare(case, &Preparation::new(None))
        })?;
        self.engine.search(context)
    }

    fn needs(&self) -> &[Capability] {
        self.engine.needs()
    }
}
