//! A maze as a plugin.

use std::io::Write;

use statewalk_kit::prelude::*;

use crate::maze::{MOST_ROBOTS, MazeOf};
use crate::state::Move;
use crate::{generate, read};

/// A maze with one start. It comes from [`Puzzle::read`], and as a plugin it reads every maze.
pub type Maze = MazeOf<1>;

/// A maze with two to twelve starts.
pub type TeamMaze = MazeOf<MOST_ROBOTS>;

impl<const ROBOTS: usize> MazeOf<ROBOTS> {
    /// The single steps of `route`, whatever its moves are, each with the robot that takes it.
    fn steps(&self, route: &Route<Self>) -> Vec<(usize, Direction)> {
        let mut steps = Vec::new();
        for (pair, &action) in route.states().windows(2).zip(route.actions()) {
            let (Move::Step(number, _) | Move::Walk(number, _)) = action;
            let robot = usize::from(number.saturating_sub(1));
            if let Move::Step(_, direction) = action {
                steps.push((robot, direction));
            } else if let Some(walks) = &self.walks {
                let ends = [pair[0].cells[robot], pair[1].cells[robot]];
                let walk = walks.steps(&self.tiles, ends, pair[0].keys);
                steps.extend(walk.into_iter().map(|direction| (robot, direction)));
            }
        }
        steps
    }
}

impl<const ROBOTS: usize> Puzzle for MazeOf<ROBOTS> {
    const NAME: &str = "keys";
    const ABOUT: &str = "a maze of keys and doors: reach the exit, or hold every key";
    const SAMPLES: &[(&str, &str)] = &[
        ("judge.txt", include_str!("../samples/judge.txt")),
        ("vaults.txt", include_str!("../samples/vaults.txt")),
        ("robots.txt", include_str!("../samples/robots.txt")),
    ];
    const OPTIONS: &[Description] = read::OPTIONS;
    const GENERATOR_OPTIONS: &[Description] = generate::OPTIONS;

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        read::read(input, options, cases, |maze| maze, |team| team)
    }

    fn prepare(&mut self, preparation: &mut Preparation<'_>) -> Result<(), PrepareError> {
        self.measure(preparation)?;
        self.takes_walks = self.walks.is_some();
        Ok(())
    }

    fn prepares_moves(&self) -> bool {
        self.may_walk() || self.has_idle_deadline()
    }

    /// One walk stands for many routes, so the moves stay steps, and the walks only bound them.
    fn prepare_for_routes(
        &mut self,
        preparation: &mut Preparation<'_>,
    ) -> Result<(), PrepareError> {
        self.takes_walks = false;
        self.measure(preparation)
    }

    fn moves(&self, route: &Route<Self>) -> Vec<String> {
        let name = |(robot, step)| format!("{:?}", Move::Step(Self::number(robot), step));
        self.steps(route).into_iter().map(name).collect()
    }

    fn cell(&self, state: &Self::State) -> Option<Position> {
        (state.positions().len() == 1).then(|| state.cells[0])
    }

    fn scene(&self, state: &Self::State) -> Scene {
        state.scene()
    }

    /// A scene for every step, though the search may move from key to key.
    fn scenes(&self, route: &Route<Self>) -> impl Iterator<Item = Scene> {
        let mut steps = self.steps(route).into_iter();
        let states = std::iter::successors(route.states().first().copied(), move |state| {
            let (robot, direction) = steps.next()?;
            let cell = self.tiles.step(state.cells[robot], direction)?;
            self.after(state, robot, cell, 1)
        });
        states.map(|state| state.scene())
    }

    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        generate::generate(request, random, out)
    }
}
