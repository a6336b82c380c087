//! `generate`: seeded random cases.

mod candidate;
mod sieve;

use std::io::{self, BufWriter, Write};

use clap::Args;
use statewalk_erased::Catalog;
use statewalk_kit::{GenerateError, Options, Random};

use crate::output::{Failure, Status};
use crate::running::{source, total_time, values, watch};
use candidate::Generator;
use sieve::SieveArguments;

const EXAMPLES: &str = "\
Examples:
  {program} generate {puzzle} --count 100 --seed 7 > cases.txt
  {program} generate {puzzle} --size 20x30 | {program} solve {puzzle}
  {program} generate {puzzle} --count 10 --keep unique --hardest-of 5000 > hard.txt";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The puzzle; `list` names them
    puzzle: String,

    /// The same seed gives the same cases on every platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// How many cases to write
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::count)]
    count: u64,

    /// The size of each case [default: the puzzle's usual one]
    #[arg(long, value_name = "N|ROWSxCOLUMNS", value_parser = values::size)]
    size: Option<(u32, u32)>,

    /// Give one of the generator's options, or the puzzle's, a value; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = values::setting)]
    settings: Vec<(String, String)>,

    #[command(flatten)]
    sieve: SieveArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    arguments.sieve.total_time.start();
    let plugin = source::plugin(catalog, &arguments.puzzle)?;
    let parse = |known: &[_], settings: Vec<_>| {
        Options::parse(known, settings)
            .map_err(|error| Failure::bad_input(format_args!("{}: {error}", plugin.name)))
    };
    let mut settings = arguments.settings.clone();
    let options = parse(
        &[plugin.generator_options, plugin.options].concat(),
        settings.clone(),
    )?;
    if arguments.count == 0 {
        return Err(Failure::bad_input("--count must be at least 1"));
    }
    settings.retain(|(key, _)| plugin.options.iter().any(|it| it.name() == key));
    let generator = Generator {
        plugin,
        size: arguments.size,
        options,
        memory: arguments.sieve.limits.memory(),
        reading: parse(plugin.options, settings)?,
    };
    let mut random = Random::new(arguments.seed);
    if arguments.sieve.is_wanted() {
        return sieve::run(&generator, &arguments.sieve, arguments.count, random);
    }
    let request = generator.request(arguments.count);
    let write = move || {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
        let end = (plugin.generate)(&request, &mut random, &mut out);
        end.and(out.flush().map_err(GenerateError::from))
    };
    match watch::or_abandon(generator.memory, total_time::is_over, write)? {
        Ok(()) => Ok(Status::Success),
        Err(GenerateError::Write(error)) => Err(Failure::output(&error)),
        Err(error) => Err(Failure::bad_input(error)),
    }
}
