//! Saved results, merged by row and case.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use indexmap::IndexMap;
use statewalk::wording::counted;
use statewalk_erased::Catalog;

use crate::commands::experiment::line::Build;
use crate::commands::experiment::stored::{self, Record, Tail};
use crate::commands::experiment::{Case, Config, Measurement, Row};
use crate::output::{Failure, overwriting, terminal};

const MOST_ROWS: usize = 1000;

/// The cases of every file that has been read, so that a case has one place in them all.
#[derive(Default)]
pub(super) struct Cases {
    pub(super) all: Vec<Case>,
    by_digest: HashMap<String, usize>,
    by_place: HashMap<(String, u64), usize>,
}

impl Cases {
    /// Two cases are one if their digests agree or, where one has none, their files and numbers.
    fn place(&mut self, case: Case) -> usize {
        let key = (case.file.clone(), case.number);
        let by_digest = case.digest.as_ref().and_then(|it| self.by_digest.get(it));
        let may_be_same =
            |&&index: &&usize| case.digest.is_none() || self.all[index].digest.is_none();
        let known = by_digest.or_else(|| self.by_place.get(&key).filter(may_be_same));
        let index = known.copied().unwrap_or(self.all.len());
        self.by_place.entry(key).or_insert(index);
        self.by_digest
            .extend(case.digest.clone().map(|it| (it, index)));
        match self.all.get_mut(index) {
            Some(known) => {
                known.digest = known.digest.take().or(case.digest);
                known.optimum = known.optimum.or(case.optimum);
            }
            None => self.all.push(case),
        }
        index
    }
}

#[derive(Default)]
pub(super) struct Archive {
    pub(super) rows: Vec<Row>,
    /// For each row, its results by the places of their cases.
    pub(super) results: Vec<HashMap<usize, Measurement>>,
    pub(super) builds: Vec<Build>,
}

impl Archive {
    pub(super) fn read(
        paths: &[PathBuf],
        cases: &mut Cases,
        catalog: &Catalog,
    ) -> Result<Self, Failure> {
        let mut rows = IndexMap::<(String, Config), HashMap<usize, Measurement>>::new();
        let (mut archive, mut repeats, mut puzzle) = (Self::default(), 0_u64, None);
        for path in paths {
            read_file(path, |record| {
                let Record { config, result, .. } = record;
                if config.is_known()
                    && *puzzle.get_or_insert(config.puzzle.clone()) != config.puzzle
                {
                    let (first, this) = (puzzle.as_deref().unwrap_or_default(), config.puzzle);
                    return Err(format!("{this} and {first} cannot share a report"));
                }
                let results = rows.entry((record.spec, config)).or_default();
                let place = cases.place(record.case);
                repeats += u64::from(results.contains_key(&place));
                if result.was_tried() || !results.contains_key(&place) {
                    results.insert(place, result);
                }
                (archive.builds).extend(record.build.filter(|it| !archive.builds.contains(it)));
                match rows.len() {
                    ..=MOST_ROWS => Ok(()),
                    _ => Err(format!("a report has at most {MOST_ROWS} rows")),
                }
            })?;
        }
        if repeats > 0 {
            let repeats = counted(repeats, "result");
            terminal::note(&format!(
                "{repeats} had the row and the case of an earlier one; the later counts"
            ));
        }
        let engines = puzzle.and_then(|it| catalog.get(it.as_str()));
        let engines = engines.map_or_else(Vec::new, |it| (it.engines)());
        for ((spec, config), results) in rows {
            let engine = engines.iter().find(|it| it.name == config.engine);
            (archive.rows).push(Row::new(spec, config, engine.map_or("", |it| it.guarantee)));
            archive.results.push(results);
        }
        Row::tell_apart(&mut archive.rows);
        Ok(archive)
    }

    /// Leaves out the other rows.
    pub(super) fn retain(&mut self, is_wanted: impl Fn(&Row) -> bool) {
        let all = self.rows.drain(..).zip(self.results.drain(..));
        let kept: Vec<_> = all.filter(|(row, _)| is_wanted(row)).collect();
        (self.rows, self.results) = kept.into_iter().unzip();
    }

    /// The name of the puzzle, if any line gave it.
    pub(super) fn puzzle(&self) -> Option<&str> {
        let known = self.rows.iter().find(|row| row.config.is_known());
        known.map(|row| row.config.puzzle.as_str())
    }

    pub(super) fn has_debug_build(&self) -> bool {
        self.builds.iter().any(|it| it.debug)
    }
}

fn read_file(
    path: &Path,
    mut take: impl FnMut(Record) -> Result<(), String>,
) -> Result<(), Failure> {
    let (name, source): (_, Box<dyn Read>) = if path.as_os_str() == "-" {
        ("<stdin>".to_owned(), Box::new(io::stdin()))
    } else {
        let name = path.display().to_string();
        overwriting::note_input(path).map_err(Failure::bad_input)?;
        let unreadable = |it| Failure::bad_input(format_args!("{name}: cannot be read: {it}"));
        let file = File::open(path).map_err(unreadable)?;
        (name, Box::new(file))
    };
    // PowerShell's `>` writes UTF-16.
    let decoded = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(source);
    let mut is_empty = true;
    let tail = stored::read(&name, decoded, |record| {
        let line = record.line_number;
        is_empty = false;
        take(record).map_err(|cause| Failure::bad_input(format_args!("{name}:{line}: {cause}")))
    })?;
    if is_empty {
        return Err(Failure::bad_input(format_args!("{name} holds no results")));
    } else if matches!(tail, Tail::Torn(_)) {
        terminal::warning(&format!("{name}: its last line is torn, and was left out"));
    }
    Ok(())
}
