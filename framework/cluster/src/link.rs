//! The connection that timely is given in place of a bare socket.
//!
//! Timely panics in several threads when a socket fails, and waits for ever on a silent one. A link
//! never fails: it records the fault in the cluster's [`Shared`], and parks the thread that reads.
//! It cuts timely's bytes into frames, so that heartbeats and a last word can pass between them.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use statewalk::Stats;
use timely::communication::allocator::zero_copy::stream::Stream;

use crate::ClusterError::{self, Broken, Cancelled, Failed};

/// How often a thread that waits looks for a fault.
pub(crate) const POLL: Duration = Duration::from_millis(20);
const POLLS_A_HEARTBEAT: u64 = 10;

// A frame begins with its length, which is zero for a heartbeat, or with one of the last words.
const LONGEST_FRAME: u32 = 1 << 16;
/// The sender has finished all its work.
const DONE: u32 = u32::MAX;
/// The sender gives up, and the rest of the stream says why.
const FAILED: u32 = u32::MAX - 1;
/// The same, for a fault in the puzzle.
const BROKEN: u32 = u32::MAX - 2;

/// What all threads of one process know of the cluster.
#[derive(Debug, Default)]
pub(crate) struct Shared {
    fault: OnceLock<ClusterError>,
    pub(crate) bytes_sent: AtomicU64,
    /// The latest sums over all processes.
    pub(crate) progress: Mutex<Stats>,
}

impl Shared {
    /// Records `fault` unless there was an earlier one. Every peer is then told of it.
    pub(crate) fn fail(&self, fault: ClusterError) {
        _ = self.fault.set(fault);
    }

    pub(crate) fn test(&self) -> Result<(), ClusterError> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }
}

/// What the handles to one connection share.
#[derive(Debug)]
struct Connection {
    peer: String,
    socket: TcpStream,
    shared: Arc<Shared>,
    /// Held while a frame is written.
    writing: Mutex<()>,
    has_said_all: AtomicBool,
    has_heard_all: AtomicBool,
}

/// A handle, and what is unread of the current frame. Only one handle ever reads, and only by
/// `read_exact`, which goes on after a signal.
#[derive(Clone, Debug)]
pub(crate) struct Link(Arc<Connection>, usize);

impl Link {
    /// Starts the heartbeat at once, since the peer may begin while this process awaits others. The
    /// peer is lost when a read of `socket` times out.
    pub(crate) fn new(socket: TcpStream, peer: String, shared: &Arc<Shared>) -> io::Result<Self> {
        let connection = Arc::new(Connection {
            peer,
            socket,
            shared: Arc::clone(shared),
            writing: Mutex::new(()),
            has_said_all: AtomicBool::new(false),
            has_heard_all: AtomicBool::new(false),
        });
        let link = Self(Arc::clone(&connection), 0);
        thread::Builder::new().spawn(move || connection.beat())?;
        Ok(link)
    }

    /// Whether both ends have had their last word, or never will.
    pub(crate) fn is_over(&self) -> bool {
        self.0.has_said_all.load(SeqCst) && self.0.has_heard_all.load(SeqCst)
    }

    /// Gives no bytes only if the peer is done, and inside an error its last word if it gave up.
    fn receive(&mut self, buffer: &mut [u8]) -> io::Result<Result<usize, ClusterError>> {
        let (mut socket, left) = (&self.0.socket, &mut self.1);
        while *left == 0 {
            let mut header = [0; 4];
            socket.read_exact(&mut header)?;
            match u32::from_le_bytes(header) {
                length @ ..=LONGEST_FRAME => *left = length as usize,
                DONE => return Ok(Ok(0)),
                word @ (FAILED | BROKEN) => {
                    let (kind, mut cause) = (if word == BROKEN { Broken } else { Failed }, vec![]);
                    _ = socket.take(LONGEST_FRAME.into()).read_to_end(&mut cause);
                    let cause = String::from_utf8_lossy(&cause);
                    return Ok(Err(kind(format!("{} gave up: {cause}", self.0.peer))));
                }
                _ => return Err(ErrorKind::InvalidData.into()),
            }
        }
        let count = buffer.len().min(*left);
        *left -= count;
        socket.read_exact(&mut buffer[..count]).map(|()| Ok(count))
    }
}

impl Connection {
    /// A failure to write is left for the reading thread to find, with any last word before it.
    fn send(&self, header: u32, bytes: &[u8]) {
        let (frame, _turn) = ([&header.to_le_bytes(), bytes].concat(), self.writing.lock());
        self.shared.bytes_sent.fetch_add(frame.len() as u64, SeqCst);
        if (&self.socket).write_all(&frame).is_err() || header > LONGEST_FRAME {
            // Every later write then fails.
            _ = self.socket.shutdown(Shutdown::Write);
            self.has_said_all.store(true, SeqCst);
        }
    }

    /// It has its own thread, so a process is heard even while its workers are busy.
    fn beat(&self) {
        for poll in (0..).take_while(|_| !self.has_said_all.load(SeqCst)) {
            match self.shared.test() {
                Err(Broken(cause)) => self.send(BROKEN, cause.as_bytes()),
                Err(Failed(cause)) => self.send(FAILED, cause.as_bytes()),
                Err(Cancelled) => self.send(FAILED, b"it was interrupted"),
                Ok(()) if poll % POLLS_A_HEARTBEAT == 0 => self.send(0, &[]),
                Ok(()) => thread::sleep(POLL),
            }
        }
    }

    fn loss(&self, error: &io::Error) -> ClusterError {
        let cause = match (error.kind(), self.socket.read_timeout()) {
            (ErrorKind::WouldBlock | ErrorKind::TimedOut, Ok(Some(timeout))) => {
                &format!("it has been silent for {timeout:?}")
            }
            (ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset, _) => "its connection closed",
            _ => &error.to_string(),
        };
        Failed(format!("{} is lost: {cause}", self.peer))
    }
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let end = (self.receive(buffer)).unwrap_or_else(|error| Err(self.0.loss(&error)));
        let count = end.map_err(|fault| self.0.shared.fail(fault)).ok();
        self.0.has_heard_all.store(count.unwrap_or(0) == 0, SeqCst);
        loop {
            match count {
                Some(count) => return Ok(count),
                None => thread::park(),
            }
        }
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = u32::try_from(bytes.len()).map_or(LONGEST_FRAME, |it| it.min(LONGEST_FRAME));
        self.0.send(length, &bytes[..length as usize]);
        Ok(length as usize)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    /// Timely asks only for blocking, which a link always is.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    /// Timely calls this once the workers have ended. After a fault, the last word is that fault.
    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        if self.0.shared.test().is_ok() {
            self.0.send(DONE, &[]);
        }
        Ok(())
    }
}
