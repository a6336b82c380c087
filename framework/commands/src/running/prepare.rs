//! The step between reading a case and searching it.

use statewalk::StopReason;
use statewalk_erased::{Entry, Preparer};
use statewalk_kit::PrepareError;

use super::total_time;
use crate::output::{Failure, terminal};

/// Builds the tables of `entry`. A case whose time runs out here has none left for its search.
#[inline]
pub(crate) fn for_search(entry: &mut Entry, preparer: &Preparer) -> Result<(), Failure> {
    if total_time::is_over() {
        return Ok(());
    }
    let end = entry.case.prepare(preparer, &mut entry.preparing);
    end.or_else(|error| do_without(entry, preparer, error))
}

/// As [`for_search`], for a command that only follows moves, and so seldom needs the tables.
pub(crate) fn for_moves(entry: &mut Entry, preparer: &Preparer) -> Result<(), Failure> {
    if entry.case.prepares_moves() {
        for_search(entry, preparer)?;
    }
    Ok(())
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
