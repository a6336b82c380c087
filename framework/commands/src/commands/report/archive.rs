//! Saved results, merged by row and case.
//!
//! The lines wait in a temporary file, and only their places are in memory.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use indexmap::IndexSet;
use statewalk::wording::counted;
use statewalk_erased::Catalog;
use tempfile::SpooledTempFile;

use super::cases::Cases;
use crate::commands::experiment::row::MOST_ROWS;
use crate::commands::experiment::stored::{self, Tail};
use crate::commands::experiment::{Build, Config, Record, Row};
use crate::output::{Failure, overwriting, terminal};
use crate::running::interrupt;

/// So much of the lines is in memory at once.
const HELD_BYTES: usize = 2 << 20;
/// About what a case takes in the index, and what each of its results adds.
const CASE_BYTES: usize = 120;
const RESULT_BYTES: usize = 40;

/// Which of the two runs a file belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    New,
    Baseline,
}

pub(super) struct Archive<'a> {
    catalog: &'a Catalog,
    rows: IndexSet<(Side, String, Config)>,
    cases: Cases,
    /// By case and row: where the line begins in `spool`.
    lines: BTreeMap<(u32, u32), u64>,
    spool: BufWriter<SpooledTempFile>,
    spooled: u64,
    builds: HashSet<(Side, Build)>,
    puzzle: Option<String>,
    /// The first two names of the cases' files.
    pub(super) files: IndexSet<String>,
    repeats: u64,
    faulty: u64,
    memory: usize,
}

impl<'a> Archive<'a> {
    pub(super) fn read(
        catalog: &'a Catalog,
        new: &[PathBuf],
        baseline: &[PathBuf],
        memory: usize,
    ) -> Result<Self, Failure> {
        let mut archive = Self {
            catalog,
            rows: IndexSet::new(),
            cases: Cases::default(),
            lines: BTreeMap::new(),
            spool: BufWriter::new(SpooledTempFile::new(HELD_BYTES)),
            spooled: 0,
            builds: HashSet::new(),
            puzzle: None,
            files: IndexSet::new(),
            repeats: 0,
            faulty: 0,
            memory,
        };
        (new.iter()).try_for_each(|path| archive.read_file(path, Side::New))?;
        archive.cases.begin_baseline();
        (baseline.iter()).try_for_each(|path| archive.read_file(path, Side::Baseline))?;
        Ok(archive)
    }

