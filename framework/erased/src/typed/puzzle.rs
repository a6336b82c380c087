//! A case with its type.

use statewalk_kit::{Engines, Puzzle};

use crate::typed::tables::CaseTables;

/// A case with its type, and the way to the engines that its registry has for that type.
pub(crate) struct Typed<P: Puzzle> {
    pub(crate) problem: P,
    pub(crate) engines: fn() -> Engines<P>,
    pub(crate) tables: CaseTables<P>,
}
