//! One case: its heading, its map, its legend, and its moves or frames.

use statewalk_kit::erased::Stage;

use super::board::Board;
use super::canvas::Canvas;
use super::heat::Shading;
use super::legend::Legend;
use super::{GAP, WIDEST, film, moves, profile};
use crate::failure::Failure;
use crate::searcher::Searcher;
use crate::view::abridge::brief;
use crate::view::plan::Plan;
use crate::view::recording::Recording;
use crate::view::{Story, Take};
use crate::wording::counted;

const SAMPLES: usize = 20_000;

/// In pixels, as are all lengths here.
const TOP: f64 = 48.0;

pub(super) fn draw(story: &Story<'_>, searcher: &mut Searcher) -> Result<Canvas, Failure> {
    let take = story.take;
    let plan = story.stage.as_deref().map(plan);
    let mut recording = Recording::new(plan.as_ref(), take.answer.stats.expanded, SAMPLES);
    take.retake(searcher, u64::MAX, &mut recording)?;

    let (mut card, mut legend) = (heading(take, &recording), Legend::default());
    let plan_with_pieces = plan.as_ref().filter(|_| story.has_pieces());
    let film = plan_with_pieces.map(|plan| film::draw(story, plan, &mut legend));
    let figure = match &plan {
        Some(plan) => map(story, plan, &recording, &mut legend),
        None => profile::draw(&recording),
    };
    if recording.expansions == 0 && take.answer.stats.expanded > 0 {
        legend.note("this engine does not report its expansions");
    }
    card.place(&figure, 0.0, TOP);
    let beside = figure.width + GAP;
    let mut below = film;
    if below.is_some() {
        card.place(&legend.draw(0.0), beside, TOP);
    } else {
        if let Some(walk) = story.walk() {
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

fn plan(stage: &Stage) -> Plan {
    // A large map is reduced by more than it need be, as its squares will be noisy.
    let is_large = stage.cells.len() > 300_000;
    Plan::whole(stage, if is_large { 256 * 256 } else { u32::MAX }, 1024)
}

fn heading(take: Take<'_>, recording: &Recording<'_>) -> Canvas {
    let expanded = take.answer.stats.expanded;
    let (file, engine) = (brief(take.entry.file), brief(take.engine_name()));
    let mut details = vec![file, engine, counted(expanded, "expansion")];
    // An engine may expand many states at a stroke.
    if recording.expansions > expanded {
        details.push(format!("{} drawn", counted(recording.expansions, "state")));
    }
    let mut heading = Canvas::default();
    heading.text(
        "title",
        0.0,
        9.0,
        &format!("{}: {}", take.title(), take.verdict()),
    );
    heading.text("faint", 0.0, 30.0, &details.join(" · "));
    heading
}

fn map(story: &Story<'_>, plan: &Plan, recording: &Recording<'_>, legend: &mut Legend) -> Canvas {
    let has_pieces = story.has_pieces();
    let mut board = if has_pieces {
        Board::new(plan, (WIDEST / 2.0, 280.0), 40.0)
    } else {
        Board::new(plan, (WIDEST, 620.0), 52.0)
    };
    legend.kinds(plan, has_pieces);
    let reached = story.reach.as_ref().map(|reach| plan.cover(&reach.cells));
    if let Some(reached) = &reached {
        board.fill("reached", |index| reached.cells()[index]);
    }
    let shading = Shading::new(plan, recording);
    shading.paint(&mut board);
    board.ground();
    if let Some((reached, name)) = reached.zip(story.reach_name()) {
        board.outline(&reached);
        legend.reach(name);
    }
    if let Some(walk) = story
        .walk()
        .filter(|walk| !has_pieces && walk.cells.len() > 1)
    {
        board.route(&walk.cells);
        legend.route(story.take.route_name());
    }
    board.landmarks(has_pieces);
    shading.explain(legend);
    if let Some(note) = plan.scale_note() {
        legend.note(&note);
    }
    board.finish()
}
