//! `compare`: several configurations on the same cases.
//!
//! Cases are taken a group at a time, so that memory stays bounded and no preparing falls between
//! timed searches. The rows take turns at each group, on one thread.

mod arguments;
mod contender;
mod digests;
mod journal;
mod pace;
mod race;
mod stopwatch;
mod sweep;
mod timing;
mod variants;

use std::{mem, thread};

pub(crate) use arguments::Arguments;
use contender::Contender;
use digests::Digests;
use journal::Journal;
use race::{Group, Race};
use statewalk::wording::counted;
use statewalk_erased::{Catalog, Detail, Entry};
use statewalk_views::Run;
use sweep::Sweep;
use variants::Follower;

use super::experiment::{Answers, Case, Presenter, Row};
use super::formats::TableFormat;
use crate::output::{Failure, Status, file, terminal};
use crate::running::batches::{self, End, Size};
use crate::running::source::Source;
use crate::running::{faults, interrupt};

const GROUP_CASES: usize = 256;
/// JSON holds every row's moves until the group is over.
const GROUP_CASES_WITH_MOVES: usize = 32;
const GROUP_BYTES: usize = 4 << 20;

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let first = Source::new(catalog, &arguments.source, &arguments.limits())?;
    let sweep = Sweep::new(&arguments.vary, first.plugin.options)?;
    let mut sources = sources(catalog, arguments, &sweep)?;
    let contenders = contenders(arguments, &sweep, &sources)?;
    let answers = arguments
        .answers
        .as_deref()
        .map(Answers::read)
        .transpose()?;
    arguments.output.figures.reserve()?;
    if let Some(path) = &arguments.save {
        file::reserve(path, file::Kind::Results)?;
    }
    arguments.threads.start_pool()?;
    if arguments.save.is_some() || sources.len() > 1 {
        Source::hold_pipes(&mut sources)?;
    }

    let writes_json = arguments.save.is_some() || arguments.output.format == TableFormat::Json;
    let digests = writes_json.then(|| Digests::of(&sources[0])).transpose()?;
    let rows: Vec<_> = contenders.iter().map(|it| it.row.clone()).collect();
    let mut presenter = Presenter::new(&arguments.output, rows.clone())?;
    let journal = (arguments.save.as_ref().zip(digests.as_ref()))
        .map(|(path, digests)| Journal::open(path, arguments.resume, &rows, digests));
    presenter.shows_files = first.files.len() > 1;
    let detail = if writes_json {
        Detail::Moves
    } else {
        Detail::Replay
    };
    let mut comparison = Comparison {
        race: Race {
            contenders,
            presenter,
            journal: journal.transpose()?,
            detail,
            total_time: arguments.total_time().as_secs_f64(),
        },
        answers,
        digests,
    };
    let reading = comparison.read(&sources, arguments);
    comparison
        .explain(reading.is_ok() && !faults::were_reported() && !arguments.source.is_selective());
    let presenter = &mut comparison.race.presenter;
    let status = presenter.finish()?;
    reading?;
    presenter.write_figures(None)?;
    Ok(status)
}

/// The input, under each setting of the puzzle's options.
fn sources(
    catalog: &Catalog,
    arguments: &Arguments,
    sweep: &Sweep,
) -> Result<Vec<Source>, Failure> {
    let source = |(variant, settings)| {
        let varied = arguments.source.with_settings(settings);
        let mut source = Source::new(catalog, &varied, &arguments.limits())?;
        source.keeps_grids = arguments.output.figures.html.is_some();
        source.is_quiet = variant > 0;
        Ok(source)
    };
    sweep
        .variants()?
        .into_iter()
        .enumerate()
        .map(source)
        .collect()
}

