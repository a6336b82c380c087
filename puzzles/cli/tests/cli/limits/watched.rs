//! Running the program under the system's own limits, which a loaded machine does not disturb.

use std::time::Duration;
use std::{fs, thread};

use super::Folder;
use crate::process::{Finished, start};
use crate::resident::peak_data;

/// The most MiB of data that docs/cli.md promises under a `limit` of so many.
pub(super) fn promised(limit: usize) -> usize {
    limit + (limit / 5).max(16)
}

impl Folder {
    /// The system ends the program after `seconds` on a processor, and refuses it over 400 MB of
    /// addresses, or 500 in a debug build. Also gives the most MiB of data that it held, unless it ended too soon to be seen.
    pub(super) fn run_watched(&self, arguments: &str, seconds: u32) -> (Finished, Option<usize>) {
        let kib = if cfg!(debug_assertions) {
            500_000
        } else {
            400_000
        };
        let script = format!("ulimit -t {seconds}; ulimit -v {kib}; exec \"$0\" {arguments}");
        let child = start(self.shell(&script));
        let id = child.id();
        let peak = || {
            thread::sleep(Duration::from_millis(2));
            let name = fs::read_to_string(format!("/proc/{id}/comm")).ok()?;
            // Until the shell has made way, it is not the program that is seen.
            Some(Some(peak_data(id)?).filter(|_| name.starts_with("statewalk")))
        };
        thread::scope(|scope| {
            let watch = scope.spawn(|| std::iter::from_fn(peak).flatten().last());
            let end = Finished::of(child);
            (end, watch.join().unwrap())
        })
    }
}
