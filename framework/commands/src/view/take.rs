//! A search that has been timed, and running it again to be recorded.

use std::sync::Arc;

use statewalk::{Guarantee, Stats};
use statewalk_kit::erased::{Answer, Ending, Recorder, Stage, Watcher};

use super::abridge::brief;
use crate::failure::Failure;
use crate::searcher::Searcher;
use crate::source::Entry;
use crate::terminal;

/// One engine's timed search of one case.
#[derive(Clone, Copy)]
pub(crate) struct Take<'a> {
    pub(crate) entry: &'a Entry,
    /// `None` for the case's default.
    pub(crate) engine: Option<&'a str>,
    pub(crate) answer: &'a Answer,
}

impl<'a> Take<'a> {
    pub(super) fn engine_name(self) -> &'a str {
        self.engine.or(self.answer.default_engine).unwrap_or("")
    }

    pub(super) fn stage(self) -> Option<Arc<Stage>> {
        let own = self.entry.case.stage().map(Arc::new);
        own.or_else(|| self.entry.sketch.clone())
    }

    /// Such as `case 3 (Corridor)`.
    pub(super) fn title(self) -> String {
        match &self.entry.title {
            title if title.is_empty() => format!("case {}", self.entry.number),
            title => format!("case {} ({})", self.entry.number, brief(title)),
        }
    }

    /// Such as `cost 4, optimal`.
    pub(super) fn verdict(self) -> String {
        match self.answer.ending {
            Ending::Solved(cost, Guarantee::None) => format!("cost {cost}"),
            Ending::Solved(cost, guarantee) => format!("cost {cost}, {guarantee}"),
            Ending::Unsolvable => "unsolvable".to_owned(),
            Ending::Stopped(reason, _) => format!("stopped: {reason}"),
        }
    }

    /// What a legend calls the walk that is shown.
    pub(super) fn route_name(self) -> &'static str {
        match self.answer.ending {
            Ending::Solved(..) => "route",
            Ending::Unsolvable => "best attempt",
            Ending::Stopped(..) => "nearest so far",
        }
    }

    /// Runs the search again for `recorder`, for at most `most` expansions.
    pub(super) fn retake(
        self,
        searcher: &mut Searcher,
        most: u64,
        recorder: &mut dyn Recorder,
    ) -> Result<Answer, Failure> {
        let Stats { time, expanded, .. } = self.answer.stats;
        // Recording is slower, so a search that the clock ended is held to its expansions instead.
        let was_cut_short = matches!(self.answer.ending, Ending::Stopped(..))
            || searcher
                .arguments
                .time_limit
                .is_some_and(|limit| time >= limit);
        let is_decided = matches!(
            self.answer.ending,
            Ending::Unsolvable | Ending::Solved(_, Guarantee::Optimal)
        );
        let most = if was_cut_short && !is_decided {
            most.min(expanded)
        } else {
            most
        };
        let mut narrator = Narrator(self);
        let answer = searcher.record(
            &*self.entry.case,
            self.engine,
            most,
            &mut narrator,
            recorder,
        );
        answer.map_err(|error| Failure::search(&self.entry.label(), self.engine_name(), &error))
    }
}

struct Narrator<'a>(Take<'a>);

impl Watcher for Narrator<'_> {
    fn progress(&mut self, stats: &Stats) {
        let Self(take) = self;
        terminal::progress(Some((stats.expanded, take.answer.stats.expanded)), || {
            format!(
                "recording {}, case {}",
                take.engine_name(),
                take.entry.number
            )
        });
    }
}
