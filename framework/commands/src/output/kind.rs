//! The kinds of file that a run writes, told by how they begin.
//!
//! In `--svg *.xsb` the shell makes an input the output. Only its contents show the slip.

use std::fs::File;
use std::io::{self, Read};

/// How much of a file is looked at.
const HEAD_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Whether `file` is empty or of this kind.
    pub(super) fn fits(self, file: &File) -> io::Result<bool> {
        let mut head = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut head)?;
        let head = String::from_utf8_lossy(&head).to_lowercase();
        let head = head.trim_start_matches('\u{feff}').trim_start();
        let begins = |starts: &[&str]| starts.iter().any(|start| head.starts_with(start));
        let mut tags = head.split('<').skip(1);
        let root = tags.find(|tag| !tag.starts_with(['?', '!']));
        let svg = root.filter(|tag| begins(&["<"]) && tag.starts_with("svg"));
        Ok(match self {
            _ if head.is_empty() => true,
            Self::Svg => svg.is_some(),
            Self::Plot => svg.is_some_and(|tag| tag.contains(r#"role="img""#)),
            // Another program's page with a script in it may be an exported game.
            Self::Page => {
                let before_script = head.split_once("<script").map(|(before, _)| before);
                begins(&["<!doctype html", "<html"])
                    && before_script.is_none_or(|it| it.contains("statewalk"))
            }
            Self::Trace => begins(&[r#"{"version":""#]),
            Self::Dot => begins(&["digraph"]),
            Self::Results => true,
        })
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Svg => "an SVG picture",
            Self::Plot => "one of this program's plots",
            Self::Page => "one of this program's pages",
            Self::Trace => "a search trace",
            Self::Dot => "a Graphviz drawing",
            Self::Results => "a file of results",
        }
    }
}
