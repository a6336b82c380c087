//! Reading on past a faulty case, for `--keep-going` or because `--case` leaves it out.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use statewalk_kit::ReadError;

use super::selection::Selection;
use crate::output::{Failure, json, overwriting, terminal};

/// About what a [`FaultyCase`] holds.
const BYTES_A_FAULT: usize = 256;

static WAS_REPORTED: AtomicBool = AtomicBool::new(false);

/// Whether the run has gone on after an error, which its exit code must show.
pub(crate) fn were_reported() -> bool {
    WAS_REPORTED.load(Ordering::Relaxed)
}

/// A chosen case that could not be read. Its error has been printed.
#[derive(Debug)]
pub(crate) struct FaultyCase {
    pub(crate) number: u64,
    pub(crate) file: &'static str,
    pub(crate) error: ReadError,
}

impl FaultyCase {
    /// What stands for its answer in JSON.
    pub(crate) fn json_line(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Fields<'a> {
            case: u64,
            file: &'a str,
            outcome: &'a str,
            line: Option<u64>,
            error: &'a str,
        }
        let fields = Fields {
            case: self.number,
            file: self.file,
            outcome: "faulty",
            line: self.error.line(),
            error: self.error.cause(),
        };
        json::line(None, fields)
    }
}

/// Numbers the cases, sound and faulty, and keeps what the reader says of the next one.
pub(super) struct Counter {
    pub(super) selection: Selection,
    pub(super) keeps_going: bool,
    is_quiet: bool,
    pub(super) file: Cell<&'static str>,
    pub(super) count: Cell<u64>,
    /// What has been read since the last case.
    pub(super) text_bytes: Rc<Cell<usize>>,
    /// Those since the last sound case.
    pub(super) faulty: RefCell<Vec<FaultyCase>>,
    pub(super) other_files: RefCell<Arc<[PathBuf]>>,
}

impl Counter {
    pub(super) fn new(selection: Selection, keeps_going: bool, is_quiet: bool) -> Self {
        Self {
            selection,
            keeps_going,
            is_quiet,
            file: Cell::default(),
            count: Cell::default(),
            text_bytes: Rc::default(),
            faulty: RefCell::default(),

            other_files: RefCell::default(),
        }
    }

    pub(super) fn begin(&self, file: &'static str) {
        self.file.set(file);

        self.other_files.take();
    }

    pub(super) fn open(&self, path: PathBuf) -> io::Result<()> {
        overwriting::note_input(&path)?;
        let mut files = self.other_files.borrow_mut();
        if !files.contains(&path) {
            *files = files.iter().cloned().chain([path]).collect();
        }
        Ok(())
    }

    /// Whether any faulty case could be passed over.
    pub(super) fn may_skip(&self) -> bool {
        self.keeps_going || !self.selection.0.is_empty()
    }

    /// Counts a case, and gives its number.
    #[inline]
    pub(super) fn next(&self) -> u64 {
        self.count.set(self.count.get() + 1);
        self.count.get()
    }

    /// Whether no further case is wanted.
    #[inline]
    pub(super) fn is_done(&self) -> bool {
        self.selection.ends_at(self.count.get())
    }

    /// Counts a faulty case, unless its `error` is to end the run.
    pub(super) fn skip_case(&self, error: ReadError) -> Result<(), ReadError> {
        let is_chosen = self.selection.contains(self.count.get() + 1);
        if is_chosen && !self.keeps_going {
            return Err(error);
        }
        let (number, file, mut faulty) = (self.next(), self.file.get(), self.faulty.borrow_mut());
        if is_chosen {
            self.report(&error);
            faulty.push(FaultyCase {
                number,
                file,
                error,
            });
        }
        self.text_bytes.set(faulty.len() * BYTES_A_FAULT);
        if self.is_done() {
            Err(ReadError::stop())
        } else {
            Ok(())
        }
    }

    /// Deals with an `error` that has ended a file. The rest of it counts as one faulty case, or as
    /// part of one that it follows.
    pub(super) fn skip_rest(&self, error: ReadError, follows_fault: bool) -> Result<(), Failure> {
        if error.is_skippable() {
            let advice = "--keep-going reads on past a faulty case";
            return Err(Failure::BadInput(format!("{error}\n{advice}")));
        } else if error.is_stop() || !self.keeps_going {
            return Err(error.into());
        }
        let has_rest = error.line().is_some();
        if follows_fault {
            self.report(&error);
        } else if self.selection.contains(self.count.get() + 1) {
            // The reading of this file is over, whatever the answer.
            drop(self.skip_case(error));
        } else {
            self.next();
            self.report(&error);
        }
        if has_rest && !self.is_quiet {
            terminal::note(&format!("nothing more is read from {}", self.file.get()));
        }
        Ok(())
    }

    fn report(&self, error: &ReadError) {
        WAS_REPORTED.store(true, Ordering::Relaxed);
        if !self.is_quiet {
            terminal::report(Failure::BadInput(error.to_string()));
        }
    }
}
