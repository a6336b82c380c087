//! The JSON lines of `solve`.

use statewalk_erased::{Answer, Entry};

use super::row::in_force;
use super::{Digests, Record, Values};
use crate::output::Failure;
use crate::running::source::Source;

/// What the lines of one run share, by which `report` tells them from another's.
pub(crate) struct Lines {
    puzzle: &'static str,
    options: Values,
    digests: Digests,
}

impl Lines {
    pub(crate) fn new(source: &Source) -> Result<Self, Failure> {
        Ok(Self {
            puzzle: source.plugin.name,
            options: in_force(source.plugin.options, &source.options),
            digests: Digests::of(source)?,
        })
    }

    /// Adds one line to `out`.
    pub(crate) fn write(&self, out: &mut Vec<u8>, entry: &Entry, engine: &str, answer: &Answer) {
        let mut record = Record::new(entry, engine, answer);
        record.digest = self.digests.of_case(&[entry]);
        (record.puzzle, record.options) = (Some(self.puzzle.into()), self.options.clone());
        record.write(out);
    }
}
