//! Every command, for the puzzles of the gallery.

use statewalk_examples::{crucible, cube, klotski, pegs, valley};
use statewalk_kit::Registry;

fn main() -> std::process::ExitCode {
    let gallery = Registry::new()
        .with::<klotski::Klotski>()
        .with::<pegs::Solitaire>()
        .with::<cube::Scramble>()
        .with::<crucible::City>()
        .with::<valley::Valley>();
    statewalk_commands::run(gallery)
}
