//! Puzzles from outside whose states have several things that move.

use statewalk_kit::prelude::*;

/// A tractor, two cells long, drives along a row while a trailer keeps out of its way.
pub(crate) struct Convoy;

impl SearchProblem for Convoy {
    type State = u32;
    type Action = (char, i8);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    fn is_goal(&self, &column: &u32) -> bool {
        column == 3
    }

    fn successors(&self, &column: &u32, mut emit: impl FnMut((char, i8), u32, u32)) {
        emit(('T', 1), column + 1, 1);
    }
}

impl Puzzle for Convoy {
    const NAME: &str = "convoy";

    fn read(_: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        cases.push(Self)
    }

    fn backdrop(&self) -> Option<Backdrop> {
        Some(Backdrop::new(
            &Grid::from_fn(3, 5, |_| '.')?,
            &Legend::new(),
        ))
    }

    fn scene(&self, &column: &u32) -> Scene {
        let at = |(row, column)| Position::new(row, column);
        Scene::new(None, "")
            .wide_piece(
                [(0, column + 1), (0, column)].map(at),
                Role::Start,
                "tractor",
                'T',
            )
            .wide_piece(
                [(1, 0), (2, 0), (2, 1)].map(at),
                Role::Other,
                "trailer",
                'L',
            )
            .wide_piece([], Role::Other, "nothing", "")
    }
}

/// Each `R` walks down to the last row. It has no drawing code.
pub(crate) struct Robots(Grid<char>);

impl SearchProblem for Robots {
    type State = (Vec<Position>, u32);
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [(self.0.find_all(&'R').collect(), 0)]
    }

    fn is_goal(&self, (robots, _): &Self::State) -> bool {
        robots.iter().all(|cell| cell.row + 1 == self.0.rows())
    }

    fn successors(&self, state: &Self::State, mut emit: impl FnMut(usize, Self::State, u32)) {
        for (robot, &cell) in state.0.iter().enumerate() {
            if let Some(next) = self.0.step(cell, Direction::Down) {
                let mut robots = state.0.clone();
                robots[robot] = next;
                emit(robot, (robots, state.1 + 1), 1);
            }
        }
    }
}

impl Puzzle for Robots {
    const NAME: &str = "robots";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let legend = Legend::new().floor('.').floor('R');
        legend.read(input, |board| cases.push(Self(board.into_grid())))
    }
}

/// The top row rolls to the right until its last cell is an `A`. It has no drawing code.
pub(crate) struct Belt(Grid<char>);

impl SearchProblem for Belt {
    type State = Grid<char>;
    type Action = &'static str;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Grid<char>> {
        [self.0.clone()]
    }

    fn is_goal(&self, grid: &Grid<char>) -> bool {
        grid[Position::new(0, grid.columns() - 1)] == 'A'
    }

    fn successors(&self, grid: &Grid<char>, mut emit: impl FnMut(&'static str, Grid<char>, u32)) {
        let mut cells = grid.cells().to_vec();
        cells[..grid.columns() as usize].rotate_right(1);
        if let Some(next) = Grid::new(grid.rows(), grid.columns(), cells) {
            emit("roll on", next, 1);
        }
    }
}

impl Puzzle for Belt {
    const NAME: &str = "belt";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let legend = "ABC,']"
            .chars()
            .fold(Legend::new(), |it, symbol| it.symbol(symbol, "load"));
        (legend.floor('.').wall('#')).read(input, |board| cases.push(Self(board.into_grid())))
    }
}

/// Robots slide over a `+-|` drawing, which is read as it stands, until the first is on the goal.
pub(crate) struct Ricochet(Grid<char>);

impl SearchProblem for Ricochet {
    type State = [Position; 2];
    type Action = (usize, Direction);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [Position; 2]> {
        [['R', 'B'].map(|robot| self.0.find(&robot).unwrap())]
    }

    fn is_goal(&self, robots: &[Position; 2]) -> bool {
        self.0[robots[0]] == '*'
    }

