//! `--svg`: a card for each case, with its map, its route, a heat map and a legend.

mod board;
mod canvas;
mod heat;
mod legend;

use std::path::PathBuf;

use board::Board;
use canvas::{Canvas, escaped, put, real, text_width};
use heat::Shading;
use legend::Legend;
use statewalk_kit::erased::Walk;

use super::plan::Plan;
use super::recording::Recording;
use super::route::{stills, stretches};
use super::{Story, brief};
use crate::failure::Failure;
use crate::searcher::Searcher;
use crate::wording::{counted, grouped};

const MOST_CASES: usize = 12;
/// The squares of one map. A larger map is reduced well below this, as its squares will be noisy.
const FULL_AREA: usize = 300_000;
const REDUCED_AREA: u32 = 256 * 256;
const MOST_SQUARES_ALONG: u32 = 1024;
const MOST_FRAMES: usize = 48;
const SAMPLES: usize = 20_000;

// In pixels.
const MARGIN: f64 = 20.0;
const GAP: f64 = 24.0;
const LINE: f64 = 19.0;
const WIDEST: f64 = 760.0;
const TALLEST: f64 = 620.0;
const NARROWEST: f64 = 400.0;

/// A picture that grows case by case.
pub(super) struct Sheet {
    pub(super) path: PathBuf,
    cards: Vec<Canvas>,
    title: String,
}

impl Sheet {
    pub(super) fn new(path: PathBuf) -> Self {
        Self {
            path,
            cards: Vec::new(),
            title: String::new(),
        }
    }

    pub(super) fn cases(&self) -> u64 {
        self.cards.len() as u64
    }

    pub(super) fn has_room(&self) -> bool {
        let bytes: usize = self.cards.iter().map(|card| card.markup.len()).sum();
        self.cards.len() < MOST_CASES && bytes < 4 << 20
    }

    pub(super) fn add(
        &mut self,
        story: &Story<'_>,
        searcher: &mut Searcher,
    ) -> Result<(), Failure> {
        let take = story.take;
        let plan = story.stage.as_ref().map(|stage| {
            let area = if stage.cells.len() <= FULL_AREA {
                u32::MAX
            } else {
                REDUCED_AREA
            };
            Plan::whole(stage, area, MOST_SQUARES_ALONG)
        });
        let mut recording = Recording::new(plan.as_ref(), take.answer.stats.expanded, SAMPLES);
        take.retake(searcher, u64::MAX, &mut recording)?;
        if self.cards.is_empty() {
            self.title = format!(
                "{}: {}, {}",
                brief(take.entry.file),
                take.title(),
                take.verdict()
            );
        }
        self.cards.push(card(story, plan.as_ref(), &recording));
        Ok(())
    }

