//! Saved results, merged by row and case.
//!
//! The lines wait in a temporary file, and only their places are in memory.

use std::collections::{BTreeMap, HashSet};
use std::io::{BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use indexmap::IndexSet;
use statewalk::wording::counted;
use statewalk_erased::Catalog;
use tempfile::SpooledTempFile;

use super::cases::Cases;
use crate::commands::experiment::row::{Config, MOST_ROWS, Row, tell_apart};
use crate::commands::experiment::{Build, Record, stored};
use crate::output::{Failure, Result};
use crate::running::{input, run};

/// Lines that take no more than this need no file.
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

#[derive(Default)]
pub(super) struct Archive {
    rows: IndexSet<(Side, String, Config)>,
    cases: Cases,
    /// By case and row: where the line begins in `spool`.
    lines: BTreeMap<(u32, u32), u64>,
    spool: Option<BufWriter<SpooledTempFile>>,
    spooled: u64,
    builds: HashSet<(Side, Build)>,
    /// Empty, unless a line names it.
    puzzle: String,
    /// The first two names of the cases' files.
    files: HashSet<String>,
    repeats: u64,
    faulty: u64,
}

impl Archive {
    pub(super) fn read(catalog: &Catalog, new: &[PathBuf], baseline: &[PathBuf]) -> Result<Self> {
        let mut archive = Self::default();
        (new.iter()).try_for_each(|it| archive.read_file(it, Side::New, catalog))?;
        archive.cases.begin_baseline();
        (baseline.iter()).try_for_each(|it| archive.read_file(it, Side::Baseline, catalog))?;
        Ok(archive)
    }

    fn read_file(&mut self, path: &Path, side: Side, catalog: &Catalog) -> Result {
        // PowerShell's `>` writes UTF-16.
        let mut decoder = DecodeReaderBytesBuilder::new();
        let mut text = decoder.strip_bom(true).build(input::open(path)?);
        let (name, mut has_lines) = (input::name(path), false);
        self.cases.begin_file();
        let tail = stored::read(&name, &mut text, &mut |record| {
            has_lines = true;
            self.faulty += u64::from(record.is_none());
            record.map_or(Ok(()), |it| self.add(it, side, catalog))
        })?;
        ensure!(has_lines, "{name} holds no results");
        if let stored::Tail::Torn(line, _) = tail {
            // A run that was killed, or is still going, has stored no result there.
            warning!(
                "{name}:{line}: this last line is torn, and was left out; --resume finishes the run"
            );
        }
        Ok(())
    }

    fn add(&mut self, record: Record, side: Side, catalog: &Catalog) -> Result {
        let config = record.row_config(catalog);
        match (config.puzzle.as_str(), self.puzzle.as_str()) {
            (this, "") => self.puzzle = this.to_owned(),
            (this, first) if this.is_empty() || this == first => {}
            (this, first) => bail!("{this} and {first} cannot share a report"),
        }
        let (row, is_new) = self.rows.insert_full((side, record.engine.clone(), config));
        if is_new && self.rows.iter().filter(|it| it.0 == side).count() > MOST_ROWS {
            bail!("a report has at most {MOST_ROWS} rows");
        }
        let held = self.cases.count() as usize * CASE_BYTES + self.lines.len() * RESULT_BYTES;
        if held > run::memory() {
            let count = counted(self.lines.len(), "result");
            let message = format!("nothing is reported: over {count} do not fit in --max-memory");
            return Err(Failure::Stopped(message));
        }
        let row = u32::try_from(row).unwrap_or(u32::MAX);
        let case = (self.cases).place(&record, |case| self.lines.contains_key(&(case, row)));
        let (line, is_repeat) = (record.line(), self.lines.contains_key(&(case, row)));
        self.repeats += u64::from(is_repeat);
        if record.was_tried() || !is_repeat {
            let new_spool = || BufWriter::new(SpooledTempFile::new(HELD_BYTES));
            let spool = self.spool.get_or_insert_with(new_spool);
            spool.write_all(&line).map_err(Failure::temporary)?;
            self.lines.insert((case, row), self.spooled);
            self.spooled += line.len() as u64;
        }
        if self.files.len() < 2 && side == Side::New {
            self.files.insert(record.file.into_owned());
        }
        (self.builds).extend(record.build.map(|it| (side, it.into_owned())));
        Ok(())
    }

    pub(super) fn rows(&self, side: Side, catalog: &Catalog) -> Vec<Row> {
        let engines = (catalog.get(&*self.puzzle)).map_or_else(Vec::new, |it| (it.engines)());
        let own = self.rows.iter().enumerate().filter(|(_, it)| it.0 == side);
        let mut rows = Vec::new();
        for (place, (_, spec, config)) in own {
            let engine = engines.iter().find(|it| it.name == config.engine);
            let stated = engine.map_or("", |it| it.guarantee);
            rows.push(Row::new(place, spec, config.clone(), stated));
        }
        tell_apart(&mut rows);
        rows
    }

    /// Hands over the cases in order. Each has a place for every row of both sides.
    pub(super) fn each_case(self, take: &mut dyn FnMut(&mut [Option<Record>]) -> Result) -> Result {
        let Some(spool) = self.spool else {
            return Ok(());
        };
        let mut spool = BufReader::new(spool.into_inner().map_err(Failure::temporary)?);
        let mut position = spool.stream_position().map_err(Failure::temporary)?;
        for case in (0..self.cases.count()).take_while(|_| !run::is_halted()) {
            let mut results: Vec<_> = self.rows.iter().map(|_| None).collect();
            for (&(_, row), &start) in self.lines.range((case, 0)..=(case, u32::MAX)) {
                // Most lines follow the last, and a short step keeps the buffer.
                let (step, mut line) = (start.wrapping_sub(position).cast_signed(), Vec::new());
                spool.seek_relative(step).map_err(Failure::temporary)?;
                (spool.read_until(b'\n', &mut line)).map_err(Failure::temporary)?;
                position = start + line.len() as u64;
                results[row as usize] = stored::parse(&line)?;
            }
            take(&mut results)?;
        }
        run::go_on()
    }

    pub(super) fn has_several_files(&self) -> bool {
        self.files.len() > 1
    }

    /// Whether any of that side's results is from a debug build, if they say.
    fn is_debug(&self, side: Side) -> Option<bool> {
        let builds = self.builds.iter().filter(|it| it.0 == side);
        builds.map(|(_, build)| build.debug).max()
    }

    /// Whether the times of the two runs say anything of each other. If not, it warns.
    pub(super) fn has_like_times(&self) -> bool {
        let builds = self.is_debug(Side::New).zip(self.is_debug(Side::Baseline));
        let unlike = builds.filter(|(new, old)| new != old);
        let warn = |_: &_| warning!("only one run was of a debug build, so no times are compared");
        unlike.inspect(warn).is_none()
    }

    /// What a reader should know of the files.
    pub(super) fn notes(&self) -> Vec<String> {
        let builds = self.builds.iter().filter(|it| it.0 == Side::New).count();
        let count = |count, noun, words| (count > 0).then(|| counted(count, noun) + words);
        let repeat = " had the row and the case of an earlier one; the later counts";
        let namesake = " with the file and number of an earlier one, and no digest, counted as new";
        let debug = "a debug build was timed, so the times mislead: build with --release";
        let notes = [
            count(self.repeats, "result", repeat),
            count(self.cases.namesakes, "case", namesake),
            count(self.faulty, "faulty case", " had no result"),
            (builds > 1).then(|| format!("the results come from {builds} builds")),
            (self.is_debug(Side::New) == Some(true)).then(|| debug.to_owned()),
        ];
        notes.into_iter().flatten().collect()
    }
}
