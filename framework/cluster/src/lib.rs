//! Breadth-first search across machines, on timely dataflow. It needs the cargo feature `cluster`.
//!
//! This crate serves `--hosts` in `statewalk-commands`, and is no part of the public API. It works
//! on cases without their types, so it is compiled once and not for each puzzle.
//!
//! Every process calls `Cluster::join`, then `Cluster::search` with the same cases in the same
//! order, then `Cluster::finish`.

#![cfg(feature = "cluster")]

mod cluster;
mod connect;
mod greeting;
mod hash;
mod hosts;
mod link;
mod reached;
mod rounds;
mod task;
mod worker;

pub use cluster::Cluster;
pub use connect::Member;
pub use hash::Digest;
pub use hosts::Hosts;
pub use task::{ClusterError, End, Findings, Task};
