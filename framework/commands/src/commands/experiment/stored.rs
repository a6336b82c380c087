//! Reading the JSON lines that `compare` and `solve` write, in this release or an earlier one.

use std::io::{BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use statewalk_views::units::bytes;

use super::Record;
use crate::output::{Failure, json};
use crate::running::interrupt;

const OPENING: &[u8] = br#"{"version":"#;

/// How a file ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tail {
    Whole,
    /// The last line lacks only its line end.
    Unended,
    /// A line was cut off as it was written. It begins at this byte.
    Torn(u64),
}

/// Hands each line of `source`, which messages call `name`, to `take`. A faulty case of
/// `solve --keep-going` has no record. A line may take a quarter of `memory`.
pub(crate) fn read(
    name: &str,
    source: impl Read,
    memory: usize,
    mut take: impl FnMut(Option<Record>) -> Result<(), Failure>,
) -> Result<Tail, Failure> {
    let (mut source, mut line) = (BufReader::new(source), Vec::new());
    let (mut number, mut start, most) = (0_u64, 0, memory as u64 / 4);
    while !interrupt::is_halted() {
        number += 1;
        let fault = |cause| Failure::bad_input(format_args!("{name}:{number}: {cause}"));
        line.clear();
        let length = (&mut source).take(most).read_until(b'\n', &mut line);
        let length = length.map_err(|it| fault(format!("cannot be read: {it}")))? as u64;
        let (text, is_ended) = (line.trim_ascii(), line.ends_with(b"\n"));
        if length == most {
            let most = bytes(most);
            return Err(fault(format!(
                "a line of over {most} is too long for --max-memory"
            )));
        } else if !text.is_empty() {
            match parse(text) {
                Ok(record) => take(record).map_err(|failure| match failure {
                    Failure::BadInput(cause) => fault(cause),
                    other => other,
                })?,
                Err(_) if !is_ended && is_torn(text) => return Ok(Tail::Torn(start)),
                Err(cause) => return Err(fault(cause)),
            }
        }
        if !is_ended {
            return Ok(if length == 0 {
                Tail::Whole
            } else {
                Tail::Unended
            });
        }
        start += length;
    }
    Err(Failure::Halted)
}

/// Whether `text` is the beginning of a line of ours.
fn is_torn(text: &[u8]) -> bool {
    (text.starts_with(OPENING) || OPENING.starts_with(text))
        && serde_json::from_slice::<IgnoredAny>(text).is_err()
}

/// The record in one line, unless its case was faulty.
pub(crate) fn parse(text: &[u8]) -> Result<Option<Record>, String> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
        outcome: Option<String>,
    }
    let foreign = |error: serde_json::Error| {
        let error = error.to_string().replace(" at line 1 ", " at ");
        format!("this is not a line of `compare` or `solve` with --format json: {error}")
    };
    let error = match serde_json::from_slice::<Record>(text) {
        Ok(mut record) if record.version == json::VERSION => {
            record.stored = Some(text.trim_ascii().to_vec());
            return record.validate().map(|()| Some(record));
        }
        other => other.err(),
    };
    let Head { version, outcome } = serde_json::from_slice(text).map_err(foreign)?;
    match error.filter(|_| version == json::VERSION) {
        Some(_) if outcome.as_deref() == Some("faulty") => Ok(None),
        Some(error) => Err(foreign(error)),
        None => Err(format!(
            "the line has version {version}, and this release reads version {}",
            json::VERSION
        )),
    }
}
