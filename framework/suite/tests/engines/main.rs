//! One suite for every engine. A new engine joins it with a line in `roster.rs`.

mod endless;
mod families;
mod faults;
mod graph;
mod limits;
mod properties;
mod roster;
mod watching;
