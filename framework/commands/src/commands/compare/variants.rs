//! Reading the input under several settings of the puzzle's options, in step.
//!
//! A reader cannot be paused, so each variant after the first has a thread, which waits until its
//! next case is taken.

use std::sync::mpsc::{self, Receiver};
use std::thread::{Builder, Scope};

use statewalk_erased::{Entry, Preparer, Purpose};

use crate::output::Failure;
use crate::running::limits::STACK_BYTES;
use crate::running::prepare;
use crate::running::source::Source;

/// The cases of one variant.
pub(super) struct Follower(Receiver<Result<Entry, Failure>>);

impl Follower {
    pub(super) fn start<'a>(scope: &'a Scope<'a, '_>, source: &'a Source) -> Result<Self, Failure> {
        let (sender, receiver) = mpsc::sync_channel(0);
        let read = move || {
            let end = source.each(|entry| sender.send(Ok(entry)).map_err(|_| Failure::Halted));
            if let Err(failure) = end {
                drop(sender.send(Err(failure)));
            }
        };
        let thread = Builder::new().stack_size(STACK_BYTES);
        let thread = thread.spawn_scoped(scope, read);
        thread
            .map_err(|it| Failure::bad_input(format_args!("a thread cannot be started: {it}")))?;
        Ok(Self(receiver))
    }

    /// This variant's versions of the first variant's `entries`, prepared.
    pub(super) fn take(
        &self,
        entries: &[Entry],
        preparer: &Preparer,
    ) -> Result<Vec<Entry>, Failure> {
        let own = |first: &Entry| {
            let own = self.0.recv().ok().transpose()?;
            let own = own.filter(|it| (it.number, it.file) == (first.number, first.file));
            let mut own = own.ok_or_else(|| mismatch(first))?;
            prepare::prepare(&mut own, preparer, Purpose::Search).map(|()| own)
        };
        entries.iter().map(own).collect()
    }

    /// Makes sure that this variant ends where the first did.
    pub(super) fn finish(&self) -> Result<(), Failure> {
        self.0.recv().map_or(Ok(()), |extra| Err(mismatch(&extra?)))
    }
}

fn mismatch(entry: &Entry) -> Failure {
    Failure::bad_input(format_args!(
        "{}: the values of --vary do not all read this case; compare them in separate runs",
        entry.label()
    ))
}
