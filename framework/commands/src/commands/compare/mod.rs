//! `compare`: several configurations on the same cases.
//!
//! Cases are taken a group at a time, so that memory stays bounded and no preparing falls between
//! timed searches. The rows take turns at each group, on one thread.

mod arguments;
mod contender;
mod journal;
mod pace;
mod race;
mod stopwatch;
mod sweep;
mod timing;
mod variants;

use std::{mem, thread};

pub(crate) use arguments::Arguments;
use journal::Journal;
use race::Race;
use statewalk_erased::{Catalog, Detail};
use sweep::Sweep;
use variants::Follower;

use super::experiment::{Answers, Digests, Presenter};
use super::formats::TableFormat;
use crate::output::{Failure, Status, file, terminal};
use crate::running::batches::{self, End, Size};
use crate::running::faults;
use crate::running::runner::Runner;
use crate::running::source::Source;

const GROUP_CASES: usize = 256;
/// JSON holds every row's moves until the group is over.
const GROUP_CASES_WITH_MOVES: usize = 32;
const GROUP_BYTES: usize = 4 << 20;

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    // Here the total time bounds each engine, and not the run.
    let runner = Runner::start(&arguments.limits(), None);
    let plugin = Source::new(catalog, &arguments.source, &runner)?.plugin;
    let sweep = Sweep::new(&arguments.vary, plugin.options)?;
    let mut sources = Vec::new();
    for settings in sweep.variants()? {
        let mut source = Source::new(catalog, &arguments.source.with_settings(settings), &runner)?;
        source.keeps_grids = arguments.output.figures.html.is_some();
        source.is_quiet = !sources.is_empty();
        sources.push(source);
    }
    let mut contenders = sweep.contenders(
        &arguments.engines,
        &sources,
        &runner.limits,
        &arguments.limit_values(),
    )?;
    for contender in &mut contenders {
        contender.credit = arguments.grace();
    }
    let rows: Vec<_> = contenders.iter().map(|it| it.row.clone()).collect();
    let answers = arguments
        .answers
        .as_deref()
        .map(Answers::read)
        .transpose()?;
    let mut presenter = Presenter::new(&arguments.output, rows.clone())?;
    presenter.shows_files = sources[0].files.len() > 1;
    arguments.output.figures.reserve()?;
    (arguments.save.iter()).try_for_each(|path| file::reserve(path, file::Kind::Results))?;
    arguments.threads.start_pool()?;
    if arguments.save.is_some() || sources.len() > 1 {
        Source::hold_pipes(&mut sources)?;
    }

    let writes_json = arguments.save.is_some() || arguments.output.format == TableFormat::Json;
    let digests = writes_json.then(|| Digests::of(&sources[0])).transpose()?;
    let journal = (arguments.save.as_ref().zip(digests.as_ref()))
        .map(|(path, digests)| Journal::open(path, arguments, &rows, digests, catalog));
    let mut race = Race {
        contenders,
        presenter,
        journal: journal.transpose()?,
        answers,
        digests,
        detail: if writes_json {
            Detail::Moves
        } else {
            Detail::Cost
        },
        total_time: arguments.total_time().as_secs_f64(),
    };
    let mut reading = read(&mut race, &sources);
    if let Some(answers) = race
        .answers
        .as_ref()
        .filter(|_| !arguments.source.is_selective())
        && !faults::were_reported()
    {
        reading = reading.and_then(|()| answers.require_used(race.presenter.cases()));
    }
    race.explain();
    race.presenter.finish(reading, None)
}

/// Runs `race` on each group of cases. `sources` has one for each setting of the puzzle's options.
fn read(race: &mut Race<'_>, sources: &[Source]) -> Result<(), Failure> {
    let cases = match race.detail {
        _ if race.journal.is_some() => 1,
        Detail::Moves => GROUP_CASES_WITH_MOVES,
        _ => GROUP_CASES,
    };
    let size = Size {
        cases: cases.div_ceil(sources.len()),
        bytes: GROUP_BYTES / sources.len(),
    };
    let preparer = sources[0].runner.preparer();
    thread::scope(|scope| {
        let followers = sources[1..].iter().map(|it| Follower::start(scope, it));
        let mut followers = followers.collect::<Result<Vec<_>, _>>()?;
        batches::each(&sources[0], size, |batch, end| {
            let mut variants = vec![mem::take(&mut batch.entries)];
            for follower in &mut followers {
                variants.push(follower.take(&variants[0], &preparer)?);
            }
            race.run(&variants)?;
            if end == End::Pause {
                terminal::clear_progress();
            }
            Ok(())
        })?;
        followers.iter().try_for_each(Follower::finish)
    })
}
