//! What pictures tell of one case: its board, and its route or how far one can get without one.

use statewalk_erased::{Ending, Entry, Reach, Walk};
use statewalk_kit::host::Stage;
use statewalk_kit::{Backdrop, Drawing, Position, Scene};

use crate::layout::Plan;
use crate::run::{Rerun, Run};

/// What a case's positions are drawn on.
pub struct Scenery {
    /// Without one, a position is just its caption.
    stage: Option<Stage>,
    pub(crate) opening: Option<Scene>,
    /// The first word of a move's name. [`draw_within`](Self::draw_within) marks that piece.
    pub selected: Option<String>,
}

impl Scenery {
    /// The scenery of `entry`.
    pub fn of(entry: &Entry) -> Self {
        let (case, opening) = (&entry.case, entry.case.opening());
        let drawing = entry.drawing.as_deref();
        let read = drawing.map(|it| Backdrop::of_lattice(it.lattice(), it.legend()));
        let moves = || case.opening_moves();
        Self {
            stage: Stage::new(case.backdrop(), read.as_ref(), opening.as_ref(), moves),
            opening,
            selected: None,
        }
    }

    /// The scenery of `drawing` alone, for one that is no whole case.
    pub fn drawn(drawing: &Drawing) -> Self {
        let backdrop = Backdrop::of_lattice(drawing.lattice(), drawing.legend());
        Self {
            stage: Stage::new(None, Some(&backdrop), None, Vec::new),
            opening: None,
            selected: None,
        }
    }

    /// The cells of the piece of `scene` that a move's name calls `word`.
    pub fn cells_of(&self, scene: &Scene, word: &str) -> Vec<Position> {
        let pieces = self.stage.iter().flat_map(|stage| stage.pieces(scene));
        let called = pieces.filter(|piece| Stage::is_called(piece, word));
        called.flat_map(|piece| piece.cells).collect()
    }

    pub(crate) fn plan(&self) -> Option<Plan<'_>> {
        self.stage.as_ref().map(Plan::of)
    }

    /// Whether `walk` is shown frame by frame, and not as a line.
    pub(crate) fn has_pieces(&self, walk: Option<&Walk>) -> bool {
        let later = walk.into_iter().flat_map(|walk| &walk.frames);
        let mut scenes = self.opening.iter().chain(later.map(|(_, scene)| scene));
        (self.stage.as_ref()).is_some_and(|stage| scenes.any(|it| !stage.pieces(it).is_empty()))
    }

    /// How far one can get, if `run` found that a maze has no solution.
    pub(crate) fn reach(&self, run: Run<'_>, searcher: &impl Rerun) -> Option<Reach> {
        let is_maze = self.stage.is_some()
            && self.opening.as_ref().is_some_and(|it| it.cell.is_some())
            && !self.has_pieces(None);
        (is_maze && run.answer.ending == Ending::Unsolvable).then(|| searcher.reach(run.entry))
    }
}

/// One case, with all that its still pictures share.
pub struct Picture<'a> {
    pub(crate) run: Run<'a>,
    pub(crate) scenery: Scenery,
    pub(crate) reach: Option<Reach>,
}

impl<'a> Picture<'a> {
    /// For a run whose answer holds its scenes.
    pub fn new(run: Run<'a>, searcher: &impl Rerun) -> Self {
        let scenery = Scenery::of(run.entry);
        let reach = scenery.reach(run, searcher);
        Self {
            run,
            scenery,
            reach,
        }
    }

    /// The solution, or the best that there is without one.
    pub(crate) fn walk(&self) -> Option<&Walk> {
        let partial = self.reach.as_ref().and_then(|reach| reach.walk.as_ref());
        self.run.answer.walk.as_deref().or(partial)
    }

    pub(crate) fn marking(&self) -> Marking<'_> {
        let has_pieces = self.scenery.has_pieces(self.walk());
        let line = self.walk().filter(|_| !has_pieces);
        let region = self.reach.as_ref().map(|reach| {
            let name = ["reachable, among others", "reachable"][usize::from(reach.is_whole)];
            (&reach.cells[..], name)
        });
        Marking {
            has_pieces,
            route: (line.map_or(&[], |it| &it.cells), self.run.route_name()),
            region: region.unwrap_or_default(),
        }
    }
}

/// What a map shows beside its board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marking<'a> {
    /// If so, there are frames in place of a `route`.
    pub(crate) has_pieces: bool,
    /// Each of these is some cells, and what a legend calls them. Without a name there are none.
    pub(crate) route: (&'a [Position], &'a str),
    pub(crate) region: (&'a [Position], &'a str),
}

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

impl<'a> Region<'a> {
    pub(crate) fn marking(self) -> Marking<'a> {
        Marking {
            region: (self.cells, self.name),
            ..Marking::default()
        }
    }
}
