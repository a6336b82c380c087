//! Putting the threads' output back in the order of the cases.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use statewalk::wording::counted;

use super::run;
use crate::output::{Failure, Result, graver, lock, print, terminal};

/// Answers are held back to be written together, but not beyond this much time or text.
const LONGEST_HOLD: Duration = Duration::from_millis(20);
const MOST_HELD: usize = 1 << 16;

/// The output of a run of consecutive cases.
#[derive(Default)]
struct Piece {
    cases: u64,
    text: Vec<u8>,
    /// Each writes to standard error, after so many bytes of the text.
    remarks: Vec<(usize, Box<dyn FnOnce() + Send>)>,
    failure: Option<Failure>,
}

impl Piece {
    fn print(self) -> Result {
        let (mut remarks, mut printed) = (self.remarks.into_iter(), 0);
        let end = remarks.try_for_each(|(place, remark)| {
            print(&self.text[mem::replace(&mut printed, place)..place]).map(|()| remark())
        });
        let end = end.and_then(|()| print(&self.text[printed..]));
        // A closed pipe does not hide the failure.
        graver(end, self.failure.map_or(Ok(()), Err))
    }
}

/// Prints pieces as their turns come. A failure, in its turn, halts all work.
#[derive(Default)]
pub(super) struct Printer {
    /// How many cases have been printed.
    pub(super) printed: AtomicU64,
    /// By the count of cases before each.
    waiting: Mutex<BTreeMap<u64, Piece>>,
    pub(super) failure: Mutex<Option<Failure>>,
}

impl Printer {
    fn take(&self, first: u64, piece: Piece) {
        let (mut waiting, printed) = (lock(&self.waiting), || self.printed.load(SeqCst));
        waiting.insert(first, piece);
        while let Some(piece) = waiting.remove(&printed()) {
            let cases = piece.cases;
            // The count stays short of the later pieces, so their turns never come.
            if let Err(failure) = piece.print() {
                *lock(&self.failure) = Some(failure);
                return run::halt().cancel();
            }
            self.printed.fetch_add(cases, SeqCst);
        }
        terminal::progress(None, || counted(printed(), "case") + " answered");
    }
}

/// Where one thread writes its answers.
pub(crate) struct Output<'a> {
    printer: &'a Printer,
    /// The count of cases before the piece.
    first: u64,
    piece: Piece,
    begun: Instant,
}

impl<'a> Output<'a> {
    pub(super) fn new(printer: &'a Printer) -> Self {
        Self {
            printer,
            first: 0,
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
        let place = self.piece.text.len();
        self.piece.remarks.push((place, Box::new(remark)));
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.then(move || terminal::warning(&warning));
    }

    /// Sends on the finished answers. Call it only before any of the present one is written.
    pub(crate) fn flush(&mut self) {
        if self.piece.cases > 0 {
            let (first, piece) = (self.first, mem::take(&mut self.piece));
            self.piece.text.reserve(piece.text.len().min(MOST_HELD));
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

    /// Ends a case, and sends on the answers if that is due.
    #[inline]
    pub(super) fn end_case(&mut self, failure: Option<Failure>) {
        let piece = &mut self.piece;
        (piece.cases, piece.failure) = (piece.cases + 1, failure);
        // Reading the clock after every tiny case would cost a good part of its time.
        let reads_clock = piece.cases < 4 || piece.cases.is_multiple_of(16);
        let is_overdue = reads_clock && self.begun.elapsed() > LONGEST_HOLD;
        if piece.failure.is_some() || piece.text.len() > MOST_HELD || is_overdue {
            self.flush();
        }
    }

    /// Whether all that was written has been sent on.
    pub(super) fn is_empty(&self) -> bool {
        self.piece.cases == 0
    }
}
