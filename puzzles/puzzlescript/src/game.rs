//! A compiled game, whose rules speak only of planes.
//!
//! A plane has a bit for each cell. Each object has one, and so has each movement of each layer,
//! since a movement belongs to a layer of a cell and not to the object there.

use std::ops::Range;
use std::sync::Arc;

use statewalk_kit::Direction;

use crate::moves::Move;
use crate::names::{Name, Names};
use crate::syntax::{Commands, Switches};

/// An object's plane is its [`Name`]. The movements follow, then [`origin_plane`].
pub(crate) type Plane = usize;

pub(crate) fn movement_plane(names: &Names, layer: usize, movement: Move) -> Plane {
    movement_planes(names, layer).start + movement as usize
}

pub(crate) fn movement_planes(names: &Names, layer: usize) -> Range<Plane> {
    let start = names.object_count() + layer * Move::INPUTS.len();
    start..start + Move::INPUTS.len()
}

/// The objects of a layer, or its movements, whichever `plane` is among. A cell has at most one.
pub(crate) fn rivals(names: &Names, plane: Plane) -> Range<Plane> {
    match plane.checked_sub(names.object_count()) {
        None => names.layers[names.layer(plane)].clone(),
        Some(movement) => movement_planes(names, movement / Move::INPUTS.len()),
    }
}

/// The last plane: where players stood when the turn began, for `require_player_movement`.
pub(crate) fn origin_plane(names: &Names) -> Plane {
    movement_planes(names, names.layers.len()).start
}

pub(crate) struct Game {
    pub(crate) names: Arc<Names>,
    pub(crate) player: Name,
    pub(crate) background: Name,
    pub(crate) switches: Switches,
    /// For each of the [`Move::INPUTS`], the rules that give it to the players.
    pub(crate) inputs: [Vec<Rule>; 5],
    pub(crate) early: Vec<Block>,
    pub(crate) late: Vec<Block>,
    /// Matches where a player has left, if the game requires that one does.
    pub(crate) departure: Option<Cell>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) hidden: Hidden,
}

/// What is known of the changes that a slice of a game leaves out. They can still ask for an `again`
/// turn, or count towards the cap on loops.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hidden {
    /// They do neither.
    Harmless,
    /// They come to an end in a chain of `again` turns.
    Settling,
    Restless,
}

impl Game {
    pub(crate) fn plane_count(&self) -> usize {
        origin_plane(&self.names) + 1
    }

    pub(crate) fn groups(&self) -> impl Iterator<Item = &Group> {
        let blocks = self.early.iter().chain(&self.late);
        blocks.flat_map(|it| &it.groups)
    }

    /// The rules, in the order in which a turn comes to them.
    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        let inputs = self.inputs.iter().flatten();
        inputs.chain(self.groups().flat_map(|it| &it.rules))
    }

    pub(crate) fn has_command(&self, commands: Commands) -> bool {
        self.rules().any(|rule| rule.commands.has_any(commands))
    }

    /// How many groups make random choices.
    pub(crate) fn chance_count(&self) -> usize {
        let draws = |rule: &Rule| rule.cells().any(|cell| cell.writes.len() > 1);
        let has_chance = |it: &&Group| it.is_random || it.rules.iter().any(draws);
        self.groups().filter(has_chance).count()
    }
}

/// The groups of one loop, or some that are in no loop.
pub(crate) struct Block {
    pub(crate) is_loop: bool,
    pub(crate) groups: Vec<Group>,
}

pub(crate) struct Group {
    /// Counts the groups that have a rigid rule, from 1. It is 0 for the others.
    pub(crate) rigid_number: u8,
    /// Only one match of one of its rules is applied.
    pub(crate) is_random: bool,
    pub(crate) rules: Vec<Rule>,
}

#[derive(Clone)]
pub(crate) struct Rule {
    pub(crate) direction: Direction,
    pub(crate) commands: Commands,
    /// For each bracket, how many cells stand before, between and after its ellipses.
    pub(crate) lengths: Arc<[Vec<usize>]>,
    /// The copies of a written rule share the cells in which they agree.
    pub(crate) cells: Vec<Arc<Cell>>,
}

