//! Reading drawn boards. One classifier gives each line its kind, and a small grammar takes cases
//! from the kinds. Each file uses only those below it.
//!
//! | File | Job |
//! |---|---|
//! | `reader`, `matrix` | the public face: a [`Board`] for each case, or a grid of numbers |
//! | `choice` | which layout a file has, if only one fits |
//! | `block` | a count, cases with titles between them, and an end |
//! | `recovery` | the case after a faulty one |
//! | `bare`, `sized`, `fast` | one case: without a header, with one, and as programs write it |
//! | `cells` | a case's cells, and how often its symbols occur |
//! | `scanner`, `lists` | a file as classified lines |
//! | `classifier`, `titles` | the kind of a line |
//! | `drawing`, `layout`, `symbols` | what the puzzle and the user say, and get back |

mod bare;
mod block;
mod cells;
mod choice;
mod classifier;
mod drawing;
mod fast;
mod layout;
mod lists;
mod matrix;
mod reader;
mod recovery;
mod scanner;
mod sized;
mod symbols;
mod titles;

pub(crate) use classifier::shown;
pub use classifier::{Classifier, LineKind};
pub use drawing::Drawing;
pub use layout::Layout;
pub use reader::{Board, GridReader};
pub(crate) use symbols::Mark;
pub use symbols::{Legend, Occurs, Role, Symbol};
