//! The tables of jump point search.
//!
//! Of the many equally short ways across open ground it keeps one, the [`CanonicalPath`].
//! The [`Graph`] lists the paths from each corner of a map to the next.

mod graph;
mod path;
mod table;

pub(crate) use graph::{Graph, Jump};
pub(crate) use path::CanonicalPath;
