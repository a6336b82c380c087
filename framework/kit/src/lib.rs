//! What a puzzle plugin is made of.

mod grid;
mod legend;
mod names;
mod options;
mod permutations;
mod random;
mod text;

pub use grid::{Direction, Grid, MAX_CELLS, Position};
pub use legend::{Board, GridReader, Layout, Legend, Occurs, Role, Symbol};
pub use names::nearest_name;
pub use options::{Description, OptionError, Options, Setting, Whole};
pub use permutations::Permutations;
pub use random::Random;
pub use text::{Field, Input, Line, MAX_LINE_BYTES, Place, ReadError, Warning, printable};
