//! The questions beyond one route: checking, exploring, and listing routes.

mod abstractions;
mod check;
mod check_properties;
mod classes;
mod compact;
mod costs;
mod distances;
mod explore;
mod graph;
mod guidance;
mod ongoing;
mod pattern;
mod pruning;
mod routes;
mod stateful;
mod unique;
