//! What a picture tells of one case: its route, or how far one can get without one.

use std::sync::Arc;

use statewalk_kit::erased::{Ending, Frame, Reach, Stage, Walk};

use super::Take;
use crate::interrupt;
use crate::searcher::Searcher;

/// The most memory for finding how far one can get in an unsolvable case.
const REACH_MEMORY: usize = 512 << 20;

pub(super) struct Story<'a> {
    pub(super) take: Take<'a>,
    pub(super) stage: Option<Arc<Stage>>,
    pub(super) opening: Option<Frame>,
    /// For a maze that has no solution.
    pub(super) reach: Option<Reach>,
}

impl<'a> Story<'a> {
    pub(super) fn new(take: Take<'a>, searcher: &Searcher) -> Self {
        let (stage, opening) = (take.stage(), take.entry.case.opening());
        let is_maze = stage.is_some()
            && opening
                .as_ref()
                .is_some_and(|it| it.pieces.is_empty() && it.cell.is_some());
        let reach = (is_maze && take.answer.ending == Ending::Unsolvable).then(|| {
            take.entry
                .case
                .reach(searcher.share.min(REACH_MEMORY), interrupt::halt())
        });
        Self {
            take,
            stage,
            opening,
            reach,
        }
    }

    /// The solution, or the best that there is without one.
    pub(super) fn walk(&self) -> Option<&Walk> {
        let partial = self.reach.as_ref().and_then(|reach| reach.walk.as_ref());
        self.take.answer.walk.as_deref().or(partial)
    }

    /// Whether the route is shown frame by frame, and not as a line.
    pub(super) fn has_pieces(&self) -> bool {
        let later = self.walk().into_iter().flat_map(|walk| &walk.frames);
        let mut frames = self.opening.iter().chain(later.map(|(_, frame)| frame));
        frames.any(|frame| !frame.pieces.is_empty())
    }

    /// What a legend calls the cells of [`reach`](Self::reach), if there are any.
    pub(super) fn reach_name(&self) -> Option<&'static str> {
        let name = |reach: &Reach| {
            if reach.is_whole {
                "reachable"
            } else {
                "reachable, among others"
            }
        };
        self.reach.as_ref().map(name)
    }
}
