//! Records the repository and revision of a build from one of cargo's git checkouts, for `new`.
//!
//! It is done now because cargo may clear its cache long before the program is run.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let Some(root) = package.ancestors().nth(2) else {
        return;
    };
    // A checkout in cargo's cache may vanish, so no crate should depend on its path.
    if !root.join(".cargo-ok").exists() {
        println!("cargo::rustc-env=STATEWALK_CHECKOUT={}", root.display());
    } else if let Some((url, revision)) = url(root).zip(revision(root)) {
        println!("cargo::rustc-env=STATEWALK_GIT_URL={url}");
        println!("cargo::rustc-env=STATEWALK_GIT_REVISION={revision}");
    }
}

/// Cargo clones `git/checkouts/NAME/REVISION` from `git/db/NAME`, whose last fetch names the URL.
fn url(root: &Path) -> Option<String> {
    let name = root.parent()?.file_name()?;
    let database = root.ancestors().nth(3)?.join("db").join(name);
    let fetched = fs::read_to_string(database.join("FETCH_HEAD")).ok()?;
    let origin = fetched.lines().next()?.splitn(3, '\t').nth(2)?;
    let url = origin.split_once("' of ").map_or(origin, |(_, url)| url);
    url.contains("://").then(|| url.to_owned())
}

fn revision(root: &Path) -> Option<String> {
    let read = |name: &str| fs::read_to_string(root.join(".git").join(name)).ok();
    let full = read("HEAD").and_then(|head| match head.strip_prefix("ref: ") {
        Some(branch) => read(branch.trim()),
        None => Some(head),
    });
    // The folder is named after the revision's first digits, which also serve.
    let short = root.file_name()?.to_str()?;
    let full = full.filter(|full| full.starts_with(short));
    Some(full.as_deref().unwrap_or(short).trim().to_owned())
}
