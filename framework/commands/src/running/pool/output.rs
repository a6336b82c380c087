//! Putting the threads' output back in the order of the cases.

use std::collections::BTreeMap;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use statewalk::wording::counted;

use crate::output::{Failure, lock, repeats, terminal};
use crate::running::batches::graver;
use crate::running::interrupt;

/// Answers are held back to be written together, but not beyond this much time or text.
const LONGEST_HOLD: Duration = Duration::from_millis(20);
const MOST_HELD: usize = 1 << 16;

/// The output of a run of consecutive cases.
#[derive(Default)]
struct Piece {
    cases: u64,
    text: Vec<u8>,
    /// Each follows that many bytes of the text.
    remarks: Vec<(usize, Remark)>,
    failure: Option<Failure>,
}

/// Writes to standard error.
type Remark = Box<dyn FnOnce() + Send>;

impl Piece {
    /// A closed pipe does not hide its failure.
    fn print(self) -> Result<(), Failure> {
        let print = || {
            let mut printed = 0;
            for (place, remark) in self.remarks {
                terminal::print(&self.text[mem::replace(&mut printed, place)..place])?;
                remark();
            }
            terminal::print(&self.text[printed..])
        };
        graver(print(), self.failure.map_or(Ok(()), Err))
    }
}

/// Prints pieces as their turns come. A failure, in its turn, halts all work.
#[derive(Default)]
pub(super) struct Printer {
    printed: AtomicU64,
    state: Mutex<Printing>,
}

#[derive(Default)]
struct Printing {
    /// By the count of cases before each.
    waiting: BTreeMap<u64, Piece>,
    failure: Option<Failure>,
}

impl Printer {
    /// How many cases have been printed.
    pub(super) fn printed(&self) -> u64 {
        self.printed.load(Ordering::SeqCst)
    }

    fn take(&self, first: u64, piece: Piece) {
        let mut state = lock(&self.state);
        state.waiting.insert(first, piece);
        while state.failure.is_none()
            && let Some(piece) = state.waiting.remove(&self.printed())
        {
            self.printed.fetch_add(piece.cases, Ordering::SeqCst);
            if let Err(failure) = piece.print() {
                state.failure = Some(failure);
                interrupt::halt().cancel();
            }
        }
        terminal::progress(None, || {
            format!("{} answered", counted(self.printed(), "case"))
        });
    }

    pub(super) fn end(&self) -> Result<(), Failure> {
        lock(&self.state).failure.take().map_or(Ok(()), Err)
    }
}

/// Where one thread writes its answers.
pub(crate) struct Output {
    printer: Arc<Printer>,
    /// The count of cases before the piece.
    first: u64,
    piece: Piece,
    begun: Instant,
}

impl Output {
    pub(super) fn new(printer: &Arc<Printer>, first: u64) -> Self {
        let printer = Arc::clone(printer);
        Self {
            printer,
            first,
            piece: Piece::default(),
            begun: Instant::now(),
        }
    }

    /// The text for standard output.
    #[inline]
    pub(crate) fn text(&mut self) -> &mut Vec<u8> {
        &mut self.piece.text
    }

    /// Makes `remark` once the text so far is out.
    pub(crate) fn then(&mut self, remark: impl FnOnce() + Send + 'static) {
        self.piece
            .remarks
            .push((self.piece.text.len(), Box::new(remark)));
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.then(move || terminal::warning(&warning));
    }

    /// A `cause` that an earlier case had is only counted.
    pub(crate) fn warn_once(&mut self, label: String, cause: String) {
        self.then(move || repeats::warn(label, &cause));
    }

    /// Sends on the finished answers. Call it only before any of the present one is written.
    pub(crate) fn flush(&mut self) {
        if self.piece.cases > 0 {
            let text = Vec::with_capacity(self.piece.text.len().min(MOST_HELD));
            let piece = mem::take(&mut self.piece);
            self.piece.text = text;
            let first = self.first;
            (self.first, self.begun) = (first + piece.cases, Instant::now());
            self.printer.take(first, piece);
        }
    }

    /// Makes ready for the case that has `place` others before it.
    #[inline]
    pub(super) fn begin_case(&mut self, place: u64) {
        if place != self.first + self.piece.cases {
            self.flush();
            self.first = place;
        }
    }

    #[inline]
    pub(super) fn end_case(&mut self) {
        let piece = &mut self.piece;
        piece.cases += 1;
        // Reading the clock after every tiny case would cost a good part of its time.
        let is_overdue = (piece.cases < 4 || piece.cases.is_multiple_of(16))
            && self.begun.elapsed() > LONGEST_HOLD;
        if piece.failure.is_some() || piece.text.len() > MOST_HELD || is_overdue {
            self.flush();
        }
    }

    pub(super) fn fail(&mut self, failure: Failure) {
        self.piece.failure = Some(failure);
    }
}