impl Rule {
    pub(crate) fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().map(Arc::as_ref)
    }

    /// The cells of each bracket.
    pub(crate) fn brackets(&self) -> impl Iterator<Item = &[Arc<Cell>]> {
        self.split(self.lengths.iter().map(|it| it.iter().sum()))
    }

    /// The cells that stand side by side, with no ellipsis between them.
    pub(crate) fn segments(&self) -> impl Iterator<Item = &[Arc<Cell>]> {
        self.split(self.lengths.iter().flatten().copied())
    }

    /// The planes that it clears wherever they are on, whatever else the board has.
    pub(crate) fn erased(&self) -> impl Iterator<Item = Plane> {
        let cells = self.cells().filter(|_| self.cells.len() == 1);
        let cells = cells.filter(|cell| cell.present.len() == 1 && cell.absent.is_empty());
        cells.flat_map(|cell| cell.tested().filter(|&it| cell.surely_clears(it)))
    }

    fn split(&self, lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = &[Arc<Cell>]> {
        let mut rest = self.cells.as_slice();
        lengths.map_while(move |length| rest.split_off(..length))
    }

    pub(crate) fn with_cells(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            lengths: Arc::clone(&self.lengths),
            cells: cells.into_iter().map(Arc::new).collect(),
            ..*self
        }
    }
}

/// What a rule asks of one cell, and what it does there.
#[derive(Clone, Default)]
pub(crate) struct Cell {
    /// Of each list, some plane must be on.
    pub(crate) present: Vec<Vec<Plane>>,
    pub(crate) absent: Vec<Plane>,
    /// If there are several, one is drawn at random.
    pub(crate) writes: Vec<Writes>,
    /// The layers that a rigid rule marks.
    pub(crate) marks: Vec<usize>,
}

/// Sorted planes. None is both set and cleared, and writes that the tests prove idle are left out.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Writes {
    pub(crate) set: Vec<Plane>,
    pub(crate) clear: Vec<Plane>,
}

impl Writes {
    pub(crate) fn sort(&mut self) {
        for planes in [&mut self.set, &mut self.clear] {
            planes.sort_unstable();
            planes.dedup();
        }
    }
}

impl Cell {
    /// Asks for any one of `objects`, and writes nothing.
    pub(crate) fn holding(objects: Vec<Name>) -> Self {
        Self {
            present: vec![objects],
            ..Self::default()
        }
    }

    pub(crate) fn tested(&self) -> impl Iterator<Item = Plane> {
        self.present.iter().flatten().chain(&self.absent).copied()
    }

    /// The planes that it may set.
    pub(crate) fn set(&self) -> impl Iterator<Item = Plane> {
        self.writes.iter().flat_map(|it| &it.set).copied()
    }

    /// The planes that it may clear.
    pub(crate) fn cleared(&self) -> impl Iterator<Item = Plane> {
        self.writes.iter().flat_map(|it| &it.clear).copied()
    }

    /// About what it takes in memory, with the allocator's share.
    pub(crate) fn bytes(&self) -> usize {
        let planes = self.tested().chain(self.set()).chain(self.cleared());
        let lists = 4 + self.present.len() + 2 * self.writes.len();
        2 * size_of::<Plane>() * planes.count() + 64 * lists
    }

    pub(crate) fn has_writes(&self) -> bool {
        self.set().chain(self.cleared()).next().is_some()
    }

    pub(crate) fn surely_clears(&self, plane: Plane) -> bool {
        let clears = |it: &Writes| it.clear.binary_search(&plane).is_ok();
        !self.writes.is_empty() && self.writes.iter().all(clears)
    }
}

/// Every win condition comes down to a cell that must match somewhere, or nowhere.
pub(crate) struct Condition {
    pub(crate) cell: Cell,
    pub(crate) must_match: bool,
}
