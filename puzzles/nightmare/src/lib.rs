//! Nightmare (HDU 1072): leave a maze before a bomb's timer runs out.
//!
//! Each move takes a minute off the timer, and arriving anywhere with none left is fatal. A reset
//! sets the timer back to full. The answer is the fewest minutes to an exit.
//!
//! ```
//! use nightmare::Nightmare;
//! use statewalk::{Engine, engines::Bfs};
//!
//! let mazes = statewalk_kit::read_text::<Nightmare>("3 3\n2 1 1\n1 1 0\n1 1 3\n", &[])?;
//! assert_eq!(Bfs::new().solve(&mazes[0])?.cost(), Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bit_parallel;
mod draw;
mod exits;
mod generate;
mod read;
mod reversal;
mod rules;
mod tile;

use std::io::Write;

use statewalk_kit::prelude::*;

use bit_parallel::BitParallel;
pub use generate::corner_to_corner;
pub use read::maze_reader;
pub use rules::{Nightmare, State};
pub use tile::Tile;

const TIMER: Setting<u32> = Setting::whole("timer", "the minutes on a full timer", 6, 1..=65_535);

impl Puzzle for Nightmare {
    const NAME: &str = "nightmare";
    const ABOUT: &str = "leave a maze before a bomb's timer runs out (HDU 1072)";
    const SAMPLES: &[(&str, &str)] = &[("judge.txt", include_str!("../samples/judge.txt"))];
    const OPTIONS: &[Description] = &[TIMER.description(), Layout::SETTING.description()];
    const GENERATOR_OPTIONS: &[Description] = generate::OPTIONS;

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let timer = options.get(&TIMER);
        maze_reader(options.get(&Layout::SETTING)).read(input, |board| {
            let start = board.start();
            cases.push(Nightmare::new(board.into_grid(), start, timer))
        })
    }

    fn default_engine(&self) -> &'static str {
        if BitParallel::fits(self) {
            BitParallel::NAME
        } else {
            "astar"
        }
    }

    fn engines(engines: &mut Engines<Self>) {
        engines.add(BitParallel::entry());
    }

    fn backdrop(&self) -> Option<Backdrop> {
        Some(draw::backdrop(self))
    }

    fn cell(&self, state: &State) -> Option<Position> {
        Some(state.cell)
    }

    fn scene(&self, state: &State) -> Scene {
        draw::scene(state)
    }

    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        generate::write(request, random, out)
    }
}
