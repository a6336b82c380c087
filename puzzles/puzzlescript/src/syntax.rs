//! A game as it is written: what the parser gives.

use std::fmt;
use std::ops::{BitOr, BitOrAssign, Range};
use std::time::Duration;

use statewalk_kit::{Direction, Sprite};

use crate::diagnostic::{Diagnostic, Spot};
use crate::moves::Move;

/// Some text in lower case, and where it begins. It prints in quotes, cut short if it is long.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) text: String,
    pub(crate) spot: Spot,
}

impl Word {
    /// A sentence that has this word as its subject.
    pub(crate) fn says(&self, predicate: impl fmt::Display) -> Diagnostic {
        self.spot.says(format_args!("{self} {predicate}"))
    }

    /// What follows the first `bytes` of the text.
    pub(crate) fn after(&self, bytes: usize) -> Self {
        let (head, tail) = self.text.split_at(bytes);
        let column = self.spot.column + head.chars().count();
        Self {
            text: tail.to_owned(),
            spot: Spot {
                column,
                ..self.spot
            },
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{:.40}\"", self.text)
    }
}

pub(crate) struct Script {
    pub(crate) switches: Switches,
    pub(crate) background_color: Color,
    pub(crate) objects: Section<Object>,
    pub(crate) legend: Vec<Definition>,
    pub(crate) layers: Vec<Vec<Word>>,
    pub(crate) rules: Vec<Rule<Word>>,
    pub(crate) loops: Vec<Loop>,
    pub(crate) conditions: Section<Condition<Word>>,
    /// The rows of each level.
    pub(crate) levels: Section<Vec<Word>>,
}

/// From the line of a `startloop` to that of its `endloop`.
pub(crate) type Loop = Range<usize>;

/// The entries of a section, and its heading, which takes the blame for one that is missing.
pub(crate) struct Section<T> {
    pub(crate) heading: Spot,
    pub(crate) entries: Vec<T>,
}

/// The words of the prelude that change how a game plays.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Switches {
    pub(crate) noaction: bool,
    pub(crate) noundo: bool,
    pub(crate) norestart: bool,
    pub(crate) require_player_movement: bool,
    pub(crate) run_rules_on_level_start: bool,
    /// The time between the ticks of a game in real time.
    pub(crate) clock: Option<Duration>,
}

pub(crate) struct Object {
    pub(crate) name: Word,
    pub(crate) synonyms: Vec<Word>,
    pub(crate) sprite: Sprite,
}

/// Red, green, blue and opacity.
pub(crate) type Color = [u8; 4];

/// What a name stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Object,
    /// Any one of its members: `a or b`.
    Property,
    /// All of its members: `a and b`.
    Aggregate,
}

/// A line of the legend.
pub(crate) struct Definition {
    pub(crate) name: Word,
    /// `None` for a synonym, which has one member.
    pub(crate) kind: Option<Kind>,
    pub(crate) members: Vec<Word>,
}

/// A line of the rules, with names of type `N`.
pub(crate) struct Rule<N> {
    pub(crate) head: Head,
    /// In the order of their cells, and within a cell the left side first.
    pub(crate) terms: Vec<Term<N>>,
}

/// All of a rule but what is in its cells.
#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Head {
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
    pub(crate) commands: Commands,
}

/// A name in a cell of a rule, and the word before it.
#[derive(Clone, Copy)]
pub(crate) struct Term<N> {
    /// Counted through all the brackets of its side, ellipses left out.
    pub(crate) cell: usize,
    pub(crate) side: Side,
    pub(crate) prefix: Prefix,
    pub(crate) name: N,
    pub(crate) spot: Spot,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    OneOf(MoveSet),
    Random,
    RandomDirection,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum MoveSet {
    Moving,
    Orthogonal,
    Horizontal,
    Vertical,
    Parallel,
    Perpendicular,
}

/// A set of the commands that change how a game plays.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Commands(u8);

impl Commands {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const AGAIN: Self = Self(1);
    pub(crate) const CANCEL: Self = Self(2);
    pub(crate) const CHECKPOINT: Self = Self(4);
    pub(crate) const RESTART: Self = Self(8);
    pub(crate) const WIN: Self = Self(16);

    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    #[inline]
    pub(crate) fn has_any(self, commands: Self) -> bool {
        self.0 & commands.0 != 0
    }
}

impl BitOr for Commands {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Commands {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A win condition, such as `all subject on ground`.
pub(crate) struct Condition<N> {
    pub(crate) quantifier: Quantifier,
    pub(crate) subject: N,
    pub(crate) ground: Option<N>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantifier {
    No,
    Some,
    All,
}
