//! Building a case's tables.

use crate::{Preparer, PreparingTime, Typed};
use statewalk_kit::{PrepareError, Puzzle};

/// The part of [`Case`](crate::Case) that comes between reading and searching.
pub trait Prepare {
    /// [`Puzzle::prepare`]
    fn prepare(
        &mut self,
        preparer: &Preparer,
        time: &mut PreparingTime,
    ) -> Result<(), PrepareError>;

    /// [`Puzzle::prepares_moves`]
    fn prepares_moves(&self) -> bool;

    /// [`Puzzle::chosen_options`]
    fn chosen_options(&self) -> Vec<(&'static str, String)>;
}

impl<P: Puzzle> Prepare for Typed<P> {
    fn prepare(
        &mut self,
        preparer: &Preparer,
        time: &mut PreparingTime,
    ) -> Result<(), PrepareError> {
        crate::host::prepare(&mut self.problem, preparer, time)
    }

    fn prepares_moves(&self) -> bool {
        self.problem.prepares_moves()
    }

    fn chosen_options(&self) -> Vec<(&'static str, String)> {
        self.problem.chosen_options()
    }
}
