//! What makes a search problem a plugin, and the list of plugins that a program offers.

mod cases;
mod controls;
mod engine_sets;
mod generation;
mod puzzle;
mod registry;

pub use cases::{read_file, read_input, read_text};
pub use controls::Controls;
pub use engine_sets::{EngineSet, engine};
pub use generation::{GenerateError, Generation};
pub use puzzle::{Cases, Puzzle, Sealed, general_engine};
pub use registry::{Plugins, Registry, Visitor};
