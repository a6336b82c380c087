//! What a puzzle plugin is made of.
//!
//! A plugin is a [`SearchProblem`](statewalk::SearchProblem) that also implements [`Puzzle`], which
//! gives it a name and a reader. [`Puzzle`] has a whole example, and [`prelude`] has the usual imports.
//!
//! | To | Use |
//! |---|---|
//! | read a grid of characters, with good errors | [`Legend`] |
//! | read any other text | [`Input`] |
//! | find cells, step, turn, slide and wrap | [`Grid`], [`Position`], [`Direction`] |
//! | keep a board in a state | [`SmallGrid`], [`CellSet`], [`Transform`] |
//! | have thin walls, hexagons, floors or edges that wrap | [`Shape`], [`Lattice`], [`Heading`] |
//! | number the states | [`index_by`], [`Permutations`] |
//! | take options | [`Setting`] |
//! | build tables before a search | [`Puzzle::prepare`], [`Preparation`] |
//! | describe a state for pictures | [`Scene`], [`Backdrop`] |
//! | give a player other moves than a search has | [`Controls`] |
//! | write random cases | [`Generation`], [`Random`] |
//! | read cases in a test, and make an engine by name | [`read_text`], [`read_file`], [`engine`] |
//! | offer puzzles and engines to the command line | [`Registry`], [`EngineSet`] |

mod axes;
mod engines;
mod grid;
#[doc(hidden)]
pub mod host;
mod legend;
mod names;
mod options;
mod permutations;
mod plugin;
pub mod prelude;
mod preparation;
mod random;
mod scatter;
mod scene;
mod shaped;
mod text;

pub use axes::{Axis, AxisIndexing, index_by};
pub use engines::{EngineEntry, EngineError, Engines};
pub use grid::{
    CellSet, Direction, Grid, Heading, Lattice, MAX_CELLS, Position, Shape, SmallGrid, TooLarge,
    Transform,
};
pub use legend::{
    Board, Classifier, Drawing, GridReader, Layout, Legend, LineKind, Occurs, Role, Symbol,
};
pub use names::{nearest_name, unknown};
pub use options::{Description, OptionError, Options, Setting};
pub use permutations::Permutations;
pub use plugin::{
    Cases, Controls, EngineSet, GenerateError, Generation, Plugins, Puzzle, Registry, engine,
    read_file, read_input, read_text,
};
pub use preparation::{Preparation, PrepareError};
pub use random::Random;
pub use scene::{Backdrop, Scene, Sprite};
pub use shaped::LatticeBoard;
pub use text::{
    Encoding, Field, Input, Line, ParseError, Place, ReadError, Symbols, Warning, printable,
};
