//! Pictures of routes and searches, all drawn from a puzzle's scenes.
//!
//! A search that is shown runs twice: once for its answer and its time, and once to be recorded.

mod page;
mod plan;
mod recording;
mod route;
mod svg;
mod text;
mod trace;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use clap::Args;
pub(crate) use page::Page;
use statewalk::{Guarantee, Stats};
use statewalk_kit::erased::{Answer, Ending, Frame, Reach, Recorder, Stage, Walk, Watcher};
use statewalk_kit::printable;

use crate::failure::Failure;
use crate::searcher::Searcher;
use crate::source::{Entry, Source};
use crate::terminal::{self, lock};
use crate::wording::{counted, grouped};
use crate::{interrupt, output_file};

/// The most memory for finding how far one can get in an unsolvable case.
const REACH_MEMORY: usize = 512 << 20;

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
        let paths: Vec<_> = [svg, html, trace].into_iter().flatten().collect();
        if paths.is_empty() && !show {
            return Ok(None);
        }
        for (index, path) in paths.iter().enumerate() {
            check_destination(source, path)?;
            if paths[..index].contains(path) {
                return Err(Failure::bad_input(format_args!(
                    "{} is named for two pictures",
                    path.display()
                )));
            }
        }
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

    /// Draws one case. `answer` holds its scenes, and what is for the terminal goes onto `out`.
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

/// Refuses, before any search, a path that a picture cannot go to.
fn check_destination(source: &Source, path: &Path) -> Result<(), Failure> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let cause = if output_file::is_standard_output(path) {
        "standard output holds the answers, so name a file"
    } else if path.is_dir() {
        "it is a folder"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "its folder does not exist"
    } else {
        return source.refuse_to_overwrite(path);
    };
    Err(Failure::bad_input(format_args!(
        "{} cannot be written: {cause}",
        path.display()
    )))
}

/// One engine's timed search of one case.
#[derive(Clone, Copy)]
pub(crate) struct Take<'a> {
    pub(crate) entry: &'a Entry,
    /// `None` for the case's default.
    pub(crate) engine: Option<&'a str>,
    pub(crate) answer: &'a Answer,
}

impl<'a> Take<'a> {
    fn engine_name(self) -> &'a str {
        self.engine.or(self.answer.default_engine).unwrap_or("")
    }

    fn stage(self) -> Option<Arc<Stage>> {
        let own = self.entry.case.stage().map(Arc::new);
        own.or_else(|| self.entry.sketch.clone())
    }

    /// Such as `case 3 (Corridor)`.
    fn title(self) -> String {
        match &self.entry.title {
            title if title.is_empty() => format!("case {}", self.entry.number),
            title => format!("case {} ({})", self.entry.number, brief(title)),
        }
    }

    /// Such as `cost 4, optimal`.
    fn verdict(self) -> String {
        match self.answer.ending {
            Ending::Solved(cost, Guarantee::None) => format!("cost {cost}"),
            Ending::Solved(cost, guarantee) => format!("cost {cost}, {guarantee}"),
            Ending::Unsolvable => "unsolvable".to_owned(),
            Ending::Stopped(reason, _) => format!("stopped: {reason}"),
        }
    }

    /// Runs the search again for `recorder`, for at most `most` expansions.
    fn retake(
        self,
        searcher: &mut Searcher,
        most: u64,
        recorder: &mut dyn Recorder,
    ) -> Result<Answer, Failure> {
        let Stats { time, expanded, .. } = self.answer.stats;
        // Recording is slower, so a search that the clock ended is held to its expansions instead.
        let was_cut_short = matches!(self.answer.ending, Ending::Stopped(..))
            || searcher
                .arguments
                .time_limit
                .is_some_and(|limit| time >= limit);
        let is_decided = matches!(
            self.answer.ending,
            Ending::Unsolvable | Ending::Solved(_, Guarantee::Optimal)
        );
        let most = if was_cut_short && !is_decided {
            most.min(expanded)
        } else {
            most
        };
        let mut narrator = Narrator(self);
        let answer = searcher.record(
            &*self.entry.case,
            self.engine,
            most,
            &mut narrator,
            recorder,
        );
        answer.map_err(|error| Failure::search(&self.entry.label(), self.engine_name(), &error))
    }
}

struct Narrator<'a>(Take<'a>);

impl Watcher for Narrator<'_> {
    fn progress(&mut self, stats: &Stats) {
        let Self(take) = self;
        terminal::progress(Some((stats.expanded, take.answer.stats.expanded)), || {
            format!(
                "recording {}, case {}",
                take.engine_name(),
                take.entry.number
            )
        });
    }
}

/// What a still picture tells of one case.
struct Story<'a> {
    take: Take<'a>,
    stage: Option<Arc<Stage>>,
    opening: Option<Frame>,
    /// For a maze that has no solution.
    reach: Option<Reach>,
}

impl<'a> Story<'a> {
    fn new(take: Take<'a>, searcher: &Searcher) -> Self {
        let (stage, opening) = (take.stage(), take.entry.case.opening());
        let is_maze = stage.is_some()
            && opening
                .as_ref()
                .is_some_and(|it| it.pieces.is_empty() && it.cell.is_some());
        let reach = (is_maze && take.answer.ending == Ending::Unsolvable).then(|| {
            take.entry
                .case
                .reach(searcher.share.min(REACH_MEMORY), interrupt::halt())
        });
        Self {
            take,
            stage,
            opening,
            reach,
        }
    }

    /// The solution, or the best that there is without one.
    fn walk(&self) -> Option<&Walk> {
        let partial = self.reach.as_ref().and_then(|reach| reach.walk.as_ref());
        self.take.answer.walk.as_deref().or(partial)
    }

    fn has_pieces(&self) -> bool {
        self.opening
            .as_ref()
            .is_some_and(|frame| !frame.pieces.is_empty())
    }

    /// What a legend calls [`walk`](Self::walk).
    fn route_name(&self) -> &'static str {
        match self.take.answer.ending {
            Ending::Solved(..) => "route",
            Ending::Unsolvable => "best attempt",
            Ending::Stopped(..) => "nearest so far",
        }
    }

    /// What a legend calls the cells of [`reach`](Self::reach), if there are any.
    fn reach_name(&self) -> Option<&'static str> {
        let name = |reach: &Reach| {
            if reach.is_whole {
                "reachable"
            } else {
                "reachable, among others"
            }
        };
        self.reach.as_ref().map(name)
    }
}

/// A user's or a puzzle's text, cut to fit a picture and free of control characters.
fn brief(text: &str) -> String {
    let text = printable(text);
    match text.char_indices().nth(72) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}

/// At most `most` of `items`, evenly spread, with the first and the last.
fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |index| &items[index * (items.len() - 1) / (count - 1).max(1)])
}
