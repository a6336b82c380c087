//! Taking results case by case, and printing them in the form that the user asked for.

use std::mem;
use std::path::PathBuf;

use clap::Args;
use statewalk::wording::counted;
use statewalk_views::table::{Table, TableWriter};

use super::figures::{FigureArguments, Figures};
use super::standings::Standings;
use super::tables::{self, Audience, Case};
use super::{Record, Row, notes};
use crate::commands::formats::{Field, TableFormat};
use crate::output::{Failure, Result, print, terminal};
use crate::running::run;

const FAULTS_SHOWN: usize = 10;
/// Output is held back to be aligned and written together, but no more than these lines or bytes.
const MOST_HELD: (usize, usize) = (4096, 1 << 20);

#[derive(Args)]
pub(crate) struct OutputArguments {
    /// The known optima, a line for each case as `solve` prints them, for cost/best and as a check
    #[arg(long, value_name = "FILE")]
    pub(crate) answers: Option<PathBuf>,

    /// Print a row for each case and engine, as JSON always does
    #[arg(long)]
    per_case: bool,

    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: TableFormat,

    #[command(flatten)]
    pub(crate) figures: FigureArguments,
}

pub(crate) struct Presenter<'a> {
    arguments: &'a OutputArguments,
    standings: Standings,
    pub(crate) figures: Figures,
    audience: Audience,
    /// `None` for JSON.
    writer: Option<TableWriter>,
    /// The lines of the table, or of JSON, that have yet to be printed.
    held: (Vec<Vec<Field>>, Vec<u8>),
    pub(crate) shows_files: bool,
    /// Whether the command prints something else in place of the results.
    pub(crate) is_silent: bool,
    /// The first few faults, and how many there were in all.
    faults: (Vec<Failure>, usize),
}

impl<'a> Presenter<'a> {
    pub(crate) fn new(arguments: &'a OutputArguments, rows: &[Row]) -> Result<Self> {
        Ok(Self {
            arguments,
            standings: Standings::new(rows),
            figures: Figures::new(&arguments.figures, rows)?,
            audience: match arguments.format {
                TableFormat::Csv => Audience::Programs,
                _ => Audience::People,
            },
            writer: arguments.format.writer(),
            held: Default::default(),
            shows_files: false,
            is_silent: false,
            faults: Default::default(),
        })
    }

    pub(crate) fn cases(&self) -> u64 {
        self.standings.cases
    }

    /// How many of the cases the row at `index` has no result for.
    pub(crate) fn missing(&self, index: usize) -> u64 {
        self.cases() - self.standings.tallies[index].cases
    }

    /// Counts a case. Each row has its place in `results`.
    pub(crate) fn add(&mut self, results: &[Option<Record>]) -> Result {
        let rows = self.standings.rows.iter();
        let results: Vec<_> = rows.map(|row| results[row.place].as_ref()).collect();
        let (bests, disputes) = self.standings.add(&results);
        for dispute in disputes {
            self.add_fault(Failure::broken(dispute));
        }
        let case = Case {
            rows: &self.standings.rows,
            results,
            bests,
        };
        self.figures.add(&case);
        let (lines, json) = &mut self.held;
        if self.arguments.per_case && self.writer.is_some() {
            lines.extend(tables::by_result(&case, self.shows_files, self.audience));
        } else if self.writer.is_none() && !self.is_silent {
            (case.results.iter().flatten()).for_each(|it| json.extend(it.line()));
        }
        if lines.len() > MOST_HELD.0 || json.len() > MOST_HELD.1 {
            self.flush()?;
        }
        Ok(())
    }

    /// Prints what the format has for the cases so far.
    pub(crate) fn flush(&mut self) -> Result {
        let (lines, json) = mem::take(&mut self.held);
        match &mut self.writer {
            Some(writer) => print(writer.write(&tables::of(lines, self.audience))),
            None => print(json),
        }
    }

    /// Keeps a fault for the end, where it is seen.
    pub(crate) fn add_fault(&mut self, fault: Failure) {
        let (first, count) = &mut self.faults;
        *count += 1;
        first.extend((*count <= FAULTS_SHOWN).then_some(fault));
    }

    /// Prints the table, the notes, of which the command has `more`, and the faults. Then, unless the
    /// `reading` failed or Ctrl-C left them incomplete, writes the page and the plots.
    pub(crate) fn finish(
        mut self,
        reading: Result,
        more: Vec<String>,
        changes: Option<Table>,
    ) -> Result {
        self.flush()?;
        let is_wanted = !self.arguments.per_case && !self.is_silent;
        if let Some(writer) = self.writer.as_mut().filter(|_| is_wanted) {
            print(writer.write(&tables::by_row(&self.standings, self.audience)))?;
        }
        let mut notes = [notes::about(&self.standings), more].concat();
        notes.extend(self.figures.note(self.cases()));
        for note in &notes {
            terminal::note(note);
        }
        self.faults.0.iter().for_each(terminal::report);
        if let unshown @ 1.. = self.faults.1 - self.faults.0.len() {
            note!("{} went unshown", counted(unshown, "more fault"));
        }
        if reading.is_err() || run::is_halted() {
            return reading;
        }
        (self.figures).write(&self.arguments.figures, &self.standings, &notes, changes)
    }
}
