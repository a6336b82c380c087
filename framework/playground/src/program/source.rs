//! The editor's text, as its puzzle reads it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use statewalk_erased::{Catalog, Cells, Entry, Plugin};
use statewalk_kit::{Drawing, Input, Options, Place, ReadError};

use super::Failure;

#[derive(Deserialize)]
pub(super) struct Source {
    pub(super) puzzle: String,
    pub(super) text: String,
    /// Such as `timer=9 layout=bare`.
    options: String,
}

/// An error or a warning of the reader.
#[derive(Clone, Serialize)]
pub(super) struct Fault {
    line: Option<u64>,
    column: Option<u64>,
    pub(super) cause: String,
    severity: &'static str,
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self {
            line: error.line(),
            column: error.column(),
            cause: error.cause().to_owned(),
            severity: "error",
        }
    }
}

pub(super) struct Document {
    pub(super) plugin: Plugin,
    pub(super) options: Options,
    pub(super) text: String,
    /// A faulty level keeps its place, so that a slip in one does not renumber the others.
    pub(super) levels: Vec<Result<Entry, Fault>>,
    pub(super) faults: Vec<Fault>,
}

impl Source {
    pub(super) fn read(&self, catalog: &Catalog) -> Result<Document, Failure> {
        let plugin = *catalog
            .get(&*self.puzzle)
            .ok_or("there is no such puzzle")?;
        let pairs = self.options.split_whitespace();
        let pairs = pairs.map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let options = Options::parse(plugin.options, pairs)?;
        Ok(Document::read(plugin, &options, self.text.clone()))
    }
}

impl Document {
    pub(super) fn read(plugin: Plugin, options: &Options, text: String) -> Self {
        let mut input = Input::from_text("the text", text.as_str());
        let (levels, faults, drawing) = (Vec::new(), Vec::new(), Rc::new(RefCell::new(None)));
        let document = Rc::new(RefCell::new(Self {
            plugin,
            options: options.clone(),
            text,
            levels,
            faults,
        }));
        let (warned, blamed, drawn) = (document.clone(), document.clone(), drawing.clone());
        input = input.on_warning(move |warning| {
            warned.borrow_mut().faults.push(Fault {
                line: Some(warning.place().line()),
                column: Some(warning.place().column()),
                cause: warning.cause().to_owned(),
                severity: "warning",
            });
        });
        input = input.on_fault(move |error| {
            blamed.borrow_mut().add_faulty(error.into());
            Ok(())
        });
        input = input.on_drawing(move |it| _ = drawn.replace(Some(Arc::new(it))));
        let end = plugin.read_each(&mut input, options, |mut entry| {
            let levels = &mut document.borrow_mut().levels;
            (entry.number, entry.drawing) = (levels.len() as u64 + 1, drawing.take());
            levels.push(Ok(entry));
            Ok(())
        });
        drop(input);
        let mut document = Rc::into_inner(document)
            .expect("only the input shared it")
            .into_inner();
        if let Err(error) = end {
            document.add_faulty(error.into());
        }
        document
    }

    fn add_faulty(&mut self, fault: Fault) {
        self.faults.push(fault.clone());
        self.levels.push(Err(fault));
    }

    /// Takes out the level at this place, counted from 0.
    pub(super) fn take(&mut self, level: usize) -> Result<Entry, Failure> {
        let last = self
            .levels
            .len()
            .checked_sub(1)
            .ok_or("there is no level yet")?;
        Ok(self
            .levels
            .remove(level.min(last))
            .map_err(|fault| fault.cause)?)
    }

    /// Each level's name, and the line on which it begins if that is known.
    pub(super) fn outline(&self) -> Vec<(String, Option<u64>)> {
        let name = |(number, level): (u64, &Result<Entry, Fault>)| match level {
            Ok(entry) => (
                format!(
                    "Level {number}{}{}",
                    if entry.title.is_empty() { "" } else { ": " },
                    entry.title
                ),
                entry.drawing.as_ref().map(|it| it.span().start.line()),
            ),
            Err(fault) => (format!("Level {number}"), fault.line),
        };
        (1..).zip(&self.levels).map(name).collect()
    }

    /// The whole text, with other `cells` in the place of `drawing`.
    pub(super) fn text_with(&self, drawing: &Drawing, cells: &Cells) -> String {
        let (span, level) = (drawing.span(), drawing.text(cells));
        let (before, after) = (
            &self.text[..self.offset(span.start)],
            &self.text[self.offset(span.end)..],
        );
        let after = after
            .strip_prefix('\n')
            .filter(|_| span.end.column() > 1)
            .unwrap_or(after);
        // The first row must begin a line, as the others do.
        let before = before.trim_end_matches([' ', '\t']);
        let gap = if before.is_empty() || before.ends_with('\n') {
            ""
        } else {
            "\n"
        };
        [before, gap, &level, after].concat()
    }

    fn offset(&self, place: Place) -> usize {
        let mut lines = (1..).zip(self.text.split_inclusive('\n'));
        let above: usize = lines
            .by_ref()
            .take_while(|&(number, _)| number < place.line())
            .map(|(_, it)| it.len())
            .sum();
        let left = (1..place.column()).zip(self.text[above..].chars().take_while(|&it| it != '\n'));
        above
            + left
                .map(|(_, character)| character.len_utf8())
                .sum::<usize>()
    }
}
