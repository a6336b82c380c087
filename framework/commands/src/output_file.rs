//! Writing a file so that a failure leaves what was there before.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process;

use crate::failure::Failure;
use crate::terminal;

/// Puts `contents` at `path`, whole or not at all. `-` is standard output.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    if is_standard_output(path) {
        return terminal::print(contents);
    }
    stream(path, |out| out.write_all(contents.as_ref()))
}

/// Puts what `fill` writes into the file at `path`, whole or not at all.
pub(crate) fn stream(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        fill(&mut out).and_then(|()| out.flush())
    };
    replace(path, fill).map_err(|error| {
        Failure::bad_input(format_args!(
            "{} cannot be written: {error}",
            path.display()
        ))
    })
}

pub(crate) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn replace(path: &Path, compose: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // A device or a pipe must not be replaced, and has nothing to lose.
        if !old.is_file() {
            return compose(&File::create(path)?);
        }
        // Renaming would succeed even over a file that the user may not write.
        File::options().append(true).open(path)?;
    }
    // A link stays a link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (draft, file) = create_beside(&target)?;
    let written = compose(&file)
        .and_then(|()| old.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| fs::rename(&draft, &target))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn create_beside(target: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0_u32;
    loop {
        let draft = target.with_file_name(format!(".statewalk-{}-{attempt}.tmp", process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => return Ok((draft, created?)),
        }
    }
}
