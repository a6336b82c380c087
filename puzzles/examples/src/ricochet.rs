//! Ricochet Robots: a robot that moves goes on until a wall or another robot stops it. Bring the
//! red one to rest on the target, `*`.

use std::io::Write;

use statewalk_kit::prelude::*;

const SHAPE: Shape = Shape::WALLED;
const ROBOTS: [(char, &str); 4] = [
    ('R', "red robot"),
    ('G', "green robot"),
    ('B', "blue robot"),
    ('Y', "yellow robot"),
];

/// Where each of the `ROBOTS` is.
pub type Robots = [Position; 4];

/// One board, with its robots and its target.
pub struct Ricochet {
    board: Lattice<char>,
    start: Robots,
}

impl SearchProblem for Ricochet {
    type State = Robots;
    type Action = (char, Direction);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Robots> {
        [self.start]
    }

    fn is_goal(&self, &[red, ..]: &Robots) -> bool {
        self.board[red] == '*'
    }

    fn successors(&self, robots: &Robots, mut emit: impl FnMut(Self::Action, Robots, u32)) {
        for (robot, (letter, _)) in ROBOTS.into_iter().enumerate() {
            for direction in Direction::FOUR {
                let ahead = self.board.ray(robots[robot], direction);
                if let Some(rest) = ahead.take_while(|cell| !robots.contains(cell)).last() {
                    let mut next = *robots;
                    next[robot] = rest;
                    emit((letter, direction), next, 1);
                }
            }
        }
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    /// The three that only get in the way are alike.
    fn symmetry(&self) -> Option<impl Symmetry<Robots>> {
        Some(|&(mut robots): &Robots| {
            robots[1..].sort_unstable();
            robots
        })
    }
}

fn legend() -> Legend {
    let board = Legend::new().floor('.').goal('*');
    let add = |legend: Legend, (letter, name)| legend.pieces([letter], name).occurs(Occurs::Once);
    ROBOTS.into_iter().fold(board, add)
}

impl Puzzle for Ricochet {
    const NAME: &str = "ricochet";
    const ABOUT: &str = "Ricochet Robots: bring the red robot to rest on the target";
    const SAMPLES: &[(&str, &str)] = &[("ricochet.txt", include_str!("../samples/ricochet.txt"))];
    const GENERATOR_OPTIONS: &[Description] = SHAPE.generator_options();

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        SHAPE.read(&legend(), input, |drawn| {
            let board = drawn.lattice;
            let find = |(letter, _)| board.grid().find(&letter).expect("the legend requires it");
            let start = ROBOTS.map(find);
            cases.push(Self { board, start })
        })
    }

    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        SHAPE.generate(&legend(), &[], request, random, out)
    }
}
