//! Peg solitaire: a peg jumps over its neighbour into a hole, and the neighbour is taken away.
//! Leave one peg, in a hole that is marked `x` if there is one.

use statewalk_kit::prelude::*;

/// One board, of up to 64 cells with its corners. `CellSet<2>` would hold 128.
pub struct Solitaire {
    holes: CellSet,
    start: CellSet,
    targets: CellSet,
    symmetries: Vec<Transform>,
}

impl SearchProblem for Solitaire {
    type State = CellSet;
    type Action = (Position, Direction);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = CellSet> {
        [self.start]
    }

    fn is_goal(&self, &pegs: &CellSet) -> bool {
        pegs.len() == 1 && (self.targets.is_empty() || (pegs - self.targets).is_empty())
    }

    fn successors(&self, &pegs: &CellSet, mut emit: impl FnMut(Self::Action, CellSet, u32)) {
        let empty = self.holes - pegs;
        for direction in Direction::FOUR {
            // Two steps back from the empty holes find all the pegs that can jump, at once.
            let back = direction.opposite();
            let jumpers = (empty.shifted(back) & pegs).shifted(back) & pegs;
            for from in jumpers.iter() {
                let over = from + direction;
                let next = pegs.without(from).without(over).with(over + direction);
                emit((from, direction), next, 1);
            }
        }
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    fn symmetry(&self) -> Option<impl Symmetry<CellSet>> {
        Some(|pegs: &CellSet| pegs.canonical(&self.symmetries))
    }
}

impl Solitaire {
    fn new(grid: &Grid<char>) -> Result<Self, TooLarge> {
        Ok(Self {
            holes: grid.to_set(|&cell| cell != '#')?,
            start: grid.to_set(|&cell| cell == 'o')?,
            targets: grid.to_set(|&cell| cell == 'x')?,
            symmetries: grid
                .map(|&cell| if cell == 'o' { '.' } else { cell })
                .symmetries(),
        })
    }
}

fn legend() -> Legend {
    let board = Legend::new().wall('#').floor('.').piece('o', "peg");
    board.goal('x').occurs(Occurs::Any)
}

impl Puzzle for Solitaire {
    const NAME: &str = "pegs";
    const ABOUT: &str = "peg solitaire: jump until one peg is left";
    const SAMPLES: &[(&str, &str)] =
        &[("pegs-small.txt", include_str!("../samples/pegs-small.txt"))];

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        legend().reader().read_with_input(input, |board, input| {
            let solitaire = Self::new(board.grid());
            cases.push(solitaire.map_err(|cause| input.error(board.place(), cause))?)
        })
    }
}
