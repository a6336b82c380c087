//! The stream of cases that a command works on.

mod bytes;
#[cfg(feature = "cluster")]
mod gather;
mod gauge;

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use bytes::Pause;
use clap::Args;
use gauge::Gauge;
use statewalk_kit::erased::{Case, Catalog, Plugin, Sink, Sketchbook, Stage, parse_spec};
use statewalk_kit::{Input, Options, ReadError};

use crate::arguments::{self, Selection, values};
use crate::failure::Failure;
use crate::wording::{self, counted};
use crate::{interrupt, terminal};

/// What reading may take under even a tiny limit on memory.
const LEAST_FOR_READING: usize = 8 << 20;

#[derive(Debug, Args)]
pub(crate) struct SourceArguments {
    /// The puzzle; `list` names them
    puzzle: String,

    /// Files of cases; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Give one of the puzzle's options a value; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = values::setting)]
    settings: Vec<(String, String)>,

    /// Only these cases, counted from 1 through all the files, such as 2,5-9
    #[arg(long = "case", value_name = "CASES")]
    cases: Vec<Selection>,
}

/// One case, and where it came from.
pub(crate) struct Entry {
    /// Counted from 1 through all the files.
    pub(crate) number: u64,
    pub(crate) file: &'static str,
    /// Empty if it has none. It is the user's text, as it stood.
    pub(crate) title: String,
    pub(crate) case: Box<dyn Case>,
    /// The grid that a legend read for it, if pictures are wanted.
    pub(crate) sketch: Option<Arc<Stage>>,
}

impl Entry {
    /// What messages call this case.
    pub(crate) fn label(&self) -> String {
        let Self {
            number,
            file,
            title,
            ..
        } = self;
        match title.char_indices().nth(60) {
            _ if title.is_empty() => format!("{file}: case {number}"),
            Some((end, _)) => format!("{file}: case {number} ({}...)", &title[..end]),
            None => format!("{file}: case {number} ({title})"),
        }
    }
}

/// Takes cases in groups, and so must know when to stop gathering.
pub(crate) trait Consumer: 'static {
    fn case(&mut self, entry: Entry) -> Result<(), Failure>;

    fn pause(&mut self, pause: Pause) -> Result<(), Failure>;
}

/// A puzzle with its options, and the files to read.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) plugin: Plugin,
    options: Options,
    files: Vec<PathBuf>,
    selection: Selection,
    sketchbook: Option<Sketchbook>,
    /// The limit for the whole process.
    memory: usize,
}

impl Source {
    pub(crate) fn new(
        catalog: &Catalog,
        arguments: &SourceArguments,
        memory: usize,
    ) -> Result<Self, Failure> {
        let plugin = arguments::plugin(catalog, &arguments.puzzle)?;
        let options = Options::parse(plugin.options, arguments.settings.iter().cloned())
            .map_err(|error| Failure::bad_input(format_args!("{}: {error}", plugin.name)))?;
        let mut files = arguments.files.clone();
        if files.is_empty() {
            files.push(bytes::STANDARD_INPUT.into());
        }
        Ok(Self {
            plugin,
            options,
            files,
            selection: Selection::union(&arguments.cases),
            sketchbook: None,
            memory,
        })
    }

    /// Gives each entry the grid that a legend read for it.
    pub(crate) fn keep_sketches(&mut self) {
        self.sketchbook = Some(Sketchbook::default());
    }

    pub(crate) fn has_several_files(&self) -> bool {
        self.files.len() > 1
    }

    /// Refuses a spec that names none of this puzzle's engines.
    pub(crate) fn check_engine(&self, spec: &str) -> Result<(), Failure> {
        parse_spec(spec, &(self.plugin.engines)())
            .map(drop)
            .map_err(Failure::bad_input)
    }

    /// Refuses a path for output that names one of the files to read.
    pub(crate) fn refuse_to_overwrite(&self, output: &Path) -> Result<(), Failure> {
        let real = |path: &Path| path.canonicalize().ok().filter(|real| real.is_file());
        match real(output) {
            Some(target)
                if self
                    .files
                    .iter()
                    .any(|file| real(file).as_ref() == Some(&target)) =>
            {
                Err(Failure::bad_input(format_args!(
                    "{} is an input, and would be overwritten",
                    output.display()
                )))
            }
            _ => Ok(()),
        }
    }

    /// Hands each chosen case to `take` as it is read.
    pub(crate) fn each(
        &self,
        take: impl FnMut(Entry) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.read(take, &(Rc::new(|_| Ok(())) as bytes::OnPause), &mut |_| {
            Ok(())
        })
    }

