//! Cases from the puzzle's own generator.

use std::hash::{Hash, Hasher};
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::time::Duration;

use statewalk_erased::{Entry, Plugin};
use statewalk_kit::{GenerateError, Generation, Input, Options, Random};
use xxhash_rust::xxh64::xxh64;

use super::draft::Draft;
use super::judge::Judge;
use super::sieve::{Kept, Supply};
use crate::output::{Failure, Status};
use crate::running::runner::Runner;

/// The most candidates that each thread is given at once. Batches grow while they take less time than this.
const BATCH: (usize, Duration) = (256, Duration::from_millis(100));

/// A puzzle's generator, with what the user asked of it.
pub(super) struct Generator {
    pub(super) plugin: Plugin,
    pub(super) size: Option<(u32, u32)>,
    pub(super) options: Options,
    /// Those of the options that the puzzle's reader takes.
    pub(super) reading: Options,
}

/// A case's text is not held, since the same random numbers make it again.
#[derive(Clone, Eq)]
pub(super) struct Candidate {
    draws: Range<Random>,
    text_hash: u64,
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.text_hash == other.text_hash
    }
}

impl Hash for Candidate {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text_hash.hash(state);
    }
}

impl Generator {
    fn request(&self, count: u64) -> Generation {
        let request = Generation::new(count).with_options(self.options.clone());
        match self.size {
            Some((rows, columns)) => request.with_size(rows, columns),
            None => request,
        }
    }

    /// Prints `count` cases as they are made.
    pub(super) fn print(&self, count: u64, seed: u64, runner: &Runner) -> Result<Status, Failure> {
        let _work = runner.watch("generating".to_owned());
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
        let end = (self.plugin.generate)(&self.request(count), &mut Random::new(seed), &mut out);
        match end.and(out.flush().map_err(GenerateError::from)) {
            Ok(()) => Ok(Status::Success),
            Err(GenerateError::Write(error)) => Err(Failure::output(&error)),
            Err(error) => Err(Failure::bad_input(error)),
        }
    }

    /// Prints one file of all the `chosen`.
    ///
    /// Only the generator knows its format's headers and numbering, so it writes the cases again,
    /// from the same random numbers. That fails if its cases share something, such as a map, and
    /// then their own files are put end to end.
    pub(super) fn print_chosen(
        &self,
        chosen: &[Kept<Candidate>],
        judge: &Judge<'_>,
    ) -> Result<(), Failure> {
        let generate = self.plugin.generate;
        let costs: Vec<_> = chosen.iter().map(|it| it.cost).collect();
        let draws = || chosen.iter().map(|it| &it.candidate.draws);
        let (mut random, mut was_made) = (Random::spliced(draws()), false);
        let Some(last) = draws().next_back() else {
            return Ok(());
        };
        let rewritten = Draft::new(|out| {
            was_made = generate(&self.request(costs.len() as u64), &mut random, out).is_ok();
            Ok(())
        })?;
        // One case comes out as the text that was judged.
        let holds = |draft: &Draft| {
            Ok::<_, Failure>(
                costs.len() == 1 || draft.holds(self.plugin, &self.reading, &costs, judge)?,
            )
        };
        if was_made && random == last.end && holds(&rewritten)? {
            return rewritten.print();
        }
        let joined = Draft::new(|out| {
            draws().enumerate().try_for_each(|(index, draws)| {
                out.write_all(if index == 0 { b"" } else { b"\n" })?;
                generate(&self.request(1), &mut draws.start.clone(), out).map_err(io::Error::other)
            })
        })?;
        if holds(&joined)? {
            return joined.print();
        }
        Err(Failure::bad_input(format_args!(
            "the cases that {} generates one by one cannot share a file; ask for --count 1",
            self.plugin.name
        )))
    }
}

impl Supply for Generator {
    type Candidate = Candidate;

    fn make(&self, seed: u64) -> Result<Option<(Candidate, Entry)>, Failure> {
        let (mut random, mut text) = (Random::new(seed), Vec::new());
        (self.plugin.generate)(&self.request(1), &mut random, &mut text)
            .map_err(Failure::bad_input)?;
        let candidate = Candidate {
            draws: Random::new(seed)..random,
            text_hash: xxh64(&text, 0),
        };
        let input = Input::from_text("<generated>", text);
        let entry = self
            .plugin
            .read_one(input, &self.reading)
            .map_err(|cause| {
                Failure::broken(format_args!(
                    "{} cannot read what it generates: {cause}",
                    self.plugin.name
                ))
            })?;
        Ok(Some((candidate, entry)))
    }

    fn batch(&self, last: usize, took: Duration) -> usize {
        let threads = rayon::current_num_threads();
        (if took < BATCH.1 { 2 * last } else { last }).clamp(threads, threads * BATCH.0)
    }
}
