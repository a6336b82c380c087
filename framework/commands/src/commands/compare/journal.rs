//! The file that `--save` appends each result to, and what `--resume` finds there.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use statewalk::wording::counted;
use statewalk_erased::Catalog;

use crate::commands::experiment::stored::{self, Tail};
use crate::commands::experiment::{Config, Digests, Record, Row, THIS_BUILD};
use crate::output::{Result, file};

const REFUSAL: &str = "so it cannot be resumed; name another file";

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// The lines that were there already, by case number and row.
    kept: BTreeMap<(u64, usize), Vec<u8>>,
}

impl Journal {
    /// Nothing in the file changes unless all of it belongs to this experiment.
    pub(super) fn open(
        path: &Path,
        resumes: bool,
        rows: &[Row],
        digests: &Digests,
        catalog: &Catalog,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        let is_repeat = |it: &&Row| !seen.insert((it.spec.clone(), it.config));
        if let Some(row) = rows.iter().find(is_repeat).map(Row::label) {
            bail!("{row} is given twice, and --save keeps one result for each row and case");
        }
        let (name, failed) = (path.display().to_string(), file::unwritable(path));
        let (mut file, mut kept) = (file::open_alone(path).map_err(&failed)?, BTreeMap::new());
        if file.metadata().map_err(&failed)?.len() > 0 {
            let advice = "add --resume to go on with it, or name another file";
            ensure!(resumes, "{name} exists, and is never replaced: {advice}");
            let mut has_other_build = false;
            let tail = stored::read(&name, &mut file, &mut |record| {
                let record = record.unwrap_or_default();
                let row = row_of(&record, &record.row_config(catalog), rows, digests);
                let row = row.or_else(|cause| bail!("this result {cause}, {REFUSAL}"))?;
                has_other_build |= record.build.as_deref() != Some(&THIS_BUILD);
                kept.insert((record.case, row), record.line());
                Ok(())
            })?;
            if let Tail::Torn(_, start) = tail {
                file.set_len(start).map_err(&failed)?;
                file.seek(SeekFrom::End(0)).map_err(&failed)?;
                note!("{name}: its torn last line was dropped");
            } else if let Tail::Unended = tail {
                file.write_all(b"\n").map_err(&failed)?;
            }
            let count = counted(kept.len(), "result");
            note!("{name}: resuming, with {count} kept");
            if has_other_build {
                warning!("{name} has results from another build of this program");
            }
        }
        let path = path.to_owned();
        Ok(Self { path, file, kept })
    }

    /// Puts each result that was kept for `case` in its place. They must have its whole `digest`, which
    /// only reading the case gives.
    pub(super) fn take(
        &mut self,
        case: u64,
        digest: Option<&str>,
        rows: &mut [Option<Record>],
    ) -> Result {
        for (row, result) in rows.iter_mut().enumerate() {
            *result = (self.kept.remove(&(case, row))).map_or(Ok(None), |it| stored::parse(&it))?;
            if result.iter().any(|it| it.digest.as_deref() != digest) {
                let name = self.path.display();
                bail!("{name}: case {case} now reads other files than its results name, {REFUSAL}");
            }
        }
        Ok(())
    }

    pub(super) fn append(&mut self, record: &Record) -> Result {
        (self.file.write_all(&record.line())).map_err(file::unwritable(&self.path))
    }
}

/// The row that `record` belongs to, or what shows that it is from another experiment.
fn row_of(
    record: &Record,
    then: &Config,
    rows: &[Row],
    digests: &Digests,
) -> Result<usize, String> {
    let spec = &record.engine;
    let digest = record.digest.as_ref().filter(|_| then.is_whole());
    let digest = digest.ok_or("does not say what input and options made it")?;
    if then.puzzle != rows[0].config.puzzle {
        return Err(format!("is for the puzzle {}", then.puzzle));
    } else if !digests.include(digest, record.case) {
        return Err(format!("is from other input, for {}", record.label()));
    }
    let kin = || rows.iter().filter(|row| row.spec == *spec);
    let row = kin().find(|row| row.config == then).map(|row| row.place);
    row.ok_or_else(|| {
        let differences = kin().map(|row| differences(then, row.config));
        match differences.min_by_key(Vec::len) {
            Some(differences) => format!("had {}", differences.join(", and ")),
            None => format!("is for {spec}, which is not among the engines"),
        }
    })
}

fn differences(then: &Config, now: &Config) -> Vec<String> {
    let [then, now] = [then, now].map(|it| {
        let mut settings = it.settings(true);
        settings.extend(it.engine_options.clone());
        settings
    });
    let difference = |key: &String| {
        let [then, now] = [&then, &now].map(|it| it.get(key).map_or("unset", String::as_str));
        (then != now).then(|| format!("{key} {then} where this run has {now}"))
    };
    let keys: BTreeSet<_> = then.keys().chain(now.keys()).collect();
    keys.into_iter().filter_map(difference).collect()
}
