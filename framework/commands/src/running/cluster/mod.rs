//! `--hosts`: `explore` and `solve` across machines. The work needs the cargo feature `cluster`.

#[cfg(feature = "cluster")]
mod run;

use std::{path::PathBuf, time::Duration};

use clap::Args;
use statewalk::Census;
use statewalk_erased::{Answer, Entry};

use super::values;
use crate::output::Result;
#[cfg(feature = "cluster")]
pub(crate) use run::run;

#[derive(Args)]
#[command(next_help_heading = "Several machines (on a trusted network only)")]
pub(crate) struct ClusterArguments {
    /// Share a breadth-first search with the processes in this file, which has one host:port a line
    #[arg(long, value_name = "FILE", requires = "process")]
    pub(crate) hosts: Option<PathBuf>,

    /// Which of the hosts this is, counted from 0; process 0 prints the results
    #[arg(long, value_name = "N", requires = "hosts")]
    process: Option<usize>,

    /// How long to wait for the other processes to come
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = timeout, requires = "hosts")]
    connect_timeout: Duration,

    /// How long another process may be silent before it counts as lost
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = timeout, requires = "hosts")]
    peer_timeout: Duration,
}

fn timeout(text: &str) -> Result<Duration, String> {
    let time = Some(values::duration(text)?).filter(|time| time.as_secs() > 0);
    time.ok_or_else(|| "it must be at least 1s".to_owned())
}

/// How process 0 prints a case's result, which also says what is sought.
#[cfg_attr(not(feature = "cluster"), expect(dead_code, reason = "unused"))]
pub(crate) enum Print<'a> {
    Census(&'a mut dyn FnMut(&Entry, &Census) -> Result),
    /// With whether the user named `bfs`, and so expects the fewest moves and not the lowest cost.
    Answer(&'a dyn Fn(&Entry, &Answer) -> Result, bool),
}

#[cfg(not(feature = "cluster"))]
pub(crate) fn run(_: &ClusterArguments, _: &super::Source, _: Print<'_>) -> Result {
    bail!(
        "--hosts needs the cargo feature `cluster`: build with `--features cluster`, or a puzzle's own program with `--features statewalk-commands/cluster`"
    )
}
