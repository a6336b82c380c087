//! Reading grids from a legend. Each file uses only those below it.
//!
//! | File | Job |
//! |---|---|
//! | `reader` | the public face: a case's characters become a [`Board`] |
//! | `detect` | tries each layout on the head of a file |
//! | `cases` | the run of a file: a count, cases with titles between them, an end |
//! | `recovery` | finds the case after a faulty one |
//! | `shape`, `doubts` | find a slip in the rows under a header, and lines with two meanings |
//! | `bare`, `sized`, `fast` | one case: without a header, with one, and as programs write it |
//! | `between` | skips titles, and the answers on a pasted page |
//! | `cells` | gathers a case's cells, and counts its starts and goals |
//! | `scanner` | walks over words and lines, and can go back |
//! | `rows`, `titles` | tell titles from rows, damaged or not |
//! | `alphabet`, `layout`, `symbols` | what the puzzle and the user have said |

mod alphabet;
mod bare;
mod between;
mod cases;
mod cells;
mod detect;
mod doubts;
mod drawing;
mod fast;
mod layout;
mod reader;
mod recovery;
mod rows;
mod scanner;
mod shape;
mod sized;
mod symbols;
mod titles;

pub(crate) use alphabet::{Alphabet, shown};
pub use drawing::Drawing;
pub use layout::Layout;
pub use reader::{Board, GridReader};
pub use symbols::{Legend, Occurs, Role, Symbol};
