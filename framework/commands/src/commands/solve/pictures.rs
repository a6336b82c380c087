//! The pictures that `solve` draws, and the files that they go to.

use std::fs::File;
use std::io::{BufWriter, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Args;
use statewalk::wording::counted;
use statewalk_views::{Page, Picture, Run, Sheet, animation, text, trace};

use crate::output::{Kind, Result, file, lock, palette};
use crate::running::{Searcher, run};

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct PictureArguments {
    /// Draw each route under its answer, and list the moves
    #[arg(long)]
    pub(super) show: bool,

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

impl PictureArguments {
    fn files(&self) -> [(Option<&Path>, Kind); 4] {
        [
            (self.svg.as_deref(), Kind::Svg),
            (self.animation.as_deref(), Kind::Svg),
            (self.html.as_deref(), Kind::Page),
            (self.trace.as_deref(), Kind::Trace),
        ]
    }

    pub(super) fn has_files(&self) -> bool {
        self.files().iter().any(|it| it.0.is_some())
    }
}

pub(super) struct Pictures<'a> {
    wanted: &'a PictureArguments,
    drawn: Mutex<Drawn>,
}

/// What the files will hold.
#[derive(Default)]
struct Drawn {
    cases: u64,
    sheet: Sheet,
    animation: Option<String>,
    page: Page,
    trace: Option<File>,
}

impl<'a> Pictures<'a> {
    /// `None` if no picture is wanted.
    pub(super) fn new(wanted: &'a PictureArguments, puzzle: &str) -> Result<Option<Self>> {
        (wanted.files().into_iter()).try_for_each(|(path, kind)| file::reserve(path, kind))?;
        let name = wanted.trace.as_ref().map(|it| it.to_string_lossy());
        if let Some(name) = name.filter(|it| !it.ends_with(".trace.json")) {
            warning!("{name}: Posthoc opens only names that end in .trace.json");
        }
        let drawn = Mutex::<Drawn>::default();
        lock(&drawn).page = Page::new(puzzle);
        Ok((wanted.show || wanted.has_files()).then_some(Self { wanted, drawn }))
    }

    /// Draws one case, whose answer holds its scenes. What is for the terminal goes onto `out`.
    pub(super) fn draw(&self, run: Run<'_>, searcher: &mut Searcher, out: &mut Vec<u8>) -> Result {
        searcher.trim();
        let wanted = self.wanted;
        let mut picture = wanted.show.then(|| Picture::new(run, searcher));
        if let Some(picture) = &picture {
            out.extend(text::draw(picture, palette()).as_bytes());
        }
        if run::is_halted() || !wanted.has_files() {
            return Ok(());
        }
        let mut drawn = lock(&self.drawn);
        drawn.cases += 1;
        if wanted.svg.is_some() && drawn.sheet.has_room() {
            let picture = picture.get_or_insert_with(|| Picture::new(run, searcher));
            drawn.sheet.add(picture, searcher)?;
        }
        if wanted.animation.is_some() && drawn.cases == 1 {
            let picture = picture.get_or_insert_with(|| Picture::new(run, searcher));
            drawn.animation = Some(animation(picture));
        }
        drop(picture);
        if let (Some(path), 1) = (&wanted.trace, drawn.cases) {
            drawn.trace = Some(record_trace(path, run, searcher)?);
        }
        (wanted.html.iter()).try_for_each(|_| drawn.page.add(run, searcher))
    }

    /// Writes the files, now that every input is known. After Ctrl-C they would be incomplete.
    pub(super) fn finish(&self) -> Result {
        run::go_on()?;
        let (wanted, drawn) = (self.wanted, &mut *lock(&self.drawn));
        if let (Some(path), Some(text)) = (&wanted.animation, &drawn.animation) {
            file::write(path, text)?;
            note_choice(path, 1, drawn.cases);
        }
        if let (Some(path), Some(trace)) = (&wanted.trace, &mut drawn.trace) {
            file::replace(path, trace).map_err(file::unwritable(path))?;
            note_choice(path, 1, drawn.cases);
        }
        if let Some(path) = &wanted.svg {
            file::write(path, &drawn.sheet.document())?;
            note_choice(path, drawn.sheet.cases(), drawn.cases);
        }
        (wanted.html.iter()).try_for_each(|path| file::write(path, &drawn.page.document(None)))
    }
}

/// Says so if the picture at `path` leaves cases out.
pub(crate) fn note_choice(path: &Path, shown: u64, count: u64) {
    if shown < count {
        let (path, cases) = (path.display(), counted(count, "case"));
        note!("{path} shows the first {shown} of {cases}; choose others with --case");
    }
}

/// A trace may be too large for the memory, so it waits in a file.
fn record_trace(path: &Path, run: Run<'_>, searcher: &mut Searcher) -> Result<File> {
    let failed = file::unwritable(path);
    let mut out = BufWriter::new(file::scratch(path).map_err(&failed)?);
    let kept = trace::write(&mut out, run, searcher)?.map_err(&failed)?;
    if let Some(kept) = kept.filter(|_| !run::is_halted()) {
        let kept = counted(kept, "expansion");
        warning!("{} holds only the first {kept}", path.display());
    }
    out.rewind().map(|()| out.into_parts().0).map_err(failed)
}
