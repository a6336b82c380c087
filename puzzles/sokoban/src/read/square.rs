//! What a level is drawn with.

use statewalk_kit::{Grid, Legend};

/// The usual symbol of each square. Floor is `-`, so that no row is blank.
pub(super) fn legend() -> Legend {
    let ground = Legend::new().wall('#').floor('-').symbol('.', "goal");
    let boxes = ground.piece('$', "box").piece('*', "box on a goal");
    boxes.piece('@', "player").piece('+', "player on a goal")
}

/// A level as people write it, with spaces for floor. A row of nothing else has `-`, or it would be blank.
pub(super) fn symbols(squares: &Grid<Square>) -> Grid<char> {
    let rows = squares.cells().chunks(squares.columns() as usize);
    Grid::from_rows(rows.map(|row| {
        let is_bare = row.iter().all(|&it| it == Square::Floor);
        row.iter().map(move |square| match square {
            Square::Floor if !is_bare => ' ',
            _ => square.symbol(),
        })
    }))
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

impl Square {
    pub(crate) fn of(symbol: char) -> Option<Self> {
        Some(match symbol {
            '#' => Self::Wall,
            ' ' | '-' | '_' => Self::Floor,
            '.' => Self::Goal,
            '$' | 'b' => Self::Box,
            '*' | 'B' => Self::BoxOnGoal,
            '@' | 'p' => Self::Player,
            '+' | 'P' => Self::PlayerOnGoal,
            _ => return None,
        })
    }

    /// In the dialect that has `&` for the player.
    pub(crate) fn of_dialect(symbol: char) -> Option<Self> {
        match symbol {
            '&' => Some(Self::Player),
            'B' => Some(Self::Box),
            'X' => Some(Self::BoxOnGoal),
            '#' | ' ' | '-' | '_' | '.' => Self::of(symbol),
            _ => None,
        }
    }

    /// Its symbol in the [`legend`].
    pub(super) fn symbol(self) -> char {
        let mut symbols = "#-.$*@+".chars();
        symbols
            .find(|&it| Self::of(it) == Some(self))
            .unwrap_or('-')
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
