//! Results: the record that `solve` and `compare` write, and the tables that `compare` and `report`
//! make of records.

pub(super) mod agreement;
mod answers;
mod digests;
mod figures;
mod notes;
mod presenter;
mod record;
pub(super) mod row;
mod standings;
pub(super) mod stored;
mod tables;
mod verdict;

pub(super) use answers::{Answers, Optimum};
pub(super) use digests::Digests;
pub(super) use presenter::{OutputArguments, Presenter};
pub(super) use record::{Build, Record, Setup, THIS_BUILD};
pub(super) use row::{Config, Row, Values};
pub(super) use standings::{Tally, ratio};
