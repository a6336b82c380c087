//! Running a program to its end.

use std::io::Write;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;

use serde_json::Value;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Finished {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) errors: String,
}

impl Finished {
    pub(crate) fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: code_of(output.status),
            out: text(output.stdout),
            errors: text(output.stderr),
        }
    }

    /// Asserts the exit code, and the lines of output joined by spaces.
    #[track_caller]
    pub(crate) fn gave(&self, code: i32, answers: &str) -> &Self {
        let lines = self.out.lines().collect::<Vec<_>>().join(" ");
        assert_eq!(
            (self.code, lines.as_str()),
            (Some(code), answers),
            "{}",
            self.errors
        );
        self
    }

    #[track_caller]
    pub(crate) fn ended(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}", self.errors);
        self
    }

    #[track_caller]
    pub(crate) fn said(&self, words: &str) -> &Self {
        assert!(
            self.errors.contains(words),
            "{words:?} is not in {:?}",
            self.errors
        );
        self
    }

    pub(crate) fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// One column of CSV output that has no quoted commas.
    pub(crate) fn column(&self, key: &str) -> Vec<&str> {
        let mut rows = self.out.lines().map(|line| line.split(','));
        let index = rows.next().unwrap().position(|it| it == key).unwrap();
        rows.map(|mut row| row.nth(index).unwrap()).collect()
    }
}

/// The exit code, which a shell shows as 130 for a program that died by Ctrl-C.
pub(crate) fn code_of(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(2) {
        return Some(130);
    }
    status.code()
}

pub(crate) fn start(mut command: Command) -> Child {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

pub(crate) fn finish(command: Command, input: &str) -> Finished {
    let mut child = start(command);
    let mut pipe = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // The program may rightly end before it has read everything.
        scope.spawn(move || drop(pipe.write_all(input.as_bytes())));
        Finished::of(child)
    })
}
