//! Where results go: the terminal, files, JSON lines and the exit code.

mod failure;
pub(crate) mod file;
pub(crate) mod json;
mod kind;
mod lock;
pub(crate) mod overwriting;
pub(crate) mod repeats;
pub(crate) mod terminal;

pub(crate) use failure::{Failure, Status};
pub(crate) use lock::lock;
