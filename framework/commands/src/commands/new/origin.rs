//! Where the new crate gets statewalk from.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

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

#[derive(Debug)]
pub(super) enum Origin {
    /// The absolute path of a checkout's root.
    Checkout(String),
    Git {
        url: String,
        revision: Option<String>,
    },
}

impl Origin {
    /// The source that this program was built from.
    pub(super) fn of_this_program() -> Result<Self, String> {
        let package = Path::new(env!("CARGO_MANIFEST_DIR"));
        let root = package.ancestors().nth(2).unwrap_or(package);
        // A checkout in cargo's cache may vanish, so no crate should depend on its path.
        if root.ancestors().any(|it| it.ends_with("git/checkouts")) {
            return Self::installed()
                .ok_or_else(|| format!("the source of this program is unknown; {REMEDY}"));
        }
        Self::checkout(root).map_err(|_| {
            let root = root.display();
            format!("this program was built in {root}, where statewalk's source is no longer found; {REMEDY}")
        })
    }

    /// The repository that `cargo install --git` took this program from. Cargo lists it as
    /// `statewalk-cli v0.1.0 (URL?branch=main#COMMIT):`.
    fn installed() -> Option<Self> {
        let program = env::current_exe().and_then(fs::canonicalize).ok()?;
        let mut cargo = Command::new("cargo");
        cargo
            .args(["install", "--list", "--root"])
            .arg(program.ancestors().nth(2)?);
        let list = String::from_utf8(cargo.output().ok()?.stdout).ok()?;
        let line = list
            .lines()
            .find_map(|it| it.strip_prefix("statewalk-cli "))?;
        let (url, commit) = line
            .split_once('(')?
            .1
            .strip_suffix("):")?
            .rsplit_once('#')?;
        Self::git(url.split('?').next()?, Some(commit)).ok()
    }

    pub(super) fn checkout(root: &Path) -> Result<Self, String> {
        let refuse = |cause| format!("--path {}: {cause}", root.display());
        let real = fs::canonicalize(root).map_err(|error| refuse(error.to_string()))?;
        for (_, folder) in DEPENDENCIES.iter().chain(DEV_DEPENDENCIES) {
            if !real.join(folder).join("Cargo.toml").is_file() {
                return Err(refuse(format!(
                    "it is not the root of a statewalk checkout, since it has no {folder}/Cargo.toml"
                )));
            }
        }
        let text = real.to_str();
        let text = text.ok_or_else(|| refuse("cargo needs a path in Unicode".to_owned()))?;
        // Cargo does not take Windows' verbatim form of a path.
        Ok(Self::Checkout(match text.strip_prefix(r"\\?\") {
            Some(plain) => plain
                .strip_prefix("UNC")
                .map_or_else(|| plain.to_owned(), |share| format!(r"\{share}")),
            None => text.to_owned(),
        }))
    }

    pub(super) fn git(url: &str, revision: Option<&str>) -> Result<Self, String> {
        let parts = url.split_once("://");
        if parts.is_none_or(|(scheme, rest)| scheme.is_empty() || rest.is_empty()) {
            return Err(format!(
                "--git {url}: cargo needs a URL that begins with https://, ssh:// or file://; for a folder, use --path"
            ));
        }
        if revision.is_some_and(|revision| revision.trim().is_empty()) {
            return Err("--rev is empty".to_owned());
        }
        Ok(Self::Git {
            url: url.to_owned(),
            revision: revision.map(str::to_owned),
        })
    }

    /// The keys of a manifest's dependency on the package in statewalk's `folder`.
    pub(super) fn keys(&self, folder: &str) -> String {
        match self {
            Self::Checkout(root) => {
                let path: PathBuf = [root.as_str()]
                    .into_iter()
                    .chain(folder.split('/'))
                    .collect();
                format!("path = {}", toml_string(&path.to_string_lossy()))
            }
            Self::Git { url, revision } => {
                let revision = revision.as_deref().map(toml_string);
                let revision = revision.map(|it| format!(", rev = {it}"));
                format!("git = {}{}", toml_string(url), revision.unwrap_or_default())
            }
        }
    }

    /// A checkout's lock file. Its versions are tested, and need no download if it was built here.
    /// Cargo drops the entries that the new crate does not use.
    pub(super) fn lock_file(&self) -> Option<String> {
        match self {
            Self::Checkout(root) => fs::read_to_string(Path::new(root).join("Cargo.lock")).ok(),
            Self::Git { .. } => None,
        }
    }
}

/// TOML's strings are JSON's, but that they must escape DEL too.
fn toml_string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.replace('\x7f', r"\u007f")
}
