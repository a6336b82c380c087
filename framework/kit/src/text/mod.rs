//! The one text reader. Bytes are decoded (`source`), tidied (`tidy`) and held in a
//! sliding window (`input`), from which a puzzle takes lines and fields (`line`).

mod error;
mod input;
mod line;
mod source;
mod symbols;
mod tidy;
mod wording;

pub(crate) use error::Result;
pub use error::{Place, ReadError, Warning};
pub use input::Input;
pub(crate) use line::whole_number;
pub use line::{Field, Line};
pub use source::{Encoding, ParseError};
pub use symbols::Symbols;
pub(crate) use tidy::is_separator;
pub use wording::printable;
pub(crate) use wording::{listed, quoted};
