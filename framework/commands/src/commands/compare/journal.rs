//! The file that `--save` appends each result to, and what `--resume` finds there.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use statewalk::wording::counted;
use statewalk_erased::Catalog;

use super::arguments::Arguments;
use crate::commands::experiment::stored::{self, Tail};
use crate::commands::experiment::{Config, Digests, Record, Row, THIS_BUILD, Values};
use crate::output::file::{self, unwritable};
use crate::output::{Failure, terminal};

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// The lines that were there already, by case number and row.
    kept: BTreeMap<(u64, usize), Box<[u8]>>,
}

impl Journal {
    /// Nothing in the file changes unless all of it belongs to this experiment.
    pub(super) fn open(
        path: &Path,
        arguments: &Arguments,
        rows: &[Row],
        digests: &Digests,
        catalog: &Catalog,
    ) -> Result<Self, Failure> {
        for (index, row) in rows.iter().enumerate() {
            if rows[..index].iter().any(|it| it.is(&row.spec, row.config)) {
                let label = row.label();
                return Err(Failure::bad_input(format_args!(
                    "{label} is given twice, and --save keeps one result for each row and case"
                )));
            }
        }
        let (file, kept) = (file::open_alone(path)?, BTreeMap::new());
        let length = file.metadata().map_err(|it| unwritable(path, it))?.len();
        let mut journal = Self {
            path: path.to_owned(),
            file,
            kept,
        };
        if length > 0 && arguments.resume {
            journal.resume(arguments.limits().memory(), |record| {
                belonging(record, &record.row_config(catalog), rows, digests)
            })?;
        } else if length > 0 {
            return Err(Failure::bad_input(format_args!(
                "{} exists, and results are never overwritten: add --resume to go on with it, or name another file",
                path.display()
            )));
        }
        Ok(journal)
    }

    fn resume(
        &mut self,
        memory: usize,
        row_of: impl Fn(&Record) -> Result<usize, String>,
    ) -> Result<(), Failure> {
        let (name, mut has_other_build) = (self.path.display().to_string(), false);
        let tail = stored::read(&name, &self.file, memory, |record| {
            let record = record.ok_or_else(|| refusal("this is a line of `solve`"))?;
            let row = row_of(&record).map_err(|it| refusal(&it))?;
            has_other_build |= record.build.as_deref() != Some(&THIS_BUILD);
            self.kept.insert((record.case, row), record.line().into());
            Ok(())
        })?;
        let mended = match tail {
            Tail::Whole => Ok(()),
            Tail::Unended => self.file.write_all(b"\n"),
            Tail::Torn(start) => (self.file.set_len(start))
                .and_then(|()| self.file.seek(SeekFrom::End(0)))
                .map(|_| terminal::note(&format!("{name}: its torn last line was dropped"))),
        };
        mended.map_err(|error| unwritable(&self.path, error))?;
        let kept = counted(self.kept.len(), "result");
        terminal::note(&format!("{name}: resuming, with {kept} kept"));
        if has_other_build {
            terminal::warning(&format!(
                "{name} has results from another build of this program"
            ));
        }
        Ok(())
    }

    /// Refuses the results of a case unless they have its whole `digest`, which only reading it gives.
    pub(super) fn require_same(&self, case: u64, digest: Option<&str>) -> Result<(), Failure> {
        let lines = self.kept.range((case, 0)..=(case, usize::MAX));
        let mut records = lines.filter_map(|(_, line)| stored::parse(line).ok()?);
        if records.all(|it| it.digest.as_deref() == digest) {
            return Ok(());
        }
        Err(refusal(&format!(
            "{}: the results for case {case} may be from other input: they do not name the files that it reads now",
            self.path.display()
        )))
    }

    pub(super) fn take(&mut self, case: u64, row: usize) -> Option<Record> {
        stored::parse(&self.kept.remove(&(case, row))?).ok()?
    }

    pub(super) fn append(&mut self, record: &Record) -> Result<(), Failure> {
        (self.file.write_all(&record.line())).map_err(|error| unwritable(&self.path, error))
    }
}

fn refusal(cause: &str) -> Failure {
    Failure::bad_input(format_args!(
        "{cause}, so it cannot be resumed; name another file"
    ))
}

/// The row that `record` belongs to, or why it is from another experiment.
fn belonging(
    record: &Record,
    config: &Config,
    rows: &[Row],
    digests: &Digests,
) -> Result<usize, String> {
    let spec = &record.engine;
    let Some(digest) = record.digest.as_ref().filter(|_| config.is_whole()) else {
        return Err("this result does not say what input and options made it".to_owned());
    };
    if config.puzzle != rows[0].config.puzzle {
        return Err(format!("this result is for the puzzle {}", config.puzzle));
    } else if !digests.include(digest, record.case) {
        return Err(format!(
            "this result, for {}, is from other input",
            record.label()
        ));
    }
    rows.iter()
        .position(|it| it.is(spec, config))
        .ok_or_else(|| {
            let kin = rows.iter().filter(|row| row.spec == *spec);
            let differences = kin.map(|row| differences(config, row.config));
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
