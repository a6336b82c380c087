//! Refusing, before any search, a path that a picture cannot go to.

use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::output_file;
use crate::source::Source;

pub(super) fn check(source: &Source, paths: &[&Path]) -> Result<(), Failure> {
    for (index, &path) in paths.iter().enumerate() {
        let is_same = |earlier: &&Path| resolved(earlier) == resolved(path);
        let cause = if output_file::is_standard_output(path) {
            "standard output holds the answers, so name a file"
        } else if path.is_dir() {
            "it is a folder"
        } else if !folder(path).is_dir() {
            "its folder does not exist"
        } else if paths[..index].iter().any(is_same) {
            "it is named for two pictures"
        } else {
            source.refuse_to_overwrite(path)?;
            continue;
        };
        return Err(Failure::bad_input(format_args!(
            "{} cannot be written: {cause}",
            path.display()
        )));
    }
    Ok(())
}

fn folder(path: &Path) -> &Path {
    let named = path.parent().filter(|it| !it.as_os_str().is_empty());
    named.unwrap_or(Path::new("."))
}

/// One spelling for a file, which need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(folder(path).canonicalize().ok()?.join(path.file_name()?));
    let full = path.canonicalize().ok().or_else(in_folder);
    full.unwrap_or_else(|| path.to_owned())
}
