//! Where a puzzle's reader puts its cases.

use std::any::{Any, type_name};
use std::path::Path;

use crate::{Input, Options, Preparation, Puzzle, ReadError};

/// Keeps a trait for the framework to implement.
pub trait Sealed {}

/// Takes the cases that [`Puzzle::read`] finds. Only the framework implements it.
///
/// A reader may push puzzles of several types, such as a small board in a `u64` and a large one in
/// a `u128`. A method fails when no more cases are wanted, and the reader passes that on.
#[expect(clippy::missing_errors_doc, reason = "the trait says it for them all")]
pub trait Cases: Sealed {
    /// Hands over the next case.
    #[inline]
    fn push<P: Puzzle>(&mut self, case: P) -> Result<(), ReadError> {
        self.push_titled(String::new(), case)
    }

    /// Hands over the next case with the title that its file gave it. An empty title is none.
    fn push_titled<P: Puzzle>(
        &mut self,
        title: impl Into<String>,
        case: P,
    ) -> Result<(), ReadError>;

    /// The user's limit on memory in bytes, or `usize::MAX`. A reader should keep within it.
    fn max_bytes(&self) -> usize {
        usize::MAX
    }
}

struct Collected<P> {
    cases: Vec<P>,
    other_type: Option<&'static str>,
}

impl<P> Sealed for Collected<P> {}

impl<Wanted: Puzzle> Cases for Collected<Wanted> {
    fn push_titled<P: Puzzle>(&mut self, _: impl Into<String>, case: P) -> Result<(), ReadError> {
        let Some(cases) = (&mut self.cases as &mut dyn Any).downcast_mut::<Vec<P>>() else {
            self.other_type = Some(type_name::<P>());
            return Err(ReadError::stop());
        };
        cases.push(case);
        Ok(())
    }
}

/// All the cases in `input`, read with `options` such as `[("timer", "9")]`, and
/// [prepared](Puzzle::prepare).
///
/// # Errors
///
/// If an option or the input is bad, or the reader gives a case that is not a `P`.
pub fn read_input<P: Puzzle>(
    input: &mut Input,
    options: &[(&str, &str)],
) -> Result<Vec<P>, ReadError> {
    let options = Options::parse(P::OPTIONS, options.iter().copied());
    let options = options.map_err(|error| input.file_error(error))?;
    let mut collected = Collected::<P> {
        cases: Vec::new(),
        other_type: None,
    };
    let end = P::read(input, &options, &mut collected);
    if let Some(other) = collected.other_type {
        let (number, wanted) = (collected.cases.len() + 1, type_name::<P>());
        return Err(input.file_error(format_args!("case {number} is a {other}, not a {wanted}")));
    }
    end?;
    for (number, case) in (1..).zip(&mut collected.cases) {
        case.prepare(&mut Preparation::new(None))
            .map_err(|error| input.file_error(format_args!("case {number}: {error}")))?;
    }
    Ok(collected.cases)
}

/// All the cases in `text`. [`Puzzle`] has an example.
///
/// # Errors
///
/// As for [`read_input`].
pub fn read_text<P: Puzzle>(
    text: impl Into<Vec<u8>>,
    options: &[(&str, &str)],
) -> Result<Vec<P>, ReadError> {
    read_input(&mut Input::from_text("<text>", text), options)
}

/// All the cases in the file at `path`.
///
/// # Errors
///
/// If the file cannot be read, and as for [`read_input`].
pub fn read_file<P: Puzzle>(
    path: impl AsRef<Path>,
    options: &[(&str, &str)],
) -> Result<Vec<P>, ReadError> {
    read_input(&mut Input::open(path)?, options)
}
