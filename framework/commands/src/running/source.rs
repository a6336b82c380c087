//! The stream of cases that a command works on.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, atomic::Ordering::Relaxed};

use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::{Catalog, Entry, Plugin, Purpose, Reading};
use statewalk_erased::{EngineSummary, case_label, parse_spec};
use statewalk_kit::{Description, Input, Options, ReadError, unknown};
use statewalk_views::units::bytes;

use super::watchdog::{self, Work};
use super::{LimitArguments, Searcher, SourceArguments, TotalTime, input, prepare, run};
use crate::output::{Failure, Object, Result, contain, file, print, repeats, terminal};

/// About what a faulty case holds while it waits to be passed on.
const BYTES_A_FAULT: usize = 256;

/// The cases, and the limits on working on them.
#[derive(Args)]
pub(crate) struct CaseArguments {
    #[command(flatten, next_help_heading = "Cases")]
    source: SourceArguments,

    #[command(flatten)]
    limits: LimitArguments,

    #[command(flatten)]
    total: TotalTime,
}

impl CaseArguments {
    /// Starts the run, and gives its cases.
    pub(crate) fn start(&self, catalog: &Catalog) -> Result<Source> {
        watchdog::start(self.limits.max_memory, self.total.total_time);
        Source::new(catalog, &self.source, &self.limits)
    }
}

/// The puzzle called `name`.
pub(crate) fn plugin(catalog: &Catalog, name: &str) -> Result<Plugin> {
    let names: Vec<_> = catalog.keys().copied().collect();
    match catalog.get(name) {
        Some(&plugin) => Ok(plugin),
        None if Path::new(name).is_file() => {
            let names = names.join(", ");
            bail!("name a puzzle before the file {name}; the puzzles are: {names}")
        }
        None => bail!("{}", unknown("puzzle", name, names)),
    }
}

/// The values that `settings` give to the `known` options of `puzzle`.
pub(crate) fn options(
    puzzle: &str,
    known: &[Description],
    settings: &[Setting],
) -> Result<Options> {
    Options::parse(known, settings.to_vec()).or_else(|error| bail!("{puzzle}: {error}"))
}

/// An option's key and value.
pub(crate) type Setting = (String, String);

/// A chosen case; or for a faulty one, whose error has been printed, what stands for its answer.
pub(crate) type Found = Result<Entry, String>;

type OnCase<'a> = dyn FnMut(Found) -> Result + 'a;

/// A puzzle with its options, the files to read, and the limits on the cases.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) arguments: SourceArguments,
    pub(crate) limits: LimitArguments,
    pub(crate) plugin: Plugin,
    pub(crate) options: Options,
    /// Whether each entry gets its drawing.
    pub(crate) keeps_drawings: bool,
    /// Whether to drop the reader's warnings and faults, which another source of the same files gives.
    pub(crate) is_quiet: bool,
    /// What to print for a faulty case, from its number and its JSON.
    pub(crate) stand_in: fn(u64, Object) -> String,
}

impl Source {
    pub(crate) fn new(
        all: &Catalog,
        given: &SourceArguments,
        limits: &LimitArguments,
    ) -> Result<Self> {
        let plugin = plugin(all, &given.puzzle)?;
        // An option may name a file that the puzzle reads in its own way.
        let named = given.settings.iter().map(|(_, value)| Path::new(value));
        for path in given.files.iter().map(PathBuf::as_path).chain(named) {
            file::note_input(path).map_err(Failure::bad_input)?;
        }
        Ok(Self {
            options: options(plugin.name, plugin.options, &given.settings)?,
            arguments: given.clone(),
            limits: limits.clone(),
            plugin,
            keeps_drawings: false,
            is_quiet: false,
            stand_in: |_, _| String::new(),
        })
    }

    /// The engine that `spec` names, and the options that it gives.
    pub(crate) fn engine(&self, spec: &str) -> Result<(EngineSummary, Options)> {
        let mut known = (self.plugin.engines)();
        let (index, options) = parse_spec(spec, &known).map_err(Failure::bad_input)?;
        Ok((known.swap_remove(index), options))
    }

    /// All the sound cases, not yet prepared.
    pub(crate) fn all(&self) -> Result<Vec<Entry>> {
        let mut all = Vec::new();
        self.read(&mut |found| {
            all.extend(found);
            Ok(())
        })?;
        Ok(all)
    }

