//! All the cases at once, with what lets processes make sure that they have the same.

use std::rc::Rc;

use statewalk_cluster::Digest;
use statewalk_kit::{Input, ReadError};

use super::{Entry, Source, bytes};
use crate::failure::Failure;
use crate::interrupt;

impl Source {
    /// The chosen cases, and a digest of the text in which encodings and line ends do not count.
    pub(crate) fn gather(&self) -> Result<(Vec<Entry>, Digest), Failure> {
        let (mut entries, mut digest) = (Vec::new(), Digest::default());
        let take = |entry| {
            entries.push(entry);
            Ok(())
        };
        let on_pause: bytes::OnPause = Rc::new(|_| Ok(()));
        self.read(take, &on_pause, &mut |input| {
            digest_whole(input, &mut digest)
        })?;
        if interrupt::is_halted() {
            return Err(Failure::Halted);
        }
        Ok((entries, digest))
    }

    /// The value of each of the puzzle's options, whether it was given or is the default.
    pub(crate) fn options_in_force(&self) -> String {
        let values = self.plugin.options.iter().filter_map(|option| {
            let given = self.options.text(option.name()).map(str::to_owned);
            let value = given.or_else(|| option.default_value())?;
            Some(format!("{}={value}", option.name()))
        });
        values.collect::<Vec<_>>().join(" ")
    }
}

/// Reads `input` to its end, and puts the same text in its place.
fn digest_whole(input: &mut Input, digest: &mut Digest) -> Result<(), ReadError> {
    let mut text = String::new();
    while let Some(line) = input.line()? {
        text.extend([line.text(), "\n"]);
    }
    digest.add(text.trim_end_matches('\n').as_bytes());
    let again = Input::from_text(input.name(), text);
    let again = again.on_warning(|warning| crate::terminal::warning(&warning.to_string()));
    *input = match input.path() {
        Some(path) => again.with_path(path),
        None => again,
    };
    Ok(())
}
