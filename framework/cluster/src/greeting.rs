//! What two processes tell each other first: one JSON object.
//!
//! Its fields must never change, so that two versions can tell that they differ.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde::{Deserialize, Serialize};

const MOST_BYTES: u64 = 1 << 20;
/// How long a connection may keep silent before it has greeted.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Greeting {
    pub(crate) process: usize,
    pub(crate) threads: usize,
    /// The name and the value of each thing that processes must have in common.
    pub(crate) settings: Vec<(String, String)>,
}

impl Greeting {
    /// Greets the other end, and gives its greeting. Whoever listens speaks only once spoken to.
    pub(crate) fn exchange(&self, mut socket: &TcpStream, has_called: bool) -> io::Result<Self> {
        // On some systems an accepted socket takes after its listener.
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let own = serde_json::to_vec(self)?;
        if has_called {
            socket.write_all(&own)?;
        }
        // Without a buffer, nothing is read past the closing brace.
        let mut json = serde_json::Deserializer::from_reader(socket.take(MOST_BYTES));
        let Ok(theirs @ Self { threads: 1.., .. }) = Self::deserialize(&mut json) else {
            return Err(io::Error::other("what listens there is not statewalk"));
        };
        if !has_called {
            socket.write_all(&own)?;
        }
        Ok(theirs)
    }

    /// The first setting in which the two differ, in words.
    pub(crate) fn difference(&self, theirs: &Self) -> Option<String> {
        let mut names = self.settings.iter().chain(&theirs.settings);
        names.find_map(|(name, _)| {
            let [here, there] = [self, theirs].map(|greeting| {
                let setting = greeting.settings.iter().find(|it| it.0 == *name);
                setting.map_or("none", |(_, value)| value)
            });
            (here != there).then(|| format!("{name}: {there} there, but {here} here"))
        })
    }
}
