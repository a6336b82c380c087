//! Reading inputs more than once, though a pipe gives its bytes only once.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use super::input;
use super::runner::Runner;
use super::source::Source;
use crate::output::Failure;

impl Source {
    /// Reads to its end each input that cannot be opened again, for all of `sources` to share.
    pub(crate) fn hold_pipes(sources: &mut [Self]) -> Result<(), Failure> {
        for path in sources[0].files.clone() {
            if !sources[0].can_reread(&path) {
                let copy = whole(&path, &sources[0].runner);
                let copy = copy.map_err(|error| input::unreadable(&path, &error))?;
                for source in &mut *sources {
                    source.copies.insert(path.clone(), Arc::clone(&copy));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn can_reread(&self, path: &Path) -> bool {
        self.copies.contains_key(path) || path != Path::new(input::STANDARD_INPUT) && path.is_file()
    }

    /// Writes the bytes of an input to `out`, and gives the name that its cases have for it.
    pub(crate) fn copy(&self, path: &Path, out: &mut impl Write) -> Result<String, Failure> {
        let copied = input::raw(path, self.copies.get(path), &self.runner)
            .and_then(|mut it| io::copy(&mut it, out));
        copied.map_err(|error| input::unreadable(path, &error))?;
        Ok(input::name(path))
    }
}

fn whole(path: &Path, runner: &Runner) -> io::Result<Arc<[u8]>> {
    let most = runner.memory_for_cases() / 4;
    let (mut bytes, source) = (Vec::new(), input::raw(path, None, runner)?);
    if source.take(most as u64).read_to_end(&mut bytes)? == most {
        let cause = "it is too long to hold within --max-memory, so put it in a file";
        return Err(io::Error::other(cause));
    }
    Ok(bytes.into())
}
