//! Puzzles from outside, with no drawing code, with a little, and with bad.

use statewalk_kit::Plugins;
use statewalk_kit::prelude::*;

use crate::boards::Rover;
use crate::pieces::{Belt, Convoy, Garden, Ricochet, Robots, Traffic};

pub(crate) fn registry() -> Registry<impl Plugins> {
    Registry::new()
        .with::<Ice>()
        .with::<Count<PLAIN>>()
        .with::<Count<PLACED>>()
        .with::<Count<UNRULY>>()
        .with::<Convoy>()
        .with::<Robots>()
        .with::<Belt>()
        .with::<Ricochet>()
        .with::<Garden>()
        .with::<Traffic>()
        .with::<Rover>()
}

/// Slide until a wall stops you.
struct Ice {
    grid: Grid<char>,
    start: Position,
}

impl SearchProblem for Ice {
    type State = Position;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.start]
    }

    fn is_goal(&self, &cell: &Position) -> bool {
        self.grid[cell] == 'E'
    }

    fn successors(&self, &cell: &Position, mut emit: impl FnMut(Direction, Position, u32)) {
        let is_open = |&tile: &char| tile != '#';
        for (direction, _) in self.grid.open_neighbors(cell, is_open) {
            emit(direction, self.grid.slide(cell, direction, is_open), 1);
        }
    }
}

impl Puzzle for Ice {
    const NAME: &str = "ice";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let legend = Legend::new().wall('#').floor('.').start('S').goal('E');
        legend.symbol('<', "flag").read(input, |board| {
            let (start, grid) = (board.start(), board.into_grid());
            cases.push(Self { grid, start })
        })
    }
}

/// No map.
const PLAIN: u8 = 0;
/// Cells that only its scenes tell of.
const PLACED: u8 = 1;
/// Markup for text, cells off the map, and too many scenes.
const UNRULY: u8 = 2;

/// From 0 to 3.
struct Count<const LOOKS: u8>;

impl<const LOOKS: u8> SearchProblem for Count<LOOKS> {
    type State = u32;
    type Action = &'static str;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == 3
    }

    fn successors(&self, &number: &u32, mut emit: impl FnMut(&'static str, u32, u32)) {
        emit("<b>add", number + 1, 1);
    }
}

impl<const LOOKS: u8> Puzzle for Count<LOOKS> {
    const NAME: &str = ["plain", "placed", "unruly"][LOOKS as usize];

    fn read(_: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        cases.push(Self)
    }

    fn backdrop(&self) -> Option<Backdrop> {
        let cells = Grid::from_fn(1, 4, |_| '.').filter(|_| LOOKS != PLAIN)?;
        Some(Backdrop::new(&cells, &Legend::new()))
    }

    fn scene(&self, &number: &u32) -> Scene {
        let (cell, far) = (Position::new(0, number), Position::new(u32::MAX, u32::MAX));
        match LOOKS {
            PLAIN => Scene::new(None, format!("at {number}")),
            PLACED => Scene::new(Some(cell), ""),
            _ if number == 0 => Scene::new(Some(far), ""),
            _ => Scene::new(Some(far), "</script><b>\u{1b}[2J${{ 1 }}\u{ffff}".repeat(9))
                .piece(far, Role::Start, "lost", "")
                .piece(Position::default(), Role::Floor, "wide", "木木木木")
                .piece(cell, Role::Wall, "<b>", "<b>"),
        }
    }

    fn scenes(&self, route: &Route<Self>) -> impl Iterator<Item = Scene> {
        let times = if LOOKS == UNRULY { 2 } else { 1 };
        route
            .states()
            .iter()
            .flat_map(move |state| vec![self.scene(state); times])
    }
}
