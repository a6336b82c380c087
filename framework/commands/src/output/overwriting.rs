//! Keeping outputs off the files that a run reads, under whatever names.
//!
//! Inputs come to light as the run goes, as when a scenario names its map. So both kinds are noted,
//! and whichever of a pair comes second is refused. An output replaces its file only at the end.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::{Handle, is_same_file};

use super::failure::Failure;
use super::lock::lock;

/// Only regular files that exist are noted, since nothing else can be lost.
struct Files {
    inputs: BTreeSet<PathBuf>,
    outputs: Vec<PathBuf>,
}

static FILES: Mutex<Files> = Mutex::new(Files {
    inputs: BTreeSet::new(),
    outputs: Vec::new(),
});

/// Notes that the run reads `path`, unless it is to be written.
pub(crate) fn note_input(path: &Path) -> io::Result<()> {
    let mut files = lock(&FILES);
    if !path.is_file() || files.inputs.contains(path) {
        return Ok(());
    }
    if let Some(output) = files.outputs.iter().find(|it| are_one(it, path)) {
        return Err(io::Error::other(refusal(output)));
    }
    files.inputs.insert(path.to_owned());
    Ok(())
}

/// Notes that the run will write the file at `path`, unless it reads that file or prints to it.
pub(super) fn note_output(path: &Path) -> Result<(), Failure> {
    let mut files = lock(&FILES);
    let is_stream = |stream: io::Result<Handle>| {
        stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|it| it == stream))
    };
    if is_stream(Handle::stdin()) || files.inputs.iter().any(|it| are_one(it, path)) {
        return Err(Failure::bad_input(refusal(path)));
    }
    if is_stream(Handle::stdout()) || is_stream(Handle::stderr()) {
        return Err(Failure::bad_input(format_args!(
            "{} takes the answers or the messages, which would be overwritten",
            path.display()
        )));
    }
    files.outputs.push(path.to_owned());
    Ok(())
}

fn are_one(first: &Path, second: &Path) -> bool {
    is_same_file(first, second).unwrap_or(false)
}

fn refusal(output: &Path) -> String {
    format!("{} is an input, and would be overwritten", output.display())
}
