//! One case: its heading, its map, its legend, and its moves or frames.

use statewalk_erased::Stage;

use super::board::Board;
use super::canvas::{Canvas, GAP, WIDEST};
use super::heat::Shading;
use super::legend::Legend;
use super::{frames, moves, profile};
use crate::abridge::brief;
use crate::picture::Picture;
use crate::recording::Recording;
use crate::region::Region;
use crate::run::{Rerun, Run, stage_of};
use crate::viewport::Viewport;
use statewalk::wording::counted;

const SAMPLES: usize = 20_000;

/// In pixels, as are all lengths here.
const TOP: f64 = 48.0;
/// The room for a map that has no frames beside it.
const MAP: (f64, f64) = (WIDEST, 620.0);
const LARGEST_SQUARE: f64 = 52.0;

pub(super) fn draw<R: Rerun>(picture: &Picture<'_>, searcher: &mut R) -> Result<Canvas, R::Error> {
    let run = picture.run;
    let viewport = picture.stage.as_deref().map(viewport);
    let mut recording = Recording::new(viewport.as_ref(), run.answer.stats.expanded, SAMPLES);
    let recorded = searcher.record(run, u64::MAX, &mut recording)?;

    let (mut card, mut legend) = (heading(run, &recording), Legend::default());
    let framed = viewport.as_ref().filter(|_| picture.has_pieces());
    let strip = framed.map(|viewport| frames::draw(picture, viewport, &mut legend));
    let figure = match &viewport {
        Some(viewport) => map(picture, viewport, &recording, &mut legend),
        None => profile::draw(&recording),
    };
    if let Some(part) = run.part_in(&recorded) {
        let drawn = counted(part, "expansion");
        legend.note(&format!("a limit ended the drawing after {drawn}"));
    } else if recording.expansions == 0 && run.answer.stats.expanded > 0 {
        legend.note("this engine does not report its expansions");
    }
    card.place(&figure, 0.0, TOP);
    let beside = figure.width + GAP;
    let mut below = strip;
    if below.is_some() {
        card.place(&legend.draw(0.0), beside, TOP);
    } else {
        if let Some(walk) = picture.walk() {
            match moves::within(walk, WIDEST - beside, figure.height) {
                Some(list) => card.place(&list, beside, TOP),
                None => below = Some(moves::abridged(walk, card.width.max(0.75 * WIDEST))),
            }
        }
        let width = below.as_ref().map_or(WIDEST / 2.0, |list| list.width);
        card.place_below(&legend.draw(card.width.max(width)));
    }
    card.place_below(&below.unwrap_or_default());
    Ok(card)
}

pub(super) fn draw_region(title: &str, region: Region<'_>) -> Canvas {
    let (mut card, mut legend) = (titled(title, &brief(region.entry.file)), Legend::default());
    if let Some(viewport) = stage_of(region.entry).as_deref().map(viewport) {
        let mut board = Board::new(&viewport, MAP, LARGEST_SQUARE);
        let inside = viewport.cover(region.cells);
        board.fill("reached", |index| inside.cells()[index]);
        board.ground();
        board.outline(&inside);
        board.landmarks(false);
        legend.kinds(&viewport, false);
        legend.reach(region.name);
        (viewport.scale_note().iter()).for_each(|note| legend.note(note));
        card.place(&board.finish(), 0.0, TOP);
    }
    card.place_below(&legend.draw(card.width.max(WIDEST / 2.0)));
    card
}

pub(super) fn viewport(stage: &Stage) -> Viewport {
    // A large map is reduced by more than it need be, as its squares will be noisy.
    let is_large = stage.cells.len() > 300_000;
    Viewport::whole(stage, if is_large { 256 * 256 } else { u32::MAX }, 1024)
}

fn heading(run: Run<'_>, recording: &Recording<'_>) -> Canvas {
    let expanded = run.answer.stats.expanded;
    let (file, engine) = (brief(run.entry.file), brief(run.engine_name()));
    let mut details = vec![file, engine, counted(expanded, "expansion")];
    // An engine may expand many states at a stroke.
    if recording.expansions > expanded {
        details.push(format!("{} drawn", counted(recording.expansions, "state")));
    }
    let title = format!("{}: {}", run.title(), run.verdict());
    titled(&title, &details.join(" · "))
}

fn titled(title: &str, details: &str) -> Canvas {
    let mut heading = Canvas::default();
    heading.text("title", 0.0, 9.0, title);
    heading.text("faint", 0.0, 30.0, details);
    heading
}

fn map(
    picture: &Picture<'_>,
    viewport: &Viewport,
    recording: &Recording<'_>,
    legend: &mut Legend,
) -> Canvas {
    let has_pieces = picture.has_pieces();
    let mut board = if has_pieces {
        Board::new(viewport, (WIDEST / 2.0, 280.0), 40.0)
    } else {
        Board::new(viewport, MAP, LARGEST_SQUARE)
    };
    legend.kinds(viewport, has_pieces);
    let reached = picture
        .reach
        .as_ref()
        .map(|reach| viewport.cover(&reach.cells));
    if let Some(reached) = &reached {
        board.fill("reached", |index| reached.cells()[index]);
    }
    let shading = Shading::new(viewport, recording);
    shading.paint(&mut board);
    board.ground();
    if let Some((reached, name)) = reached.zip(picture.reach_name()) {
        board.outline(&reached);
        legend.reach(name);
    }
    if let Some(walk) = picture
        .walk()
        .filter(|walk| !has_pieces && walk.cells.len() > 1)
    {
        board.route(&walk.cells);
        legend.route(picture.run.route_name());
    }
    board.landmarks(has_pieces);
    shading.explain(legend);
    if let Some(note) = viewport.scale_note() {
        legend.note(&note);
    }
    board.finish()
}
