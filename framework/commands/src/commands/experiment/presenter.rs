//! Taking results case by case, and printing them in the form that the user asked for.

use clap::Args;
use statewalk::wording::counted;
use statewalk_views::table::{Table, TableWriter};

use super::figures::{FigureArguments, Figures};
use super::standings::Standings;
use super::tables::{self, Audience};
use super::{Record, Row, notes};
use crate::commands::formats::TableFormat;
use crate::output::{Failure, Status, terminal};
use crate::running::interrupt;

const FAULTS_SHOWN: usize = 10;

#[derive(Debug, Args)]
pub(crate) struct OutputArguments {
    /// Print a row for each case and engine, as JSON always does
    #[arg(long)]
    pub(crate) per_case: bool,

    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: TableFormat,

    #[command(flatten)]
    pub(crate) figures: FigureArguments,
}

/// One case, with a place for each row's result.
pub(crate) type Results<'a> = Vec<Option<&'a Record>>;

pub(crate) struct Presenter<'a> {
    arguments: &'a OutputArguments,
    standings: Standings,
    pub(crate) figures: Figures<'a>,
    /// `None` for JSON.
    writer: Option<TableWriter>,
    audience: Audience,
    pub(crate) shows_files: bool,
    /// Whether the command prints something else in place of the results.
    pub(crate) is_silent: bool,
    /// What the command has to say of the results.
    pub(crate) notes: Vec<String>,
    /// The first few broken promises, and how many there were in all.
    faults: Vec<Failure>,
    fault_count: usize,
}

impl<'a> Presenter<'a> {
    pub(crate) fn new(arguments: &'a OutputArguments, rows: Vec<Row>) -> Result<Self, Failure> {
        Ok(Self {
            arguments,
            figures: Figures::new(&arguments.figures, &rows)?,
            standings: Standings::new(rows),
            writer: arguments.format.writer(),
            audience: match arguments.format {
                TableFormat::Csv => Audience::Programs,
                _ => Audience::People,
            },
            shows_files: false,
            is_silent: false,
            notes: Vec::new(),
            faults: Vec::new(),
            fault_count: 0,
        })
    }

    pub(crate) fn cases(&self) -> u64 {
        self.standings.cases
    }

    /// How many of the cases `row` has no result for.
    pub(crate) fn missing(&self, row: usize) -> u64 {
        self.cases() - self.standings.tallies[row].cases()
    }

    /// Counts these cases, and prints what the format has for each.
    pub(crate) fn add(&mut self, group: &[Results<'_>]) -> Result<(), Failure> {
        let (mut lines, mut text) = (Vec::new(), Vec::new());
        for results in group {
            let (bests, disputes) = self.standings.add(results);
            for dispute in disputes {
                self.add_fault(Failure::broken(dispute));
            }
            let (rows, audience) = (&self.standings.rows, self.audience);
            self.figures.add(rows, results, &bests);
            match self.writer {
                _ if self.is_silent => {}
                None => results.iter().flatten().for_each(|it| it.write(&mut text)),
                Some(_) if self.arguments.per_case => {
                    lines.extend(tables::case_lines(
                        rows,
                        results,
                        &bests,
                        self.shows_files,
                        audience,
                    ));
                }
                Some(_) => {}
            }
        }
        if let Some(writer) = &mut self.writer {
            text = writer.write(&tables::of(lines, self.audience)).into_bytes();
        }
        terminal::print(text)
    }

    pub(crate) fn add_fault(&mut self, fault: Failure) {
        self.fault_count += 1;
        if self.faults.len() < FAULTS_SHOWN {
            self.faults.push(fault);
        }
    }

    /// Prints the table, the notes and the faults. Then, unless the `reading` failed or Ctrl-C left
    /// them incomplete, writes the page and the plots.
    pub(crate) fn finish(
        mut self,
        reading: Result<(), Failure>,
        changes: Option<Table>,
    ) -> Result<Status, Failure> {
        let is_wanted = !self.arguments.per_case && !self.is_silent;
        if let Some(writer) = self.writer.as_mut().filter(|_| is_wanted) {
            terminal::print(writer.write(&tables::by_row(&self.standings, self.audience)))?;
        }
        self.notes.splice(..0, notes::about(&self.standings));
        self.notes.iter().for_each(|it| terminal::note(it));
        if let unshown @ 1.. = self.fault_count - self.faults.len() {
            let rest = format!("and {} more", counted(unshown, "fault"));
            self.faults.push(Failure::BadInput(rest));
        }
        let statuses = self.faults.into_iter().map(terminal::report);
        let status = statuses.min_by_key(|&status| status as u8);
        reading?;
        if !interrupt::is_halted() {
            self.figures.write(&self.standings, self.notes, changes)?;
        }
        Ok(status.unwrap_or_default())
    }
}
