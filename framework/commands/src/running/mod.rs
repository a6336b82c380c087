//! What commands do alike: read cases, prepare them, and search them within the limits.

mod arguments;
pub(crate) mod batches;
pub(crate) mod cluster;
pub(crate) mod input;
mod memory;
mod ordered;
pub(crate) mod pool;
pub(crate) mod run;
pub(crate) mod searcher;
pub(crate) mod source;
pub(crate) mod values;
pub(crate) mod watchdog;

pub(crate) use arguments::{LimitArguments, SourceArguments, Threads, TotalTime};
pub(crate) use ordered::Output;
pub(crate) use searcher::{Searcher, prepare};
pub(crate) use source::{CaseArguments, Source};
