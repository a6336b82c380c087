//! Boards of sliding tiles.

#![no_main]

use libfuzzer_sys::fuzz_target;
use statewalk_fuzz::{cases, choose, reads_alike};
use tiles::Tiles;

fuzz_target!(|bytes: &[u8]| {
    let goal = ("goal", choose(bytes, &["snail", "123804765"]));
    let options = [("heuristic", "linear-conflict"), goal];
    // Only in a file does the reader look ahead however the bytes arrive.
    reads_alike(bytes, |input, notes| {
        cases::<Tiles>(
            &mut input.with_path("input"),
            &options[..choose(bytes, &[1, 1, 2])],
            notes,
        )
    });
});
