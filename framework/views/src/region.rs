//! Some cells of a case, to be marked on its map.

use statewalk_erased::Entry;
use statewalk_kit::Position;

/// Cells that have something in common, such as lying on an optimal route.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    /// The case.
    pub entry: &'a Entry,
    /// What was found out, for the heading.
    pub verdict: &'a str,
    /// What the legend calls the cells.
    pub name: &'a str,
    /// In any order.
    pub cells: &'a [Position],
}
