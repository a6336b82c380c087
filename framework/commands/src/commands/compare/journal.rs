//! The file that `--save` appends each result to, and what `--resume` finds there.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use statewalk::wording::counted;

use super::digests::Digests;
use crate::commands::experiment::line::THIS_BUILD;
use crate::commands::experiment::stored::{self, Record, Tail};
use crate::commands::experiment::{Config, Measurement, Row, Values};
use crate::output::{Failure, file, terminal};

pub(super) struct Journal {
    name: String,
    file: File,
    /// The results that were there already, by case number and row.
    kept: HashMap<(u64, usize), Measurement>,
}

impl Journal {
    /// Nothing in the file changes unless all of it belongs to this experiment.
    pub(super) fn open(
        path: &Path,
        resumes: bool,
        rows: &[Row],
        digests: &Digests,
    ) -> Result<Self, Failure> {
        for (index, row) in rows.iter().enumerate() {
            if place(&rows[..index], &row.spec, &row.config).is_some() {
                let label = row.label();
                return Err(Failure::bad_input(format_args!(
                    "{label} is given twice, and --save keeps one result for each row and case"
                )));
            }
        }
        let name = path.display().to_string();
        let failed = |error| unwritable(&name, &error);
        let file = file::open_alone(path)?;
        let is_empty = file.metadata().map_err(failed)?.len() == 0;
        let kept = HashMap::new();
        let mut journal = Self { name, file, kept };
        if resumes && !is_empty {
            journal.resume(rows, digests)?;
        } else if !is_empty {
            return Err(Failure::bad_input(format_args!(
                "{} exists, and results are never overwritten: add --resume to go on with it, or name another file",
                journal.name
            )));
        }
        Ok(journal)
    }

    fn resume(&mut self, rows: &[Row], digests: &Digests) -> Result<(), Failure> {
        let (name, mut has_other_build) = (&self.name, false);
        let tail = stored::read(name, &self.file, |record| {
            let row = belonging(&record, rows, digests).map_err(|cause| {
                Failure::bad_input(format_args!(
                    "{name}:{}: {cause}, so it cannot be resumed; name another file",
                    record.line_number
                ))
            })?;
            has_other_build |= record.build.as_ref() != Some(&THIS_BUILD);
            self.kept.insert((record.case.number, row), record.result);
            Ok(())
        })?;
        let mended = match tail {
            Tail::Whole => Ok(()),
            Tail::Unended => self.file.write_all(b"\n"),
            Tail::Torn(start) => (self.file.set_len(start))
                .and_then(|()| self.file.seek(SeekFrom::End(0)))
                .map(|_| terminal::note(&format!("{name}: its torn last line was dropped"))),
        };
        mended.map_err(|error| unwritable(name, &error))?;
        let kept = counted(self.kept.len(), "result");
        terminal::note(&format!("{name}: resuming, with {kept} kept"));
        if has_other_build {
            terminal::warning(&format!(
                "{name} has results from another build of this program"
            ));
        }
        Ok(())
    }

    pub(super) fn take(&mut self, case: u64, row: usize) -> Option<Measurement> {
        self.kept.remove(&(case, row))
    }

    pub(super) fn append(&mut self, line: &[u8]) -> Result<(), Failure> {
        (self.file.write_all(line)).map_err(|error| unwritable(&self.name, &error))
    }
}

fn place(rows: &[Row], spec: &str, config: &Config) -> Option<usize> {
    (rows.iter()).position(|row| row.spec == spec && row.config == *config)
}

/// The row that `record` belongs to, or why it is from another experiment.
fn belonging(record: &Record, rows: &[Row], digests: &Digests) -> Result<usize, String> {
    let Record {
        case, spec, config, ..
    } = record;
    let Some(digest) = case.digest.as_ref().filter(|_| config.is_known()) else {
        return Err("this result does not say what input and options made it".to_owned());
    };
    if config.puzzle != rows[0].config.puzzle {
        return Err(format!("this result is for the puzzle {}", config.puzzle));
    } else if !digests.include(digest, case.number) {
        let label = case.label();
        return Err(format!("this result, for {label}, is from other input"));
    }
    place(rows, spec, config).ok_or_else(|| {
        let kin = rows.iter().filter(|row| row.spec == *spec);
        let differences = kin.map(|row| differences(config, &row.config));
        match differences.min_by_key(Vec::len) {
            Some(differences) => format!("this result had {}", differences.join(", and ")),
            None => format!("this result is for {spec}, which is not among the engines"),
        }
    })
}

fn differences(then: &Config, now: &Config) -> Vec<String> {
    let [then, now] = [then, now].map(|it| {
        let values = it.settings().into_iter().chain(it.limit_values());
        values.chain(it.engine_options.clone()).collect::<Values>()
    });
    let keys = (then.keys()).chain(now.keys().filter(|&key| !then.contains_key(key)));
    let differing = keys.filter(|&key| then.get(key) != now.get(key));
    let difference = |key: &String| {
        let [then, now] = [&then, &now].map(|it| it.get(key).map_or("unset", String::as_str));
        format!("{key} {then} where this run has {now}")
    };
    differing.map(difference).collect()
}

fn unwritable(name: &str, error: &io::Error) -> Failure {
    Failure::bad_input(format_args!("{name} cannot be written: {error}"))
}
