//! What two processes tell each other first.
//!
//! The form must never change, so that any two versions can tell that they differ: `MAGIC`, four
//! bytes of length, and then lines of text. They hold the process's number, its threads, and for
//! each term a name, a tab and a value.

use std::fmt::Write as _;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

const MAGIC: &[u8; 18] = b"statewalk cluster\n";
const MOST_BYTES: u32 = 1 << 20;
/// How long a connection may keep silent before it has greeted.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub(crate) struct Greeting {
    pub(crate) process: usize,
    pub(crate) threads: usize,
    terms: Vec<(String, String)>,
}

impl Greeting {
    pub(crate) fn new<'a>(
        process: usize,
        threads: usize,
        terms: impl Iterator<Item = &'a (&'a str, String)>,
    ) -> Self {
        let one_line = |value: &str| value.replace('\n', "\\n");
        Self {
            process,
            threads,
            terms: terms
                .map(|(name, value)| (one_line(name), one_line(value)))
                .collect(),
        }
    }

    /// Greets the other end, and gives its greeting. Whoever listens speaks only once spoken to.
    pub(crate) fn exchange(&self, mut socket: &TcpStream, has_called: bool) -> io::Result<Self> {
        // On some systems an accepted socket takes after its listener.
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        if has_called {
            socket.write_all(&self.to_bytes())?;
        }
        let theirs = Self::read(socket)
            .ok_or_else(|| io::Error::other("what listens there does not answer as statewalk"))?;
        if !has_called {
            socket.write_all(&self.to_bytes())?;
        }
        Ok(theirs)
    }

    /// The first term on which the two differ, in words.
    pub(crate) fn difference(&self, theirs: &Self) -> Option<String> {
        let names = self.terms.iter().chain(&theirs.terms);
        names.map(|(name, _)| name).find_map(|name| {
            let (here, there) = (self.term(name), theirs.term(name));
            (here != there).then(|| format!("{name}: {there} there, but {here} here"))
        })
    }

    fn term(&self, name: &str) -> &str {
        let term = self.terms.iter().find(|(known, _)| known == name);
        term.map_or("none", |(_, value)| value)
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut text = format!("{}\n{}\n", self.process, self.threads);
        for (name, value) in &self.terms {
            _ = writeln!(text, "{name}\t{value}");
        }
        let length = u32::try_from(text.len()).unwrap_or(u32::MAX);
        [&MAGIC[..], &length.to_le_bytes(), text.as_bytes()].concat()
    }

    fn read(mut socket: &TcpStream) -> Option<Self> {
        let (mut magic, mut length) = ([0; MAGIC.len()], [0; 4]);
        socket
            .read_exact(&mut magic)
            .ok()
            .filter(|()| magic == *MAGIC)?;
        socket.read_exact(&mut length).ok()?;
        let length = Some(u32::from_le_bytes(length)).filter(|&it| it <= MOST_BYTES)?;
        let mut text = vec![0; length as usize];
        socket.read_exact(&mut text).ok()?;
        let mut lines = str::from_utf8(&text).ok()?.split_terminator('\n');
        let term = |line: &str| {
            line.split_once('\t')
                .map(|it| (it.0.to_owned(), it.1.to_owned()))
        };
        Some(Self {
            process: lines.next()?.parse().ok()?,
            threads: lines.next()?.parse().ok().filter(|&threads| threads > 0)?,
            terms: lines.map(term).collect::<Option<_>>()?,
        })
    }
}
