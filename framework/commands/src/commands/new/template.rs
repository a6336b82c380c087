//! The files of a new crate. In each, `{{key}}` stands for a value.

use super::origin::{DEPENDENCIES, DEV_DEPENDENCIES, Origin, Packages};

/// The end of the manifest of a crate that is no workspace's member.
pub(super) const STANDALONE: &str = include_str!("template/standalone.toml.in");

const NEXT_STEPS: &str = include_str!("template/next-steps.txt.in");

const FILES: &[(&str, &str)] = &[
    (".gitignore", "/target\n"),
    ("Cargo.toml", include_str!("template/Cargo.toml.in")),
    ("README.md", include_str!("template/README.md.in")),
    ("benches/engines.rs", include_str!("template/engines.rs.in")),
    ("samples/small.txt", include_str!("template/small.txt.in")),
    ("src/lib.rs", include_str!("template/lib.rs.in")),
    ("src/main.rs", include_str!("template/main.rs.in")),
    ("tests/puzzle.rs", include_str!("template/puzzle.rs.in")),
];

/// Each file's path in the crate, and its text.
pub(super) fn files(name: &str, origin: &Origin) -> Vec<(&'static str, String)> {
    let dependencies = |packages: Packages| {
        let line = |&(package, folder)| format!("{package} = {{ {} }}", origin.keys(folder));
        packages.iter().map(line).collect::<Vec<_>>().join("\n")
    };
    let steps = next_steps(name);
    let value = |key: &str| match key {
        "name" => name.to_owned(),
        "library" => name.replace('-', "_"),
        "dependencies" => dependencies(DEPENDENCIES),
        "dev-dependencies" => dependencies(DEV_DEPENDENCIES),
        "next-steps" => steps.lines().map(str::trim).collect::<Vec<_>>().join("\n"),
        _ => unreachable!("no template has the key {key}"),
    };
    // It makes one pass, so braces in a user's path stay as they are.
    let fill = |piece: &str| {
        (piece.split_once("}}")).map_or_else(|| piece.to_owned(), |(key, rest)| value(key) + rest)
    };
    let filled = |&(path, text): &(_, &str)| (path, text.split("{{").map(fill).collect());
    FILES.iter().map(filled).collect()
}

/// Commands to run in the crate's folder, one a line.
pub(super) fn next_steps(name: &str) -> String {
    NEXT_STEPS.replace("{{name}}", name)
}
