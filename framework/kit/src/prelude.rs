//! All that a puzzle usually needs, for one `use statewalk_kit::prelude::*`.

pub use statewalk::capability::{indexed, keyed, packed, partial, ranked};
pub use statewalk::check::Check;
pub use statewalk::{
    Compact, Cost, Dominance, Engine, Fixed, Indexing, Outcome, Packing, Pruning, Reversal, Route,
    SearchProblem, Symmetry, Unindexing,
};

pub use crate::grid::{CellSet, Heading, Lattice, Shape, SmallGrid, TooLarge, Transform};
pub use crate::{Backdrop, Scene};
pub use crate::{Board, GridReader, Layout, Legend, Occurs, Role, Symbol};
pub use crate::{
    Cases, Description, Direction, EngineEntry, Engines, GenerateError, Generation, Grid, Input,
    Options, Position, Puzzle, Random, ReadError, Registry, Setting, index_by, unindex_by,
};
pub use crate::{EngineSet, Preparation, PrepareError, read_file, read_text};
