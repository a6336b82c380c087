//! Shortest ways on the grid maps of the Moving AI benchmarks.
//!
//! A [`Query`] joins two cells of a [`Map`]. Any engine can search it, and [`JumpPointSearch`] is
//! the fastest where a map has many queries.
//!
//! ```
//! use gridmap::{JumpPointSearch, Query};
//! use statewalk::Engine;
//!
//! let map = "type octile\nheight 3\nwidth 4\nmap\n..@.\n....\n....\n";
//! let queries = statewalk_kit::read_text::<Query>(map, &[("from", "0,0"), ("to", "3,0")])?;
//! let report = JumpPointSearch::new().solve(&queries[0])?;
//! assert_eq!(report.cost().unwrap().to_string(), "4.414214");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compass;
mod costs;
mod draw;
mod generate;
mod ground;
mod jps;
mod jump;
mod listing;
mod map;
mod read;
mod rules;

use std::io::Write;

use statewalk_kit::prelude::*;

pub use compass::Cell;
pub use ground::Terrain;
pub use jps::JumpPointSearch;
pub use map::Map;
pub use rules::{Directions, Query};

/// Building the tables for jumps takes about as long as this many searches by A*.
const QUERIES_BEFORE_JUMPS: u64 = 8;
/// On a larger map the tables could take gigabytes, so the user must ask for them.
const MOST_CELLS_FOR_JUMPS: usize = 1 << 23;
/// What the tables take on a map that is crowded with corners.
const JUMP_BYTES_A_CELL: usize = 64;

impl Puzzle for Query {
    const NAME: &str = "gridmap";
    const ABOUT: &str =
        "shortest ways on Moving AI maps and scenarios, and on matrices of walls or costs";
    const SAMPLES: &[(&str, &str)] = &[(
        "harbour.map --set from=0,3 --set to=13,7",
        include_str!("../samples/harbour.map"),
    )];
    const OPTIONS: &[Description] = read::OPTIONS;
    const GENERATOR_OPTIONS: &[Description] = generate::OPTIONS;

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        read::read(input, options, cases)
    }

    fn default_engine(&self) -> &'static str {
        let room = self.listing.max_bytes.unwrap_or(usize::MAX) / JUMP_BYTES_A_CELL;
        let tables_pay = self.listing.earlier_queries >= QUERIES_BEFORE_JUMPS
            && self.map().terrain().len() <= MOST_CELLS_FOR_JUMPS.min(room);
        if tables_pay && JumpPointSearch::suits(self).is_ok() {
            "jps"
        } else {
            "astar"
        }
    }

    fn warning(&self, outcome: &Outcome<Self>) -> Option<String> {
        if self.has_end_on_wall() {
            return Some("an end of this row is on a wall, so there is no way".to_owned());
        }
        let length = self.listing.length?;
        length.objection(outcome, self.from() == self.to())
    }

    fn engines(engines: &mut Engines<Self>) {
        let help = "jump point search with precomputed jumps (JPS+)";
        let entry = EngineEntry::new("jps", help, |_| JumpPointSearch::new())
            .guarantee("optimal")
            .suits(|query| JumpPointSearch::suits(query).map_err(str::to_owned))
            .prepare_within(|_, query, preparation| {
                let go_on = |bytes, percent| {
                    preparation.progress("building jump tables", percent as u64, 100);
                    preparation.test(bytes)
                };
                query.map().graph(go_on).map(drop)
            });
        engines.add(entry);
    }

    fn backdrop(&self) -> Option<Backdrop> {
        Some(draw::backdrop(self))
    }

    fn cell(&self, cell: &Cell) -> Option<Position> {
        Some(cell.position())
    }

    fn scene(&self, cell: &Cell) -> Scene {
        Scene::new(self.cell(cell), "")
    }

    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        generate::generate(request, random, out)
    }
}
