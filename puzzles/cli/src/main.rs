//! The `statewalk` program, with the bundled puzzles.

use std::process::ExitCode;

use statewalk_kit::Registry;

fn main() -> ExitCode {
    let registry = Registry::new()
        .with_engines(statewalk_peers::Peers)
        .with::<nightmare::Nightmare>();
    statewalk_commands::run(registry)
}
