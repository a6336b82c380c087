//! The step between reading a case and searching it.

use statewalk::StopReason;
use statewalk_erased::{Entry, Preparer, Purpose, case_label};
use statewalk_kit::PrepareError;

use super::panics;
use crate::output::{Failure, terminal};

/// Builds the tables of `entry`. A case whose time runs out here has none left for its search.
#[inline]
pub(crate) fn prepare(
    entry: &mut Entry,
    preparer: &Preparer,
    purpose: Purpose,
) -> Result<(), Failure> {
    if preparer.budget.test(0) == Err(StopReason::Time) {
        return Ok(());
    }
    let label = || case_label(entry.file, entry.number, &entry.title);
    let end = panics::contain(label, || {
        Ok(entry.case.prepare(preparer, purpose, &mut entry.preparing))
    })?;
    end.or_else(|error| do_without(entry, preparer, error))
}

#[cold]
fn do_without(entry: &Entry, preparer: &Preparer, error: PrepareError) -> Result<(), Failure> {
    let label = entry.label();
    let is_late = (preparer.shared_time_left).is_some_and(|it| entry.preparing.shared >= it);
    let cause = match error {
        PrepareError::Stopped(StopReason::Time) if is_late => {
            "were not built within --total-time".to_owned()
        }
        PrepareError::Stopped(StopReason::Time) => return Ok(()),
        PrepareError::Stopped(StopReason::Cancelled) => return Err(Failure::Halted),
        PrepareError::Stopped(StopReason::Memory) => "do not fit within --max-memory".to_owned(),
        PrepareError::Stopped(reason) => format!("were not built ({reason})"),
        refusal => return Err(Failure::bad_input(format_args!("{label}: {refusal}"))),
    };
    terminal::warning(&format!(
        "{label}: its tables {cause}, so the search is slower"
    ));
    Ok(())
}
