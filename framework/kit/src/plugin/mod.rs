//! What makes a search problem a plugin, and the list of plugins that a program offers.

mod cases;
mod controls;
mod generation;
mod puzzle;
mod registry;

pub use cases::{Cases, Sealed, read_file, read_input, read_text};
pub use controls::Controls;
pub use generation::{GenerateError, Generation};
pub use puzzle::Puzzle;
pub(crate) use puzzle::general_engine;
pub use registry::{Plugins, Registry, Visitor};