    pub(super) fn document(&self) -> String {
        let mut all = Canvas::default();
        for card in &self.cards {
            let top = if all.height > 0.0 {
                all.height + 1.5 * GAP
            } else {
                MARGIN
            };
            all.place(card, MARGIN, top);
        }
        let (width, height) = ((all.width + MARGIN).ceil(), (all.height + MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{}</title>\n<style>\n{}</style>\n\
             <rect class=\"card\" x=\".5\" y=\".5\" width=\"{}\" height=\"{}\" rx=\"10\"/>\n{}</svg>\n",
            escaped(&self.title),
            include_str!("../../../page/picture.css").replace('\r', ""),
            width - 1.0,
            height - 1.0,
            all.markup,
        )
    }
}

fn card(story: &Story<'_>, plan: Option<&Plan>, recording: &Recording<'_>) -> Canvas {
    let (take, mut card, mut legend) = (story.take, Canvas::default(), Legend::default());
    let work = counted(take.answer.stats.expanded, "expansion");
    card.text(
        "title",
        0.0,
        9.0,
        &format!("{}: {}", take.title(), take.verdict()),
    );
    card.text(
        "faint",
        0.0,
        30.0,
        &format!(
            "{}, {}, {work}",
            brief(take.entry.file),
            brief(take.engine_name())
        ),
    );
    let top = 48.0;
    let figure = match plan {
        Some(plan) => map(story, plan, recording, &mut legend),
        None => profile(recording),
    };
    if recording.expansions == 0 && take.answer.stats.expanded > 0 {
        legend.note("this engine does not report its expansions");
    }
    card.place(&figure, 0.0, top);
    let film = plan
        .filter(|_| story.has_pieces())
        .map(|plan| film(story, plan, &mut legend));
    if let Some(walk) = story.walk().filter(|_| film.is_none()) {
        let list = move_list(walk, figure.height, WIDEST - figure.width - GAP);
        card.place(&list, figure.width + GAP, top);
    }
    let width = film
        .as_ref()
        .map_or(0.0, |film| film.width)
        .max(card.width)
        .max(NARROWEST);
    card.place(&legend.draw(width), 0.0, card.height + 14.0);
    if let Some(film) = film {
        card.place(&film, 0.0, card.height + 14.0);
    }
    card
}

fn map(story: &Story<'_>, plan: &Plan, recording: &Recording<'_>, legend: &mut Legend) -> Canvas {
    let mut board = Board::new(
        plan,
        (WIDEST, if story.has_pieces() { 280.0 } else { TALLEST }),
        40.0,
    );
    legend.kinds(plan, story.has_pieces());
    if let Some((reach, name)) = story.reach.as_ref().zip(story.reach_name()) {
        let reached = plan.cover(&reach.cells);
        board.fill("reached", |index| reached.cells()[index]);
        legend.swatch("reached", name);
    }
    let shading = Shading::new(plan, recording, story.has_pieces());
    shading.paint(&mut board);
    board.ground();
    if let Some(walk) = story
        .walk()
        .filter(|walk| !story.has_pieces() && walk.cells.len() > 1)
    {
        board.route(&walk.cells);
        legend.route(story.route_name());
    }
    board.landmarks(story.has_pieces());
    shading.explain(legend);
    if let Some(note) = plan.scale_note() {
        legend.note(&note);
    }
    board.finish()
}

/// The frames of a puzzle that has pieces.
fn film(story: &Story<'_>, plan: &Plan, legend: &mut Legend) -> Canvas {
    let most = (40_000 / plan.blocks.len()).clamp(2, MOST_FRAMES);
    let (stills, note) = stills(story.walk(), story.opening.as_ref(), most);
    legend.pieces(
        stills
            .iter()
            .flat_map(|still| &still.frame.pieces)
            .map(|(_, look)| look),
    );
    let mut film = Canvas::default();
    let (mut left, mut top) = (0.0, 0.0);
    if let Some(walk) = story.walk() {
        let heading = format!(
            "{}: {}",
            story.route_name(),
            note.unwrap_or_else(|| counted(walk.moves.len() as u64, "move"))
        );
        film.text("strong", 0.0, 8.0, &heading);
        top = 24.0;
    }
    for still in stills {
        let room = if plan.blocks.columns() > 12 {
            240.0
        } else {
            176.0
        };
        let mut board = Board::new(plan, (room, room), 22.0);
        board.ground();
        board.landmarks(true);
        board.pieces(still.frame);
        let mut panel = Canvas::default();
        panel.text("faint", 0.0, 7.0, &still.heading);
        panel.place(&board.finish(), 0.0, 18.0);
        if !still.frame.caption.is_empty() {
            panel.text(
                "faint",
                0.0,
                panel.height + 11.0,
                &brief(&still.frame.caption),
            );
        }
        if left > 0.0 && left + panel.width > WIDEST {
            (left, top) = (0.0, film.height + 12.0);
        }
        film.place(&panel, left, top);
        left += panel.width.max(60.0) + 16.0;
    }
    film
}

/// The moves with their captions, in as many columns as there is room for. It may be empty.
fn move_list(walk: &Walk, height: f64, room: f64) -> Canvas {
    let (stretches, _) = stretches(walk, 200);
    let start = walk.frames.first().map(|(_, frame)| brief(&frame.caption));
    let mut rows = vec![(0, "start".to_owned(), start.unwrap_or_default())];
    rows.extend(
        stretches
            .into_iter()
            .map(|it| (it.step, it.moves, it.caption)),
    );
    let widest = |texts: &mut dyn Iterator<Item = &String>| {
        texts.map(|text| text_width(text)).fold(0.0, f64::max)
    };
    let names = text_width(&walk.moves.len().to_string()) + 8.0;
    let captions = names + widest(&mut rows.iter().map(|row| &row.1)) + 8.0;
    let pitch = captions + widest(&mut rows.iter().map(|row| &row.2)) + 16.0;
    let mut list = Canvas::default();
    let (mut left, mut top) = (0.0, LINE / 2.0);
    for (index, (step, moves, caption)) in rows.iter().enumerate() {
        if top > height.max(10.0 * LINE) {
            (left, top) = (left + pitch, LINE / 2.0);
        }
        if left + pitch > room + 16.0 {
            break;
        }
        let is_last_place =
            left + 2.0 * pitch > room + 16.0 && top + LINE > height.max(10.0 * LINE);
        let is_cut = index + 1 < rows.len() && is_last_place
            || index + 1 == rows.len() && *step < walk.moves.len();
        if is_cut {
            list.text("faint", left + names, top, "…");
            break;
        }
        let number = step.to_string();
        put!(
            list,
            "<text class=\"faint end\" x=\"{:.1}\" y=\"{top}\" dy=\".35em\">{number}</text>",
            left + names - 8.0
        );
        list.text("", left + names, top, moves);
        list.text("faint", left + captions, top, caption);
        top += LINE;
    }
    list
}

/// For a puzzle without a map: the cost of each expanded state, in the order of expansion.
fn profile(recording: &Recording<'_>) -> Canvas {
    let (width, height, mut chart) = (NARROWEST, 200.0, Canvas::default());
    let highest = recording
        .samples
        .iter()
        .map(|sample| sample.cost)
        .fold(0.0, f64::max);
    chart.text(
        "faint",
        0.0,
        7.0,
        &format!("cost of each expanded state, from 0 to {highest}"),
    );
    put!(
        chart,
        "<rect class=\"floor\" y=\"18\" width=\"{width}\" height=\"{height}\"/><path class=\"dots\" d=\""
    );
    for sample in super::spread(&recording.samples, 2000) {
        let x = 6.0 + (width - 12.0) * (real(sample.order) - 0.5) / real(recording.expansions);
        let y = 12.0 + height - (height - 12.0) * sample.cost / highest.max(f64::MIN_POSITIVE);
        put!(chart, "M{x:.1} {y:.1}h.1");
    }
    put!(chart, "\"/>\n");
    chart.cover(width, height + 18.0);
    let sampled = if recording.expansions > 2000 {
        ", evenly sampled"
    } else {
        ""
    };
    chart.text(
        "faint",
        0.0,
        height + 30.0,
        &format!("expansions 1 to {}{sampled}", grouped(recording.expansions)),
    );
    chart
}
