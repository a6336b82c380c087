//! A case in its place in the input.

use std::path::PathBuf;
use std::sync::Arc;

use statewalk::wording::truncated;
use statewalk_kit::Drawing;
use statewalk_kit::host::PreparingTime;

use crate::case::Case;

/// One case, and where it came from.
pub struct Entry {
    /// Counted from 1 through all the files.
    pub number: u64,
    /// What messages call its file.
    pub file: &'static str,
    /// Empty if it has none. It is the user's text, as it stood.
    pub title: String,
    /// The case.
    pub case: Box<dyn Case>,
    /// About how much text it was read from.
    pub text_bytes: usize,
    /// How its file draws it, if that was asked for.
    pub drawing: Option<Arc<Drawing>>,
    /// The files that the reader has opened beside its input so far.
    pub other_files: Arc<[PathBuf]>,
    /// Zero until it is prepared.
    pub preparing: PreparingTime,
}

impl Entry {
    /// What messages call this case.
    pub fn label(&self) -> String {
        case_label(self.file, self.number, &self.title)
    }
}

/// What messages call a case.
pub fn case_label(file: &str, number: u64, title: &str) -> String {
    match truncated(title, 60) {
        title if title.is_empty() => format!("{file}: case {number}"),
        title => format!("{file}: case {number} ({title})"),
    }
}
