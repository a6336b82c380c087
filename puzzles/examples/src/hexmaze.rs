//! A maze of hexagons on several floors. A ladder, `H`, joins its cell to the one above it.

use std::io::Write;

use statewalk_kit::prelude::*;

const SHAPE: Shape = Shape::HEXAGONAL.with_floors();

/// One maze, with all its floors.
pub struct HexMaze {
    cells: Lattice<char>,
    start: Position,
}

impl SearchProblem for HexMaze {
    type State = Position;
    type Action = Heading;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.start]
    }

    fn is_goal(&self, &cell: &Position) -> bool {
        self.cells[cell] == 'E'
    }

    fn successors(&self, &cell: &Position, mut emit: impl FnMut(Heading, Position, u32)) {
        for (heading, next) in self.cells.open_neighbors(cell, |&tile| tile != '#') {
            let is_allowed = match heading {
                Heading::Upstairs => self.cells[cell] == 'H',
                Heading::Downstairs => self.cells[next] == 'H',
                _ => true,
            };
            if is_allowed {
                emit(heading, next, 1);
            }
        }
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn indexing(&self) -> Option<impl Indexing<Position>> {
        Some(index_by(self.cells.grid(), |&cell| cell))
    }
}

fn legend() -> Legend {
    let maze = Legend::new().wall('#').floor('.').start('S').goal('E');
    maze.symbol('H', "ladder")
}

impl Puzzle for HexMaze {
    const NAME: &str = "hexmaze";
    const ABOUT: &str = "a maze of hexagons, with ladders between its floors";
    const SAMPLES: &[(&str, &str)] = &[("hexmaze.txt", include_str!("../samples/hexmaze.txt"))];
    const GENERATOR_OPTIONS: &[Description] = SHAPE.generator_options();

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        SHAPE.read(&legend(), input, |board| {
            let (cells, start) = (board.lattice, board.start);
            cases.push(Self { cells, start })
        })
    }

    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        let shares = [('#', 0.35), ('H', 0.04)];
        SHAPE.generate(&legend(), &shares, request, random, out)
    }
}
