//! What stands in for `run.rs` without the feature.

use super::arguments::{ClusterArguments, Print};
use crate::output::{Failure, Status};
use crate::running::source::Source;

pub(crate) fn run(_: &ClusterArguments, _: &Source, _: Print<'_>) -> Result<Status, Failure> {
    Err(Failure::bad_input(
        "--hosts needs the cargo feature `cluster`, and this program was built without it: \
         build it with `cargo build --release --features cluster`, or for a puzzle's own \
         program with `--features statewalk-commands/cluster`",
    ))
}
