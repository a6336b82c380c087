//! All that a puzzle usually needs, for one `use statewalk_kit::prelude::*`.

pub use statewalk::capability::{forget, indexed, keyed, packed, partial, ranked};
pub use statewalk::check::Check;
pub use statewalk::{
    Abstractions, Compact, Cost, Dominance, Engine, Fixed, Indexing, Outcome, Packing, Pruning,
    Reversal, Route, SearchProblem, Symmetry,
};

pub use crate::{Backdrop, Scene};
pub use crate::{Board, GridReader, Layout, Legend, Occurs, Role, Symbol};
pub use crate::{
    Cases, Description, Direction, EngineEntry, Engines, GenerateError, Generation, Grid, Input,
    Options, Position, Puzzle, Random, ReadError, Registry, Setting, index_by,
};
pub use crate::{CellSet, Heading, Lattice, Shape, SmallGrid, TooLarge, Transform};
pub use crate::{EngineSet, Preparation, PrepareError, read_file, read_text};
