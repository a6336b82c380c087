//! Every line of Rust on the pages is compiled.

use crate::{PAGES, blocks, read};

const PUZZLE: &str = "docs/tutorial/src/lib.rs";
const ENGINE: &str = "docs/tutorial/src/textbook.rs";
const OTHERS: [&str; 6] = [
    "puzzles/examples/src/cube.rs",
    "docs/tutorial/benches/engines.rs",
    "docs/tutorial/src/main.rs",
    "docs/tutorial/src/mistake.rs",
    "docs/tutorial/tests/pages/puzzle.rs",
    "docs/tutorial/tests/engine.rs",
];

fn lines(code: &str) -> Vec<&str> {
    code.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect()
}

/// A block may leave out what later steps add, between a method's end and its `impl`'s.
fn is_part_of(block: &str, file: &str) -> bool {
    let file = lines(file);
    let mut rest = &file[..];
    block
        .split("\n}\n")
        .map(lines)
        .filter(|piece| !piece.is_empty())
        .all(|piece| {
            let found = rest.windows(piece.len()).position(|window| window == piece);
            found
                .inspect(|at| rest = &rest[at + piece.len()..])
                .is_some()
        })
}

#[test]
fn each_block_of_rust_is_part_of_a_compiled_file() {
    let files: Vec<_> = [PUZZLE, ENGINE]
        .into_iter()
        .chain(OTHERS)
        .map(read)
        .collect();
    for page in PAGES {
        for (_, block) in blocks(&read(page), "rust") {
            let is_compiled = files.iter().any(|file| is_part_of(block, file));
            assert!(is_compiled, "{page} has code that no file has:\n{block}");
        }
    }
}

#[test]
fn the_pages_show_all_of_the_puzzle_and_the_engine() {
    for (page, file) in PAGES.into_iter().zip([PUZZLE, ENGINE]) {
        let (text, code) = (read(page), read(file));
        let shown: Vec<_> = blocks(&text, "rust")
            .into_iter()
            .flat_map(|(_, block)| lines(block))
            .collect();
        for line in lines(code.split("#[cfg(test)]").next().unwrap()) {
            assert!(shown.contains(&line), "{page} lacks: {line}");
        }
    }
}

#[test]
fn the_sample_and_the_benchmark_are_those_of_a_new_crate() {
    for (file, template) in [
        ("samples/small.txt", "small.txt"),
        ("benches/engines.rs", "engines.rs"),
    ] {
        let template = read(&format!(
            "framework/commands/src/commands/new/template/{template}.in"
        ));
        assert_eq!(
            read(&format!("docs/tutorial/{file}")),
            template.replace("{{library}}", "ice")
        );
    }
}
