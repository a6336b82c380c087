//! The plugin, through its public interface.

mod chance;
mod fixture;
mod guidance;
mod language;
mod limits;
mod oracle;
mod pictures;
mod published;
mod reading;
mod samples;
mod slicing;
