//! `generate`: seeded random cases, or variations of a level.

mod draft;
mod judge;
mod random;
mod sieve;
mod varied;

use clap::Args;
use statewalk_erased::Catalog;

use crate::output::{Result, terminal};
use crate::running::{source, values, watchdog};
use judge::Filters;
use varied::VariationArguments;

const EXAMPLES: &str = "\
Examples:
  {program} generate {puzzle} --count 100 --seed 7 > cases.txt
  {program} generate {puzzle} --size 20x30 | {program} solve {puzzle}
  {program} generate {puzzle} --count 10 --keep unique --hardest-of 5000 > hard.txt
  {program} generate {puzzle} --from cases.txt --case 2 --hardest-of 2000 > harder.txt
  {program} generate {puzzle} --from harder.txt --simplest";

#[derive(Args)]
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

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    let (count, filters) = (arguments.count, &arguments.filters);
    watchdog::start(filters.limits.max_memory, filters.total.total_time);
    let plugin = source::plugin(catalog, &arguments.puzzle)?;
    ensure!(count > 0, "--count must be at least 1");
    if filters.hardest_of.is_some_and(|tries| tries < count) {
        bail!("--hardest-of must be at least --count");
    } else if filters.are_given() || arguments.variations.from.is_some() {
        // The work is done before anything is printed, and the exit code says what it proved.
        terminal::outlast_reader();
    }
    match &arguments.variations.from {
        Some(file) => varied::run(catalog, arguments, file),
        None => random::run(plugin, arguments),
    }
}
