//! Reading `NAME[:key=value,...]`.

use statewalk::Capability;

use crate::text::quoted;
use crate::{Description, Options, unknown};

/// What is known of an engine without a case.
#[derive(Clone, Debug)]
pub struct EngineSummary {
    /// What a user types.
    pub name: &'static str,
    /// What it does, in a phrase.
    pub help: &'static str,
    /// What holds of its routes, in words.
    pub guarantee: &'static str,
    /// The keys of its spec.
    pub options: &'static [Description],
    /// The capabilities without which it cannot start.
    pub needs: Vec<Capability>,
}

impl EngineSummary {
    /// The needs come later, as only an engine knows them.
    pub(super) fn new(
        name: &'static str,
        guarantee: &'static str,
        help: &'static str,
        options: &'static [Description],
    ) -> Self {
        Self {
            name,
            help,
            guarantee,
            options,
            needs: Vec::new(),
        }
    }
}

/// Why a text names no engine. The message is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(String);

/// Which of `engines` is named by `spec`, and with what options.
///
/// # Errors
///
/// If none is, or an option is bad.
pub fn parse_spec(spec: &str, engines: &[EngineSummary]) -> Result<(usize, Options), EngineError> {
    let (name, pairs) = spec.split_once(':').unwrap_or((spec, ""));
    let name = name.trim();
    let index = engines.iter().position(|engine| engine.name == name);
    let names = engines.iter().map(|engine| engine.name);
    let index = index.ok_or_else(|| EngineError(unknown("engine", name, names)))?;
    let pairs = pairs.split(',').filter(|pair| !pair.trim().is_empty());
    let malformed = |pair| EngineError(format!("{name}: write {} as key=value", quoted(pair)));
    let pairs = pairs.map(|pair| pair.split_once('=').ok_or_else(|| malformed(pair)));
    let pairs = pairs.collect::<Result<Vec<_>, _>>()?;
    match Options::parse(engines[index].options, pairs) {
        Ok(options) => Ok((index, options)),
        Err(error) => Err(EngineError(format!("{name}: {error}"))),
    }
}