    /// Prepares each case for `purpose`, and has `answer` deal with it, with all the memory.
    pub(crate) fn answer_each(
        &self,
        purpose: Purpose,
        answer: &mut dyn FnMut(&Entry, &mut Searcher) -> Result,
    ) -> Result {
        let mut searcher = Searcher::new(&self.limits, 1);
        self.read(&mut |found| match found {
            Ok(mut entry) => {
                prepare(&mut entry, &searcher.preparer, purpose)?;
                contain(|| entry.label(), || answer(&entry, &mut searcher))?
            }
            Err(stand_in) => print(stand_in),
        })
    }

    /// Hands each chosen case to `take` as it is read. It is not yet prepared. A faulty one ends the
    /// reading, unless `--keep-going` is given.
    pub(crate) fn read(&self, take: &mut OnCase<'_>) -> Result {
        let mut count = 0;
        for path in &self.arguments.files {
            count = self.read_file(path, count, take)?;
            if self.ends_at(count) {
                return Ok(());
            }
        }
        let typed = (self.arguments.cases.iter()).flat_map(|it| [*it.start(), *it.end()]);
        if let Some(last) = typed.filter(|&it| count < it && it < u64::MAX).max() {
            let cases = counted(count, "case");
            bail!("there is no case {last}: the input holds {cases}");
        }
        Ok(())
    }

    /// Reads a file that has `count` cases before it, and gives the count after it.
    fn read_file(&self, path: &Path, count: u64, take: &mut OnCase<'_>) -> Result<u64> {
        // Every case shares its file's name for as long as the program runs.
        let file: &str = input::name(path).leak();
        let reader = Rc::new(Reader {
            source: self.clone(),
            file,
            work: Work::unstoppable(&format!("reading {file}")),
            count: count.into(),
            text_bytes: 0.into(),
            faulty: RefCell::default(),
            other_files: RefCell::default(),
        });
        let (input, reading) = reader.open(path)?;
        // A puzzle's reader can pass on only that it was stopped, and not why.
        let (mut taken, mut last_sound) = (Ok(()), count);
        let on_case = |mut entry: Entry| {
            stop_if(input::go_on(input::TO_READ).is_err())?;
            reader.work.pause();
            last_sound = reader.count_case();
            (entry.number, entry.file) = (last_sound, file);
            entry.text_bytes = reader.text_bytes.take();
            entry.other_files.clone_from(&reader.other_files.borrow());
            if !reader.faulty.borrow().is_empty() {
                taken = reader.pass_on_faulty(take);
            }
            if taken.is_ok() && self.chooses(last_sound) {
                taken = take(Ok(entry));
            }
            reader.work.resume();
            stop_if(taken.is_err() || self.ends_at(last_sound))
        };
        let read = || (self.plugin).read_each(input, &self.options, reading, on_case);
        let end = contain(|| case_label(file, reader.count.get() + 1, ""), read)?;
        reader.work.pause();
        taken.and_then(|()| reader.pass_on_faulty(take))?;
        match (end, reader.count.get()) {
            (_, count) if self.ends_at(count) => {}
            _ if run::is_halted() => return Err(Failure::Halted),
            (_, count) if input::WAS_CUT_SHORT.load(Relaxed) => {
                let cause =
                    format!("the total time ran out, so nothing after case {count} was read");
                return Err(Failure::Stopped(format!("{file}: {cause}")));
            }
            (Ok(()), _) => {}
            (Err(error), count) => reader.skip_rest(error, count > last_sound)?,
        }
        reader.pass_on_faulty(take).map(|()| reader.count.get())
    }

    #[inline]
    fn chooses(&self, number: u64) -> bool {
        let ranges = &self.arguments.cases;
        ranges.is_empty() || ranges.iter().any(|it| it.contains(&number))
    }

    /// Whether no case after this one is chosen.
    #[inline]
    fn ends_at(&self, number: u64) -> bool {
        let ends = self.arguments.cases.iter().map(RangeInclusive::end);
        ends.max().is_some_and(|&last| last <= number)
    }
}

/// The reading of one file. The input's listeners share it.
struct Reader {
    source: Source,
    file: &'static str,
    /// It is paused while the reader waits for text or hands a case on.
    work: Arc<Work>,
    /// The cases so far, sound and faulty, in all the files.
    count: Cell<u64>,
    /// What has been read since the last case.
    text_bytes: Cell<usize>,
    /// The stand-ins of the faulty cases since the last sound one.
    faulty: RefCell<Vec<String>>,
    other_files: RefCell<Arc<[PathBuf]>>,
}

