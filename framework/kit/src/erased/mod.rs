//! What a program that runs plugins needs of this crate, and a puzzle's author does not.

pub use crate::engines::{Built, EngineSummary, parse_spec};
pub use crate::plugin::{Sealed, Visitor};
pub use crate::preparation::{Preparer, PreparingTime};
pub use crate::scene::{Frame, Look, Stage};
use crate::{Backdrop, PrepareError, Puzzle, Scene};

/// The inside of `scene`.
pub fn frame(scene: Scene) -> Frame {
    scene.0
}

/// The inside of `backdrop`, or else the floor under the `opening` scene.
pub fn stage(backdrop: Option<Backdrop>, opening: impl FnOnce() -> Option<Frame>) -> Option<Stage> {
    backdrop.map(|it| it.0).or_else(|| opening()?.stage())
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
