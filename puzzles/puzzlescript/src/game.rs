//! A compiled game, or a slice of one. Its rules speak only of planes.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use statewalk_kit::Direction;

use crate::cell::{Cell, Condition, Fact};
use crate::moves::Move;
use crate::names::{Names, Plane};
use crate::source::{Commands, Switches};

pub(crate) struct Game {
    pub(crate) names: Arc<Names>,
    pub(crate) switches: Switches,
    /// In the order of their groups, in which a turn comes to them.
    pub(crate) rules: Vec<Rule>,
    /// The lines of each loop, once for each phase that has a rule in it.
    pub(crate) loops: Vec<(Phase, Range<usize>)>,
    /// Matches where a player has left, if the game requires that one does.
    pub(crate) departure: Option<Cell>,
    pub(crate) conditions: Vec<Condition>,
    /// For each plane of the whole game, the one that stands for it here.
    pub(crate) view: Vec<Option<Plane>>,
    pub(crate) hidden: Hidden,
}

/// Whether the rules that a slice leaves out can ask for an `again` turn, or count towards the cap on
/// loops. A slice in which they can is *loose*.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hidden {
    Harmless,
    /// They can, but come to an end in a chain of `again` turns.
    Settling,
    Restless,
}

impl Game {
    pub(crate) fn has_command(&self, command: Commands) -> bool {
        self.rules
            .iter()
            .any(|rule| rule.commands.contains(command))
    }

    /// How many groups make random choices.
    pub(crate) fn chance_count(&self) -> usize {
        let rules = self.rules.iter().filter(|rule| rule.has_chance());
        rules.map(|rule| rule.group).dedup().count()
    }

    pub(crate) fn loops(&self, phase: Phase) -> impl Iterator<Item = &Range<usize>> {
        let loops = self.loops.iter().filter(move |it| it.0 == phase);
        loops.map(|(_, lines)| lines)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    /// Giving this movement to the players.
    Input(Move),
    Early,
    Late,
}

/// Rules that are run together until they change nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) phase: Phase,
    pub(crate) line: usize,
    pub(crate) is_in_loop: bool,
    /// Counts the groups that have a rigid rule, from 1. It is 0 for the others.
    pub(crate) rigid_number: u8,
    /// Only one match of one of its rules is applied.
    pub(crate) is_random: bool,
}

/// One copy of a written rule.
pub(crate) struct Rule {
    pub(crate) group: Group,
    pub(crate) direction: Direction,
    pub(crate) commands: Commands,
    /// For each bracket, how many cells stand before, between and after its ellipses.
    pub(crate) lengths: Arc<[Vec<usize>]>,
    /// Copies share the cells in which they agree.
    pub(crate) cells: Vec<Arc<Cell>>,
}

impl Rule {
    /// The cells of each bracket.
    pub(crate) fn brackets(&self) -> impl Iterator<Item = &[Arc<Cell>]> {
        let (mut rest, lengths) = (self.cells.as_slice(), self.lengths.iter());
        lengths.map_while(move |it| rest.split_off(..it.iter().sum()))
    }

    /// The cells that stand side by side, with no ellipsis between them.
    pub(crate) fn segments(&self) -> impl Iterator<Item = &[Arc<Cell>]> {
        let (mut rest, lengths) = (self.cells.as_slice(), self.lengths.iter().flatten());
        lengths.map_while(move |&length| rest.split_off(..length))
    }

    /// The lists of which some plane must be on.
    pub(crate) fn present(&self) -> impl Iterator<Item = &Vec<Plane>> {
        self.cells.iter().flat_map(|cell| &cell.present)
    }

    pub(crate) fn written(&self) -> impl Iterator<Item = Fact> {
        self.cells.iter().flat_map(|cell| cell.written())
    }

    /// The planes to which it may give `value`.
    pub(crate) fn gives(&self, value: bool) -> impl Iterator<Item = Plane> {
        self.written()
            .filter_map(move |it| (it.1 == value).then_some(it.0))
    }

    pub(crate) fn has_chance(&self) -> bool {
        self.group.is_random || self.cells.iter().any(|cell| cell.writes.len() > 1)
    }

    pub(crate) fn with_cells(&self, cells: Vec<Cell>) -> Self {
        Self {
            lengths: Arc::clone(&self.lengths),
            cells: cells.into_iter().map(Arc::new).collect(),
            ..*self
        }
    }
}