    fn successors(
        &self,
        robots: &Self::State,
        mut emit: impl FnMut(Self::Action, Self::State, u32),
    ) {
        for (robot, way) in [0, 1]
            .into_iter()
            .flat_map(|it| Direction::FOUR.map(|way| (it, way)))
        {
            let mut next = *robots;
            while self.0[next[robot] + way] == ' ' && !next.contains(&(next[robot] + way + way)) {
                next[robot] = next[robot] + way + way;
            }
            emit((robot, way), next, 1);
        }
    }
}

impl Puzzle for Ricochet {
    const NAME: &str = "ricochet";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let legend = Legend::new()
            .wall('+')
            .wall('-')
            .wall('|')
            .floor(' ')
            .goal('*');
        let legend = legend.symbol('R', "red robot").symbol('B', "blue robot");
        legend.read(input, |board| cases.push(Self(board.into_grid())))
    }
}

/// It grows with each fruit, and must eat them all. It has no drawing code.
pub(crate) struct Garden(Grid<char>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Snake {
    body: Vec<Position>,
    fruit: Vec<Position>,
}

impl SearchProblem for Garden {
    type State = Snake;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Snake> {
        let [body, fruit] = ['S', '*'].map(|symbol| self.0.find_all(&symbol).collect());
        [Snake { body, fruit }]
    }

    fn is_goal(&self, snake: &Snake) -> bool {
        snake.fruit.is_empty()
    }

    fn successors(&self, snake: &Snake, mut emit: impl FnMut(Direction, Snake, u32)) {
        let steps = self.0.neighbors(snake.body[0]);
        for (direction, head) in steps.filter(|(_, head)| !snake.body.contains(head)) {
            let mut next = snake.clone();
            next.body.insert(0, head);
            next.fruit.retain(|&fruit| fruit != head);
            next.body
                .truncate(snake.body.len() + snake.fruit.len() - next.fruit.len());
            emit(direction, next, 1);
        }
    }
}

impl Puzzle for Garden {
    const NAME: &str = "snake";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let legend = Legend::new().floor('.').start('S').symbol('*', "fruit");
        legend.read(input, |board| cases.push(Self(board.into_grid())))
    }
}

/// Cars drive right until `X` is at the edge. The variants' names say the opposite of what they are.
pub(crate) struct Traffic(Grid<Tile>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tile {
    Wall,
    Empty,
    Car(char),
}

impl SearchProblem for Traffic {
    type State = (Grid<Tile>, &'static str);
    type Action = char;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [(
            self.0.clone(),
            "a caption that is a good deal longer than the board is wide, and goes on",
        )]
    }

    fn is_goal(&self, (grid, _): &Self::State) -> bool {
        (grid.find_all(&Tile::Car('X'))).any(|cell| cell.column + 1 == grid.columns())
    }

    fn successors(
        &self,
        (grid, caption): &Self::State,
        mut emit: impl FnMut(char, Self::State, u32),
    ) {
        for name in 'A'..='Z' {
            let (mut next, car) = (grid.clone(), Tile::Car(name));
            grid.find_all(&car).for_each(|cell| next[cell] = Tile::Wall);
            let cells: Vec<_> = grid
                .find_all(&car)
                .map(|it| it + Direction::Right)
                .collect();
            if !cells.is_empty() && cells.iter().all(|&it| next.get(it) == Some(&Tile::Wall)) {
                for cell in cells {
                    next[cell] = car;
                }
                emit(name, (next, caption), 1);
            }
        }
    }
}

impl Puzzle for Traffic {
    const NAME: &str = "traffic";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let legend = Legend::new().floor('.').wall('#').pieces('A'..='W', "car");
        let legend = legend.pieces(['X'], "red car").map(|symbol| match symbol {
            '.' => Tile::Wall,
            '#' => Tile::Empty,
            name => Tile::Car(name),
        });
        legend.read(input, |board| cases.push(Self(board.into_grid())))
    }

    fn move_name(&self, car: &char) -> String {
        format!("{car} right")
    }
}
