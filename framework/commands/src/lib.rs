//! The statewalk command line, for any registry of puzzles.
//!
//! A program's `main` is one call to [`run`].

// Each module uses only those above it.
#[cfg(not(target_family = "wasm"))]
#[macro_use]
mod output;

#[cfg(not(target_family = "wasm"))]
mod running;

#[cfg(not(target_family = "wasm"))]
mod commands;

use std::process::ExitCode;

use statewalk_kit::{Plugins, Registry};

/// Runs the command in this process's arguments on the puzzles of `registry`.
///
/// It takes over the standard streams, Ctrl-C and rayon's global pool, so call it once, from `main`.
/// On WebAssembly it does one job for the playground's page.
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
    let catalog = &statewalk_erased::catalog(registry);
    #[cfg(not(target_family = "wasm"))]
    return ExitCode::from(commands::run(catalog));
    #[cfg(target_family = "wasm")]
    {
        statewalk_playground::serve(catalog);
        ExitCode::SUCCESS
    }
}
