//! What is compiled for each puzzle: a trait for each job that must be fast, and the way to the rules.

pub(crate) mod cache;
pub(crate) mod explore;
pub(crate) mod pack;
pub(crate) mod prepare;
pub(crate) mod puzzle;
mod real;
pub(crate) mod record;
mod rules;
pub(crate) mod solve;
pub(crate) mod tables;
pub(crate) mod trial;
