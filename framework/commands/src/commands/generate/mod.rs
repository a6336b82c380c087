//! `generate`: seeded random cases, or variations of a level.

mod draft;
mod judge;
mod random;
mod sieve;
mod varied;

use clap::Args;
use statewalk_erased::Catalog;
use statewalk_kit::Options;

use crate::output::{Failure, Status, terminal};
use crate::running::runner::Runner;
use crate::running::{source, values};
use judge::{Filters, Judge};
use random::Generator;
use sieve::Sieve;
use varied::VariationArguments;

const EXAMPLES: &str = "\
Examples:
  {program} generate {puzzle} --count 100 --seed 7 > cases.txt
  {program} generate {puzzle} --size 20x30 | {program} solve {puzzle}
  {program} generate {puzzle} --count 10 --keep unique --hardest-of 5000 > hard.txt
  {program} generate {puzzle} --from cases.txt --case 2 --hardest-of 2000 > harder.txt
  {program} generate {puzzle} --from harder.txt --simplest";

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
    variations: VariationArguments,

    #[command(flatten)]
    filters: Filters,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let Arguments {
        count,
        seed,
        filters,
        ..
    } = arguments;
    let runner = Runner::start(&filters.limits, filters.total_time.total_time);
    let plugin = source::plugin(catalog, &arguments.puzzle)?;
    if *count == 0 {
        return Err(Failure::bad_input("--count must be at least 1"));
    } else if filters.hardest_of.is_some_and(|tries| tries < *count) {
        return Err(Failure::bad_input("--hardest-of must be at least --count"));
    } else if filters.are_given() || arguments.variations.from.is_some() {
        // The work is done before anything is printed, and the exit code says what it proved.
        terminal::outlast_reader();
    }
    if let Some(file) = &arguments.variations.from {
        return varied::run(catalog, arguments, file, &runner);
    }
    let parse = |known: &[_], settings: Vec<_>| {
        Options::parse(known, settings)
            .map_err(|error| Failure::bad_input(format_args!("{}: {error}", plugin.name)))
    };
    let mut reading = arguments.settings.clone();
    reading.retain(|(key, _)| plugin.options.iter().any(|it| it.name() == key));
    let known = [plugin.generator_options, plugin.options].concat();
    let mut generator = Generator {
        plugin,
        size: arguments.size,
        options: parse(&known, arguments.settings.clone())?,
        reading: parse(plugin.options, reading)?,
    };
    if !filters.are_given() {
        return generator.print(*count, *seed, &runner);
    }
    let judge = Judge::new(filters, &runner)?;
    let sieve = Sieve::run(&mut generator, &judge, *count, *seed)?;
    generator.print_chosen(&sieve.kept, &judge)?;
    sieve.end()
}
