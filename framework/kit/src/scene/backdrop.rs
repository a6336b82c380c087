//! The cells that are the same in every state of a case.

use crate::{Grid, Legend, Role};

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
pub struct Backdrop(pub(crate) Stage);

impl Backdrop {
    /// Gives each cell the role and the name that `legend` has for its character, which also
    /// marks it. A character that the legend lacks is floor.
    ///
    /// The legend need not be the one that reads the puzzle, and its rules on how often a symbol
    /// occurs do not apply. Symbols of one name share a colour, and an entry in a picture's legend.
    pub fn new<T: Copy>(cells: &Grid<char>, legend: &Legend<T>) -> Self {
        let symbols: Vec<_> = legend.iter().take(u16::MAX.into()).collect();
        let mut looks = vec![Look {
            role: Role::Floor,
            name: "floor",
            label: ".".to_owned(),
        }];
        let mut numbers = vec![0; symbols.len()];
        let cells = cells.map(|character| {
            let Ok(index) = symbols.binary_search_by_key(character, |symbol| symbol.character())
            else {
                return 0;
            };
            if numbers[index] == 0 {
                numbers[index] = u16::try_from(looks.len()).unwrap_or(0);
                looks.push(Look {
                    role: symbols[index].role(),
                    name: symbols[index].name(),
                    label: character.to_string(),
                });
            }
            numbers[index]
        });
        Self(Stage { looks, cells })
    }
}

/// The inside of a [`Backdrop`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// Plain floor, and then each look that some cell has.
    pub looks: Vec<Look>,
    /// Indices into `looks`.
    pub cells: Grid<u16>,
}

/// How a cell or a piece is shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    /// Decides its shape and colour.
    pub role: Role,
    /// What a picture's legend calls it.
    pub name: &'static str,
    /// What is written on it, not yet safe for any medium.
    pub label: String,
}
