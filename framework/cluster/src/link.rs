//! The connection that timely is given in place of a bare socket.
//!
//! Timely panics in several threads when a socket fails, and waits for ever on a silent one. A link
//! never fails: it records the fault in the cluster's [`Health`], and parks the thread that reads.
//! It cuts timely's bytes into frames, so that heartbeats and a last word can pass between them.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use timely::communication::allocator::zero_copy::stream::Stream;

use crate::ClusterError;

/// How often a thread that waits looks for a fault.
pub(crate) const POLL: Duration = Duration::from_millis(20);
const HEARTBEAT: Duration = Duration::from_millis(200);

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
pub(crate) struct Health {
    fault: OnceLock<ClusterError>,
    pub(crate) bytes_sent: AtomicU64,
}

impl Health {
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
struct Line {
    peer: String,
    socket: TcpStream,
    timeout: Duration,
    health: Arc<Health>,
    /// The frame that is being written.
    frame: Mutex<Vec<u8>>,
    has_said_all: AtomicBool,
    has_heard_all: AtomicBool,
}

#[derive(Debug)]
pub(crate) struct Link {
    line: Arc<Line>,
    /// Only one handle ever reads, and only by `read_exact`, which goes on after a signal.
    reader: BufReader<Reader>,
    /// What is unread of the current frame.
    left: usize,
}

#[derive(Debug)]
struct Reader(Arc<Line>);

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.0.socket).read(buffer)
    }
}

impl Link {
    /// Starts the heartbeat at once, since the peer may begin while this process awaits others.
    pub(crate) fn new(
        socket: TcpStream,
        peer: String,
        timeout: Duration,
        health: &Arc<Health>,
    ) -> io::Result<Self> {
        socket.set_read_timeout(Some(timeout))?;
        let line = Arc::new(Line {
            peer,
            socket,
            timeout,
            health: Arc::clone(health),
            frame: Mutex::default(),
            has_said_all: AtomicBool::new(false),
            has_heard_all: AtomicBool::new(false),
        });
        let handle = Self::to(&line);
        thread::Builder::new().spawn(move || line.beat())?;
        Ok(handle)
    }

    fn to(line: &Arc<Line>) -> Self {
        Self {
            line: Arc::clone(line),
            reader: BufReader::new(Reader(Arc::clone(line))),
            left: 0,
        }
    }

    pub(crate) fn handle(&self) -> Self {
        Self::to(&self.line)
    }

    /// Whether both ends have had their last word, or never will.
    pub(crate) fn is_over(&self) -> bool {
        self.line.has_said_all.load(SeqCst) && self.line.has_heard_all.load(SeqCst)
    }

    /// Gives no bytes only if the peer is done.
    fn receive(&mut self, buffer: &mut [u8]) -> Result<usize, ClusterError> {
        let line = &self.line;
        while self.left == 0 {
            let mut header = [0; 4];
            self.reader
                .read_exact(&mut header)
                .map_err(|it| line.loss(&it))?;
            match u32::from_le_bytes(header) {
                length @ ..=LONGEST_FRAME => self.left = length as usize,
                DONE => return Ok(0),
                word @ (FAILED | BROKEN) => {
                    let mut cause = Vec::new();
                    _ = self
                        .reader
                        .by_ref()
                        .take(LONGEST_FRAME.into())
                        .read_to_end(&mut cause);
                    let kind = if word == BROKEN {
                        ClusterError::Broken
                    } else {
                        ClusterError::Failed
                    };
                    let cause = String::from_utf8_lossy(&cause);
                    return Err(kind(format!("{} gave up: {cause}", line.peer)));
                }
                _ => return Err(line.loss(&ErrorKind::InvalidData.into())),
            }
        }
        let most = self.left.min(buffer.len());
        self.reader
            .read_exact(&mut buffer[..most])
            .map_err(|it| line.loss(&it))?;
        self.left -= most;
        Ok(most)
    }
}

impl Line {
    /// A failure to write is left for the reading thread to find, with any last word before it.
    fn send(&self, header: u32, bytes: &[u8]) {
        let mut frame = self.frame.lock().unwrap_or_else(PoisonError::into_inner);
        if self.has_said_all.load(SeqCst) {
            return;
        }
        frame.clear();
        frame.extend_from_slice(&header.to_le_bytes());
        frame.extend_from_slice(bytes);
        self.health.bytes_sent.fetch_add(frame.len() as u64, SeqCst);
        if (&self.socket).write_all(&frame).is_err() || header > LONGEST_FRAME {
            _ = self.socket.shutdown(Shutdown::Write);
            self.has_said_all.store(true, SeqCst);
        }
    }

    /// It has its own thread, so a process is heard even while its workers are busy.
    fn beat(&self) {
        let mut last = Instant::now();
        while !self.has_said_all.load(SeqCst) {
            match self.health.test() {
                Err(ClusterError::Broken(cause)) => self.send(BROKEN, cause.as_bytes()),
                Err(fault) => self.send(FAILED, fault.to_string().as_bytes()),
                Ok(()) if last.elapsed() >= HEARTBEAT => {
                    self.send(0, &[]);
                    last = Instant::now();
                }
                Ok(()) => thread::sleep(POLL),
            }
        }
    }

    fn loss(&self, error: &io::Error) -> ClusterError {
        let Self { peer, timeout, .. } = self;
        ClusterError::Failed(match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => {
                format!("{peer} is lost: it has been silent for {timeout:?}")
            }
            ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset => {
                format!("{peer} is lost: its connection closed")
            }
            _ => format!("{peer} is lost: {error}"),
        })
    }
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.receive(buffer) {
            Ok(count) => {
                self.line.has_heard_all.store(count == 0, SeqCst);
                Ok(count)
            }
            Err(fault) => {
                self.line.health.fail(fault);
                self.line.has_heard_all.store(true, SeqCst);
                loop {
                    thread::park();
                }
            }
        }
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = u32::try_from(bytes.len()).map_or(LONGEST_FRAME, |it| it.min(LONGEST_FRAME));
        self.line.send(length, &bytes[..length as usize]);
        Ok(length as usize)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(self.handle())
    }

    /// Timely asks only for blocking, which a link always is.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    /// Timely calls this once the workers have ended. After a fault, the last word is that fault.
    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        if self.line.health.test().is_ok() {
            self.line.send(DONE, &[]);
        }
        Ok(())
    }
}
