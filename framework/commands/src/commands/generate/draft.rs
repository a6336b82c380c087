//! A file of chosen cases, which is read back and solved again before it is printed.

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::rc::Rc;

use statewalk_erased::{AnyCost, Plugin, Reading};
use statewalk_kit::{Input, Options, ReadError};
use tempfile::SpooledTempFile;

use super::judge::{Judge, Verdict};
use crate::output::{Failure, terminal};

/// A longer draft goes into a temporary file.
const HELD_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Draft(Rc<RefCell<SpooledTempFile>>);

impl Read for Draft {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(buffer)
    }
}

impl Draft {
    pub(super) fn new(
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Failure> {
        let mut file = SpooledTempFile::new(HELD_BYTES);
        let mut out = BufWriter::new(&mut file);
        write(&mut out)
            .and_then(|()| out.flush())
            .map_err(|it| Failure::temporary(&it))?;
        drop(out);
        Ok(Self(Rc::new(RefCell::new(file))))
    }

    /// Whether `plugin` reads it as one case for each of `costs`, and none has another optimum.
    pub(super) fn holds(
        &self,
        plugin: Plugin,
        options: &Options,
        costs: &[AnyCost],
        judge: &Judge<'_>,
    ) -> Result<bool, Failure> {
        let (mut costs, mut is_right) = (costs.iter(), Ok(true));
        let input = Input::from_reader("<generated>", self.rewound()?);
        let end = plugin.read_each(input, options, Reading::default(), |mut entry| {
            is_right = costs.next().map_or(Ok(false), |&cost| {
                judge.optimum(&mut entry).map(|again| match again {
                    Verdict::Passed(again) => again.is_close_to(cost),
                    other => matches!(other, Verdict::Undecided(_)),
                })
            });
            matches!(is_right, Ok(true))
                .then_some(())
                .ok_or_else(ReadError::stop)
        });
        Ok(is_right? && end.is_ok() && costs.next().is_none())
    }

    pub(super) fn print(&self) -> Result<(), Failure> {
        let (mut file, mut chunk) = (self.rewound()?, vec![0; 1 << 16]);
        while let count @ 1.. = file
            .read(&mut chunk)
            .map_err(|it| Failure::temporary(&it))?
        {
            terminal::print(&chunk[..count])?;
        }
        Ok(())
    }

    fn rewound(&self) -> Result<Self, Failure> {
        let rewound = self.0.borrow_mut().rewind();
        rewound
            .map(|()| self.clone())
            .map_err(|it| Failure::temporary(&it))
    }
}
