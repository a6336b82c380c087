//! Mazes of keys and doors, as in HDU 1429 and day 18 of Advent of Code 2019.
//!
//! `#` or `*` is a wall, `.` floor, `@` the start, `a` to `z` keys, `A` to `Z` their doors and `^`
//! an exit. The goal is an exit if there is one, and else to hold every key. Several `@` are
//! robots that share their keys and move one at a time, and their maze is a [`TeamMaze`].
//!
//! ```
//! use statewalk::{Engine, engines::AStar};
//! use statewalk_kit::Puzzle;
//!
//! let mazes = statewalk_kit::read_text::<keys::Maze>("a.@A^", &[])?;
//! let report = AStar::new().solve(&mazes[0])?;
//! let moves = mazes[0].moves(report.solution().unwrap().route());
//! assert_eq!(moves, ["left", "left", "right", "right", "right", "right"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod flood;
mod generate;
mod letters;
mod maze;
mod plugin;
mod reach;
mod read;
mod rules;
mod state;
mod tile;
mod walks;

pub use maze::MazeOf;
pub use plugin::{Maze, TeamMaze};
pub use state::{Move, State};
