//! Pictures of routes and searches, all drawn from a puzzle's scenes.
//!
//! A search that is shown runs twice: once for its answer and its time, and once to be recorded.

mod abridge;
mod destination;
mod line;
mod page;
mod plan;
mod recording;
mod route;
mod story;
mod svg;
mod take;
mod text;
mod trace;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use clap::Args;
pub(crate) use page::Page;
use story::Story;
pub(crate) use take::Take;

use crate::failure::Failure;
use crate::searcher::Searcher;
use crate::source::Source;
use crate::terminal::{self, lock};
use crate::wording::{counted, grouped};
use crate::{interrupt, output_file};

#[derive(Debug, Args)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct ViewArguments {
    /// Draw each route under its answer, and list the moves
    #[arg(long)]
    pub(crate) show: bool,

    /// Write a picture of the route and the search, for up to 12 cases
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Write a page that works offline: a table, charts, and a player for the search
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Write the first case's search for the Posthoc visualiser; end the name in .trace.json
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

/// The pictures that one `solve` makes.
pub(crate) struct Views {
    shows: bool,
    files: Option<Mutex<Files>>,
}

struct Files {
    svg: Option<svg::Sheet>,
    page: Option<Page>,
    trace: Option<PathBuf>,
    cases: u64,
}

impl Views {
    /// `None` if no picture is wanted.
    pub(crate) fn new(
        arguments: &ViewArguments,
        source: &mut Source,
    ) -> Result<Option<Arc<Self>>, Failure> {
        let ViewArguments {
            show,
            svg,
            html,
            trace,
        } = arguments;
        let paths = [svg, html, trace].into_iter().flatten();
        let paths: Vec<_> = paths.map(PathBuf::as_path).collect();
        if paths.is_empty() && !show {
            return Ok(None);
        }
        destination::check(source, &paths)?;
        if let Some(path) = trace {
            trace::check_name(path);
        }
        source.keep_sketches();
        let files = Files {
            svg: svg.clone().map(svg::Sheet::new),
            page: html
                .as_ref()
                .map(|path| Page::new(path, source))
                .transpose()?,
            trace: trace.clone(),
            cases: 0,
        };
        let files = (!paths.is_empty()).then(|| Mutex::new(files));
        Ok(Some(Arc::new(Self {
            shows: *show,
            files,
        })))
    }

    /// Whether cases must come one at a time, because a file takes the first few.
    pub(crate) fn need_order(&self) -> bool {
        self.files.is_some()
    }

    /// Draws one case, whose answer holds its scenes. What is for the terminal goes onto `out`.
    pub(crate) fn draw(
        &self,
        take: Take<'_>,
        searcher: &mut Searcher,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        let mut files = self.files.as_ref().map(lock);
        let is_sketched = files
            .as_ref()
            .is_some_and(|files| files.svg.as_ref().is_some_and(svg::Sheet::has_room));
        let story = (self.shows || is_sketched).then(|| Story::new(take, searcher));
        if let Some(story) = story.as_ref().filter(|_| self.shows) {
            out.extend_from_slice(text::draw(story).as_bytes());
        }
        let Some(files) = files.as_deref_mut().filter(|_| !interrupt::is_halted()) else {
            return Ok(());
        };
        files.cases += 1;
        if let Some((sheet, story)) = files.svg.as_mut().zip(story).filter(|_| is_sketched) {
            sheet.add(&story, searcher)?;
        }
        if let Some(path) = files.trace.as_ref().filter(|_| files.cases == 1) {
            trace::write(path, take, searcher)?;
        }
        if let Some(page) = &mut files.page {
            page.add(&mut [(take, searcher)])?;
        }
        Ok(())
    }

    /// Writes the files, unless Ctrl-C has left them incomplete.
    pub(crate) fn finish(&self) -> Result<(), Failure> {
        let Some(files) = self
            .files
            .as_ref()
            .map(lock)
            .filter(|_| !interrupt::is_halted())
        else {
            return Ok(());
        };
        let note_choice = |path: &Path, shown: u64| {
            if shown < files.cases {
                terminal::note(&format!(
                    "{} shows the first {} of {}; choose others with --case",
                    path.display(),
                    grouped(shown),
                    counted(files.cases, "case")
                ));
            }
        };
        if let Some(path) = &files.trace {
            note_choice(path, 1);
        }
        if let Some(sheet) = &files.svg {
            output_file::write(&sheet.path, sheet.document())?;
            note_choice(&sheet.path, sheet.cases());
        }
        files.page.as_ref().map_or(Ok(()), |page| page.write(None))
    }
}
