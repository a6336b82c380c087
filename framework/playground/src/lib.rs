//! The playground: a page on which to design levels, and the program behind it.
//!
//! This crate serves `statewalk-commands`, and is no part of the public API. The program is a
//! puzzle's own binary, compiled to WebAssembly. The page runs it in workers, and calls its `main`
//! once for each job. To cancel a job, the page ends its worker.

#[cfg(target_family = "wasm")]
mod program;
#[cfg(target_family = "wasm")]
pub use program::serve;

macro_rules! files {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("../page/", $path)))),*] };
}

/// The files of the site that need no building, each as its name and its parts.
pub const STATIC_FILES: &[(&str, &[&str])] = &[
    ("index.html", &[include_str!("../page/index.html")]),
    ("parts.js", &[statewalk_views::page::PARTS]),
    (
        "playground.css",
        &[
            statewalk_views::page::STYLE,
            include_str!("../page/playground.css"),
        ],
    ),
];

/// An npm package, whose script `bundle` makes the [`BUNDLED_FILES`].
pub const PACKAGE: &[(&str, &str)] = files!(
    "package.json",
    "package-lock.json",
    "script/editor.js",
    "script/levels.js",
    "script/main.js",
    "script/stage.js",
    "script/storage.js",
    "script/task.js",
    "script/tools.js",
    "script/worker.js"
);

/// Each file's name in the site, and its path in the [`PACKAGE`].
pub const BUNDLED_FILES: &[(&str, &str)] = &[
    ("main.js", "bundled/main.js"),
    ("worker.js", "bundled/worker.js"),
    (
        "codemirror-licence.txt",
        "node_modules/@codemirror/view/LICENSE",
    ),
];
