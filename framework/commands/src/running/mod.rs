//! What commands do alike: read cases, prepare them, and search them within the limits.

pub(crate) mod batches;
pub(crate) mod cluster;
pub(crate) mod driver;
pub(crate) mod faults;
mod input;
pub(crate) mod interrupt;
pub(crate) mod limits;
mod memory;
pub(crate) mod panics;
pub(crate) mod pictures;
pub(crate) mod pool;
pub(crate) mod prepare;
mod rereading;
pub(crate) mod runner;
pub(crate) mod searcher;
pub(crate) mod selection;
pub(crate) mod source;
pub(crate) mod values;
mod watchdog;
