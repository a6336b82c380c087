//! One case: its heading, its map, its legend, and its moves or frames.

use statewalk::Cost;
use statewalk::wording::{counted, truncated};
use statewalk_kit::Position;

use super::board::Board;
use super::canvas::{Canvas, GAP, LETTER, WIDEST};
use super::heat::Shading;
use super::legend::Legend;
use super::{moves, profile};
use crate::abridge::brief;
use crate::layout::{Frame, Layout, Plan};
use crate::picture::{Picture, Region, Scenery};
use crate::recording::Recording;
use crate::route::frames;
use crate::run::{Rerun, file_name};

const SAMPLES: usize = 20_000;

/// In pixels, as are all lengths here.
const TOP: f64 = 48.0;
/// The room for a map that has no frames beside it.
const MAP: (f64, f64) = (WIDEST, 620.0);
const LARGEST_SQUARE: f64 = 52.0;

pub(super) fn draw<R: Rerun>(picture: &Picture<'_>, searcher: &mut R) -> Result<Canvas, R::Error> {
    let (run, layout) = (picture.run, picture.scenery.plan().map(layout));
    let expanded = run.answer.stats.expanded;
    let mut recording = Recording::new(layout.as_ref(), expanded, SAMPLES);
    let recorded = searcher.record(run, u64::MAX, &mut recording)?;

    let mut details = vec![
        file_name(run.entry.file),
        brief(run.engine_name()),
        counted(expanded, "expansion"),
    ];
    // An engine may expand many states at a stroke.
    if recording.expansions > expanded {
        details.push(format!("{} drawn", counted(recording.expansions, "state")));
    }
    let title = format!("{}: {}", run.title(), run.verdict());
    let (mut card, mut legend) = (titled(&title, &details.join(" · ")), Legend::default());
    let framed = layout.as_ref().filter(|_| picture.has_pieces());
    let mut below = framed.map(|layout| strip(picture, layout, &mut legend));
    let figure = match &layout {
        Some(layout) => {
            let route = picture
                .walk()
                .filter(|walk| framed.is_none() && walk.cells.len() > 1);
            let route = route.map(|walk| (&walk.cells[..], run.route_name()));
            let shading = Some(Shading::new(layout, &recording));
            map(
                layout,
                framed.is_some(),
                shading,
                picture.reachable(),
                route,
                &mut legend,
            )
        }
        None => profile::draw(&recording),
    };
    if let Some(part) = run.part_in(&recorded) {
        legend.notes([format!(
            "a limit ended the drawing after {}",
            counted(part, "expansion")
        )]);
    } else if recording.expansions == 0 && expanded > 0 {
        legend.notes(["this engine does not report its expansions".to_owned()]);
    }
    card.place(&figure, 0.0, TOP);
    let beside = figure.width + GAP;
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
    let (mut card, mut legend) = (
        titled(title, &file_name(region.entry.file)),
        Legend::default(),
    );
    if let Some(layout) = Scenery::of(region.entry).plan().map(layout) {
        let cells = Some((region.cells, region.name));
        card.place(
            &map(&layout, false, None, cells, None, &mut legend),
            0.0,
            TOP,
        );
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

/// `region` and `route` are some cells, and what the legend calls them.
fn map(
    layout: &Layout<'_>,
    has_pieces: bool,
    shading: Option<Shading>,
    region: Option<(&[Position], &str)>,
    route: Option<(&[Position], &str)>,
    legend: &mut Legend,
) -> Canvas {
    let mut board = if has_pieces {
        Board::new(layout, (WIDEST / 2.0, 280.0), 40.0)
    } else {
        Board::new(layout, MAP, LARGEST_SQUARE)
    };
    legend.kinds(layout, has_pieces, false);
    board.floor();
    let region = region.map(|(cells, name)| (layout.cover(cells), name));
    if let Some((inside, _)) = &region {
        board.fill("reached", |square| inside[square]);
    }
    if let Some(shading) = &shading {
        shading.draw(layout, &mut board);
    }
    board.ground();
    if let Some((inside, name)) = region {
        board.outline(&inside);
        legend.region(name);
    }
    if let Some((cells, name)) = route {
        board.route(&layout.trail(cells));
        legend.route(name);
    }
    board.symbols();
    board.ends(has_pieces);
    shading.inspect(|shading| shading.explain(legend));
    legend.notes(layout.notes());
    board.finish()
}

/// The frames of a puzzle that has pieces, side by side.
fn strip(picture: &Picture<'_>, layout: &Layout<'_>, legend: &mut Legend) -> Canvas {
    let (frames, note) = frames(picture, layout, 1);
    legend.pieces(frames.iter().flat_map(|frame| &frame.pieces));
    let room = if layout.squares.columns() > 12 {
        240.0
    } else {
        176.0
    };
    let mut board = Board::new(
        layout,
        (room, room),
        if frames.len() > 24 { 18.0 } else { 26.0 },
    );
    board.scenery();
    let scenery = board.take();
    let panel = |frame: &Frame| {
        let pieces = frame
            .pieces
            .iter()
            .map(|it| board.piece(it, (0.0, 0.0), false));
        let markup = pieces.fold(scenery.clone(), |all, piece| all + &piece);
        let mut panel = Canvas::default();
        panel.place(&board.sized(&markup), 0.0, 18.0);
        // Long text must not push the frames apart.
        let letters = usize::from_f64(panel.width / LETTER).max(18);
        panel.text(
            "faint",
            0.0,
            panel.height + 11.0,
            &truncated(&frame.caption, letters),
        );
        panel.text("faint", 0.0, 7.0, &truncated(&frame.heading, letters));
        panel
    };
    let mut panels: Vec<_> = frames.iter().map(panel).collect();
    let widest = panels.iter().map(|it| it.width).fold(60.0, f64::max);
    for panel in &mut panels {
        panel.width = widest;
    }
    let mut strip = Canvas {
        shapes: board.canvas.shapes,
        ..Canvas::default()
    };
    if let Some(walk) = picture.walk() {
        let moves = note.unwrap_or_else(|| counted(walk.moves.len(), "move"));
        strip.text(
            "strong",
            0.0,
            8.0,
            &format!("{}: {moves}", picture.run.route_name()),
        );
    }
    strip.place(
        &Canvas::flowing(&panels, WIDEST, 12.0),
        0.0,
        strip.height + 8.0,
    );
    strip
}
