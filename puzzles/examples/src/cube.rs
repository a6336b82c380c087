//! The 2×2×2 cube. Any turn of the upper, right or front face is one move, so the eighth corner
//! never moves. A case is a line of turns that scramble it, such as `R U2 F'`.

use std::array::from_fn;

use statewalk_kit::prelude::*;
use statewalk_kit::{Field, Permutations};

/// The corners, in the order of `STICKERS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    /// Which corner is in each place.
    places: [u8; 8],
    /// By how many thirds of a turn it is twisted there, clockwise.
    twists: [u8; 8],
}

const SOLVED: Cube = cube([0, 1, 2, 3, 4, 5, 6, 7], [0; 8]);

/// For each face: the names of its turns, and what a quarter turn makes of the solved cube.
const FACES: [([&str; 3], Cube); 3] = [
    (["U", "U2", "U'"], cube([3, 0, 1, 2, 4, 5, 6, 7], [0; 8])),
    (
        ["R", "R2", "R'"],
        cube([4, 1, 2, 0, 6, 5, 3, 7], [2, 0, 0, 1, 1, 0, 2, 0]),
    ),
    (
        ["F", "F2", "F'"],
        cube([1, 5, 2, 3, 0, 4, 6, 7], [1, 2, 0, 0, 2, 1, 0, 0]),
    ),
];

const fn cube(places: [u8; 8], twists: [u8; 8]) -> Cube {
    Cube { places, twists }
}

impl Cube {
    /// Calls `emit` with each turn, and the cube after it.
    fn turns(self, mut emit: impl FnMut(&'static str, Self)) {
        for (names, quarter) in FACES {
            let (from, mut last) = (quarter.places.map(usize::from), self);
            for name in names {
                let twists = from_fn(|to| (last.twists[from[to]] + quarter.twists[to]) % 3);
                last = cube(from.map(|place| last.places[place]), twists);
                emit(name, last);
            }
        }
    }
}

/// One scrambled cube.
pub struct Scramble(Cube);

impl SearchProblem for Scramble {
    type State = Cube;
    type Action = &'static str;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Cube> {
        [self.0]
    }

    fn is_goal(&self, cube: &Cube) -> bool {
        *cube == SOLVED
    }

    fn successors(&self, cube: &Cube, mut emit: impl FnMut(&'static str, Cube, u32)) {
        cube.turns(|name, next| emit(name, next, 1));
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    /// One table knows only where the corners are, and one only how they are twisted.
    fn abstractions(&self) -> Option<impl Abstractions<Cube>> {
        let places = forget(|it: &Cube| cube(it.places, SOLVED.twists));
        let twists = |it: &Cube| cube(SOLVED.places, it.twists);
        Some(places.or(twists).towards(SOLVED, ()))
    }

    /// Six twists settle the seventh.
    fn indexing(&self) -> Option<impl Indexing<Cube>> {
        let orders = Permutations::of(7)?;
        let axes = (0..orders.count(), 0..3_u32.pow(6));
        Some(index_by(axes, move |cube: &Cube| {
            let digits = cube.twists[..6].iter();
            let twists = digits.fold(0, |number, &twist| number * 3 + u32::from(twist));
            (orders.rank(cube.places), twists)
        }))
    }
}

/// The solved cube, unfolded.
fn net() -> Grid<char> {
    let rows = [
        "##WW####", "##WW####", "OOGGRRBB", "OOGGRRBB", "##YY####", "##YY####",
    ];
    Grid::from_rows(rows.map(str::chars))
}

/// For each place, the row and column of its stickers in the net, clockwise from the top or bottom.
const STICKERS: [[(u32, u32); 3]; 8] = [
    [(1, 3), (2, 4), (2, 3)],
    [(1, 2), (2, 2), (2, 1)],
    [(0, 2), (2, 0), (2, 7)],
    [(0, 3), (2, 6), (2, 5)],
    [(4, 3), (3, 3), (3, 4)],
    [(4, 2), (3, 1), (3, 2)],
    [(5, 3), (3, 5), (3, 6)],
    [(5, 2), (3, 7), (3, 0)],
];

fn turned(cube: Cube, word: Field<'_>) -> Result<Cube, ReadError> {
    let mut found = None;
    cube.turns(|name, next| found = found.or((name == word.text()).then_some(next)));
    found.ok_or_else(|| word.error("a turn is U, R or F, alone or followed by 2 or '"))
}

impl Puzzle for Scramble {
    const NAME: &str = "cube";
    const ABOUT: &str = "solve the 2x2x2 cube in the fewest turns";
    const SAMPLES: &[(&str, &str)] = &[("cube.txt", include_str!("../samples/cube.txt"))];

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        while input.skip_blank_lines()?
            && let Some(line) = input.line()?
        {
            let scrambled = line.fields().try_fold(SOLVED, turned);
            match scrambled {
                Ok(cube) => cases.push(Self(cube))?,
                Err(error) => input.skip_case(error)?,
            }
        }
        Ok(())
    }

    fn backdrop(&self) -> Option<Backdrop> {
        let legend = Legend::new()
            .piece('W', "white")
            .piece('Y', "yellow")
            .piece('G', "green");
        let legend = legend
            .piece('B', "blue")
            .piece('R', "red")
            .piece('O', "orange");
        Some(Backdrop::new(&net(), &legend.wall('#')))
    }

    fn scene(&self, cube: &Cube) -> Scene {
        let net = net();
        let sticker = |place: usize, side: usize| {
            let (row, column) = STICKERS[place][side % 3];
            Position::new(row, column)
        };
        Scene::of((0..24).map(|number| {
            let (place, side) = (number / 3, number % 3);
            let (corner, twist) = (cube.places[place].into(), usize::from(cube.twists[place]));
            (sticker(place, side + twist), net[sticker(corner, side)])
        }))
    }

    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn std::io::Write,
    ) -> Result<(), GenerateError> {
        let names = FACES.map(|(names, _)| names).concat();
        for _ in 0..request.count() {
            let turns = [(); 25].map(|()| names[random.below(9) as usize]);
            writeln!(out, "{}", turns.join(" "))?;
        }
        Ok(())
    }
}
