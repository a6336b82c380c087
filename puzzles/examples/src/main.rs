//! Every command, for the puzzles of the gallery.

use statewalk_examples::{crucible, cube, hexmaze, klotski, pegs, ricochet, sliding, valley};
use statewalk_kit::Registry;

fn main() -> std::process::ExitCode {
    let gallery = Registry::new()
        .with::<klotski::Klotski>()
        .with::<ricochet::Ricochet>()
        .with::<pegs::Solitaire>()
        .with::<cube::Scramble>()
        .with::<hexmaze::HexMaze>()
        .with::<sliding::Sliding>()
        .with::<crucible::City>()
        .with::<valley::Valley>();
    statewalk_commands::run(gallery)
}
