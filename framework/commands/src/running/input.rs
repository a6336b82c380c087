//! Opening inputs so that reading obeys Ctrl-C, the total time and the limit on memory.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use statewalk_kit::Input;
use statewalk_views::units::bytes;

use super::interrupt;
use super::runner::Runner;
use super::watchdog::Work;
use crate::output::{Failure, terminal};

pub(super) const STANDARD_INPUT: &str = "-";

/// How long past the deadline text that is at hand is read, so that each case has its line, and how
/// long text is waited for.
pub(super) const TO_READ: Duration = Duration::from_secs(1);
const TO_WAIT: Duration = Duration::from_millis(100);

const CHUNK: usize = 1 << 16;
/// How often a wait for text looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);

/// The input at `path`, or a `copy` of it. It adds what it reads to `held`, and fails once that is
/// too much for the memory: a reader may hold a case's text, and as much again in cells. While it
/// waits for text, the reader's `work` is paused.
pub(super) fn open(
    path: &Path,
    copy: Option<&Arc<[u8]>>,
    held: &Rc<Cell<usize>>,
    runner: &Runner,
    work: &Arc<Work>,
) -> Result<Input, Failure> {
    let metered = Metered {
        source: raw(path, copy, runner).map_err(|error| unreadable(path, &error))?,
        held: Rc::clone(held),
        runner: runner.clone(),
        work: Arc::clone(work),
    };
    let input = Input::from_reader(name(path), metered);
    Ok(if path == Path::new(STANDARD_INPUT) {
        input
    } else {
        input.with_path(path)
    })
}

/// What messages call the input at `path`.
pub(super) fn name(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) {
        "<stdin>".to_owned()
    } else {
        path.display().to_string()
    }
}

/// The bytes at `path`, or those of a `copy` of it.
pub(super) fn raw(
    path: &Path,
    copy: Option<&Arc<[u8]>>,
    runner: &Runner,
) -> io::Result<Box<dyn Read>> {
    match copy {
        Some(copy) => Ok(Box::new(Cursor::new(Arc::clone(copy)))),
        None if path == Path::new(STANDARD_INPUT) => standard_input(runner),
        None => file(path, runner),
    }
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Failure {
    if interrupt::is_halted() {
        return Failure::Halted;
    }
    Failure::bad_input(format_args!("{}: cannot be read: {error}", name(path)))
}

/// Whether a read of `path` may wait for a person or another program.
pub(super) fn can_wait(path: &Path) -> bool {
    if path == Path::new(STANDARD_INPUT) {
        redirected_file().is_none()
    } else {
        !path.is_file()
    }
}

fn file(path: &Path, runner: &Runner) -> io::Result<Box<dyn Read>> {
    let (kind, path) = (fs::metadata(path)?, path.to_owned());
    if kind.is_file() {
        Ok(Box::new(File::open(path)?))
    } else if kind.is_dir() {
        Err(io::Error::other("it is a folder"))
    } else {
        // Even opening a named pipe waits for its writer.
        pipe(runner, || File::open(path))
    }
}

fn standard_input(runner: &Runner) -> io::Result<Box<dyn Read>> {
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        terminal::note(&format!("reading cases from the keyboard; {key} ends them"));
    }
    match redirected_file() {
        Some(file) => Ok(Box::new(file)),
        None => pipe(runner, || Ok(io::stdin())),
    }
}

/// Standard input, if it is a regular file.
fn redirected_file() -> Option<File> {
    #[cfg(unix)]
    let file = std::os::fd::AsFd::as_fd(&io::stdin())
        .try_clone_to_owned()
        .ok()
        .map(File::from);
    #[cfg(not(unix))]
    let file = None::<File>;
    file.filter(|file| file.metadata().is_ok_and(|kind| kind.is_file()))
}

struct Metered {
    source: Box<dyn Read>,
    held: Rc<Cell<usize>>,
    runner: Runner,
    work: Arc<Work>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        go_on(&self.runner, TO_READ)?;
        let held = self.held.get();
        if held > self.runner.memory_for_cases() / 2 {
            return Err(io::Error::other(format!(
                "a case goes on for over {}, which is too much to hold within --max-memory",
                bytes(held as u64)
            )));
        }
        self.work.pause();
        let count = self.source.read(buffer)?;
        self.work.resume();
        self.held.set(held + count);
        Ok(count)
    }
}

/// A read of a pipe or a terminal cannot be called off, so a thread of its own does the waiting.
struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    runner: Runner,
}

fn pipe<R: Read>(
    runner: &Runner,
    open: impl FnOnce() -> io::Result<R> + Send + 'static,
) -> io::Result<Box<dyn Read>> {
    let (sender, chunks) = mpsc::sync_channel(4);
    thread::Builder::new().spawn(move || {
        let copy = || {
            let (mut source, mut chunk) = (open()?, vec![0; CHUNK]);
            loop {
                match source.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Err(error) => return Err(error),
                    Ok(count) if count > 0 && sender.send(Ok(chunk[..count].to_vec())).is_ok() => {}
                    Ok(_) => return Ok(()),
                }
            }
        };
        copy().or_else(|error| sender.send(Err(error)))
    })?;
    let (chunk, runner) = (Cursor::default(), runner.clone());
    Ok(Box::new(Pipe {
        chunks,
        chunk,
        runner,
    }))
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let count @ 1.. = self.chunk.read(buffer)? {
                return Ok(count);
            }
            match self.chunks.recv_timeout(POLL) {
                Ok(next) => self.chunk = Cursor::new(next?),
                Err(RecvTimeoutError::Timeout) => go_on(&self.runner, TO_WAIT)?,
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
    }
}

fn go_on(runner: &Runner, grace: Duration) -> io::Result<()> {
    if runner.ends_reading(grace) {
        return Err(io::Error::other("the reading was stopped"));
    }
    Ok(())
}
