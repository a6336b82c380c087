//! Cross a walled valley, from the gap at the top to the gap at the bottom, and never share a cell
//! with a blizzard. Each minute, every blizzard moves as its arrow points, and wraps around. After
//! Advent of Code 2022, day 24.

use statewalk_kit::prelude::*;

/// The thickness of the valley's wall.
const BORDER: u32 = 1;

/// One valley, with its blizzards where they begin.
pub struct Valley {
    grid: Grid<char>,
    entrance: Position,
    exit: Position,
    period: u32,
}

/// Where the party is, and the time within the blizzards' period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Party {
    cell: Position,
    minute: u32,
}

impl Valley {
    fn is_clear(&self, cell: Position, minute: u32) -> bool {
        Direction::FOUR.into_iter().all(|wind| {
            let origin = self.grid.drift(cell, wind.opposite(), minute, BORDER);
            origin.is_none_or(|origin| Direction::from_arrow(self.grid[origin]) != Some(wind))
        })
    }
}

impl SearchProblem for Valley {
    type State = Party;
    type Action = &'static str;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Party> {
        let (cell, minute) = (self.entrance, 0);
        [Party { cell, minute }]
    }

    fn is_goal(&self, party: &Party) -> bool {
        party.cell == self.exit
    }

    fn successors(&self, party: &Party, mut emit: impl FnMut(&'static str, Party, u32)) {
        let minute = (party.minute + 1) % self.period;
        let steps = self.grid.open_neighbors(party.cell, |&tile| tile != '#');
        let steps = steps.map(|(direction, cell)| (direction.name(), cell));
        for (action, cell) in steps.chain([("wait", party.cell)]) {
            if self.is_clear(cell, minute) {
                emit(action, Party { cell, minute }, 1);
            }
        }
    }

    fn heuristic(&self, party: &Party) -> u32 {
        party.cell.manhattan(self.exit)
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn indexing(&self) -> Option<impl Indexing<Party>> {
        let parts = |it: &Party| (it.cell, it.minute);
        let indexing = index_by((&self.grid, 0..self.period), parts);
        Some(indexing.with_inverse(|(cell, minute)| Party { cell, minute }))
    }
}

fn legend() -> Legend {
    let ground = Legend::new().wall('#').floor('.');
    let add = |legend: Legend, arrow| legend.piece(arrow, "blizzard");
    "^>v<".chars().fold(ground, add)
}

impl Puzzle for Valley {
    const NAME: &str = "valley";
    const ABOUT: &str = "cross a valley between moving blizzards";
    const SAMPLES: &[(&str, &str)] = &[("valley.txt", include_str!("../samples/valley.txt"))];

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let mut reader = legend().reader().noun("valley");
        while let Some(board) = reader.next(input)? {
            let (place, grid) = (board.place(), board.into_grid());
            let gap = |row| grid.find_all(&'.').find(|cell| cell.row == row);
            let Some((entrance, exit)) = gap(0).zip(gap(grid.bottom_right().row)) else {
                return Err(input.error(place, "the top and bottom walls each need a gap"));
            };
            let period = grid.drift_period(BORDER);
            cases.push(Valley {
                grid,
                entrance,
                exit,
                period,
            })?;
        }
        Ok(())
    }

    /// The blizzards are not in the state, but follow from its minute.
    fn scene(&self, party: &Party) -> Scene {
        let blizzards = self.grid.iter().filter_map(|(origin, &arrow)| {
            let wind = Direction::from_arrow(arrow)?;
            Some((self.grid.drift(origin, wind, party.minute, BORDER)?, arrow))
        });
        let scene = Scene::new(Some(party.cell), "").symbols(blizzards);
        scene.piece(party.cell, Role::Start, "party", 'E')
    }
}
