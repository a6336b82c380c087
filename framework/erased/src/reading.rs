//! Reading cases with none of a command's numbering, limits or progress.

use statewalk_kit::host::PreparingTime;
use statewalk_kit::{Input, Options, ReadError};

use crate::case::Case;
use crate::entry::Entry;
use crate::plugin::{Plugin, Sink};

impl Plugin {
    /// Hands each case of `input` to `take`, numbered from 1.
    ///
    /// # Errors
    ///
    /// The first of the reader or of `take`.
    pub fn read_each(
        &self,
        input: &mut Input,
        options: &Options,
        take: impl FnMut(Entry) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        (self.read)(input, options, &mut Entries(0, take))
    }

    /// The one case of `input`.
    ///
    /// # Errors
    ///
    /// Why it is not read as just one.
    pub fn read_one(&self, input: &mut Input, options: &Options) -> Result<Entry, String> {
        let mut entries = Vec::new();
        let end = self.read_each(input, options, |entry| {
            entries.push(entry);
            Ok(())
        });
        end.map_err(|error| error.cause().to_owned())?;
        let refusal = |all: Vec<_>| format!("it is read as {} cases", all.len());
        entries
            .try_into()
            .map(|[entry]: [_; 1]| entry)
            .map_err(refusal)
    }
}

/// The count of cases so far, and who takes them.
struct Entries<F>(u64, F);

impl<F: FnMut(Entry) -> Result<(), ReadError>> Sink for Entries<F> {
    fn case(&mut self, title: String, case: Box<dyn Case>) -> Result<(), ReadError> {
        self.0 += 1;
        (self.1)(Entry {
            number: self.0,
            file: "<generated>",
            title,
            case,
            text_bytes: 0,
            drawing: None,
            other_files: std::sync::Arc::default(),
            preparing: PreparingTime::default(),
        })
    }
}
