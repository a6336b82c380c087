//! What a program that runs plugins needs of this crate, and a puzzle's author does not.

pub use crate::engines::{Built, EngineSummary, parse_spec};
pub use crate::plugin::{Sealed, Visitor, general_engine};
pub use crate::preparation::{Preparer, PreparingTime};
pub use crate::scene::{Look, Piece, Stage};
