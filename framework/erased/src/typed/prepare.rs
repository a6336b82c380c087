//! Building a case's tables.

use statewalk_kit::host::{Preparer, PreparingTime};
use statewalk_kit::{PrepareError, Puzzle};

use crate::typed::puzzle::Typed;
use crate::typed::tables::CaseTables;

/// What a case is prepared for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Finding a route: [`Puzzle::prepare`].
    Search,
    /// Counting or listing routes: [`Puzzle::prepare_for_routes`].
    Routes,
    /// Giving hints to a player, whose moves stay those of the case as it was read.
    Play,
    /// Following the moves of a search, which needs tables only if they change those.
    Moves,
}

/// The part of [`Case`](crate::Case) that comes between reading and searching.
pub trait Prepare {
    /// Builds the tables for `purpose`, and notes the `time`.
    fn prepare(
        &mut self,
        preparer: &Preparer,
        purpose: Purpose,
        time: &mut PreparingTime,
    ) -> Result<(), PrepareError>;

    /// [`Puzzle::chosen_options`]
    fn chosen_options(&self) -> Vec<(&'static str, String)>;
}

impl<P: Puzzle> Prepare for Typed<P> {
    fn prepare(
        &mut self,
        preparer: &Preparer,
        purpose: Purpose,
        time: &mut PreparingTime,
    ) -> Result<(), PrepareError> {
        preparer.run(time, |preparation| {
            match purpose {
                Purpose::Routes => self.problem.prepare_for_routes(preparation)?,
                Purpose::Moves if !self.problem.prepares_moves() => {}
                Purpose::Play if self.problem.prepares_moves() => {}
                Purpose::Search | Purpose::Play | Purpose::Moves => {
                    self.problem.prepare(preparation)?;
                }
            }
            if purpose != Purpose::Moves {
                self.tables = CaseTables::prepare(&self.problem, preparer, preparation)?;
            }
            Ok(())
        })
    }

    fn chosen_options(&self) -> Vec<(&'static str, String)> {
        self.problem.chosen_options()
    }
}
