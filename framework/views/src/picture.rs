//! What a picture tells of one case: its route, or how far one can get without one.

use std::sync::Arc;

use statewalk_erased::{Ending, Frame, Reach, Stage, Walk};

use crate::run::{Rerun, Run};

/// One case, with all that its still pictures share.
pub struct Picture<'a> {
    pub(crate) run: Run<'a>,
    pub(crate) stage: Option<Arc<Stage>>,
    pub(crate) opening: Option<Frame>,
    /// For a maze that has no solution.
    pub(crate) reach: Option<Reach>,
}

impl<'a> Picture<'a> {
    /// For a run whose answer holds its scenes.
    pub fn new(run: Run<'a>, searcher: &impl Rerun) -> Self {
        let (stage, opening) = (run.stage(), run.entry.case.opening());
        let is_maze = stage.is_some()
            && opening
                .as_ref()
                .is_some_and(|it| it.pieces.is_empty() && it.cell.is_some());
        let reach =
            (is_maze && run.answer.ending == Ending::Unsolvable).then(|| searcher.reach(run.entry));
        Self {
            run,
            stage,
            opening,
            reach,
        }
    }

    /// The solution, or the best that there is without one.
    pub(crate) fn walk(&self) -> Option<&Walk> {
        let partial = self.reach.as_ref().and_then(|reach| reach.walk.as_ref());
        self.run.answer.walk.as_deref().or(partial)
    }

    /// Whether the route is shown frame by frame, and not as a line.
    pub(crate) fn has_pieces(&self) -> bool {
        let later = self.walk().into_iter().flat_map(|walk| &walk.frames);
        let mut frames = self.opening.iter().chain(later.map(|(_, frame)| frame));
        frames.any(|frame| !frame.pieces.is_empty())
    }

    /// What a legend calls the cells of [`reach`](Self::reach), if there are any.
    pub(crate) fn reach_name(&self) -> Option<&'static str> {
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
