//! What a program that runs plugins needs of this crate, and a puzzle's author does not.

pub use crate::engines::{Built, EngineSummary, parse_spec};
pub use crate::plugin::{Sealed, Visitor, general_engine};
pub use crate::preparation::{Preparer, PreparingTime};
pub use crate::scene::{Look, Piece, Stage};
use crate::{EngineError, Engines, Puzzle};

/// The one of `engines` that `spec` names.
///
/// # Errors
///
/// As for [`Engines::make`].
pub fn build<P: Puzzle>(engines: &Engines<P>, spec: &str) -> Result<Built<P>, EngineError> {
    engines.build(spec)
}

/// What is known of each of `engines`.
pub fn summaries<P: Puzzle>(engines: &Engines<P>) -> Vec<EngineSummary> {
    engines.summaries()
}

/// The names of the engines that `P` brings.
pub fn own_engines<P: Puzzle>() -> Vec<&'static str> {
    let mut engines = Engines::EMPTY;
    P::engines(&mut engines);
    engines.names().collect()
}
