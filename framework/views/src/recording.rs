//! A search of any length, kept in bounded memory: totals for each square, and an even sample.

use indexmap::IndexMap;
use statewalk_erased::{AnyState, Case, Locator, Recorder, Step};
use statewalk_kit::{Grid, Position, Scene};

use crate::layout::Layout;

const MOST_PASSES: usize = 500;
/// In all the samples together.
const MOST_PIECES: usize = 300_000;

/// What happened in one square.
#[derive(Clone, Copy, Default)]
pub(crate) struct Heat {
    pub(crate) expansions: u64,
    /// The expansions before a state first came here.
    pub(crate) reached: Option<u64>,
    pub(crate) first: Option<Expansion>,
}

#[derive(Clone, Copy)]
pub(crate) struct Expansion {
    /// Counted from 1.
    pub(crate) order: u64,
    /// From a goal, if the search runs backward.
    pub(crate) cost: f64,
    /// `None` in a search from the goals, of which the heuristic says nothing.
    pub(crate) estimate: Option<f64>,
}

pub(crate) struct Recording<'a> {
    case: &'a dyn Case,
    locate: Locator<'a>,
    /// `None` if a state's cell tells nothing.
    layout: Option<&'a Layout<'a>>,
    /// `None` without that layout.
    pub(crate) heat: Option<Grid<Heat>>,
    pub(crate) samples: Vec<(Expansion, Scene)>,
    /// One expansion in this many is a sample.
    pub(crate) stride: u64,
    most_samples: usize,
    expected: u64,
    pub(crate) expansions: u64,
    /// The expansions before each of the first passes.
    pub(crate) passes: Vec<u64>,
    /// The first moves between squares that do not touch, and the expansions before each.
    pub(crate) jumps: IndexMap<(usize, usize), u64>,
    pub(crate) most_jumps: usize,
}

impl<'a> Recording<'a> {
    /// For a search of about `expected` expansions.
    pub(crate) fn new(
        case: &'a dyn Case,
        layout: Option<&'a Layout<'a>>,
        expected: u64,
        most_samples: usize,
    ) -> Self {
        let layout = layout.filter(|it| it.stage.follows_cell());
        Self {
            case,
            locate: case.locator(),
            layout,
            heat: layout.map(|it| it.squares.map(|_| Heat::default())),
            samples: Vec::new(),
            stride: expected.div_ceil(most_samples as u64).max(1),
            most_samples,
            expected,
            expansions: 0,
            passes: Vec::new(),
            jumps: IndexMap::new(),
            most_jumps: 0,
        }
    }

    fn cell(&self, state: &AnyState) -> Option<Position> {
        self.layout.and_then(|_| (self.locate)(state))
    }

    fn heat_at(&mut self, cell: Position) -> Option<&mut Heat> {
        Some(&mut self.heat.as_mut()?[self.layout?.square(cell)?])
    }

    /// The numbers of two squares, if no single step joins their cells.
    fn jump(&self, from: Position, to: Position) -> Option<(usize, usize)> {
        let layout = self.layout?;
        let is_far = layout.square(from)?.chebyshev(layout.square(to)?) > 1;
        let is_jump = is_far && layout.stage.cells().neighbors(from).all(|it| it.1 != to);
        layout.index(from).zip(layout.index(to)).filter(|_| is_jump)
    }

    fn sample(&mut self, expansion: Expansion, scene: Scene) {
        let affordable = MOST_PIECES / (scene.size() + 1) + 2;
        if self.samples.is_empty() && affordable < self.most_samples {
            self.stride = self.expected.div_ceil(affordable as u64).max(1);
            self.most_samples = affordable;
        }
        self.samples.push((expansion, scene));
        // A parallel engine may do more the second time.
        if self.samples.len() > self.most_samples {
            self.stride *= 2;
            (self.samples).retain(|(it, _)| (it.order - 1).is_multiple_of(self.stride));
        }
    }
}

impl Recorder for Recording<'_> {
    fn reached(&mut self, step: Step<'_>, parent: Option<&AnyState>) {
        let (time, Some(to)) = (self.expansions, self.cell(step.state)) else {
            return;
        };
        if let Some(heat) = self.heat_at(to) {
            heat.reached.get_or_insert(time);
        }
        let parent = parent.filter(|_| self.jumps.len() < self.most_jumps);
        if let Some(jump) = parent.and_then(|from| self.jump(self.cell(from)?, to)) {
            self.jumps.entry(jump).or_insert(time);
        }
    }

    fn expanded(&mut self, step: Step<'_>) {
        self.expansions += 1;
        let (order, case) = (self.expansions, self.case);
        let expansion = || Expansion {
            order,
            cost: step.cost,
            estimate: (!step.backward).then(|| case.estimate(step.state)),
        };
        if let Some(heat) = self.cell(step.state).and_then(|cell| self.heat_at(cell)) {
            heat.expansions += 1;
            heat.first.get_or_insert_with(expansion);
        }
        if order == 1 + self.samples.len() as u64 * self.stride {
            self.sample(expansion(), case.scene(step.state));
        }
    }

    fn iteration(&mut self) {
        if self.passes.len() < MOST_PASSES {
            self.passes.push(self.expansions);
        }
    }
}
