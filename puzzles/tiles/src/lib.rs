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
mod frames;
mod generate;
mod heuristic;
mod options;
mod ranking;
mod read;
mod rules;
mod state;
mod step;

use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

pub use board::{Board, Goal, Shape};
pub use frame::Frame;
use frames::Frames;
use options::{GOAL, GOALS, HEURISTIC};
pub use rules::Sliding;
pub use state::{State, Word};
use statewalk::Outcome;
use statewalk_kit::{
    Backdrop, Cases, Description, GenerateError, Generation, Input, Options, Position, Preparation,
    PrepareError, Puzzle, Random, ReadError, Scene,
};

/// The plugin, and the type of its cases of up to 16 cells. Larger ones are `Sliding<u128>`.
pub type Tiles = Sliding<u64>;

impl<W: Word> Puzzle for Sliding<W> {
    const NAME: &str = "tiles";
    const ABOUT: &str = "sliding tiles from 2x2 to 5x5, such as the 15-puzzle";
    const SAMPLES: &[(&str, &str)] = &[
        ("eight.txt", include_str!("../samples/eight.txt")),
        ("oblong.txt", include_str!("../samples/oblong.txt")),
    ];
    const OPTIONS: &[Description] = &[
        GOAL.description(),
        HEURISTIC.description(),
        read::SIDES.description(),
    ];
    const GENERATOR_OPTIONS: &[Description] = &[generate::SCRAMBLE.description()];

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let frames = Arc::new(Mutex::new(Frames::new(options.get(&HEURISTIC))));
        let mut latest = None::<Frame>;
        read::cases(input, options, |entry, goal| {
            let frame = latest.take().filter(|frame| *frame.goal == goal);
            let frame = latest.insert(frame.unwrap_or_else(|| Frame::towards(&goal)));
            let (title, board) = (entry.number.unwrap_or_default(), &entry.board);
            let frames = Some(Arc::clone(&frames));
            if board.shape.is_small() {
                cases.push_titled(title, Sliding::<u64>::fitted(frame, board, frames))
            } else {
                cases.push_titled(title, Sliding::<u128>::fitted(frame, board, frames))
            }
        })
    }

    fn prepare(&mut self, preparation: &mut Preparation<'_>) -> Result<(), PrepareError> {
        let Some(frames) = self.frames.take() else {
            return Ok(());
        };
        let mut frames = frames.lock().unwrap_or_else(PoisonError::into_inner);
        preparation.shared(|preparation| frames.equip(self, preparation))
    }

    fn chosen_options(&self) -> Vec<(&'static str, String)> {
        let lookups = self.frame.lookups.as_ref();
        let heuristic = lookups.map_or("manhattan", |it| it.name());
        vec![(HEURISTIC.description().name(), heuristic.to_owned())]
    }

    /// Few short paths lead to the same board, so a table costs more than it saves.
    fn default_engine(&self) -> &'static str {
        "idastar:table=off"
    }

    fn warning(&self, outcome: &Outcome<Self>) -> Option<String> {
        let is_stuck = matches!(outcome, Outcome::Unsolvable);
        let suited = GOALS
            .iter()
            .filter(|it| is_stuck && self.start().can_reach(it.1));
        let options = suited.map(|(name, _)| format!("--set goal={name}"));
        let options = options.reduce(|all, next| format!("{all} or {next}"))?;
        Some(format!(
            "this board's parity suits another goal: try {options}"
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
