//! How promising a board looks.

use super::macros::MacroMove;
use super::order::Stage;
use super::tables::Tables;
use crate::assignment::Assignment;
use crate::cells::{Cell, FloorSet};
use crate::regions::Regions;

/// The features of a board, the most important first. Lower is better.
pub(crate) type Score = [u16; 7];

/// The stages that are left of the packing order or, without one, the boxes off their targets.
pub(crate) const LEFT: usize = 0;
/// The boxes that packed ones have cut off.
pub(crate) const OUT_OF_PLAN: usize = 1;
pub(crate) const REGIONS: usize = 2;
/// The boxes in doorways.
pub(crate) const DOORWAYS: usize = 3;
/// The pairs of boxes of which one cuts the other off.
const CONFLICTS: usize = 4;
/// The steps that the boxes have yet to go. This and the next are too fine to call progress.
pub(crate) const DISTANCE: usize = 5;
/// The cells that the player cannot reach.
const OUT_OF_REACH: usize = 6;

/// The score of one board, from which the score after any macro move follows quickly.
pub(crate) struct Scorer<'a> {
    pub(crate) score: Score,
    tables: &'a Tables,
    boxes: &'a FloorSet,
    /// The stages that at most one box is missing from, last first.
    stages: Vec<NearStage<'a>>,
    /// Without a packing order, boxes would all head for the nearest targets but for this.
    assignment: Option<Assignment<'a>>,
}

struct NearStage<'a> {
    stage: &'a Stage,
    missing: Option<Cell>,
    left: u16,
    out_of_plan: u16,
}

impl<'a> Scorer<'a> {
    /// `order` may be empty.
    pub(crate) fn new(
        (tables, order): (&'a Tables, &'a [Stage]),
        boxes: &'a FloorSet,
        regions: &Regions,
        player: Cell,
    ) -> Self {
        let near = |(stage, left): (&'a Stage, u16)| {
            let mut missing = stage.filled.without(boxes);
            let first = missing.next();
            missing.next().is_none().then(|| NearStage {
                stage,
                missing: first,
                left,
                out_of_plan: stage.out_of_plan.shared(boxes),
            })
        };
        let stages: Vec<_> = order.iter().rev().zip(0..).filter_map(near).collect();
        let rows = boxes.iter().map(|it| &tables.steps[usize::from(it)][..]);
        let assignment = (order.is_empty())
            .then(|| Assignment::new(rows, || true))
            .flatten();
        let mut score = Score::default();
        (score[LEFT], score[OUT_OF_PLAN]) = match stages.iter().find(|it| it.missing.is_none()) {
            Some(it) => (it.left, it.out_of_plan),
            None => (boxes.len() - boxes.shared(&tables.targets), 0),
        };
        score[REGIONS] = regions.count;
        score[DOORWAYS] = boxes.shared(&tables.doorways);
        let conflicts = |cell| tables.conflicts[usize::from(cell)].shared(boxes);
        score[CONFLICTS] = boxes.iter().map(conflicts).sum::<u16>() / 2;
        let nearest = boxes
            .iter()
            .map(|it| u32::from(tables.nearest[usize::from(it)]));
        let distance = assignment
            .as_ref()
            .map_or_else(|| nearest.sum(), Assignment::cost);
        score[DISTANCE] = distance.try_into().unwrap_or(u16::MAX);
        score[OUT_OF_REACH] = u16::MAX - regions.size(player);
        Self {
            score,
            tables,
            boxes,
            stages,
            assignment,
        }
    }

    /// The score after each macro move of the box in `from`.
    pub(crate) fn moving(&self, from: Cell) -> impl Fn(&MacroMove) -> Score {
        let (tables, rest) = (self.tables, self.boxes.toggled(from));
        let conflicts = move |cell| tables.conflicts[usize::from(cell)].shared(&rest);
        let distance = move |cell| match &self.assignment {
            Some(assignment) => assignment.price(&tables.steps[usize::from(cell)]),
            None => tables.nearest[usize::from(cell)].into(),
        };
        let other_conflicts = self.score[CONFLICTS] - conflicts(from);
        let other_distance = i32::from(self.score[DISTANCE]) - distance(from);
        move |macro_move| {
            let to = macro_move.to;
            let recount = |count: u16, cells: &FloorSet| {
                count + u16::from(cells.contains(to)) - u16::from(cells.contains(from))
            };
            let is_reached = |it: &&NearStage<'_>| {
                it.missing.is_none_or(|cell| cell == to)
                    && (from == to || !it.stage.filled.contains(from))
            };
            let [is_on, was_on] = [to, from].map(|it| u16::from(tables.targets.contains(it)));
            let (left, out_of_plan) = match self.stages.iter().find(is_reached) {
                Some(it) => (it.left, recount(it.out_of_plan, &it.stage.out_of_plan)),
                None => (self.score[LEFT] + was_on - is_on, 0),
            };
            [
                left,
                out_of_plan,
                macro_move.regions,
                recount(self.score[DOORWAYS], &tables.doorways),
                other_conflicts + conflicts(to),
                (other_distance + distance(to))
                    .try_into()
                    .unwrap_or(u16::MAX),
                u16::MAX - macro_move.room,
            ]
        }
    }
}