impl Reader {
    fn open(self: &Rc<Self>, path: &Path) -> Result<(Input, Reading)> {
        let (source, given) = (&self.source, &self.source.arguments);
        let [meter, warned, opened, faulted] = [(); 4].map(|()| Rc::clone(self));
        let mut input = Input::from_reader(self.file, Metered(input::open(path)?, meter))
            .with_encoding(given.encoding)
            .with_symbols(given.symbols.clone().unwrap_or_default())
            .on_open(move |path| opened.note_file(path));
        if !file::is_standard(path) {
            input = input.with_path(path);
        }
        if !source.is_quiet {
            input = input.on_warning(move |it| {
                let (file, line, column) = (warned.file, it.place().line(), it.place().column());
                repeats::warn(format_args!("{file}:{line}:{column}"), it.cause());
            });
        }
        let may_skip = given.keep_going || !given.cases.is_empty();
        let reading = Reading {
            max_bytes: Some(run::memory_for_cases()),
            keeps_drawings: source.keeps_drawings,
            on_fault: may_skip.then(|| Box::new(move |error| faulted.skip_case(error)) as _),
        };
        Ok((input, reading))
    }

    /// Counts a case, and gives its number.
    fn count_case(&self) -> u64 {
        self.count.set(self.count.get() + 1);
        self.count.get()
    }

    fn note_file(&self, path: PathBuf) -> io::Result<()> {
        file::note_input(&path)?;
        let mut files = self.other_files.borrow_mut();
        if !files.contains(&path) {
            *files = files.iter().cloned().chain([path]).collect();
        }
        Ok(())
    }

    /// Counts a faulty case, unless its `error` is to end the run.
    fn skip_case(&self, error: ReadError) -> Result<(), ReadError> {
        let (number, mut faulty) = (self.count.get() + 1, self.faulty.borrow_mut());
        if self.source.chooses(number) {
            if !self.source.arguments.keep_going {
                return Err(error);
            }
            let line = Object::versioned()
                .with("case", number)
                .with("file", self.file)
                .with("outcome", "faulty")
                .with("line", error.line())
                .with("error", error.cause());
            faulty.push((self.source.stand_in)(number, line));
            self.report(error);
        }
        self.text_bytes.set(faulty.len() * BYTES_A_FAULT);
        stop_if(self.source.ends_at(self.count_case()))
    }

    /// Deals with an `error` that has ended the file. The rest of it counts as one faulty case, or as
    /// part of one that it follows.
    fn skip_rest(&self, error: ReadError, follows_fault: bool) -> Result {
        if error.is_skippable() {
            let advice = "--keep-going reads on past a faulty case";
            return Err(Failure::BadInput(format!("{error}\n{advice}")));
        } else if error.is_stop() || !self.source.arguments.keep_going {
            return Err(error.into());
        }
        let has_rest = error.line().is_some();
        if !follows_fault && self.source.chooses(self.count.get() + 1) {
            // The reading of this file is over, whatever the answer.
            _ = self.skip_case(error);
        } else {
            self.count.set(self.count.get() + u64::from(!follows_fault));
            self.report(error);
        }
        if has_rest && !self.source.is_quiet {
            note!("nothing more is read from {}", self.file);
        }
        Ok(())
    }

    fn report(&self, error: ReadError) {
        if !self.source.is_quiet {
            terminal::report(&error.into());
        }
    }

    #[cold]
    fn pass_on_faulty(&self, take: &mut OnCase<'_>) -> Result {
        self.faulty.take().into_iter().map(Err).try_for_each(take)
    }
}

/// Bytes that end once a case is too much for the memory: a reader may hold its text, and as much
/// again in cells.
struct Metered(Box<dyn Read>, Rc<Reader>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        input::go_on(input::TO_READ)?;
        let (held, Self(source, reader)) = (self.1.text_bytes.get(), self);
        if held > run::memory_for_cases() / 2 {
            let rest = "which is too much to hold within --max-memory";
            let cause = format!("a case goes on for over {}, {rest}", bytes(held as u64));
            return Err(io::Error::other(cause));
        }
        reader.work.pause();
        let count = source.read(buffer)?;
        reader.work.resume();
        reader.text_bytes.set(held + count);
        Ok(count)
    }
}

#[inline]
fn stop_if(is_over: bool) -> Result<(), ReadError> {
    is_over.then(ReadError::stop).map_or(Ok(()), Err)
}
