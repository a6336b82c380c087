//! Sliding tile puzzles from 2×2 to 5×5, such as the 15-puzzle.
//!
//! [`Tiles`] is the plugin. To search without text, put a [`Board`] in a [`Frame`], which holds
//! the goal and the heuristic, and get a [`Sliding`] problem.
//!
//! ```
//! use statewalk::{Engine, engines::AStar};
//!
//! let cases = statewalk_kit::read_text::<tiles::Tiles>("1 2 3\n_ 4 5\n", &[])?;
//! assert_eq!(AStar::new().solve(&cases[0])?.cost(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod draw;
mod frame;
mod generate;
mod heuristic;
mod ranking;
mod read;
mod rules;
mod state;
mod step;
mod workshop;

use std::io::Write;

pub use board::{Board, Goal, Shape};
pub use frame::Frame;
pub use read::read_board;
pub use rules::Sliding;
pub use state::{State, Word};
use statewalk::Outcome;
use statewalk_kit::{
    Backdrop, Cases, Description, GenerateError, Generation, Input, Options, Position, Puzzle,
    Random, ReadError, Scene, Setting,
};
use workshop::{Heuristic, Workshop};

/// The plugin, and the type of its cases of up to 16 cells. Larger ones are `Sliding<u128>`.
pub type Tiles = Sliding<u64>;

const GOALS: [(&str, Goal); 2] = [
    ("blank-last", Goal::BlankLast),
    ("blank-first", Goal::BlankFirst),
];
const GOAL: Setting<Goal> = Setting::choice("goal", "where the blank ends up", &GOALS);
const HEURISTIC: Setting<Heuristic> = Setting::choice(
    "heuristic",
    "the lower bound; auto builds pattern tables once the boards are worth it",
    &[
        ("auto", Heuristic::Auto),
        ("manhattan", Heuristic::Manhattan),
        ("linear-conflict", Heuristic::LinearConflict),
        ("pattern", Heuristic::Pattern),
    ],
);

impl<W: Word> Puzzle for Sliding<W> {
    const NAME: &str = "tiles";
    const ABOUT: &str = "sliding tiles from 2x2 to 5x5, such as the 15-puzzle";
    const OPTIONS: &[Description] = &[GOAL.description(), HEURISTIC.description()];
    const GENERATOR_OPTIONS: &[Description] = &[generate::SCRAMBLE.description()];

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let mut workshop = Workshop::new(options.get(&GOAL), options.get(&HEURISTIC));
        let mut next = read_board(input)?;
        if next.is_none() {
            return Err(input.file_error("there is no board here"));
        }
        while let Some(board) = next {
            if board.shape.is_small() {
                workshop.push::<u64>(&board, input, cases)?;
            } else {
                workshop.push::<u128>(&board, input, cases)?;
            }
            next = read_board(input)?;
        }
        Ok(())
    }

    /// Few short paths lead to the same board, so a table costs more than it saves.
    fn default_engine(&self) -> &'static str {
        "idastar:table=off"
    }

    fn warning(&self, outcome: &Outcome<Self>) -> Option<String> {
        let Outcome::Unsolvable = outcome else {
            return None;
        };
        let start = self.start();
        let (name, _) = GOALS.iter().find(|&&(_, goal)| start.can_reach(goal))?;
        Some(format!(
            "this board's parity suits the other goal: try --set goal={name}"
        ))
    }

    fn backdrop(&self) -> Option<Backdrop> {
        draw::backdrop(self.frame.shape)
    }

    fn cell(&self, state: &State<W>) -> Option<Position> {
        Some(draw::position(self.frame.shape, state.blank()))
    }

    fn scene(&self, state: &State<W>) -> Scene {
        draw::scene(&self.frame, state)
    }

    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        generate::boards(request, random, out)
    }
}
