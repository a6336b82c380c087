//! The statewalk command line, for any registry of puzzles.
//!
//! A program's `main` is one call to [`run`].

mod analysis;
mod arguments;
mod check;
mod cluster;
mod compare;
mod completions;
mod explore;
mod failure;
mod generate;
mod interrupt;
mod json;
mod list;
mod memory;
mod new;
mod output_file;
mod pipeline;
mod routes;
mod searcher;
mod solve;
mod source;
mod table;
mod terminal;
mod view;
mod wording;

use std::process::ExitCode;

use statewalk_kit::erased::Catalog;
use statewalk_kit::{Plugins, Registry};

use arguments::Command;
use failure::{Failure, Status};

/// Runs the command in this process's arguments on the puzzles of `registry`.
///
/// It takes over the standard streams, Ctrl-C and rayon's global pool, so call it once, from `main`.
///
/// ```no_run
/// use statewalk_kit::{Puzzle, Registry};
///
/// fn main_for<Maze: Puzzle>() -> std::process::ExitCode {
///     statewalk_commands::run(Registry::new().with::<Maze>())
/// }
/// ```
#[must_use]
pub fn run(registry: Registry<impl Plugins>) -> ExitCode {
    run_catalog(&registry.into_catalog())
}

fn run_catalog(catalog: &Catalog) -> ExitCode {
    let command = arguments::parse(catalog);
    interrupt::watch();
    let end = match command {
        Command::Solve(arguments) => solve::run(catalog, &arguments),
        Command::Compare(arguments) => compare::run(catalog, &arguments),
        Command::Check(arguments) => check::run(catalog, &arguments),
        Command::Explore(arguments) => explore::run(catalog, &arguments),
        Command::Routes(arguments) => routes::run(catalog, &arguments),
        Command::Generate(arguments) => generate::run(catalog, &arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::List(arguments) => list::run(catalog, &arguments),
        Command::Completions(arguments) => completions::run(catalog, &arguments),
    };
    terminal::clear_progress();
    let status = end.unwrap_or_else(Failure::report);
    ExitCode::from(if interrupt::was_requested() {
        Status::Interrupted
    } else {
        status
    } as u8)
}
