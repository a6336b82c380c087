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
//! | 1. parse | `parse` | the game as it is written, in `syntax` |
//! | 2. resolve names | `names`, `resolve`, `drawing` | rules and levels that name objects by number |
//! | 3. expand rules | `expand` | a copy of each rule for every direction and choice |
//! | 4. compile | `compile`, `cell` | a `game`, whose rules test and write planes of bits |
//! | 5. slice | `reach`, `slice` | the part of that game which can matter in one level |
//! | 6. fit | `fit`, `state` | a `program` for that level, and its states |
//! | 7. make a move | `run` | the next board, for a search in `space` or a person in `play` |
//!
//! Reading takes the first two steps. The others are taken by a `level` when it needs them, within
//! the user's limits. Beside those, `guide` rates a board by the win conditions, and `whole` and
//! `draw` show it.

mod art;
mod cell;
mod compile;
mod controls;
mod diagnostic;
mod draw;
mod drawing;
mod expand;
mod fit;
mod game;
mod guide;
mod layout;
mod legend;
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
mod resolve;
mod rules;
mod run;
mod slice;
mod space;
mod state;
mod syntax;
mod whole;

use statewalk::{Outcome, Route};
use statewalk_kit::{
    Backdrop, Cases, Controls, Description, Input, Options, Position, Preparation, PrepareError,
    Puzzle, ReadError, Scene, Setting,
};

use controls::Keys;
use space::Settings;

pub use level::Level;
pub use moves::Move;
pub use state::State;

const IS_LUCKY: Setting<bool> = Setting::choice(
    "chance",
    "where chance can change an answer: stop, or let each choice fall as the player would wish",
    &[("stop", false), ("lucky", true)],
);
const WAITS: Setting<bool> = Setting::choice(
    "clock",
    "where real time can change an answer: stop, or make a tick the move wait",
    &[("stop", false), ("wait", true)],
);

impl Puzzle for Level {
    const NAME: &str = "puzzlescript";
    const ABOUT: &str = "win each level of a game that is written in PuzzleScript";
    const SAMPLES: &[(&str, &str)] = &[
        ("curling.txt", include_str!("../samples/curling.txt")),
        ("magnet.txt", include_str!("../samples/magnet.txt")),
        ("nightmare.txt", include_str!("../samples/nightmare.txt")),
    ];
    const OPTIONS: &[Description] = &[IS_LUCKY.description(), WAITS.description()];

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let settings = Settings {
            is_lucky: options.get(&IS_LUCKY),
            waits: options.get(&WAITS),
        };
        read::levels(input, settings, cases)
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
        let stage = self.stage();
        draw::backdrop(&self.shared.source, &stage.opening, &stage.changes)
    }

    /// On no cell, so that heat maps show where the pieces were.
    fn cell(&self, _: &State) -> Option<Position> {
        None
    }

    fn scene(&self, state: &State) -> Scene {
        draw::scene(
            &self.shared.source,
            &self.layout(state),
            &self.stage().changes,
        )
    }

    fn scenes(&self, route: &Route<Self>) -> impl Iterator<Item = Scene> {
        let scene = |layout| draw::scene(&self.shared.source, &layout, &self.stage().changes);
        self.layouts(route).map(scene)
    }
}
