//! What a program that runs plugins needs of this crate, and a puzzle's author does not.

pub use crate::engines::{Built, EngineSummary, parse_spec};
pub use crate::plugin::{Sealed, Visitor};
pub use crate::preparation::{Preparer, PreparingTime};
pub use crate::scene::{Backdrop as Stage, Look, Scene as Frame};
use crate::{Backdrop, PrepareError, Puzzle, Scene};

/// What pictures draw from.
pub mod scene {
    pub use crate::scene::{Look, Piece, Stage};
}

/// The inside of `scene`.
pub fn frame(scene: Scene) -> Frame {
    scene
}

/// The inside of `backdrop`, or else the floor under the `opening` scene.
pub fn stage(backdrop: Option<Backdrop>, _: impl FnOnce() -> Option<Frame>) -> Option<Stage> {
    backdrop
}

/// The fastest optimal engine for a problem of which nothing more is known.
pub fn general_engine<P: Puzzle>(problem: &P) -> &'static str {
    crate::plugin::general_engine(problem)
}

/// [`Puzzle::prepare`] within the limits of `preparer`.
///
/// # Errors
///
/// As for that.
#[inline]
pub fn prepare<P: Puzzle>(
    case: &mut P,
    preparer: &Preparer,
    time: &mut PreparingTime,
) -> Result<(), PrepareError> {
    preparer.run(time, |preparation| case.prepare(preparation))
}
