//! Starting the processes of one cluster, and making sure that none outlives its test.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::ports::free_addresses;
use crate::process::{self, Finished};

/// Longer than anything here takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

pub(crate) struct Team {
    pub(crate) addresses: Vec<String>,
    file: PathBuf,
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
    command.args(arguments.split_whitespace());
    command
}

/// The same command without `--hosts`.
pub(crate) fn alone(arguments: &str, input: &str) -> Finished {
    process::finish(command(arguments), input)
}

/// Runs one command on `count` processes.
pub(crate) fn together(count: usize, arguments: &str, input: &str) -> Vec<Finished> {
    let team = Team::new(count);
    let members = team.start_all(arguments, input);
    members.into_iter().map(Member::end).collect()
}

impl Team {
    pub(crate) fn new(count: usize) -> Self {
        Self::at(free_addresses(count))
    }

    pub(crate) fn at(addresses: Vec<String>) -> Self {
        let name = format!("hosts-{}.txt", addresses.join("-").replace(':', "-"));
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::write(&file, addresses.join("\n")).unwrap();
        Self { addresses, file }
    }

    pub(crate) fn start(&self, process: usize, arguments: &str, input: &str) -> Member {
        let mut command = command(&format!("{arguments} --process {process} --hosts"));
        command.arg(&self.file).env("RUST_BACKTRACE", "1");
        let mut child = process::start(command);
        // The program may rightly end before it has read anything.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Member {
            child,
            errors: Vec::new(),
        }
    }

    pub(crate) fn start_all(&self, arguments: &str, input: &str) -> Vec<Member> {
        let start = |process| self.start(process, arguments, input);
        (0..self.addresses.len()).map(start).collect()
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.file);
    }
}

pub(crate) struct Member {
    pub(crate) child: Child,
    errors: Vec<u8>,
}

impl Member {
    /// Waits until it has written `words` to standard error.
    pub(crate) fn hear(&mut self, words: &str) {
        while !self.errors.ends_with(words.as_bytes()) {
            let mut byte = [0];
            let read = self.child.stderr.as_mut().unwrap().read_exact(&mut byte);
            assert!(read.is_ok(), "{}", String::from_utf8_lossy(&self.errors));
            self.errors.extend(byte);
        }
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Waits for its end. What it writes must fit the pipes.
    pub(crate) fn end(mut self) -> Finished {
        let began = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the process hangs");
            thread::sleep(Duration::from_millis(10));
        }
        let (mut out, mut errors) = (
            String::new(),
            String::from_utf8(self.errors.clone()).unwrap(),
        );
        self.child
            .stdout
            .take()
            .unwrap()
            .read_to_string(&mut out)
            .unwrap();
        self.child
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut errors)
            .unwrap();
        assert!(!errors.contains("panicked"), "{errors}");
        Finished {
            code: crate::process::code_of(self.child.wait().unwrap()),
            out,
            errors,
        }
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