    /// Hands each chosen case to `consumer`, and tells it of each pause in the reading.
    pub(crate) fn feed(&self, consumer: &Rc<RefCell<impl Consumer>>) -> Result<(), Failure> {
        let paused = Rc::clone(consumer);
        let on_pause: bytes::OnPause = Rc::new(move |pause| paused.borrow_mut().pause(pause));
        let mut gauge = Gauge::new(self.memory);
        let take = |entry| {
            let mut consumer = consumer.borrow_mut();
            consumer.case(entry)?;
            if gauge.is_crowded() {
                consumer.pause(Pause::Crowded)?;
            }
            Ok(())
        };
        self.read(take, &on_pause, &mut |_| Ok(()))
    }

    /// `on_pause`, which also adds to `text` and refuses a case that has too much of it. A reader
    /// may hold the text, and as much again in cells.
    fn bounding(
        &self,
        text: &Rc<Cell<usize>>,
        on_pause: &bytes::OnPause,
        path: &Path,
    ) -> bytes::OnPause {
        let (text, on_pause) = (Rc::clone(text), Rc::clone(on_pause));
        let (memory, name) = (self.memory, bytes::name(path));
        Rc::new(move |pause| {
            if let Pause::Refill(bytes) = pause {
                text.set(text.get().saturating_add(bytes));
            }
            if text.get() > LEAST_FOR_READING.max(memory) / 2 {
                let [text, memory] = [text.get(), memory].map(|it| wording::bytes(it as u64));
                return Err(Failure::bad_input(format_args!(
                    "{name}: a case goes on for over {text}, which is too much to hold within --max-memory {memory}"
                )));
            }
            on_pause(pause)
        })
    }

    fn read(
        &self,
        take: impl FnMut(Entry) -> Result<(), Failure>,
        on_pause: &bytes::OnPause,
        prepare: &mut dyn FnMut(&mut Input) -> Result<(), ReadError>,
    ) -> Result<(), Failure> {
        let selection = &self.selection;
        let mut sink = Numbering {
            take,
            selection,
            sketchbook: self.sketchbook.as_ref(),
            file: "",
            count: 0,
            memory: self.memory,
            text: Rc::default(),
            failure: Rc::default(),
        };
        for path in &self.files {
            let on_pause = self.bounding(&sink.text, on_pause, path);
            let input = bytes::open(path, &on_pause, &sink.failure)?;
            let mut input = input.on_warning(|warning| terminal::warning(&warning.to_string()));
            if let Some(sketchbook) = &self.sketchbook {
                sketchbook.attach(&mut input);
            }
            // Every case shares its file's name for as long as the program runs.
            sink.file = input.name().to_owned().leak();
            let end = prepare(&mut input)
                .and_then(|()| (self.plugin.read)(&mut input, &self.options, &mut sink));
            if let Some(failure) = sink.failure.take() {
                return Err(failure);
            }
            if selection.ends_at(sink.count) {
                return Ok(());
            }
            end?;
        }
        match selection.highest_named() {
            missing if missing > sink.count => Err(Failure::bad_input(format_args!(
                "there is no case {missing}: the input holds {}",
                counted(sink.count, "case")
            ))),
            _ => Ok(()),
        }
    }
}

struct Numbering<'a, F> {
    take: F,
    selection: &'a Selection,
    sketchbook: Option<&'a Sketchbook>,
    file: &'static str,
    count: u64,
    memory: usize,
    /// The bytes read since the last case.
    text: Rc<Cell<usize>>,
    /// Why the reading was stopped: a puzzle's reader can pass on only that it was.
    failure: bytes::FailureSlot,
}

impl<F: FnMut(Entry) -> Result<(), Failure>> Sink for Numbering<'_, F> {
    fn case(&mut self, title: String, case: Box<dyn Case>) -> Result<(), ReadError> {
        if interrupt::is_halted() {
            return Err(ReadError::stop());
        }
        self.count += 1;
        self.text.set(0);
        let sketch = self.sketchbook.and_then(Sketchbook::claim);
        let (number, file) = (self.count, self.file);
        if self.selection.contains(number)
            && let Err(failure) = (self.take)(Entry {
                number,
                file,
                title,
                case,
                sketch,
            })
        {
            self.failure.set(Some(failure));
            return Err(ReadError::stop());
        }
        if self.selection.ends_at(number) {
            Err(ReadError::stop())
        } else {
            Ok(())
        }
    }

    fn wants_next(&self) -> bool {
        self.selection.contains(self.count + 1)
    }

    fn max_bytes(&self) -> usize {
        LEAST_FOR_READING.max(self.memory)
    }

    fn progress(&mut self, work: &str, done: u64, total: u64) -> Result<(), ReadError> {
        if done < total {
            terminal::progress(Some((done, total)), || work.to_owned());
        } else {
            terminal::clear_progress();
        }
        if interrupt::is_halted() {
            Err(ReadError::stop())
        } else {
            Ok(())
        }
    }
}
