//! The pictures that a run asks for, and the files that they go to.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Args;
use statewalk::wording::{counted, grouped};
use statewalk_views::{Page, Palette, Picture, Run, Sheet, animation, text, trace};

use super::interrupt;
use super::searcher::Searcher;
use super::source::Source;
use crate::output::file::{Kind, Spool};
use crate::output::{Failure, file, lock, terminal};

#[derive(Debug, Args)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct PictureArguments {
    /// Draw each route under its answer, and list the moves
    #[arg(long)]
    pub(crate) show: bool,

    /// Write a picture of the route and the search, for up to 12 cases
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Write the first case's route as an SVG that plays by itself, as in a README
    #[arg(long, value_name = "FILE")]
    animation: Option<PathBuf>,

    /// Write a page that works offline: a table, charts, and a player for the search
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write the first case's search for the Posthoc visualiser; end the name in .trace.json
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

/// Colour, if standard output takes it.
pub(crate) fn palette() -> Palette {
    let is_coloured = terminal::output_takes_colour();
    Palette { is_coloured }
}

/// Refuses to draw among JSON lines.
pub(crate) fn refuse_mixing(shows: bool, is_json: bool) -> Result<(), Failure> {
    if shows && is_json {
        let cause = "--show draws text, so it cannot go with --format json";
        return Err(Failure::bad_input(cause));
    }
    Ok(())
}

/// Refuses `paths` that pictures cannot go to, and has `source` keep what pictures need.
pub(crate) fn plan(source: &mut Source, paths: &[(&Path, Kind)]) -> Result<(), Failure> {
    source.keeps_grids = true;
    (paths.iter()).try_for_each(|&(path, kind)| file::reserve(path, kind))
}

/// The pictures that one `solve` makes.
pub(crate) struct Pictures {
    shows: bool,
    files: Option<Mutex<Files>>,
}

struct Files {
    svg: Option<(PathBuf, Sheet)>,
    animation: Option<(PathBuf, Option<String>)>,
    page: Option<(PathBuf, Page)>,
    trace: Option<(PathBuf, Option<Spool>)>,
    cases: u64,
}

impl Pictures {
    /// `None` if no picture is wanted.
    pub(crate) fn new(
        arguments: &PictureArguments,
        source: &mut Source,
    ) -> Result<Option<Self>, Failure> {
        let paths = [
            arguments.svg.as_deref().zip(Some(Kind::Svg)),
            arguments.animation.as_deref().zip(Some(Kind::Svg)),
            arguments.html.as_deref().zip(Some(Kind::Page)),
            arguments.trace.as_deref().zip(Some(Kind::Trace)),
        ];
        let paths: Vec<_> = paths.into_iter().flatten().collect();
        if paths.is_empty() && !arguments.show {
            return Ok(None);
        }
        plan(source, &paths)?;
        if let Some(name) = arguments.trace.as_ref().map(|it| it.to_string_lossy())
            && !name.ends_with(".trace.json")
        {
            let cause = "Posthoc opens only names that end in .trace.json";
            terminal::warning(&format!("{name}: {cause}"));
        }
        let files = Files {
            svg: arguments.svg.clone().map(|path| (path, Sheet::default())),
            animation: arguments.animation.clone().map(|path| (path, None)),
            page: (arguments.html.clone()).map(|path| (path, Page::new(source.plugin.name))),
            trace: arguments.trace.clone().map(|path| (path, None)),
            cases: 0,
        };
        Ok(Some(Self {
            shows: arguments.show,
            files: (!paths.is_empty()).then(|| Mutex::new(files)),
        }))
    }

    /// Whether cases must come one at a time, because a file takes the first few.
    pub(crate) fn need_order(&self) -> bool {
        self.files.is_some()
    }

    /// Draws one case, whose answer holds its scenes. What is for the terminal goes onto `out`.
    pub(crate) fn draw(
        &self,
        run: Run<'_>,
        searcher: &mut Searcher,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        searcher.trim();
        let mut shown = self.shows.then(|| Picture::new(run, searcher));
        if let Some(picture) = &shown {
            out.extend_from_slice(text::draw(picture, palette()).as_bytes());
        }
        let Some(mut files) = self.files_to_write().map(lock) else {
            return Ok(());
        };
        files.cases += 1;
        if let Some((_, sheet)) = files.svg.as_mut().filter(|(_, it)| it.has_room()) {
            sheet.add(
                shown.get_or_insert_with(|| Picture::new(run, searcher)),
                searcher,
            )?;
        }
        if let Some((_, text @ None)) = &mut files.animation {
            *text = Some(animation(
                shown.get_or_insert_with(|| Picture::new(run, searcher)),
            ));
        }
        drop(shown);
        if let Some((path, spool @ None)) = &mut files.trace {
            *spool = Some(record_trace(path, run, searcher)?);
        }
        if let Some((_, page)) = &mut files.page {
            page.add(run, searcher)?;
        }
        Ok(())
    }

    /// Writes the files, now that every input is known.
    pub(crate) fn finish(&self) -> Result<(), Failure> {
        let Some(files) = self.files_to_write().map(lock) else {
            return Ok(());
        };
        if let Some((path, Some(text))) = &files.animation {
            file::write(path, text)?;
            note_choice(path, 1, files.cases);
        }
        if let Some((path, Some(spool))) = &files.trace {
            spool.write(path)?;
            note_choice(path, 1, files.cases);
        }
        if let Some((path, sheet)) = &files.svg {
            file::write(path, sheet.document())?;
            note_choice(path, sheet.cases(), files.cases);
        }
        if let Some((path, page)) = &files.page {
            file::write(path, page.document(None))?;
        }
        Ok(())
    }

    /// After Ctrl-C they would be incomplete.
    fn files_to_write(&self) -> Option<&Mutex<Files>> {
        self.files.as_ref().filter(|_| !interrupt::is_halted())
    }
}

/// Says so if the picture at `path` leaves cases out.
pub(crate) fn note_choice(path: &Path, shown: u64, cases: u64) {
    if shown < cases {
        terminal::note(&format!(
            "{} shows the first {} of {}; choose others with --case",
            path.display(),
            grouped(shown),
            counted(cases, "case")
        ));
    }
}

fn record_trace(path: &Path, run: Run<'_>, searcher: &mut Searcher) -> Result<Spool, Failure> {
    let (spool, kept) = Spool::fill(path, |out| trace::write(out, run, searcher))?;
    if let Some(kept) = kept.filter(|_| !interrupt::is_halted()) {
        let kept = counted(kept, "expansion");
        terminal::warning(&format!("{} holds only the first {kept}", path.display()));
    }
    Ok(spool)
}
