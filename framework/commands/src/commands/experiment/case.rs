//! A case as results name it.

use statewalk_erased::{Ending, case_label};

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) number: u64,
    pub(crate) file: String,
    pub(crate) title: String,
    /// Stands for the case wherever its file lies. Piped input has none unless it is held whole.
    pub(crate) digest: Option<String>,
    /// What `--answers` says of it.
    pub(crate) optimum: Option<Ending>,
}

impl Case {
    pub(crate) fn label(&self) -> String {
        case_label(&self.file, self.number, &self.title)
    }
}
