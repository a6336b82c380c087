//! The stream of cases that a command works on.

use std::collections::HashMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::{Catalog, Entry, Plugin, Reading, case_label, parse_spec};
use statewalk_kit::{Encoding, Input, Options, ReadError, Symbols, unknown};

use super::faults::{Counter, FaultyCase};
use super::runner::Runner;
use super::selection::{CaseRange, Selection};
use super::watchdog::Work;
use super::{input, interrupt, panics, values};
use crate::output::{Failure, overwriting, repeats};

#[derive(Clone, Debug, Args)]
pub(crate) struct SourceArguments {
    /// The puzzle; `list` names them
    pub(crate) puzzle: String,

    /// Files of cases; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,

    /// Give one of the puzzle's options a value; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = values::setting)]
    pub(crate) settings: Vec<(String, String)>,

    /// Only these cases, counted from 1 through all the files, such as 2,5-9
    #[arg(long = "case", value_name = "CASES", value_delimiter = ',')]
    pub(crate) cases: Vec<CaseRange>,

    /// After a faulty case, report it and read on; its answer is ! and the exit code is 2
    #[arg(long)]
    pub(crate) keep_going: bool,

    /// The files' encoding, such as gbk or latin1 [default: UTF-8, or UTF-16 with a byte order mark]
    #[arg(long, value_name = "LABEL")]
    pub(crate) encoding: Option<Encoding>,

    /// The files draw with other symbols: pairs of theirs and the puzzle's, such as 'X=# *=$'
    #[arg(long, value_name = "PAIRS", allow_hyphen_values = true)]
    pub(crate) symbols: Option<Symbols>,
}

impl SourceArguments {
    /// These arguments, with more of `--set`.
    pub(crate) fn with_settings(&self, settings: Vec<(String, String)>) -> Self {
        let mut all = self.clone();
        all.settings.extend(settings);
        all
    }

    /// Whether `--case` leaves any out.
    pub(crate) fn is_selective(&self) -> bool {
        !self.cases.is_empty()
    }
}

/// The puzzle called `name`.
pub(crate) fn plugin(catalog: &Catalog, name: &str) -> Result<Plugin, Failure> {
    catalog.get(name).copied().ok_or_else(|| {
        let names: Vec<_> = catalog.keys().copied().collect();
        Failure::bad_input(if Path::new(name).is_file() {
            let names = names.join(", ");
            format!("name a puzzle before the file {name}; the puzzles are: {names}")
        } else {
            unknown("puzzle", name, names)
        })
    })
}

/// A puzzle with its options, and the files to read.
pub(crate) struct Source {
    pub(crate) plugin: Plugin,
    pub(crate) options: Options,
    pub(crate) files: Vec<PathBuf>,
    encoding: Option<Encoding>,
    pub(crate) symbols: Symbols,
    selection: Selection,
    keeps_going: bool,
    /// Whether each entry gets its drawing.
    pub(crate) keeps_grids: bool,
    /// Whether to drop the reader's warnings and faults, which another source of the same files gives.
    pub(crate) is_quiet: bool,
    /// The bytes of the pipes that are read more than once.
    pub(super) copies: HashMap<PathBuf, Arc<[u8]>>,
    pub(crate) runner: Runner,
}

impl Source {
    pub(crate) fn new(
        catalog: &Catalog,
        arguments: &SourceArguments,
        runner: &Runner,
    ) -> Result<Self, Failure> {
        let plugin = plugin(catalog, &arguments.puzzle)?;
        let options = Options::parse(plugin.options, arguments.settings.iter().cloned())
            .map_err(|error| Failure::bad_input(format_args!("{}: {error}", plugin.name)))?;
        let mut files = arguments.files.clone();
        if files.is_empty() {
            files.push(input::STANDARD_INPUT.into());
        }
        // An option may name a file that the puzzle reads in its own way.
        let named = arguments.settings.iter().map(|(_, value)| Path::new(value));
        for path in files.iter().map(PathBuf::as_path).chain(named) {
            overwriting::note_input(path).map_err(Failure::bad_input)?;
        }
        Ok(Self {
            plugin,
            options,
            files,
            encoding: arguments.encoding,
            symbols: arguments.symbols.clone().unwrap_or_default(),
            selection: Selection(arguments.cases.clone()),
            keeps_going: arguments.keep_going,
            keeps_grids: false,
            is_quiet: false,
            copies: HashMap::new(),
            runner: runner.clone(),
        })
    }

    /// Refuses a spec that names none of this puzzle's engines.
    pub(crate) fn check_engine(&self, spec: &str) -> Result<(), Failure> {
        parse_spec(spec, &(self.plugin.engines)())
            .map(drop)
            .map_err(Failure::bad_input)
    }

    /// Hands each chosen case to `take` as it is read. It is not yet prepared. One that is faulty
    /// ends the reading, or with `--keep-going` is reported and left out.
    pub(crate) fn each(
        &self,
        mut take: impl FnMut(Entry) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.each_or_faulty(|case| case.map_or(Ok(()), &mut take))
    }

