//! Writing a file so that nothing is lost: not an input, and not what was there if the write fails.
//!
//! Inputs come to light as the run goes, as when a scenario names its map. So both inputs and outputs
//! are noted, and whichever of a pair comes second is refused. An output replaces its file only at
//! the end.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::{Handle, is_same_file};

use super::{Failure, Kind, Result, lock, terminal};

/// More links in a row than this are a loop.
const MOST_LINKS: usize = 40;
const IS_INPUT: &str = "it is an input, and would be overwritten";

/// The regular files that the run reads.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
/// The files that it will write, each in its one spelling.
static OUTPUTS: Mutex<Vec<(PathBuf, Kind)>> = Mutex::new(Vec::new());

/// Notes that the run reads `path`, unless it is to be written.
pub(crate) fn note_input(path: &Path) -> io::Result<()> {
    if path.is_file() && lock(&INPUTS).insert(path.to_owned()) {
        let outputs = lock(&OUTPUTS);
        if let Some((output, _)) = outputs.iter().find(|it| are_one(&it.0, path)) {
            return refuse(&format!("{}: {IS_INPUT}", output.display()));
        }
    }
    Ok(())
}

/// Refuses, before any work, a `path` that a file of this `kind` cannot go to. From then on it cannot
/// be read, and a closed pipe does not end the run.
pub(crate) fn reserve(path: Option<&Path>, kind: Kind) -> Result {
    let Some(path) = path else { return Ok(()) };
    let target = resolved(path);
    let cause = if is_standard(path) {
        "standard output holds the answers, so name a file"
    } else if path.is_dir() {
        "it is a folder"
    } else if target.is_symlink() && !path.exists() {
        "its links run in a circle"
    } else if !path.exists() && !folder(&target).is_dir() {
        "its folder does not exist"
    } else if lock(&OUTPUTS).iter().any(|(other, _)| *other == target) {
        "it is named for two outputs"
    } else {
        lock(&OUTPUTS).push((target, kind));
        terminal::outlast_reader();
        return claim(path).map(drop).map_err(unwritable(path));
    };
    Err(unwritable(path)(cause))
}

/// Opens and locks the regular file at `path`, if there is one, unless it must not be replaced.
fn claim(path: &Path) -> io::Result<Option<File>> {
    let is_it = |stream: io::Result<Handle>| {
        stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|it| it == stream))
    };
    if !path.is_file() {
        return Ok(None);
    } else if is_it(Handle::stdin()) || lock(&INPUTS).iter().any(|it| are_one(it, path)) {
        return refuse(IS_INPUT);
    } else if is_it(Handle::stdout()) || is_it(Handle::stderr()) {
        return refuse("it takes the answers or the messages, which would be overwritten");
    } else if links(path).any(|it| is_descriptor(&it)) {
        return refuse("it is a redirected stream, so name a file of its own");
    }
    // Renaming would succeed even over a file that the user may not write.
    let (old, target) = (open_alone(path)?, resolved(path));
    if let Some((_, kind)) = lock(&OUTPUTS).iter().find(|it| it.0 == target) {
        kind.require(&old)?;
    }
    Ok(Some(old))
}

/// Opens or creates `path`, to read and write. No other run can write it while the file is open.
pub(crate) fn open_alone(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    // Whoever also reads a pipe never learns that its real reader has gone.
    options.read(path.is_file()).write(true).create(true);
    // Others may only read.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
    let file = options.open(path)?;
    #[cfg(unix)]
    {
        use rustix::fs::{FlockOperation::NonBlockingLockExclusive, flock};
        // Any other error means that the file system has no locks.
        let locked = flock(&file, NonBlockingLockExclusive);
        if locked == Err(rustix::io::Errno::WOULDBLOCK) && path.is_file() {
            return refuse("another run is writing it");
        }
    }
    Ok(file)
}

/// Removes the file that an earlier run left at the reserved `path`, if there is one.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    let old = claim(path)?.map(drop);
    old.map_or(Ok(()), |()| fs::remove_file(path))
}

/// Puts `text` at the reserved `path`, whole or not at all.
pub(crate) fn write(path: &Path, text: &str) -> Result {
    replace(path, &mut text.as_bytes()).map_err(unwritable(path))
}

/// As [`write`], for contents of any kind and size.
pub(crate) fn replace(path: &Path, contents: &mut dyn Read) -> io::Result<()> {
    // The run may have been long, so what is there is looked at again.
    let old = claim(path)?.map(|it| it.metadata()).transpose()?;
    if old.is_none() && path.exists() {
        // A device or a pipe must not be replaced, and has nothing to lose.
        return io::copy(contents, &mut File::create(path)?).map(drop);
    }
    // A link stays a link.
    let (target, mut drafts) = (resolved(path), tempfile::Builder::new());
    drafts.prefix(".statewalk-");
    let draft = match old {
        // It is private until it is whole, since the old file may be.
        Some(_) => drafts.tempfile_in(folder(&target))?,
        None => drafts.make_in(folder(&target), |draft| File::create_new(draft))?,
    };
    io::copy(contents, &mut draft.as_file())?;
    old.map_or(Ok(()), |old| share_as(&old, draft.as_file()))?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(&target).map(drop)?)
}

/// A file for contents that will go to `path`. It has no name, and so cannot be left behind.
pub(crate) fn scratch(path: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder(path)).or_else(|_| tempfile::tempfile())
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

/// Whether `path` stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// `path`, and each path that its links lead through.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS)
}

/// Whether `path` is the system's name for a file that some process has open.
fn is_descriptor(path: &Path) -> bool {
    let folder = folder(path).canonicalize().unwrap_or_default();
    folder.starts_with("/proc") || folder.starts_with("/dev/fd")
}

/// One spelling for a file, which need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    // `canonicalize` gives up on a link to a file that is not there.
    let path = links(path).last().unwrap_or_default();
    let in_folder = || Some(folder(&path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path)
}

fn folder(path: &Path) -> &Path {
    let named = path.parent().filter(|it| !it.as_os_str().is_empty());
    named.unwrap_or(Path::new("."))
}

fn are_one(first: &Path, second: &Path) -> bool {
    is_same_file(first, second).unwrap_or(false)
}

fn refuse<T>(cause: &str) -> io::Result<T> {
    Err(io::Error::other(cause))
}

/// Makes a failure of the cause for which `path` cannot be written.
pub(crate) fn unwritable<Cause: Display>(path: &Path) -> impl Fn(Cause) -> Failure {
    |cause| Failure::bad_input(format!("{} cannot be written: {cause}", path.display()))
}
