//! Sokoban: push every box onto a goal, in the fewest pushes or the fewest moves.
//!
//! ```
//! use sokoban::Sokoban;
//! use statewalk::{Engine, engines::AStar};
//! use statewalk_kit::{Puzzle, read_text};
//!
//! let levels = read_text::<Sokoban>("7#|#@-$-.#|7#", &[("metric", "moves")])?;
//! let report = AStar::new().solve(&levels[0])?;
//! let route = report.solution().expect("it can be solved").route();
//! assert_eq!(levels[0].moves(route).concat(), "rRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod access;
mod assignment;
mod case;
mod cells;
mod corral;
mod distances;
mod draw;
mod floor;
mod freeze;
mod generate;
mod guidance;
mod level;
mod macro_fess;
mod player;
mod read;
mod regions;
mod rules;
mod state;

use std::io::Write;

use case::Metric;
pub use case::Sokoban;
use guidance::tables::suits;
pub use read::Square;
pub use state::{Push, State};
use statewalk::{Outcome, Route};
use statewalk_kit::{
    Backdrop, Cases, Controls, Description, EngineEntry, Engines, GenerateError, Generation, Input,
    Options, Position, Preparation, PrepareError, Puzzle, Random, ReadError, Scene, Setting,
};

const METRIC: Setting<Metric> = Setting::choice(
    "metric",
    "what the cost counts",
    &[("pushes", Metric::Pushes), ("moves", Metric::Moves)],
);

impl Puzzle for Sokoban {
    const NAME: &str = "sokoban";
    const ABOUT: &str = "push every box onto a goal; reads XSB collections";
    const SAMPLES: &[(&str, &str)] = &[("small.xsb", include_str!("../samples/small.xsb"))];
    const OPTIONS: &[Description] = &[METRIC.description()];
    const GENERATOR_OPTIONS: &[Description] = &[generate::BOXES.description()];

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let metric = options.get(&METRIC);
        read::collection(input, |title, plan| {
            cases.push_titled(title, Self::new(plan, metric))
        })
    }

    fn prepare(&mut self, preparation: &mut Preparation<'_>) -> Result<(), PrepareError> {
        Ok(self.measure(preparation)?)
    }

    fn quick_engine(&self) -> &'static str {
        suits(&self.level).map_or("fess", |()| "macro-fess")
    }

    fn engines(engines: &mut Engines<Self>) {
        let help = "feature-space search over macro moves, from both ends";
        let entry = EngineEntry::new("macro-fess", help, |_| macro_fess::MacroFess);
        engines.add(entry.suits(|case: &Self| suits(&case.level)));
    }

    /// One letter of LURD for each step of the player.
    fn moves(&self, route: &Route<Self>) -> Vec<String> {
        self.lurd(self.level.entrance, route)
    }

    fn notation(&self) -> &'static str {
        match self.metric {
            Metric::Pushes => {
                "The cost counts pushes. The moves l, u, r and d walk left, up, right and down, and capitals push."
            }
            Metric::Moves => {
                "The cost counts all steps. The moves l, u, r and d walk left, up, right and down, and capitals push."
            }
        }
    }

    fn controls(&self) -> impl Controls<Self> {
        player::Steps(self)
    }

    fn warning(&self, _: &Outcome<Self>) -> Option<String> {
        let at = self.stranded()?;
        let what = ["goal", "box"][usize::from(self.squares()[at].has_box())];
        let (row, column) = (at.row + 1, at.column + 1);
        Some(format!(
            "walls separate the player from the {what} in the level's row {row}, column {column}"
        ))
    }

    fn backdrop(&self) -> Option<Backdrop> {
        Some(draw::backdrop(self))
    }

    /// On no cell, so that heat maps show where the boxes were.
    fn cell(&self, _: &State) -> Option<Position> {
        None
    }

    fn scene(&self, state: &State) -> Scene {
        draw::scene(self, state)
    }

    fn scenes(&self, route: &Route<Self>) -> impl Iterator<Item = Scene> {
        draw::scenes(self, route)
    }

    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        generate::levels(request, random, out)
    }
}
