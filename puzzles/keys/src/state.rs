//! What a search passes through, and by.

use std::fmt;

use statewalk_kit::prelude::*;

use crate::letters::Keys;

/// Fills the places that a team does not need.
const NOWHERE: Position = Position::new(u32::MAX, u32::MAX);

/// Where up to `ROBOTS` robots stand, and the keys that they hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State<const ROBOTS: usize = 1> {
    pub(crate) cells: [Position; ROBOTS],
    pub(crate) keys: Keys,
    /// Without a deadline this stays 0, so that time does not tell states apart.
    pub(crate) minutes: u32,
}

impl<const ROBOTS: usize> State<ROBOTS> {
    pub(crate) fn start(cells: &[Position]) -> Self {
        Self {
            cells: std::array::from_fn(|robot| cells.get(robot).copied().unwrap_or(NOWHERE)),
            keys: Keys::empty(),
            minutes: 0,
        }
    }

    /// Each robot's cell, in the reading order of their starts.
    #[inline]
    pub fn positions(&self) -> &[Position] {
        let others = self.cells[1..].iter().take_while(|&&cell| cell != NOWHERE);
        &self.cells[..=others.count()]
    }

    /// The maze itself is drawn from its legend.
    pub(crate) fn scene(&self) -> Scene {
        let caption = match self.keys.len() {
            0 => "no keys".to_owned(),
            1 => format!("key {}", self.keys.text()),
            _ => format!("keys {}", self.keys.text()),
        };
        if let &[cell] = self.positions() {
            return Scene::new(Some(cell), caption);
        }
        let add = |scene: Scene, (number, &cell)| scene.piece(cell, Role::Start, "robot", number);
        ((1..).zip(self.positions())).fold(Scene::new(None, caption), add)
    }
}

impl<const ROBOTS: usize> fmt::Debug for State<ROBOTS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.positions() {
            write!(formatter, "{cell} ")?;
        }
        write!(formatter, "with {{{}}}", self.keys.text())?;
        match self.minutes {
            0 => Ok(()),
            minutes => write!(formatter, " at minute {minutes}"),
        }
    }
}

/// One move of a search. In a team it has the robot's number, from 1, and else 0. It prints as
/// `left` or `to k`, and in a team as `2:left` or `2:to k`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// One step.
    Step(u8, Direction),
    /// The shortest walk to this key, or to an exit (`^`).
    Walk(u8, char),
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Step(robot @ 1.., _) | Self::Walk(robot @ 1.., _) = self {
            write!(formatter, "{robot}:")?;
        }
        match self {
            Self::Step(_, direction) => write!(formatter, "{direction}"),
            Self::Walk(_, symbol) => write!(formatter, "to {symbol}"),
        }
    }
}
