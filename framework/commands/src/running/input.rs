//! Opening inputs so that a wait for them obeys Ctrl-C and the total time.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::run;
use crate::output::{Failure, Result, file, lock};

/// How long past the deadline text that is at hand is read, so that each case has its line, and how
/// long text is waited for.
pub(super) const TO_READ: Duration = Duration::from_secs(1);
const TO_WAIT: Duration = Duration::from_millis(100);
/// How often a wait for text looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);

/// The bytes of the pipes that are read more than once.
static HELD: Mutex<BTreeMap<PathBuf, Arc<[u8]>>> = Mutex::new(BTreeMap::new());
/// Whether the deadline has left some input unread.
pub(super) static WAS_CUT_SHORT: AtomicBool = AtomicBool::new(false);

/// The bytes at `path`, which no output may then replace. `-` is standard input.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    let open = || -> io::Result<Box<dyn Read>> {
        file::note_input(path)?;
        if let Some(copy) = lock(&HELD).get(path) {
            Ok(Box::new(Cursor::new(Arc::clone(copy))))
        } else if file::is_standard(path) {
            if io::stdin().is_terminal() {
                let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                note!("reading from the keyboard; {key} ends the input");
            }
            match redirected_file() {
                Some(file) => Ok(Box::new(file)),
                None => pipe(|| Ok(io::stdin())),
            }
        } else if fs::metadata(path)?.is_file() {
            Ok(Box::new(File::open(path)?))
        } else if path.is_dir() {
            Err(io::Error::other("it is a folder"))
        } else {
            // Even opening a named pipe waits for its writer.
            let path = path.to_owned();
            pipe(|| File::open(path))
        }
    };
    open().map_err(unreadable(path))
}

/// What messages call the input at `path`.
pub(crate) fn name(path: &Path) -> String {
    let named = (!file::is_standard(path)).then(|| path.display().to_string());
    named.unwrap_or("<stdin>".to_owned())
}

pub(crate) fn unreadable(path: &Path) -> impl Fn(io::Error) -> Failure {
    |error| match name(path) {
        _ if run::is_halted() => Failure::Halted,
        name => Failure::bad_input(format!("{name}: cannot be read: {error}")),
    }
}

pub(crate) fn can_reread(path: &Path) -> bool {
    lock(&HELD).contains_key(path) || !file::is_standard(path) && path.is_file()
}

/// Makes sure that `path` can be read again, though a pipe gives its bytes only once.
pub(crate) fn hold(path: &Path) -> Result {
    if !can_reread(path) {
        let (mut bytes, most) = (Vec::new(), run::memory_for_cases() / 4);
        let length = open(path)?.take(most as u64).read_to_end(&mut bytes);
        if length.map_err(unreadable(path))? == most {
            let name = name(path);
            bail!("{name} is too long to hold within --max-memory, so put it in a file");
        }
        lock(&HELD).insert(path.to_owned(), bytes.into());
    }
    Ok(())
}

/// Whether a read of `path` may wait for a person or another program.
pub(super) fn can_wait(path: &Path) -> bool {
    !(can_reread(path) || file::is_standard(path) && redirected_file().is_some())
}

/// Standard input, if it is a regular file.
fn redirected_file() -> Option<File> {
    #[cfg(unix)]
    let file = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(not(unix))]
    let file = Err::<File, _>(());
    let file = file.ok().map(File::from);
    file.filter(|file| file.metadata().is_ok_and(|kind| kind.is_file()))
}

/// Fails if reading is to end: on a halt, or once the deadline has passed by `grace`.
#[inline]
pub(super) fn go_on(grace: Duration) -> io::Result<()> {
    if run::is_late_by(grace) {
        WAS_CUT_SHORT.store(true, Relaxed);
    } else if !run::is_halted() {
        return Ok(());
    }
    Err(io::Error::other("the reading was stopped"))
}

/// A read of a pipe or a terminal cannot be called off, so a thread of its own does the waiting.
/// This holds the chunks to come, and the present one.
struct Pipe(Receiver<io::Result<Vec<u8>>>, Cursor<Vec<u8>>);

fn pipe<R: Read>(
    open: impl FnOnce() -> io::Result<R> + Send + 'static,
) -> io::Result<Box<dyn Read>> {
    let (sender, chunks) = mpsc::sync_channel(4);
    std::thread::Builder::new().spawn(move || {
        let copy = || {
            let (mut source, mut chunk) = (open()?, vec![0; 1 << 16]);
            loop {
                match source.read(&mut chunk) {
                    Ok(count @ 1..) if sender.send(Ok(chunk[..count].to_vec())).is_ok() => {}
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    end => return end.map(drop),
                }
            }
        };
        copy().or_else(|error| sender.send(Err(error)))
    })?;
    Ok(Box::new(Pipe(chunks, Cursor::default())))
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(chunks, chunk) = self;
        while chunk.position() == chunk.get_ref().len() as u64 {
            match chunks.recv_timeout(POLL) {
                Ok(next) => *chunk = Cursor::new(next?),
                Err(RecvTimeoutError::Timeout) => go_on(TO_WAIT)?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        chunk.read(buffer)
    }
}
