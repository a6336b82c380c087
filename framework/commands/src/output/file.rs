//! Writing a file so that a failure leaves what was there before.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::failure::Failure;
pub(crate) use super::kind::Kind;
use super::lock::lock;
use super::{overwriting, terminal};

/// More links in a row than this are a loop.
const MOST_LINKS: usize = 40;

/// The files that the run will write, each in its one spelling.
static RESERVED: Mutex<Vec<(PathBuf, Kind)>> = Mutex::new(Vec::new());

/// Refuses, before any work, a `path` that a file of this `kind` cannot go to. From then on it cannot
/// be read, and a closed pipe does not end the run.
pub(crate) fn reserve(path: &Path, kind: Kind) -> Result<(), Failure> {
    let target = resolved(path);
    let cause = if is_standard_output(path) {
        "standard output holds the answers, so name a file"
    } else if path.is_dir() {
        "it is a folder"
    } else if target.is_symlink() && !path.exists() {
        "its links run in a circle"
    } else if !path.exists() && !folder(&target).is_dir() {
        "its folder does not exist"
    } else if lock(&RESERVED).iter().any(|(other, _)| *other == target) {
        "it is named for two outputs"
    } else {
        lock(&RESERVED).push((target, kind));
        terminal::outlast_reader();
        return claim(path).map(drop);
    };
    Err(unwritable(path, cause))
}

/// Opens and locks the regular file at `path`, if there is one, unless it must not be replaced.
fn claim(path: &Path) -> Result<Option<File>, Failure> {
    if !path.is_file() {
        return Ok(None);
    }
    overwriting::note_output(path)?;
    if links(path).any(|it| is_descriptor(&it)) {
        let cause = "it is a redirected stream, so name a file of its own";
        return Err(unwritable(path, cause));
    }
    // Renaming would succeed even over a file that the user may not write.
    let old = open_alone(path)?;
    let target = resolved(path);
    for &(_, kind) in lock(&RESERVED).iter().filter(|(it, _)| *it == target) {
        if !kind.fits(&old).map_err(|error| unwritable(path, error))? {
            let kind = kind.name();
            let cause = format!("it exists, and is not {kind}; name another file, or remove it");
            return Err(unwritable(path, cause));
        }
    }
    Ok(Some(old))
}

/// Opens or creates `path`, to read and write. No other run can write it while the file is open.
pub(crate) fn open_alone(path: &Path) -> Result<File, Failure> {
    let mut options = File::options();
    // Whoever also reads a pipe never learns that its real reader has gone.
    options.read(path.is_file()).write(true).create(true);
    // Others may only read.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
    let file = options.open(path).map_err(|it| unwritable(path, it))?;
    #[cfg(unix)]
    {
        use rustix::fs::{FlockOperation, flock};
        // Any other error means that the file system has no locks.
        let locked = flock(&file, FlockOperation::NonBlockingLockExclusive);
        if locked == Err(rustix::io::Errno::WOULDBLOCK) && path.is_file() {
            return Err(unwritable(path, "another run is writing it"));
        }
    }
    Ok(file)
}

/// Removes the file that an earlier run left at the reserved `path`, if there is one.
pub(crate) fn remove(path: &Path) -> Result<(), Failure> {
    if claim(path)?.is_some() {
        fs::remove_file(path).map_err(|error| unwritable(path, error))?;
    }
    Ok(())
}

/// Puts `contents` at the reserved `path`, whole or not at all. `-` is standard output.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    if is_standard_output(path) {
        return terminal::print(contents);
    }
    stream(path, |out| out.write_all(contents.as_ref()))
}

/// Contents too large for the memory, in a file that has no name and so cannot be left behind.
pub(crate) struct Spool(File);

impl Spool {
    /// Takes what `fill` writes, for `path`. The inner error of `fill` is that of the file.
    pub(crate) fn fill<T>(
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<io::Result<T>, Failure>,
    ) -> Result<(Self, T), Failure> {
        let failed = |error| unwritable(path, error);
        let unnamed = tempfile::tempfile_in(folder(path)).or_else(|_| tempfile::tempfile());
        let mut out = BufWriter::new(unnamed.map_err(failed)?);
        let result = fill(&mut out)?.map_err(failed)?;
        let whole = out.into_inner().map_err(|it| failed(it.into_error()))?;
        Ok((Self(whole), result))
    }

    /// Puts the contents at `path`, whole or not at all.
    pub(crate) fn write(&self, path: &Path) -> Result<(), Failure> {
        let mut contents = &self.0;
        stream(path, |out| {
            contents.rewind()?;
            io::copy(&mut contents, out).map(drop)
        })
    }
}

fn stream(path: &Path, fill: impl FnOnce(&mut &File) -> io::Result<()>) -> Result<(), Failure> {
    let failed = |error| unwritable(path, error);
    // The run may have been long, so what is there is looked at again.
    let old = claim(path)?.map(|it| it.metadata());
    let old = old.transpose().map_err(failed)?;
    if old.is_none() && path.exists() {
        // A device or a pipe must not be replaced, and has nothing to lose.
        return fill(&mut &File::create(path).map_err(failed)?).map_err(failed);
    }
    // A link stays a link.
    let target = resolved(path);
    let mut drafts = tempfile::Builder::new();
    drafts.prefix(".statewalk-");
    let draft = match old {
        // It is private until it is whole, since the old file may be.
        Some(_) => drafts.tempfile_in(folder(&target)),
        None => drafts.make_in(folder(&target), |draft| File::create_new(draft)),
    };
    let draft = draft.map_err(failed)?;
    let mut new = draft.as_file();
    fill(&mut new)
        .and_then(|()| old.map_or(Ok(()), |old| share_as(&old, new)))
        .and_then(|()| new.sync_all())
        .map_err(failed)?;
    draft.persist(&target).map_err(|it| failed(it.error))?;
    Ok(())
}

/// Lets those read `new` who could read `old`. If its group cannot be kept, it stays private.
fn share_as(old: &fs::Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if new.metadata()?.gid() != old.gid() && fchown(new, None, Some(old.gid())).is_err() {
            return Ok(());
        }
    }
    new.set_permissions(old.permissions())
}

pub(crate) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// `path`, and each path that its links lead through.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    iter::successors(Some(path.to_owned()), target).take(MOST_LINKS)
}

/// Whether `path` is the system's name for a file that some process has open.
fn is_descriptor(path: &Path) -> bool {
    let folder = folder(path).canonicalize().unwrap_or_default();
    folder.starts_with("/proc") || folder.starts_with("/dev/fd")
}

/// One spelling for a file, which need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    // `canonicalize` gives up on a link to a file that is not there.
    let path = &links(path).last().unwrap_or_default();
    let in_folder = || Some(folder(path).canonicalize().ok()?.join(path.file_name()?));
    let full = path.canonicalize().ok().or_else(in_folder);
    full.unwrap_or_else(|| path.to_owned())
}

fn folder(path: &Path) -> &Path {
    let named = path.parent().filter(|it| !it.as_os_str().is_empty());
    named.unwrap_or(Path::new("."))
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Failure {
    let path = path.display();
    Failure::bad_input(format_args!("{path} cannot be written: {cause}"))
}
