//! What a level is drawn with.

use statewalk_kit::Legend;

/// The usual symbol of each square. Floor is `-`, so that no row is blank.
pub(super) fn legend() -> Legend {
    let ground = Legend::new().wall('#').floor('-').symbol('.', "goal");
    let boxes = ground.piece('$', "box").piece('*', "box on a goal");
    boxes.piece('@', "player").piece('+', "player on a goal")
}

/// One square of a level, as it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// `#`
    Wall,
    /// A space, `-` or `_`
    Floor,
    /// `.`
    Goal,
    /// `$` or `b`
    Box,
    /// `*` or `B`
    BoxOnGoal,
    /// `@` or `p`
    Player,
    /// `+` or `P`
    PlayerOnGoal,
}

/// Each square, its usual symbols, and those of the dialect that has `&` for the player.
const SYMBOLS: [(Square, &str, &str); 7] = [
    (Square::Wall, "#", "#"),
    (Square::Floor, " -_", " -_"),
    (Square::Goal, ".", "."),
    (Square::Box, "$b", "B"),
    (Square::BoxOnGoal, "*B", "X"),
    (Square::Player, "@p", "&"),
    (Square::PlayerOnGoal, "+P", ""),
];

impl Square {
    pub(super) fn of(symbol: char, is_dialect: bool) -> Option<Self> {
        let has = |it: &&(_, &str, &str)| if is_dialect { it.2 } else { it.1 }.contains(symbol);
        Some(SYMBOLS.iter().find(has)?.0)
    }

    pub(super) fn symbol(self) -> char {
        SYMBOLS[self as usize].1.as_bytes()[0].into()
    }

    /// Whether a box must end here.
    pub fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::BoxOnGoal | Self::PlayerOnGoal)
    }

    /// Whether a box starts here.
    pub fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal)
    }

    /// Whether the player starts here.
    pub fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnGoal)
    }
}
