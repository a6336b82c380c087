//! One case: its heading, its map, its legend, and its moves or frames.

use statewalk::Cost;
use statewalk::wording::{counted, truncated};

use super::board::Board;
use super::canvas::{Canvas, GAP, LETTER, WIDEST};
use super::legend::Legend;
use super::moves::MoveList;
use super::{heat, profile};
use crate::abridge::brief;
use crate::layout::{Frame, Layout, Plan};
use crate::picture::{Marking, Picture, Region, Scenery};
use crate::recording::Recording;
use crate::route::frames;
use crate::run::{Rerun, file_name, title_of};

const SAMPLES: usize = 20_000;
/// In pixels, as are all lengths here.
const TOP: f64 = 48.0;

pub(super) fn draw<R: Rerun>(picture: &Picture<'_>, searcher: &mut R) -> Result<Canvas, R::Error> {
    let (run, layout) = (picture.run, picture.scenery.plan().map(layout));
    let expanded = run.answer.stats.expanded;
    let mut recording = Recording::new(&*run.entry.case, layout.as_ref(), expanded, SAMPLES);
    let recorded = searcher.record(run, u64::MAX, &mut recording)?;

    let (file, engine) = (file_name(run.entry.file), brief(run.engine_name()));
    let mut details = vec![file, engine, counted(expanded, "expansion")];
    // An engine may expand many states at a stroke.
    if recording.expansions > expanded {
        details.push(format!("{} drawn", counted(recording.expansions, "state")));
    }
    let mut card = titled(&run.heading(), &details.join(" · "));
    let (mut legend, marking) = (Legend::default(), picture.marking());
    let framed = layout.as_ref().filter(|_| marking.has_pieces);
    let mut below = framed.map(|layout| strip(picture, layout, &mut legend));
    let figure = match &layout {
        Some(layout) => map(layout, marking, Some(&recording), &mut legend),
        None => profile::draw(&recording),
    };
    if let Some(part) = run.part_in(&recorded).map(|it| counted(it, "expansion")) {
        legend.notes([format!("a limit ended the drawing after {part}")]);
    } else if recording.expansions == 0 && expanded > 0 {
        legend.notes(["this engine does not report its expansions".to_owned()]);
    }
    card.place(&figure, 0.0, TOP);
    let beside = figure.width + GAP;
    if below.is_some() {
        card.place(&legend.draw(0.0), beside, TOP);
    } else {
        if let Some(moves) = picture.walk().map(MoveList::new) {
            match moves.within(WIDEST - beside, figure.height) {
                Some(list) => card.place(&list, beside, TOP),
                None => below = Some(moves.abridged(card.width.max(0.75 * WIDEST))),
            }
        }
        let width = below.as_ref().map_or(WIDEST / 2.0, |list| list.width);
        card.place_below(&legend.draw(card.width.max(width)));
    }
    card.place_below(&below.unwrap_or_default());
    Ok(card)
}

pub(super) fn draw_region(region: Region<'_>) -> Canvas {
    let title = format!("{}: {}", title_of(region.entry), region.verdict);
    let mut card = titled(&title, &file_name(region.entry.file));
    let mut legend = Legend::default();
    if let Some(layout) = Scenery::of(region.entry).plan().map(layout) {
        card.place(&map(&layout, region.marking(), None, &mut legend), 0.0, TOP);
    }
    card.place_below(&legend.draw(card.width.max(WIDEST / 2.0)));
    card
}

pub(super) fn layout(plan: Plan<'_>) -> Layout<'_> {
    // A large map is reduced by more than it need be, as its squares will be noisy.
    let is_large = plan.stage.cells().grid().len() > 300_000;
    Layout::whole(plan, if is_large { 256 * 256 } else { u32::MAX }, 1024)
}

fn titled(title: &str, details: &str) -> Canvas {
    let mut heading = Canvas::default();
    heading.text("title", 0.0, 9.0, title);
    heading.text("faint", 0.0, 30.0, details);
    heading
}

fn map(
    layout: &Layout<'_>,
    marking: Marking<'_>,
    recording: Option<&Recording<'_>>,
    legend: &mut Legend,
) -> Canvas {
    let mut board = if marking.has_pieces {
        Board::new(layout, (WIDEST / 2.0, 280.0), 40.0)
    } else {
        Board::new(layout, (WIDEST, 620.0), 52.0)
    };
    let (mut shades, inside) = (Legend::default(), layout.cover(marking.region.0));
    legend.kinds(layout, marking.has_pieces, false);
    board.floor();
    board.fill("reached", |square| inside[square]);
    if let Some(recording) = recording {
        heat::draw(&mut board, recording, &mut shades);
    }
    board.ground();
    if !marking.region.1.is_empty() {
        board.outline(&inside);
        legend.region(marking.region.1);
    }
    if marking.route.0.len() > 1 {
        board.route(marking.route.0);
        legend.route(marking.route.1);
    }
    board.symbols();
    board.ends(marking.has_pieces);
    legend.0.append(&mut shades.0);
    legend.notes(layout.notes());
    board.finish()
}

/// The frames of a puzzle that has pieces, side by side.
fn strip(picture: &Picture<'_>, layout: &Layout<'_>, legend: &mut Legend) -> Canvas {
    let (frames, note) = frames(picture, layout, 1);
    legend.pieces(frames.iter().flat_map(|frame| &frame.pieces));
    let room = (14.0 * layout.extent().0).clamp(176.0, 240.0);
    let largest = if frames.len() > 24 { 18.0 } else { 26.0 };
    let mut board = Board::new(layout, (room, room), largest);
    // Long text must not push the frames apart.
    let letters = usize::from_f64(layout.extent().0 * board.side / LETTER).max(16);
    let panel = |frame: &Frame| {
        board.scenery();
        for piece in &frame.pieces {
            let markup = board.piece(piece, 1.0);
            board.canvas.markup += &markup;
        }
        let (mut panel, caption) = (Canvas::default(), truncated(&frame.caption, letters));
        panel.text("faint", 0.0, 7.0, &truncated(&frame.heading, letters));
        panel.place(&board.finish(), 0.0, 18.0);
        panel.text("faint", 0.0, panel.height + 11.0, &caption);
        panel
    };
    let mut panels: Vec<_> = frames.iter().map(panel).collect();
    let widest = panels.iter().map(|it| it.width).fold(60.0, f64::max);
    for panel in &mut panels {
        panel.width = widest;
    }
    let (mut strip, panels) = (Canvas::default(), Canvas::flowing(&panels, WIDEST, 12.0));
    if let Some(walk) = picture.walk() {
        let moves = note.unwrap_or_else(|| counted(walk.moves.len(), "move"));
        let heading = format!("{}: {moves}", picture.run.route_name());
        strip.text("strong", 0.0, 8.0, &heading);
    }
    strip.place(&panels, 0.0, strip.height + 8.0);
    strip
}