    fn read_file(&mut self, path: &Path, side: Side) -> Result<(), Failure> {
        let (name, source): (_, Box<dyn Read>) = if path.as_os_str() == "-" {
            ("<stdin>".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = overwriting::note_input(path).and_then(|()| File::open(path));
            let unreadable = |it| Failure::bad_input(format_args!("{name}: cannot be read: {it}"));
            let file = file.map_err(unreadable)?;
            (name, Box::new(file))
        };
        // PowerShell's `>` writes UTF-16.
        let decoded = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(source);
        let before = (self.spooled, self.faulty);
        self.cases.begin_file();
        let tail = stored::read(&name, decoded, self.memory, |record| {
            self.faulty += u64::from(record.is_none());
            record.map_or(Ok(()), |it| self.add(it, side))
        })?;
        if before == (self.spooled, self.faulty) {
            return Err(Failure::bad_input(format_args!("{name} holds no results")));
        } else if matches!(tail, Tail::Torn(_)) {
            terminal::warning(&format!("{name}: its last line is torn, and was left out"));
        }
        Ok(())
    }

    fn add(&mut self, record: Record, side: Side) -> Result<(), Failure> {
        let config = record.row_config(self.catalog);
        let this = &config.puzzle;
        if !this.is_empty()
            && let first = self.puzzle.get_or_insert_with(|| this.clone())
            && first != this
        {
            return Err(Failure::bad_input(format_args!(
                "{this} and {first} cannot share a report"
            )));
        }
        let (row, _) = self.rows.insert_full((side, record.engine.clone(), config));
        if self
            .rows
            .iter()
            .filter(|it| it.0 == side)
            .nth(MOST_ROWS)
            .is_some()
        {
            return Err(Failure::bad_input(format_args!(
                "a report has at most {MOST_ROWS} rows"
            )));
        } else if self.cases.count() as usize * CASE_BYTES + self.lines.len() * RESULT_BYTES
            > self.memory
        {
            return Err(Failure::Stopped(format!(
                "nothing is reported: over {} do not fit within --max-memory",
                counted(self.lines.len(), "result")
            )));
        }
        let row = u32::try_from(row).unwrap_or(u32::MAX);
        let case = (self.cases).place(&record, |case| self.lines.contains_key(&(case, row)));
        let (line, is_repeat) = (record.line(), self.lines.contains_key(&(case, row)));
        self.repeats += u64::from(is_repeat);
        if record.was_tried() || !is_repeat {
            self.lines.insert((case, row), self.spooled);
            self.spooled += line.len() as u64;
            self.spool
                .write_all(&line)
                .map_err(|it| Failure::temporary(&it))?;
        }
        if self.files.len() < 2 && side == Side::New {
            self.files.insert(record.file.into_owned());
        }
        self.builds
            .extend(record.build.map(|it| (side, it.into_owned())));
        Ok(())
    }

    /// The rows of one side, each with its place among a case's results.
    pub(super) fn rows(&self, side: Side) -> Vec<(usize, Row)> {
        let plugin = self.puzzle.as_deref().and_then(|it| self.catalog.get(it));
        let engines = plugin.map_or_else(Vec::new, |it| (it.engines)());
        let row = |(place, (_, spec, config)): (usize, &(Side, String, Config))| {
            let engine = engines.iter().find(|it| it.name == config.engine);
            (
                place,
                Row::new(
                    spec.clone(),
                    config.clone(),
                    engine.map_or("", |it| it.guarantee),
                ),
            )
        };
        let own = self.rows.iter().enumerate().filter(|(_, it)| it.0 == side);
        let mut rows: Vec<_> = own.map(row).collect();
        Row::tell_apart(rows.iter_mut().map(|(_, row)| row));
        rows
    }

    /// Hands over the cases in order, a few at a time. Each has a place for every row of both sides.
    pub(super) fn each_group(
        &mut self,
        mut take: impl FnMut(&mut [Vec<Option<Record>>]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.spool.flush().map_err(|it| Failure::temporary(&it))?;
        let (mut spool, mut line) = (BufReader::new(self.spool.get_mut()), Vec::new());
        // Most lines follow the last, and a short step keeps the buffer.
        let mut position = spool
            .stream_position()
            .map_err(|it| Failure::temporary(&it))?;
        let (mut group, mut held) = (Vec::new(), 0);
        for case in 0..self.cases.count() {
            let mut results: Vec<_> = self.rows.iter().map(|_| None).collect();
            for (&(_, row), &start) in self.lines.range((case, 0)..=(case, u32::MAX)) {
                line.clear();
                let step = start.wrapping_sub(position).cast_signed();
                let read = spool
                    .seek_relative(step)
                    .and_then(|()| spool.read_until(b'\n', &mut line));
                position = start + read.map_err(|it| Failure::temporary(&it))? as u64;
                results[row as usize] = stored::parse(&line).map_err(Failure::bad_input)?;
                held += line.len();
            }
            held += size_of_val(results.as_slice());
            group.push(results);
            if interrupt::is_halted() {
                return Err(Failure::Halted);
            } else if held > HELD_BYTES {
                take(&mut group)?;
                (group, held) = (Vec::new(), 0);
            }
        }
        take(&mut group)
    }

    /// Whether any of that side's results is from a debug build, if they say.
    pub(super) fn is_debug(&self, side: Side) -> Option<bool> {
        let builds = self.builds.iter().filter(|it| it.0 == side);
        builds.map(|(_, build)| build.debug).max()
    }

    /// What a reader should know of the files.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let builds = self.builds.iter().filter(|it| it.0 == Side::New).count();
        let count = |count: u64, noun, words| {
            (count > 0).then(|| format!("{} {words}", counted(count, noun)))
        };
        let debug = "a debug build was timed, so the times mislead: build with --release";
        let notes = [
            count(
                self.repeats,
                "result",
                "had the row and the case of an earlier one; the later counts",
            ),
            count(
                self.cases.namesakes,
                "case",
                "with the file and number of an earlier one, and no digest, counted as new",
            ),
            count(self.faulty, "faulty case", "had no result"),
            (builds > 1).then(|| format!("the results come from {builds} builds")),
            (self.is_debug(Side::New) == Some(true)).then(|| debug.to_owned()),
        ];
        notes.into_iter().flatten()
    }
}
