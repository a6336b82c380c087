//! A search that has been timed, and running it again to be recorded.

use std::path::Path;

use statewalk::Guarantee;
use statewalk_erased::{Answer, Ending, Entry, Reach, Recorder};

use crate::abridge::brief;

/// Searches a case again, within the user's limits, for what a picture shows.
pub trait Rerun {
    /// Why a search gave no answer.
    type Error;

    /// Repeats `run` for `recorder`, for at most `most` expansions. A limit may end it sooner. The
    /// answer holds a walk only if that of `run` does not.
    fn record(
        &mut self,
        run: Run<'_>,
        most: u64,
        recorder: &mut dyn Recorder,
    ) -> Result<Answer, Self::Error>;

    /// How far one can get in a case that has no solution.
    fn reach(&self, entry: &Entry) -> Reach;
}

/// One engine's timed search of one case.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// The case.
    pub entry: &'a Entry,
    /// `None` for the case's default.
    pub engine: Option<&'a str>,
    /// What the search found out.
    pub answer: &'a Answer,
}

impl<'a> Run<'a> {
    /// The engine's spec.
    pub fn engine_name(self) -> &'a str {
        let default = self.answer.setup.default_engine;
        self.engine.or(default).unwrap_or("")
    }

    /// The expansions that were `recorded`, if a limit left some of this run's out.
    pub(crate) fn part_in(self, recorded: &Answer) -> Option<u64> {
        match recorded.ending {
            Ending::Unsolvable | Ending::Solved(_, Guarantee::Optimal) => None,
            _ => Some(recorded.stats.expanded).filter(|&it| it < self.answer.stats.expanded),
        }
    }

    /// The title and the verdict.
    pub(crate) fn heading(self) -> String {
        format!("{}: {}", title_of(self.entry), self.verdict())
    }

    /// Such as `cost 4, optimal`.
    pub fn verdict(self) -> String {
        match self.answer.ending {
            Ending::Solved(cost, Guarantee::None) => format!("cost {cost}"),
            Ending::Solved(cost, guarantee) => format!("cost {cost}, {guarantee}"),
            Ending::Unsolvable => "unsolvable".to_owned(),
            Ending::Stopped(reason, _) => format!("stopped: {reason}"),
        }
    }

    /// What a legend calls the walk that is shown.
    pub(crate) fn route_name(self) -> &'static str {
        match self.answer.ending {
            Ending::Solved(..) => "route",
            Ending::Unsolvable => "best attempt",
            Ending::Stopped(..) => "nearest so far",
        }
    }
}

/// Such as `case 3 (Corridor)`.
pub(crate) fn title_of(entry: &Entry) -> String {
    match &entry.title {
        title if title.is_empty() => format!("case {}", entry.number),
        title => format!("case {} ({})", entry.number, brief(title)),
    }
}

/// A picture is made to be shared, so it does not tell in which folder its input was.
pub(crate) fn file_name(path: &str) -> String {
    let name = Path::new(path).file_name().and_then(|it| it.to_str());
    brief(name.unwrap_or(path))
}
