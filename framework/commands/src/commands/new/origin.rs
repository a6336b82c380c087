//! Where the new crate gets statewalk from.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::output::Result;

/// Packages, each with its folder in a checkout.
pub(super) type Packages = &'static [(&'static str, &'static str)];

pub(super) const DEPENDENCIES: Packages = &[
    ("statewalk", "framework/search"),
    ("statewalk-commands", "framework/commands"),
    ("statewalk-kit", "framework/kit"),
    ("statewalk-peers", "framework/peers"),
];
pub(super) const DEV_DEPENDENCIES: Packages = &[("statewalk-bench", "framework/bench")];

const REMEDY: &str = "name a checkout with --path DIR, or a repository with --git URL";

pub(super) enum Origin {
    /// The absolute path of a checkout's root.
    Checkout(PathBuf),
    /// The keys of a dependency on a repository.
    Git(String),
}

impl Origin {
    /// The source that this program was built from.
    pub(super) fn of_this_program() -> Result<Self> {
        let package = Path::new(env!("CARGO_MANIFEST_DIR"));
        let root = package.ancestors().nth(2).unwrap_or(package);
        // A checkout in cargo's cache may vanish, so no crate should depend on its path.
        let origin = if root.ancestors().any(|it| it.ends_with("git/checkouts")) {
            Self::installed()
        } else {
            Self::checkout(root).ok()
        };
        origin.map_or_else(|| bail!("this program's source is not found; {REMEDY}"), Ok)
    }

    /// The repository that `cargo install --git` took this program from. Cargo lists it as
    /// `statewalk-cli v0.1.0 (URL?branch=main#COMMIT):`.
    fn installed() -> Option<Self> {
        let program = env::current_exe().and_then(fs::canonicalize).ok()?;
        let (mut cargo, root) = (Command::new("cargo"), program.ancestors().nth(2)?);
        cargo.args(["install", "--list", "--root"]).arg(root);
        let list = String::from_utf8(cargo.output().ok()?.stdout).ok()?;
        let line = list.lines().find(|it| it.starts_with("statewalk-cli "))?;
        let source = line.split_once('(')?.1.strip_suffix("):")?;
        let (url, commit) = source.rsplit_once('#')?;
        Self::git(url.split('?').next()?, Some(commit)).ok()
    }

    pub(super) fn checkout(root: &Path) -> Result<Self> {
        let path = format!("--path {}", root.display());
        let real = fs::canonicalize(root).or_else(|error| bail!("{path}: {error}"))?;
        for (_, folder) in DEPENDENCIES.iter().chain(DEV_DEPENDENCIES) {
            if !real.join(folder).join("Cargo.toml").is_file() {
                bail!("{path} is not the root of a statewalk checkout: no {folder}/Cargo.toml");
            }
        }
        let Some(text) = real.to_str() else {
            bail!("{path}: cargo needs a path in Unicode");
        };
        // Cargo does not take Windows' verbatim form of a path.
        let share = text.strip_prefix(r"\\?\UNC").map(|it| format!(r"\{it}"));
        let plain = share.as_deref().or(text.strip_prefix(r"\\?\"));
        Ok(Self::Checkout(plain.unwrap_or(text).into()))
    }

    pub(super) fn git(url: &str, revision: Option<&str>) -> Result<Self> {
        if (url.split_once("://")).is_none_or(|it| it.0.is_empty() || it.1.is_empty()) {
            let schemes = "https://, ssh:// or file://";
            bail!("--git {url}: cargo needs a URL with {schemes}; for a folder, use --path");
        }
        ensure!(revision.map(str::trim) != Some(""), "--rev is empty");
        let revision = revision.map_or(String::new(), |it| format!(", rev = {}", toml(it)));
        Ok(Self::Git(format!("git = {}{revision}", toml(url))))
    }

    /// The keys of a manifest's dependency on the package in statewalk's `folder`.
    pub(super) fn keys(&self, folder: &str) -> String {
        match self {
            Self::Checkout(root) => {
                format!("path = {}", toml(&root.join(folder).to_string_lossy()))
            }
            Self::Git(keys) => keys.clone(),
        }
    }

    /// A checkout's lock file. Its versions are tested, and need no download if it was built here.
    /// Cargo drops the entries that the new crate does not use.
    pub(super) fn lock_file(&self) -> Option<String> {
        match self {
            Self::Checkout(root) => fs::read_to_string(root.join("Cargo.lock")).ok(),
            Self::Git(_) => None,
        }
    }
}

/// TOML's strings are JSON's, but that they must escape DEL too.
fn toml(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.replace('\x7f', r"\u007f")
}
