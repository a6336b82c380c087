//! The kinds of file that a run writes, told by how they begin.
//!
//! In `--svg *.xsb` the shell makes an input the output. Only its contents show the slip.

use std::fs::File;
use std::io::{self, Read};

/// How much of a file is looked at.
const HEAD_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Svg,
    /// One of the files of `--plots`. The user did not name it, so no other picture will do.
    Plot,
    Page,
    Trace,
    Dot,
    /// The file of `--save`. It is only ever added to, and `--resume` reads all of it first.
    Results,
}

impl Kind {
    /// Refuses `file` unless it is empty or of this kind.
    pub(super) fn require(self, file: &File) -> io::Result<()> {
        let mut head = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut head)?;
        let head = String::from_utf8_lossy(&head).to_lowercase();
        let head = head.trim_start_matches('\u{feff}').trim_start();
        let mut tags = head.split('<').skip(1);
        let root = tags.find(|it| !it.starts_with(['?', '!']));
        let svg = root.filter(|tag| head.starts_with('<') && tag.starts_with("svg"));
        let is_plot = svg.is_some_and(|tag| tag.contains(r#"role="img""#));
        // Another program's page with a script in it may be an exported game.
        let is_ours = (head.split_once("<script")).is_none_or(|it| it.0.contains("statewalk"));
        let is_page = head.starts_with("<!doctype html") || head.starts_with("<html");
        let (fits, name) = match self {
            Self::Svg => (svg.is_some(), "an SVG picture"),
            Self::Plot => (is_plot, "one of this program's plots"),
            Self::Page => (is_page && is_ours, "one of this program's pages"),
            Self::Trace => (head.starts_with(r#"{"version":""#), "a search trace"),
            Self::Dot => (head.starts_with("digraph"), "a Graphviz drawing"),
            Self::Results => return Ok(()),
        };
        if fits || head.is_empty() {
            return Ok(());
        }
        let cause = format!("it exists, and is not {name}; name another file, or remove it");
        Err(io::Error::other(cause))
    }
}