fn contenders(
    arguments: &Arguments,
    sweep: &Sweep,
    sources: &[Source],
) -> Result<Vec<Contender>, Failure> {
    let (limits, mut specs) = (arguments.limits(), arguments.engines.clone());
    if specs.is_empty() {
        specs.extend(
            (sources[0].plugin.engines)()
                .iter()
                .map(|it| it.name.to_owned()),
        );
    }
    let entrants = sweep.entrants(&specs, sources, &limits.without, &arguments.limit_values())?;
    let mut rows: Vec<_> = entrants.iter().map(|it| it.row.clone()).collect();
    Row::tell_apart(&mut rows);
    let count = rows.len();
    let contender = |(entrant, row)| {
        let mut contender = Contender::new(sweep::Entrant { row, ..entrant }, &limits, count);
        contender.must_suit &= !arguments.engines.is_empty();
        contender.credit = arguments.grace();
        contender
    };
    Ok(entrants.into_iter().zip(rows).map(contender).collect())
}

struct Comparison<'a> {
    race: Race<'a>,
    answers: Option<Answers>,
    digests: Option<Digests>,
}

impl Comparison<'_> {
    fn read(&mut self, sources: &[Source], arguments: &Arguments) -> Result<(), Failure> {
        let cases = match self.race.detail {
            _ if self.race.journal.is_some() => 1,
            Detail::Moves => GROUP_CASES_WITH_MOVES,
            _ => GROUP_CASES,
        };
        let size = Size {
            cases: cases.div_ceil(sources.len()),
            bytes: GROUP_BYTES / sources.len(),
        };
        let limits = arguments.limits();
        let preparer = limits.preparer();
        thread::scope(|scope| {
            let followers = sources[1..].iter().map(|it| Follower::start(scope, it));
            let mut followers = followers.collect::<Result<Vec<_>, _>>()?;
            batches::each(&sources[0], &limits, size, |batch, end| {
                let mut variants = vec![mem::take(&mut batch.entries)];
                for follower in &mut followers {
                    variants.push(follower.take(&variants[0], &preparer)?);
                }
                self.run_group(variants)?;
                if end == End::Pause {
                    terminal::clear_progress();
                }
                Ok(())
            })?;
            followers.iter().try_for_each(Follower::finish)
        })
    }

    fn run_group(&mut self, variants: Vec<Vec<Entry>>) -> Result<(), Failure> {
        if variants[0].is_empty() || interrupt::is_halted() {
            return Ok(());
        }
        let case = |entry: &Entry| {
            Ok(Case {
                number: entry.number,
                file: entry.file.to_owned(),
                title: entry.title.clone(),
                digest: self.digests.as_ref().and_then(|it| it.of_case(entry)),
                optimum: (self.answers.as_ref()).map_or(Ok(None), |it| it.of(entry.number))?,
            })
        };
        let cases = variants[0]
            .iter()
            .map(case)
            .collect::<Result<_, Failure>>()?;
        let group = Group { cases, variants };
        self.race.run(&group)?;
        self.add_to_page(&group)
    }

    /// This comes after the group's timing, since recording searches again.
    fn add_to_page(&mut self, group: &Group) -> Result<(), Failure> {
        let page = self.race.presenter.figures.page.as_mut();
        let Some(page) = page.filter(|_| !interrupt::is_halted()) else {
            return Ok(());
        };
        for index in 0..group.cases.len() {
            let runs = self.race.contenders.iter_mut().enumerate();
            let runs = runs.filter_map(|(row, contender)| {
                let tried = contender.results[index]
                    .as_ref()
                    .filter(|it| it.was_tried())?;
                let run = Run {
                    entry: &group.variants[contender.variant][index],
                    engine: Some(&contender.row.spec),
                    answer: &tried.answer,
                };
                Some((row, run, &mut contender.searcher))
            });
            page.record(&mut runs.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn explain(&mut self, has_read_all: bool) {
        self.race.explain();
        let presenter = &mut self.race.presenter;
        let cases = presenter.cases();
        if let Some(Answers { name, optima }) = &self.answers
            && has_read_all
            && optima.len() as u64 > cases
        {
            let (answers, cases) = (counted(optima.len(), "answer"), counted(cases, "case"));
            terminal::warning(&format!("{name} holds {answers}, for {cases}"));
        }
        if cfg!(debug_assertions) && cases > 0 {
            let note = "this is a debug build, so its times mislead: build with --release";
            presenter.notes.push(note.to_owned());
        }
        if interrupt::was_requested() {
            let note = "interrupted: the engines may have had different numbers of cases";
            presenter.notes.push(note.to_owned());
        }
    }
}
