//! Reading drawn boards. One classifier gives each line its kind, and a small grammar takes cases
//! from the kinds. Each file uses only those below it.
//!
//! | File | Job |
//! |---|---|
//! | `reader`, `matrix` | the public face: a [`Board`] for each case, or a grid of numbers |
//! | `shortcut` | a case as programs write it, read at speed |
//! | `choice` | which layout a file has, if only one fits |
//! | `block` | a count, cases with titles between them, and an end |
//! | `bare`, `sized` | one case, without a header or with one |
//! | `case` | a case's cells, and how often its symbols occur |
//! | `scanner` | a file as classified lines |
//! | `classifier`, `titles` | the kind of a line |
//! | `board`, `drawing`, `layout`, `symbols` | what the puzzle and the user say, and get back |

mod bare;
mod block;
mod board;
mod case;
mod choice;
mod classifier;
mod drawing;
mod layout;
mod matrix;
mod reader;
mod scanner;
mod shortcut;
mod sized;
mod symbols;
mod titles;

pub use board::Board;
pub(crate) use case::{Tally, wrong_width};
pub(crate) use classifier::shown;
pub use classifier::{Classifier, LineKind};
pub use drawing::Drawing;
pub use layout::Layout;
pub use reader::GridReader;
pub(crate) use scanner::{Scanner, Span};
pub(crate) use symbols::Mark;
pub use symbols::{Legend, Occurs, Role, Symbol};
pub(crate) use titles::is_name;
