//! Counting a case's states.

use statewalk::{Census, Error};
use statewalk_kit::Puzzle;

use crate::cost::AnyCost;
use crate::request::{Relay, Request, Watcher};
use crate::typed::puzzle::Typed;

/// The part of [`Case`](crate::Case) that `explore` uses.
pub trait Explore {
    /// Counts the states by depth. It is compiled for each puzzle, as an engine is.
    fn explore(&self, request: &Request<'_>, watcher: &mut dyn Watcher) -> Result<Census, Error>;
}

impl<P: Puzzle> Explore for Typed<P> {
    fn explore(&self, request: &Request<'_>, watcher: &mut dyn Watcher) -> Result<Census, Error> {
        let mut relay = Relay::new(watcher);
        request
            .search(&self.problem, AnyCost::to_cost, &mut relay)
            .explore()
    }
}
