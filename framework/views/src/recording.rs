//! A search of any length, kept in bounded memory: totals for each block, and an even sample.

use statewalk_erased::{Frame, Recorder, StateView, Step};
use statewalk_kit::Role;

use crate::viewport::Viewport;

const MOST_PASSES: usize = 500;
/// In all the samples together.
const MOST_PIECES: usize = 300_000;

/// What happened in one block. Times count expansions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Heat {
    pub(crate) expansions: u64,
    pub(crate) first_reached: Option<u64>,
    /// Counted from 1.
    pub(crate) first_expanded: Option<u64>,
    /// Whether that expansion ran from the goals.
    pub(crate) is_backward: bool,
}

/// One expansion.
pub(crate) struct Sample {
    /// Counted from 1.
    pub(crate) order: u64,
    pub(crate) cost: f64,
    /// The heuristic says nothing of a search from the goals.
    pub(crate) estimate: Option<f64>,
    pub(crate) frame: Frame,
}

pub(crate) struct Recording<'a> {
    viewport: Option<&'a Viewport>,
    /// For each block of the viewport.
    pub(crate) heat: Vec<Heat>,
    /// Whether states have no cell, so that the heat counts the pieces of the samples.
    pub(crate) counts_pieces: bool,
    pub(crate) samples: Vec<Sample>,
    /// One expansion in this many is a sample.
    pub(crate) stride: u64,
    pub(crate) expansions: u64,
    /// The expansions before each of the first passes.
    pub(crate) passes: Vec<u64>,
    most_samples: usize,
    next_sample: u64,
}

impl<'a> Recording<'a> {
    /// For a search of about `expected` expansions.
    pub(crate) fn new(viewport: Option<&'a Viewport>, expected: u64, most_samples: usize) -> Self {
        Self {
            viewport,
            heat: vec![Heat::default(); viewport.map_or(0, |viewport| viewport.blocks.len())],
            counts_pieces: false,
            samples: Vec::new(),
            stride: expected.div_ceil(most_samples as u64).max(1),
            expansions: 0,
            passes: Vec::new(),
            most_samples,
            next_sample: 1,
        }
    }

    fn warm(&mut self, index: usize, is_backward: bool) {
        let heat = &mut self.heat[index];
        heat.expansions += 1;
        if heat.first_expanded.is_none() {
            (heat.first_expanded, heat.is_backward) = (Some(self.expansions), is_backward);
        }
    }

    fn sample(&mut self, step: Step<'_>) {
        let frame = step.state.frame();
        let affordable = MOST_PIECES / (frame.pieces.len() + 1) + 2;
        if self.samples.is_empty() && affordable < self.most_samples {
            self.stride = (self.stride * self.most_samples as u64).div_ceil(affordable as u64);
            self.most_samples = affordable;
        }
        if let Some(viewport) = self.viewport.filter(|_| step.state.cell().is_none()) {
            let pieces = frame
                .pieces
                .iter()
                .filter(|(_, look)| look.role != Role::Start);
            for index in pieces.filter_map(|&(cell, _)| viewport.index(cell)) {
                self.counts_pieces = true;
                self.warm(index, step.backward);
            }
        }
        self.samples.push(Sample {
            order: self.expansions,
            cost: step.cost,
            estimate: (!step.backward).then(|| step.state.estimate()),
            frame,
        });
        // A parallel engine may do more the second time.
        if self.samples.len() > self.most_samples {
            self.stride *= 2;
            self.samples
                .retain(|sample| (sample.order - 1).is_multiple_of(self.stride));
        }
        self.next_sample = 1 + self.samples.len() as u64 * self.stride;
    }
}

impl Recorder for Recording<'_> {
    fn reached(&mut self, step: Step<'_>, _: Option<&dyn StateView>) {
        if let Some(index) = self
            .viewport
            .and_then(|viewport| viewport.index(step.state.cell()?))
        {
            self.heat[index]
                .first_reached
                .get_or_insert(self.expansions);
        }
    }

    fn expanded(&mut self, step: Step<'_>) {
        self.expansions += 1;
        if let Some(index) = self
            .viewport
            .and_then(|viewport| viewport.index(step.state.cell()?))
        {
            self.warm(index, step.backward);
        }
        if self.expansions == self.next_sample {
            self.sample(step);
        }
    }

    fn iteration(&mut self) {
        if self.passes.len() < MOST_PASSES {
            self.passes.push(self.expansions);
        }
    }
}
