//! Cases from the puzzle's own generator.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use statewalk_erased::{Entry, Plugin};
use statewalk_kit::{GenerateError, Generation, Input, Options, Random};
use xxhash_rust::xxh64::xxh64;

use super::sieve::{Sieve, Supply};
use super::{Arguments, draft::print_if_right, judge::Judge};
use crate::output::{Failure, Result};
use crate::running::{source, watchdog::Work};

pub(super) fn run(plugin: Plugin, arguments: &Arguments) -> Result {
    let mut reading = arguments.settings.clone();
    reading.retain(|(key, _)| plugin.options.iter().any(|it| it.name() == key));
    let known = [plugin.generator_options, plugin.options].concat();
    let mut generator = Generator {
        plugin,
        size: arguments.size,
        options: source::options(plugin.name, &known, &arguments.settings)?,
        reading: source::options(plugin.name, plugin.options, &reading)?,
    };
    if arguments.filters.are_given() {
        let judge = Judge::new(&arguments.filters)?;
        let sieve = Sieve::run(&mut generator, &judge, arguments)?;
        return generator.print(&sieve, &judge).and_then(|()| sieve.end());
    }
    let _work = Work::unstoppable("generating");
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    match generator.write(arguments.count, &mut Random::new(arguments.seed), &mut out) {
        Ok(()) => out.flush().map_err(Failure::output),
        Err(GenerateError::Write(error)) => Err(Failure::output(error)),
        Err(error) => bail!("{error}"),
    }
}

/// A puzzle's generator, with what the user asked of it.
struct Generator {
    plugin: Plugin,
    size: Option<(u32, u32)>,
    options: Options,
    /// Those of the options that the puzzle's reader takes.
    reading: Options,
}

impl Generator {
    fn write(
        &self,
        count: u64,
        random: &mut Random,
        out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        let mut request = Generation::new(count).with_options(self.options.clone());
        if let Some((rows, columns)) = self.size {
            request = request.with_size(rows, columns);
        }
        (self.plugin.generate)(&request, random, out)
    }

    /// Prints one file of all that `sieve` has kept.
    ///
    /// Only the generator knows its format's headers and numbering, so it writes the cases again,
    /// from the same random numbers. That fails if its cases share something, such as a map, and
    /// then their own files are put end to end.
    fn print(&self, sieve: &Sieve<'_, Range<Random>>, judge: &Judge<'_>) -> Result {
        let (draws, costs) = sieve.chosen();
        let Some(last) = draws.last() else {
            return Ok(());
        };
        let mut rewrite = |out: &mut dyn Write| {
            let mut random = Random::spliced(draws.iter().copied());
            Ok(self.write(costs.len() as u64, &mut random, out).is_ok() && random == last.end)
        };
        let mut join = |out: &mut dyn Write| {
            for (index, draws) in draws.iter().enumerate() {
                out.write_all(if index == 0 { b"" } else { b"\n" })?;
                (self.write(1, &mut draws.start.clone(), out)).map_err(io::Error::other)?;
            }
            Ok(true)
        };
        let (reader, name) = ((self.plugin, &self.reading), self.plugin.name);
        if !print_if_right(&mut rewrite, reader, &costs, judge)?
            && !print_if_right(&mut join, reader, &costs, judge)?
        {
            bail!("the cases that {name} makes one by one cannot share a file; ask for --count 1");
        }
        Ok(())
    }
}

impl Supply for Generator {
    /// A case's text is not held, since the same random numbers make it again.
    type Candidate = Range<Random>;

    fn make(&self, seed: u64) -> Result<Option<(Range<Random>, u64, Entry)>> {
        let (mut random, mut text, name) = (Random::new(seed), Vec::new(), self.plugin.name);
        (self.write(1, &mut random, &mut text)).map_err(Failure::bad_input)?;
        let (hash, input) = (xxh64(&text, 0), Input::from_text("<generated>", text));
        let unread = |cause| Failure::broken(format!("{name} cannot read what it makes: {cause}"));
        let entry = self.plugin.read_one(input, &self.reading).map_err(unread)?;
        Ok(Some((Random::new(seed)..random, hash, entry)))
    }
}