    /// As [`each`](Self::each), for a command that gives a faulty case a line of its own.
    pub(crate) fn each_or_faulty(
        &self,
        take: impl FnMut(Result<Entry, FaultyCase>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.each_through(Ok, take)
    }

    /// The same, where the puzzle reads what `filter` makes of each input.
    pub(super) fn each_through(
        &self,
        mut filter: impl FnMut(Input) -> Result<Input, ReadError>,
        take: impl FnMut(Result<Entry, FaultyCase>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let counter = Rc::new(Counter::new(
            self.selection.clone(),
            self.keeps_going,
            self.is_quiet,
        ));
        let mut sink = Numbering {
            source: self,
            take,
            counter: &counter,
            last_sound: 0,
            failure: None,
            work: Arc::default(),
        };
        for path in &self.files {
            let work = self.runner.watch(format!("reading {}", input::name(path)));
            let input = input::open(
                path,
                self.copies.get(path),
                &counter.text_bytes,
                &self.runner,
                &work,
            )?;
            sink.work = work;
            let read = || {
                Ok(filter(input.with_encoding(self.encoding)).and_then(|input| sink.read(input)))
            };
            let end = panics::contain(
                || case_label(counter.file.get(), counter.count.get() + 1, ""),
                read,
            )?;
            sink.work.pause();
            let count = counter.count.get();
            sink.failure.take().map_or(Ok(()), Err)?;
            sink.pass_on_faulty()?;
            if counter.is_done() {
                return Ok(());
            } else if interrupt::is_halted() {
                return Err(Failure::Halted);
            } else if self.runner.has_ended_reading() {
                return Err(Failure::Stopped(format!(
                    "{}: the total time ran out, so nothing after case {count} was read",
                    counter.file.get()
                )));
            }
            end.or_else(|error| counter.skip_rest(error, count > sink.last_sound))?;
            sink.pass_on_faulty()?;
            if counter.is_done() {
                return Ok(());
            }
        }
        match (self.selection.highest_named(), counter.count.get()) {
            (missing, count) if missing > count => Err(Failure::bad_input(format_args!(
                "there is no case {missing}: the input holds {}",
                counted(count, "case")
            ))),
            _ => Ok(()),
        }
    }
}

/// Counts the cases that a puzzle's reader finds, and passes on the chosen ones.
struct Numbering<'a, F> {
    source: &'a Source,
    take: F,
    counter: &'a Rc<Counter>,
    /// The number of the last case that was sound, or in an earlier file.
    last_sound: u64,
    /// Why `take` stopped the reading: a puzzle's reader can pass on only that it did.
    failure: Option<Failure>,
    /// The reader's own work, which is paused while a case is handed on.
    work: Arc<Work>,
}

impl<F: FnMut(Result<Entry, FaultyCase>) -> Result<(), Failure>> Numbering<'_, F> {
    fn read(&mut self, input: Input) -> Result<(), ReadError> {
        // Every case shares its file's name for as long as the program runs.
        let file: &str = input.name().to_owned().leak();
        self.counter.begin(file);
        self.last_sound = self.counter.count.get();
        let is_quiet = self.source.is_quiet;
        let mut input = input.on_warning(move |warning| {
            let (line, column) = (warning.place().line(), warning.place().column());
            if !is_quiet {
                repeats::warn(format_args!("{file}:{line}:{column}"), warning.cause());
            }
        });
        let counter = Rc::clone(self.counter);
        input = input.on_open(move |path| counter.open(path));
        let (counter, source) = (Rc::clone(self.counter), self.source);
        let reading = Reading {
            max_bytes: Some(source.runner.memory_for_cases()),
            keeps_drawings: source.keeps_grids,
            on_fault: (counter.may_skip()).then(|| Box::new(move |it| counter.skip_case(it)) as _),
        };
        let input = input.with_symbols(source.symbols.clone());
        (source.plugin).read_each(input, &source.options, reading, |entry| self.case(entry))
    }

    #[cold]
    fn pass_on_faulty(&mut self) -> Result<(), Failure> {
        let mut faulty = self.counter.faulty.take().into_iter();
        faulty.try_for_each(|case| (self.take)(Err(case)))
    }

    fn case(&mut self, entry: Entry) -> Result<(), ReadError> {
        stop_if(self.source.runner.ends_reading(input::TO_READ))?;
        self.work.pause();
        let (counter, number) = (self.counter, self.counter.next());
        if mem::replace(&mut self.last_sound, number) + 1 < number {
            self.failure = self.pass_on_faulty().err();
            stop_if(self.failure.is_some())?;
        }
        let text_bytes = counter.text_bytes.take();
        if self.source.selection.contains(number)
            && let Err(failure) = (self.take)(Ok(Entry {
                number,
                file: counter.file.get(),
                text_bytes,
                other_files: Arc::clone(&counter.other_files.borrow()),
                ..entry
            }))
        {
            self.failure = Some(failure);
        }
        self.work.resume();
        stop_if(self.failure.is_some() || counter.is_done())
    }
}

#[inline]
fn stop_if(is_over: bool) -> Result<(), ReadError> {
    if is_over {
        Err(ReadError::stop())
    } else {
        Ok(())
    }
}
