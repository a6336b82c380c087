//! What the player needs beyond a [`Recording`]: each square's first expansion, and the jumps.

use std::collections::HashSet;

use statewalk_erased::{Recorder, StateView, Step};

use crate::recording::Recording;
use crate::viewport::Viewport;

pub(super) struct First {
    pub(super) square: usize,
    /// Counted from 1.
    pub(super) order: u64,
    pub(super) cost: f64,
    pub(super) estimate: Option<f64>,
    pub(super) is_backward: bool,
}

pub(super) struct Footprints<'a> {
    pub(super) recording: Recording<'a>,
    viewport: Option<&'a Viewport>,
    /// In order.
    pub(super) firsts: Vec<First>,
    /// The first moves between cells that do not touch: the expansions so far, and two squares.
    pub(super) jumps: Vec<(u64, usize, usize)>,
    most_jumps: usize,
    jumped: HashSet<(usize, usize)>,
}

impl<'a> Footprints<'a> {
    pub(super) fn new(
        recording: Recording<'a>,
        viewport: Option<&'a Viewport>,
        most_jumps: usize,
    ) -> Self {
        Self {
            recording,
            viewport,
            firsts: Vec::new(),
            jumps: Vec::new(),
            most_jumps,
            jumped: HashSet::new(),
        }
    }

    pub(super) fn has_all_jumps(&self) -> bool {
        self.jumps.len() < self.most_jumps
    }

    fn jump(&self, from: &dyn StateView, to: &dyn StateView) -> Option<(usize, usize)> {
        let (viewport, from, to) = (self.viewport?, from.cell()?, to.cell()?);
        let length = (from.row.abs_diff(to.row)).max(from.column.abs_diff(to.column));
        viewport
            .index(from)
            .zip(viewport.index(to))
            .filter(|_| length > 1)
    }
}

impl Recorder for Footprints<'_> {
    fn reached(&mut self, step: Step<'_>, parent: Option<&dyn StateView>) {
        self.recording.reached(step, parent);
        if let Some(parent) = parent.filter(|_| self.has_all_jumps())
            && let Some((from, to)) = self.jump(parent, step.state)
            && self.jumped.insert((from, to))
        {
            self.jumps.push((self.recording.expansions, from, to));
        }
    }

    fn expanded(&mut self, step: Step<'_>) {
        self.recording.expanded(step);
        let order = self.recording.expansions;
        if let Some(square) = self.viewport.and_then(|it| it.index(step.state.cell()?))
            && self.recording.heat[square].first_expanded == Some(order)
        {
            self.firsts.push(First {
                square,
                order,
                cost: step.cost,
                estimate: (!step.backward).then(|| step.state.estimate()),
                is_backward: step.backward,
            });
        }
    }

    fn iteration(&mut self) {
        self.recording.iteration();
    }
}
