//! A game as it is written, with numbers for its names: what the parser gives.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use statewalk_kit::{Direction, Grid};

use crate::cell::Condition;
use crate::diagnostic::{Spot, Word};
use crate::moves::Move;
use crate::names::{Name, Names};
use crate::planes::{Planes, Shape};

/// A game that has no mistakes, and is within the limits.
pub(crate) struct Source {
    pub(crate) names: Arc<Names>,
    pub(crate) switches: Switches,
    /// The colour behind all sprites.
    pub(crate) background: Color,
    pub(crate) rules: Vec<Rule>,
    /// From the line of each `startloop` to that of its `endloop`.
    pub(crate) loops: Vec<Range<usize>>,
    pub(crate) conditions: Vec<Condition>,
}

impl Source {
    /// The board of a level. A cell that is drawn with no background gets the first one in the level.
    pub(crate) fn board(&self, rows: &[Word]) -> Planes {
        let (names, glyphs, cells) = (&self.names, self.names.glyphs(), cells(rows));
        let shape = Shape::new(cells.columns() as usize, rows.len());
        let objects = |cell| glyphs[&cells[shape.position(cell)]];
        let layer = names.rivals(names[names.background].members[0]);
        let background = |cell| objects(cell).iter().find(|it| layer.contains(it));
        let first = (0..shape.cells()).find_map(background);
        let first = first.unwrap_or(&names[names.background].members[0]);

        let mut board = Planes::new(shape, names.origins() + 1);
        for cell in 0..shape.cells() {
            for &object in objects(cell).iter().chain(background(cell).or(Some(first))) {
                board.put(shape.address(object) + cell, true);
            }
        }
        board
    }
}

/// The glyphs of a level. Its first row gives the width, and a short row repeats its last glyph.
pub(crate) fn cells(rows: &[Word]) -> Grid<char> {
    let width = rows[0].text.chars().count();
    Grid::from_rows(rows.iter().map(|row| {
        let last = row.text.chars().next_back().into_iter();
        row.text.chars().chain(last.cycle()).take(width)
    }))
}

/// The words of the prelude that change how a game plays, and the user's two options.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Switches {
    pub(crate) noaction: bool,
    pub(crate) noundo: bool,
    pub(crate) norestart: bool,
    pub(crate) require_player_movement: bool,
    pub(crate) run_rules_on_level_start: bool,
    /// The time between ticks, if they come in real time.
    pub(crate) clock: Option<Duration>,
    /// The game has a clock, but a tick is a move.
    pub(crate) waits: bool,
    /// Each random choice falls as the player would wish.
    pub(crate) is_lucky: bool,
}

/// Red, green, blue and opacity.
pub(crate) type Color = [u8; 4];

/// A line of the rules.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Rule {
    pub(crate) spot: Spot,
    /// The line of the first rule of its group.
    pub(crate) group: usize,
    pub(crate) directions: Vec<Direction>,
    pub(crate) is_late: bool,
    pub(crate) is_rigid: bool,
    pub(crate) is_random: bool,
    /// If it has only commands, its terms on the right are a copy of those on the left.
    pub(crate) has_right_side: bool,
    /// For each bracket, how many cells stand before, between and after its ellipses.
    pub(crate) brackets: Vec<Vec<usize>>,
    /// In the order of their cells, and within a cell the left side first.
    pub(crate) terms: Vec<Term>,
    pub(crate) commands: Commands,
}

/// An object or a property in a cell of a rule, and the word before it.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    /// Counted through all the brackets of its side, ellipses left out.
    pub(crate) cell: usize,
    pub(crate) side: Side,
    pub(crate) prefix: Prefix,
    pub(crate) name: Name,
    pub(crate) spot: Spot,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Prefix {
    None,
    No,
    Stationary,
    Move(Move),
    /// So many quarter turns clockwise from the rule's direction: `>`, `v`, `<` or `^`.
    Relative(usize),
    /// A word like `moving`.
    OneOf(&'static [Move]),
    /// `parallel` if true, and else `perpendicular`.
    Along(bool),
    Random,
    RandomDirection,
}

bitflags::bitflags! {
    /// The commands that change how a game plays.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Commands: u8 {
        const AGAIN = 1;
        const CANCEL = 2;
        const CHECKPOINT = 4;
        const RESTART = 8;
        const WIN = 16;
    }
}
