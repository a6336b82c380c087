//! Push a crucible from corner to corner, losing the heat that each cell's digit gives. It cannot
//! turn back, and goes straight for a run that is neither too short nor too long. After Advent of
//! Code 2023, day 17.

use std::io::Write;

use statewalk_kit::prelude::*;

const SHORTEST: Setting<u8> =
    Setting::whole("shortest", "cells before a turn or the end", 1, 1..=99);
const LONGEST: Setting<u8> = Setting::whole("longest", "cells without a turn", 3, 1..=99);

/// One map, and how far a crucible goes straight there.
pub struct City {
    losses: Grid<u32>,
    shortest: u8,
    longest: u8,
}

/// A crucible that has come `run` cells since it last turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crucible {
    cell: Position,
    facing: Direction,
    run: u8,
}

impl SearchProblem for City {
    type State = Crucible;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Crucible> {
        let (cell, run) = (Position::default(), 0);
        [Direction::Right, Direction::Down].map(|facing| Crucible { cell, facing, run })
    }

    fn is_goal(&self, crucible: &Crucible) -> bool {
        crucible.cell == self.losses.bottom_right() && crucible.run >= self.shortest
    }

    fn successors(&self, crucible: &Crucible, mut emit: impl FnMut(Direction, Crucible, u32)) {
        let mut push = |facing, run| {
            if let Some(cell) = self.losses.step(crucible.cell, facing) {
                emit(facing, Crucible { cell, facing, run }, self.losses[cell]);
            }
        };
        if crucible.run < self.longest {
            push(crucible.facing, crucible.run + 1);
        }
        if crucible.run >= self.shortest {
            push(crucible.facing.turn_left(), 1);
            push(crucible.facing.turn_right(), 1);
        }
    }

    fn heuristic(&self, crucible: &Crucible) -> u32 {
        crucible.cell.manhattan(self.losses.bottom_right())
    }

    fn indexing(&self) -> Option<impl Indexing<Crucible>> {
        let axes = (&self.losses, Direction::FOUR, 0..=self.longest);
        Some(index_by(axes, |it: &Crucible| (it.cell, it.facing, it.run)))
    }

    /// Of two crucibles that may turn, the one with the shorter run can do more.
    fn dominance(&self) -> Option<impl Dominance<Crucible>> {
        let axes = (&self.losses, Direction::FOUR);
        let groups = index_by(axes, |it: &Crucible| (it.cell, it.facing));
        Some(partial(groups, |better, worse| {
            better.run == worse.run || (self.shortest..worse.run).contains(&better.run)
        }))
    }
}

fn legend() -> Legend<u32> {
    let digits = Legend::new().symbols('1'..='9', "heat loss");
    digits.map(|digit| digit.to_digit(10).unwrap_or_default())
}

impl Puzzle for City {
    const NAME: &str = "crucible";
    const ABOUT: &str = "lose the least heat in a cart that is hard to steer";
    const SAMPLES: &[(&str, &str)] = &[("crucible.txt", include_str!("../samples/crucible.txt"))];
    const OPTIONS: &[Description] = &[SHORTEST.description(), LONGEST.description()];

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let (shortest, longest) = (options.get(&SHORTEST), options.get(&LONGEST));
        legend().read(input, |board| {
            let losses = board.into_grid();
            cases.push(City {
                losses,
                shortest,
                longest,
            })
        })
    }

    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        legend().generate(&[], request, random, out)
    }
}
