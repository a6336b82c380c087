//! Reading and generating cases of a known type, as a test does.

use std::any::{Any, type_name};
use std::path::Path;

use super::{Cases, GenerateError, Generation, Puzzle, Sealed};
use crate::{Input, Options, Preparation, Random, ReadError};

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

impl Generation {
    /// The text that `P` generates from `seed`, with `options` in place of any given before.
    ///
    /// # Errors
    ///
    /// If an option is bad, or the generator fails.
    pub fn text<P: Puzzle>(
        self,
        seed: u64,
        options: &[(&str, &str)],
    ) -> Result<String, GenerateError> {
        let known = [P::GENERATOR_OPTIONS, P::OPTIONS].concat();
        let request = self.with_options(Options::parse(&known, options.iter().copied())?);
        let mut text = Vec::new();
        P::generate(&request, &mut Random::new(seed), &mut text)?;
        String::from_utf8(text).map_err(GenerateError::new)
    }
}
