//! A walker on each shape of board. The first word of the input names the shape.

use statewalk_kit::prelude::*;

/// The board, and whether its left and right halves are alike.
pub(crate) struct Rover(Lattice<char>, bool);

impl SearchProblem for Rover {
    type State = Position;
    type Action = Heading;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        self.0.grid().find(&'S')
    }

    fn is_goal(&self, &cell: &Position) -> bool {
        self.0[cell] == 'E'
    }

    fn successors(&self, &cell: &Position, mut emit: impl FnMut(Heading, Position, u32)) {
        for (heading, next) in self.0.open_neighbors(cell, |&tile| tile != '#') {
            emit(heading, next, 1);
        }
    }

    fn symmetry(&self) -> Option<impl Symmetry<Position>> {
        let last = self.0.grid().columns() - 1;
        let on_the_left =
            move |it: &Position| Position::new(it.row, it.column.min(last - it.column));
        self.1.then_some(on_the_left)
    }
}

impl Puzzle for Rover {
    const NAME: &str = "rover";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let text = input.line()?.unwrap().text().to_owned();
        let mut words = text.split(' ');
        let name = words.next().unwrap();
        let grid = Grid::from_rows(words.map(str::chars));
        let mut board = match name {
            "hexagons" => Lattice::new(grid, Shape::HEXAGONAL),
            "floors" => Lattice::stacked(grid, Shape::SQUARE, 2),
            "tower" => Lattice::stacked(grid, Shape::HEXAGONAL.wrapping(), 2),
            "mirrored" => grid.into(),
            "wrapping" => Lattice::new(grid, Shape::SQUARE.wrapping()),
            _ => Lattice::new(grid, Shape::WALLED),
        };
        if board.shape().is_walled() {
            board.add_wall(Position::new(0, 0), Direction::Right);
            board.add_wall(Position::new(0, 2), Direction::Down);
        }
        cases.push(Self(board, name == "mirrored"))
    }

    fn backdrop(&self) -> Option<Backdrop> {
        let legend = Legend::new().wall('#').start('S').goal('E');
        Some(Backdrop::of_lattice(&self.0, &legend))
    }
}
