//! Opening inputs so that waiting for one never hides an answer, or Ctrl-C.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use statewalk_kit::Input;

use crate::failure::Failure;
use crate::{interrupt, terminal};

pub(super) const STANDARD_INPUT: &str = "-";

const CHUNK: usize = 1 << 16;
const IDLE_AFTER: Duration = Duration::from_millis(20);

/// A break between cases.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pause {
    /// More text is about to be read, after this many bytes since the last such pause.
    Refill(usize),
    /// No text has come for a while.
    Idle,
    /// The memory is filling, so no more cases should be gathered.
    Crowded,
}

pub(super) type OnPause = Rc<dyn Fn(Pause) -> Result<(), Failure>>;
pub(super) type FailureSlot = Rc<Cell<Option<Failure>>>;

/// What messages call the input at `path`.
pub(super) fn name(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) {
        "<stdin>".to_owned()
    } else {
        path.display().to_string()
    }
}

/// The input at `path`. A failure of `on_pause` is put in `failure`, and ends the reading.
pub(super) fn open(
    path: &Path,
    on_pause: &OnPause,
    failure: &FailureSlot,
) -> Result<Input, Failure> {
    let pausing = |bytes| Pausing {
        bytes,
        last_count: 0,
        on_pause: Rc::clone(on_pause),
        failure: Rc::clone(failure),
    };
    let name = name(path);
    if path == Path::new(STANDARD_INPUT) {
        if io::stdin().is_terminal() {
            let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            terminal::note(&format!("reading cases from the keyboard; {key} ends them"));
        }
        let bytes = redirected_file().map_or_else(|| stream(|| Ok(io::stdin())), Bytes::File);
        return Ok(Input::from_reader(name, pausing(bytes)));
    }
    let unreadable = |error| Failure::bad_input(format_args!("{name}: cannot be read: {error}"));
    let kind = fs::metadata(path).map_err(unreadable)?;
    let bytes = if kind.is_file() {
        Bytes::File(File::open(path).map_err(unreadable)?)
    } else if kind.is_dir() {
        return Err(unreadable(io::Error::other("it is a folder")));
    } else {
        // Even opening a named pipe waits for its writer.
        let path = path.to_owned();
        stream(|| File::open(path))
    };
    Ok(Input::from_reader(name, pausing(bytes)).with_path(path))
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

enum Bytes {
    File(File),
    /// A read of a pipe or a terminal cannot be called off, so a thread of its own does the waiting.
    Stream(Receiver<io::Result<Vec<u8>>>, Cursor<Vec<u8>>),
}

fn stream<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> Bytes {
    let (sender, receiver) = mpsc::sync_channel(4);
    thread::spawn(move || {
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
    });
    Bytes::Stream(receiver, Cursor::default())
}

struct Pausing {
    bytes: Bytes,
    last_count: usize,
    on_pause: OnPause,
    failure: FailureSlot,
}

impl Read for Pausing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let pause = |pause| {
            let end = if interrupt::is_halted() {
                Err(Failure::Halted)
            } else {
                (self.on_pause)(pause)
            };
            end.map_err(|failure| {
                self.failure.set(Some(failure));
                io::Error::other("the reading was stopped")
            })
        };
        pause(Pause::Refill(self.last_count))?;
        self.last_count = match &mut self.bytes {
            Bytes::File(file) => file.read(buffer)?,
            Bytes::Stream(chunks, chunk) => loop {
                let count = chunk.read(buffer)?;
                if count > 0 {
                    break count;
                }
                match chunks.recv_timeout(IDLE_AFTER) {
                    Ok(next) => *chunk = Cursor::new(next?),
                    Err(RecvTimeoutError::Timeout) => pause(Pause::Idle)?,
                    Err(RecvTimeoutError::Disconnected) => break 0,
                }
            },
        };
        Ok(self.last_count)
    }
}
