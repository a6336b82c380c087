//! A file of chosen cases, which is read back and solved again before it is printed.

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::rc::Rc;

use statewalk_erased::{AnyCost, Plugin, Reading};
use statewalk_kit::{Input, Options, ReadError};
use tempfile::SpooledTempFile;

use super::judge::{Judge, Verdict};
use crate::output::{Failure, Result, print};

/// A longer draft goes into a temporary file.
const HELD_BYTES: usize = 1 << 20;

/// An `Input` owns what it reads, and the draft is wanted again afterwards.
struct Draft(Rc<RefCell<SpooledTempFile>>);

impl Read for Draft {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(buffer)
    }
}

/// Prints what `write` writes, if that says it is whole, and `plugin` reads it as one case for each
/// of `costs` of which none has another optimum. Says whether it did.
pub(super) fn print_if_right(
    write: &mut dyn FnMut(&mut dyn Write) -> io::Result<bool>,
    (plugin, options): (Plugin, &Options),
    costs: &[AnyCost],
    judge: &Judge<'_>,
) -> Result<bool> {
    let mut out = BufWriter::new(SpooledTempFile::new(HELD_BYTES));
    let mut is_right = Ok(write(&mut out).map_err(Failure::temporary)?);
    out.rewind().map_err(Failure::temporary)?;
    let file = Rc::new(RefCell::new(out.into_parts().0));
    // One case comes out as the text that was judged.
    if costs.len() > 1 && matches!(is_right, Ok(true)) {
        let input = Input::from_reader("<generated>", Draft(Rc::clone(&file)));
        let mut costs = costs.iter();
        let end = plugin.read_each(input, options, Reading::default(), |mut entry| {
            let expected = costs.next().ok_or_else(ReadError::stop)?;
            is_right = judge.optimum(&mut entry).map(|again| match again {
                Verdict::Passed(again) => again.is_close_to(*expected),
                other => matches!(other, Verdict::Undecided(_)),
            });
            (matches!(is_right, Ok(true)).then_some(())).ok_or_else(ReadError::stop)
        });
        is_right = is_right.map(|it| it && end.is_ok() && costs.next().is_none());
    }
    let (mut file, mut chunk) = (file.borrow_mut(), vec![0; 1 << 16]);
    file.rewind().map_err(Failure::temporary)?;
    while matches!(is_right, Ok(true))
        && let count @ 1.. = file.read(&mut chunk).map_err(Failure::temporary)?
    {
        print(&chunk[..count])?;
    }
    is_right
}
