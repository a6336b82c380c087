//! Tests that a puzzle's reader accounts for every line of a damaged file.
//!
//! A puzzle describes its files as a [`Format`], and calls [`assert_every_line_counts`] in a test.
//! One that is read with a legend can have [`Grids`] write and judge its files.

mod grids;
mod skipping;
mod slips;

use std::fmt::Debug;
use std::sync::mpsc;

pub use grids::Grids;
pub use skipping::assert_faulty_cases_are_skipped;
use slips::Slip;
pub use slips::TITLES;
use statewalk_kit::{Input, Random, ReadError};

/// What the test needs to know of a puzzle's files.
pub trait Format {
    /// A random valid file.
    fn write(&self, random: &mut Random) -> String;

    /// For each way in which `text` is plainly valid as it stands, its cases in the puzzle's
    /// plainest form. This must not use the reader. Any of [`TITLES`] is plainly a title.
    fn plain_forms(&self, text: &str) -> Vec<String>;
}

/// Writes `files` files and damages each in every way, one at a time. `read` gives the cases of an
/// input, or their answers.
///
/// # Panics
/// If a damaged file gets no error, and is read neither as it was meant nor as it plainly stands: a
/// warning is no excuse. Also if a valid file gets a message, unless it is among the hundredth that may be ambiguous.
pub fn assert_every_line_counts<T: PartialEq + Debug>(
    format: &impl Format,
    files: u64,
    read: impl Fn(&mut Input) -> Result<T, ReadError>,
) {
    // The cases, and the first warning or the error.
    let reading = |text: &str| {
        let (sender, warnings) = mpsc::channel();
        let input = Input::from_text("file", text);
        let cases = read(&mut input.on_warning(move |it| drop(sender.send(it.to_string()))));
        let error = cases.as_ref().err().map(ReadError::to_string);
        (cases.ok(), warnings.try_recv().ok().or(error))
    };
    let (mut faults, mut ambiguous) = (Vec::new(), 0);
    for seed in 0..files {
        let mut random = Random::new(seed);
        let valid = format.write(&mut random);
        let (meant, message) = reading(&valid);
        if let Some(message) = message {
            // A few small files are ambiguous by chance.
            if message.contains("could be") || message.contains("two ways") {
                ambiguous += 1;
            } else {
                faults.push(format!("the valid {valid:?} gets {message}"));
            }
            continue;
        }
        for slip in Slip::ALL {
            let damaged = slip.damage(&valid, &mut random);
            let (found, _) = reading(&damaged);
            let is_plain = || {
                format
                    .plain_forms(&damaged)
                    .iter()
                    .any(|it| reading(it).0 == found)
            };
            if found.is_some() && found != meant && !is_plain() {
                faults.push(format!(
                    "{slip:?} goes unnoticed in {damaged:?}, once {valid:?}"
                ));
            }
        }
    }
    assert!(
        ambiguous * 100 <= files,
        "{ambiguous} valid files are called ambiguous"
    );
    faults.sort_by_key(String::len);
    let shortest = faults[..faults.len().min(30)].join("\n");
    assert!(faults.is_empty(), "{} faults:\n{shortest}", faults.len());
}
