//! The cells that are the same in every state of a case.

use std::borrow::Cow;

use indexmap::IndexSet;

use crate::grid::Lattice;
use crate::{Grid, Legend, Position, Role, Sprite};

/// The cells that are the same in every state of a case.
///
/// ```
/// use statewalk_kit::{Backdrop, Grid, Legend};
///
/// let cells = Grid::new(2, 3, "S~#..E".chars().collect()).unwrap();
/// let legend = Legend::new().wall('#').start('S').goal('E').symbol('~', "ice");
/// let backdrop = Backdrop::new(&cells, &legend);
/// ```
// Not `Eq`, so that a later release may add a fraction.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    /// Plain floor, and then each symbol of the legend, used or not.
    pub(super) looks: Vec<Look>,
    /// Indices into `looks`.
    pub(super) cells: Lattice<u16>,
}

impl Backdrop {
    /// Gives each cell the role and the name that `legend` has for its character, which also
    /// marks it. A character that the legend lacks is floor, and so is a piece.
    ///
    /// The legend need not be the one that reads the puzzle, and its rules on how often a symbol
    /// occurs do not apply. Symbols of one name share a colour, and an entry in a picture's legend.
    pub fn new<T: Copy>(cells: &Grid<char>, legend: &Legend<T>) -> Self {
        Self::of_lattice(&cells.clone().into(), legend)
    }

    /// As [`new`](Self::new), for a board with thin walls, hexagons, floors or edges that wrap.
    pub fn of_lattice<T: Copy>(cells: &Lattice<char>, legend: &Legend<T>) -> Self {
        let symbols: Vec<_> = legend.iter().take(u16::MAX.into()).collect();
        let cells = cells.map(|character| {
            let found = symbols.binary_search_by_key(character, |symbol| symbol.character());
            found.map_or(0, |index| u16::try_from(index + 1).unwrap_or(0))
        });
        let mut looks = vec![Look::new(Role::Floor, "floor", ".")];
        for symbol in symbols {
            let label = symbol.character().to_string();
            looks.push(Look::new(symbol.role(), symbol.name(), &label));
        }
        Self { looks, cells }
    }

    /// Gives each cell a [`Sprite`], for the frames of a puzzle with pieces. The roles and the
    /// characters still serve for heat maps, and where there is no colour or too little room.
    #[must_use]
    pub fn with_sprites(self, mut sprite: impl FnMut(Position) -> Sprite) -> Self {
        self.restyled(|cell, look| look.sprite = Some(sprite(cell)))
    }

    /// Gives each cell a name, where those of the legend are too few.
    #[must_use]
    pub fn with_names(self, mut name: impl FnMut(Position) -> String) -> Self {
        self.restyled(|cell, look| look.name = name(cell).into())
    }

    fn restyled(self, mut change: impl FnMut(Position, &mut Look)) -> Self {
        let mut looks: IndexSet<_> = self.looks.iter().cloned().collect();
        let mut cells = self.cells.clone();
        for (cell, &number) in self.cells.grid().iter() {
            let mut look = self.looks[usize::from(number)].clone();
            change(cell, &mut look);
            cells[cell] = u16::try_from(looks.insert_full(look).0).unwrap_or(0);
        }
        let looks = looks.into_iter().take(1 << 16).collect();
        Self { looks, cells }
    }

    pub(super) fn look(&self, cell: Position) -> Option<&Look> {
        let number = self.cells.grid().get(cell)?;
        Some(&self.looks[usize::from(*number)])
    }

    pub(super) fn size(&self) -> (u32, u32) {
        (self.cells.grid().rows(), self.cells.grid().columns())
    }
}

/// How a cell or a piece is shown. Its text is not yet safe for any medium.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    /// Decides its shape and colour.
    pub role: Role,
    /// What a picture's legend calls it.
    pub name: Cow<'static, str>,
    /// What is written on it.
    pub label: String,
    /// What it is drawn as, in place of a shape with its label.
    pub sprite: Option<Sprite>,
}

impl Look {
    /// One without a sprite. The label is cut to three characters, and the name lends one if need be.
    pub fn new(role: Role, name: impl Into<Cow<'static, str>>, label: &str) -> Self {
        let name = name.into();
        let label = match label {
            "" => name.chars().take(1).collect(),
            _ => label.chars().take(3).collect(),
        };
        Self {
            role,
            name,
            label,
            sprite: None,
        }
    }
}
