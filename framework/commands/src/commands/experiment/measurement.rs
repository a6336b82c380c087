//! What one row made of one case.

use statewalk_erased::{Answer, Ending};

use super::Values;

#[derive(Debug)]
pub(crate) struct Measurement {
    pub(crate) answer: Answer,
    pub(crate) cpu_seconds: Option<f64>,
    /// The case's tables and the engine's.
    pub(crate) preparing_seconds: Option<f64>,
    /// How many timings the times are the median of: 0 if the case was not tried.
    pub(crate) timings: usize,
    pub(crate) spread: Option<f64>,
    /// Whether it was cut short or left out because its row was hopelessly behind.
    pub(crate) is_behind: bool,
    /// False if the counters depend on the clock or on threads.
    pub(crate) is_repeatable: bool,
    /// What the puzzle made of its options for this case.
    pub(crate) chosen: Values,
    /// Whether it comes from a file, where a cost has lost its type.
    pub(crate) was_read: bool,
    /// Its JSON, if that is wanted.
    pub(crate) line: Vec<u8>,
}

impl Measurement {
    /// One that has not been timed.
    pub(crate) fn new(answer: Answer) -> Self {
        Self {
            answer,
            cpu_seconds: None,
            preparing_seconds: None,
            timings: 0,
            spread: None,
            is_behind: false,
            is_repeatable: true,
            chosen: Values::new(),
            was_read: false,
            line: Vec::new(),
        }
    }

    pub(crate) fn was_tried(&self) -> bool {
        self.timings > 0
    }

    pub(crate) fn is_decided(&self) -> bool {
        !matches!(self.answer.ending, Ending::Stopped(..))
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.answer.stats.time.as_secs_f64()
    }

    /// The time less any wait for a processor, which is what speeds are compared by.
    pub(crate) fn fair_seconds(&self) -> f64 {
        (self.cpu_seconds).map_or(self.seconds(), |cpu| cpu.min(self.seconds()))
    }
}
