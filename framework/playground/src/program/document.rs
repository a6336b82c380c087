//! The editor's text, as its puzzle reads it.

use std::sync::mpsc;

use serde::{Deserialize, Serialize};
use statewalk_erased::{Catalog, Cells, Entry, Plugin, Reading};
use statewalk_kit::{Drawing, Input, Options, Place, ReadError};

use super::host::Failure;

/// What a job is about. Each job reads only some of the fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Task {
    pub(super) source: Source,
    /// The chosen one, counted from 0.
    #[serde(alias = "first")]
    pub(super) level: usize,
    /// The levels that are not to be solved.
    pub(super) without: Vec<usize>,
    pub(super) seed: u64,
    /// The number of each move that has been made, among those that there were.
    pub(super) made: Vec<usize>,
    pub(super) engines: Vec<String>,
}

#[derive(Default, Deserialize)]
pub(super) struct Source {
    puzzle: String,
    pub(super) text: String,
    /// Such as `timer=9 layout=bare`.
    options: String,
}

impl Task {
    pub(super) fn read(&self, catalog: &Catalog) -> Result<Document, Failure> {
        let plugin = catalog.get(&*self.source.puzzle);
        let plugin = *plugin.ok_or("there is no such puzzle")?;
        let pairs = self.source.options.split_whitespace();
        let pairs = pairs.map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let options = Options::parse(plugin.options, pairs)?;
        Ok(Document::read(plugin, options, self.source.text.clone()))
    }

    pub(super) fn entry(&self, catalog: &Catalog) -> Result<Entry, Failure> {
        self.read(catalog)?.take(self.level)
    }
}

/// An error or a warning of the reader.
#[derive(Clone, Serialize)]
pub(super) struct Fault {
    line: Option<u64>,
    column: Option<u64>,
    cause: String,
    severity: &'static str,
}

pub(super) struct Document {
    pub(super) plugin: Plugin,
    pub(super) options: Options,
    text: String,
    /// A faulty level keeps its place, so that a slip in one does not renumber the others.
    pub(super) levels: Vec<Result<Entry, Fault>>,
    pub(super) faults: Vec<Fault>,
}

impl Document {
    pub(super) fn read(plugin: Plugin, options: Options, text: String) -> Self {
        let ((add_level, levels), (add_fault, faults)) = (mpsc::channel(), mpsc::channel());
        let (add_warning, add_faulty) = (add_fault.clone(), add_level.clone());
        let blame = move |error: ReadError| {
            let fault = Fault {
                line: error.line(),
                column: error.column(),
                cause: error.cause().to_owned(),
                severity: "error",
            };
            _ = (add_fault.send(fault.clone()), add_faulty.send(Err(fault)));
            Ok(())
        };
        let input = Input::from_text("the text", text.as_str()).on_warning(move |warning| {
            _ = add_warning.send(Fault {
                line: Some(warning.place().line()),
                column: Some(warning.place().column()),
                cause: warning.cause().to_owned(),
                severity: "warning",
            });
        });
        let reading = Reading {
            max_bytes: None,
            keeps_drawings: true,
            on_fault: Some(Box::new(blame.clone())),
        };
        let take = |entry| add_level.send(Ok(entry)).map_err(|_| ReadError::stop());
        _ = (plugin.read_each(input, &options, reading, take)).or_else(blame);
        Self {
            plugin,
            options,
            text,
            levels: levels.try_iter().collect(),
            faults: faults.try_iter().collect(),
        }
    }

    /// Takes out the level at this place, counted from 0.
    pub(super) fn take(&mut self, level: usize) -> Result<Entry, Failure> {
        let last = self.levels.len().checked_sub(1);
        let level = level.min(last.ok_or("there is no level yet")?);
        Ok(self.levels.remove(level).map_err(|fault| fault.cause)?)
    }

    /// Each level's name, and the line on which it begins if that is known.
    pub(super) fn outline(&self) -> Vec<(String, Option<u64>)> {
        let name = |(number, level): (u64, &Result<Entry, Fault>)| match level {
            Ok(Entry { title, drawing, .. }) => {
                let colon = if title.is_empty() { "" } else { ": " };
                let line = drawing.as_ref().map(|it| it.span().start.line());
                (format!("Level {number}{colon}{title}"), line)
            }
            Err(fault) => (format!("Level {number}"), fault.line),
        };
        (1..).zip(&self.levels).map(name).collect()
    }

    /// The whole text, with other `cells` in the place of `drawing`.
    pub(super) fn text_with(&self, drawing: &Drawing, cells: &Cells) -> String {
        let span = drawing.span();
        // The first row must begin a line, as the others do.
        let mut text =
            (self.text[..self.offset(span.start)].trim_end_matches([' ', '\t'])).to_owned();
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let after = &self.text[self.offset(span.end)..];
        let next_line = after.strip_prefix('\n').filter(|_| span.end.column() > 1);
        text + &drawing.text(cells) + next_line.unwrap_or(after)
    }

    fn offset(&self, place: Place) -> usize {
        let above = (1..place.line()).zip(self.text.split_inclusive('\n'));
        let above: usize = above.map(|(_, line)| line.len()).sum();
        let left = (1..place.column()).zip(self.text[above..].chars().take_while(|&it| it != '\n'));
        above + left.map(|(_, it)| it.len_utf8()).sum::<usize>()
    }
}
