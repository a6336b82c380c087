//! Sokoban, through the public interface.

mod oracle;
mod published;
mod reading;
mod rules;
