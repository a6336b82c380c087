//! Reading the JSON lines that `compare` and `solve` write, in this release or an earlier one.

use std::io::{BufRead, BufReader, Read};

use serde::{Deserialize, de::IgnoredAny};
use statewalk_views::units::bytes;

use super::Record;
use crate::output::{Failure, Result, VERSION};
use crate::running::run;

const OPENING: &[u8] = br#"{"version":"#;

/// How a file ends.
pub(crate) enum Tail {
    Whole,
    /// The last line lacks only its line end.
    Unended,
    /// A line was cut off as it was written. This is its number, and the byte at which it begins.
    Torn(u64, u64),
}

/// Hands each line of `source`, which messages call `name`, to `take`. A faulty case of
/// `solve --keep-going` has no record.
pub(crate) fn read(
    name: &str,
    source: &mut dyn Read,
    take: &mut dyn FnMut(Option<Record>) -> Result,
) -> Result<Tail> {
    let (mut source, mut line) = (BufReader::new(source), Vec::new());
    let (mut number, mut start, most) = (0, 0, run::memory() as u64 / 4);
    loop {
        number += 1;
        line.clear();
        let length = (&mut source).take(most).read_until(b'\n', &mut line);
        let (text, is_ended) = (line.trim_ascii(), line.ends_with(b"\n"));
        let end = match length.map(|it| it as u64) {
            _ if run::is_halted() => Err(Failure::Halted),
            Err(error) => bail!("{name}: cannot be read: {error}"),
            Ok(0) => return Ok(Tail::Whole),
            Ok(length) if length == most => {
                let most = bytes(most);
                bail!("{name}:{number}: a line of over {most} is too long for --max-memory")
            }
            Ok(_) if !is_ended && is_torn(text) => return Ok(Tail::Torn(number, start)),
            Ok(_) if text.is_empty() => Ok(()),
            Ok(_) => parse(text).and_then(&mut *take),
        };
        match end {
            Err(Failure::BadInput(cause)) => bail!("{name}:{number}: {cause}"),
            Ok(()) if is_ended => start += line.len() as u64,
            end => return end.map(|()| Tail::Unended),
        }
    }
}

/// Whether `text` is the beginning of a line of ours.
fn is_torn(text: &[u8]) -> bool {
    let is_ours = text.starts_with(OPENING) || !text.is_empty() && OPENING.starts_with(text);
    is_ours && serde_json::from_slice::<IgnoredAny>(text).is_err()
}

/// The record in one line, unless its case was faulty.
pub(crate) fn parse(text: &[u8]) -> Result<Option<Record>> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
        outcome: Option<String>,
    }
    let error = match serde_json::from_slice::<Record>(text) {
        Ok(mut record) if record.version == VERSION => {
            record.validate().map_err(Failure::bad_input)?;
            record.stored = Some(text.trim_ascii().to_vec());
            return Ok(Some(record));
        }
        other => other.err().map(|it| it.to_string()).unwrap_or_default(),
    };
    match serde_json::from_slice(text) {
        Ok(Head { version, .. }) if version != VERSION => {
            bail!("the line has version {version}, and this release reads version {VERSION}")
        }
        Ok(Head { outcome, .. }) if outcome.as_deref() == Some("faulty") => Ok(None),
        _ => {
            let error = error.replace(" at line 1 ", " at ");
            bail!("this is not a line of `compare` or `solve` with --format json: {error}")
        }
    }
}
