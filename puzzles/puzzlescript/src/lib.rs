//! Games written in [PuzzleScript](https://www.puzzlescript.net): each level is a case.
//!
//! ```
//! use puzzlescript::Level;
//! use statewalk::{Engine, engines::Bfs};
//!
//! let levels = statewalk_kit::read_file::<Level>("samples/nightmare.txt", &[])?;
//! assert_eq!(Bfs::new().solve(&levels[0])?.cost(), Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate is a compiler and the machine that it compiles for:
//!
//! | Step | Modules | Gives |
//! |---|---|---|
//! | 1. parse | `parse` | the `source`: rules and levels that name objects by number |
//! | 2. compile | `compile` | a `game`, with a copy of each rule for every direction and choice |
//! | 3. look ahead | `reach` | what can ever happen in one level |
//! | 4. slice | `slice` | the part of the game that can matter there |
//! | 5. fit | `program`, `state` | tests and writes on `planes` of bits, and their bytes |
//! | 6. make a move | `run` | the next board, for a search in `space` or a person in `play` |
//!
//! Reading takes the first step. The others are taken by a `level` when it needs them, within the
//! user's limits. Beside those, `guide` rates a board by the win conditions, and `whole` and `draw`
//! show it.

mod cell;
mod compile;
mod controls;
mod diagnostic;
mod draw;
mod game;
mod guide;
mod level;
mod limits;
mod moves;
mod names;
mod parse;
mod planes;
mod play;
mod program;
mod reach;
mod read;
mod rules;
mod run;
mod slice;
mod source;
mod space;
mod state;
mod whole;

use statewalk::{Outcome, Route};
use statewalk_kit::{
    Backdrop, Cases, Controls, Description, Input, Options, Position, Preparation, PrepareError,
    Puzzle, ReadError, Scene,
};

use controls::Keys;

pub use level::Level;
pub use moves::Move;
pub use state::State;

impl Puzzle for Level {
    const NAME: &str = "puzzlescript";
    const ABOUT: &str = "win each level of a game that is written in PuzzleScript";
    const SAMPLES: &[(&str, &str)] = &[
        ("curling.txt", include_str!("../samples/curling.txt")),
        ("magnet.txt", include_str!("../samples/magnet.txt")),
        ("nightmare.txt", include_str!("../samples/nightmare.txt")),
    ];
    const OPTIONS: &[Description] = &[read::IS_LUCKY.description(), read::WAITS.description()];

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        read::levels(input, options, cases)
    }

    /// A limit that is reached here is the search's reason to stop.
    fn prepare(&mut self, preparation: &mut Preparation<'_>) -> Result<(), PrepareError> {
        let game = preparation.shared(|shared| {
            self.watch.obey(&shared.limits());
            self.game()
        });
        self.unless_halted(game);
        self.watch.obey(&preparation.limits());
        Ok(())
    }

    fn default_engine(&self) -> &'static str {
        "bfs"
    }

    fn warning(&self, _: &Outcome<Self>) -> Option<String> {
        (self.space()?.starts.is_empty())
            .then(|| "the rules that run as the level starts never come to rest".to_owned())
    }

    fn controls(&self) -> impl Controls<Self> {
        Keys {
            level: self,
            seed: None,
        }
    }

    fn state_json(&self, state: &State) -> Option<String> {
        serde_json::to_string(&self.board(state)).ok()
    }

    fn backdrop(&self) -> Option<Backdrop> {
        self.stage().backdrop(&self.source)
    }

    /// On no cell, so that heat maps show where the pieces were.
    fn cell(&self, _: &State) -> Option<Position> {
        None
    }

    fn scene(&self, state: &State) -> Scene {
        self.stage().scene(&self.source, &self.whole(state))
    }

    fn scenes(&self, route: &Route<Self>) -> impl Iterator<Item = Scene> {
        self.wholes(route)
            .map(|board| self.stage().scene(&self.source, &board))
    }
}
