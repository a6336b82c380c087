//! Real `statewalk` processes that share a search on loopback.

mod agreement;
mod failures;
#[path = "../../../../framework/cluster/tests/cluster/ports.rs"]
mod ports;
#[path = "../cli/process.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod process;
mod results;
mod team;

/// 181,440 states.
const EIGHT: &str = "1 2 3\n4 _ 6\n7 5 8\n";
/// Far too many states to finish. No pattern tables are wanted for it.
const ENDLESS: &str = "0 15 14 13\n12 11 10 9\n8 7 6 5\n4 3 2 1\n";
const EXPLORE_ENDLESS: &str = "explore tiles --set heuristic=manhattan";
const MAZES: &str = include_str!("../../../nightmare/samples/judge.txt");
