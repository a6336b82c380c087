//! A route as an SVG that plays by itself. It has no script, so it also plays as an `<img>`.

use std::borrow::Cow;

use statewalk_erased::{Frame, Look};
use statewalk_kit::Position;

use super::actors::{Actor, cast};
use super::board::Board;
use super::canvas::{Canvas, WIDEST, put, real};
use super::card::viewport;
use super::{MARGIN, document};
use crate::abridge::{brief, spread};
use crate::picture::Picture;
use crate::route::{heading, with_mover};

const MOST_FRAMES: usize = 1500;
/// In seconds: for one move, for all moves together at most, and for the rest at each end.
const TIMES: (f64, f64, f64) = (0.4, 60.0, 1.2);
/// The part of a move's time in which its pieces slide.
const SLIDING: f64 = 0.75;

/// The animated picture of one case.
pub fn animation(picture: &Picture<'_>) -> String {
    let steps: Vec<_> = match picture.walk() {
        Some(walk) => spread(&walk.frames, MOST_FRAMES)
            .map(|(step, frame)| (heading(walk, *step), with_mover(frame)))
            .collect(),
        None => Vec::from_iter(
            picture
                .opening
                .as_ref()
                .map(|it| ("start".to_owned(), with_mover(it))),
        ),
    };
    let (run, clock) = (picture.run, Clock::new(steps.len()));
    let (title, mut card) = (
        format!("{}: {}", run.title(), run.verdict()),
        Canvas::default(),
    );
    card.text("title", 0.0, 9.0, &title);
    if let Some(viewport) = picture.stage.as_deref().map(viewport) {
        let has_pieces = picture.has_pieces();
        let mut board = Board::new(&viewport, (WIDEST, 480.0), 52.0);
        if has_pieces {
            board.scenery();
        } else {
            board.ground();
            if let Some(walk) = picture.walk().filter(|walk| walk.cells.len() > 1) {
                board.route(&walk.cells);
            }
            board.landmarks(false);
        }
        let bodies = |(_, frame): &'_ (String, Cow<'_, Frame>)| {
            let visible = |body: &&[(Position, Look)]| viewport.block(body[0].0).is_some();
            frame.bodies().filter(visible).map(<[_]>::to_vec).collect()
        };
        for actor in cast(steps.iter().map(bodies)) {
            let shape = board.body(&actor.body, !has_pieces);
            let motion = clock.motion(&actor, f64::from(viewport.scale));
            board.add(&clock.showing(&actor.toggles, &(motion + &shape)));
        }
        card.place_below(&board.finish());
    }
    let top = card.height + 18.0;
    for (index, (heading, frame)) in steps.iter().enumerate() {
        let mut line = Canvas::default();
        line.text("strong", 0.0, top, heading);
        line.text("faint", 0.0, top + 19.0, &brief(&frame.caption));
        let toggles = [index, index + 1];
        put!(
            card,
            "{}",
            clock.showing(
                &toggles[..toggles.len().min(steps.len() - index)],
                &line.markup
            )
        );
        card.cover(line.width, line.height);
    }
    let mut all = Canvas::default();
    all.place(&card, MARGIN, MARGIN);
    document(&title, &all)
}

/// When each frame comes.
struct Clock {
    /// In seconds.
    step: f64,
    total: f64,
}

impl Clock {
    fn new(frames: usize) -> Self {
        let moves = real(frames.saturating_sub(1));
        let step = TIMES.0.min(TIMES.1 / moves);
        let total = 2.0 * TIMES.2 + step * moves;
        Self { step, total }
    }

    /// The share of the whole time at which `part` of the move into `frame` is over.
    fn at(&self, frame: usize, part: f64) -> String {
        format!(
            "{:.5}",
            (TIMES.2 + (real(frame) - 1.0 + part) * self.step) / self.total
        )
    }

    fn animate(&self, what: &str, keys: &[(String, String)]) -> String {
        let (times, values): (Vec<_>, Vec<_>) = keys.iter().cloned().unzip();
        format!(
            "<{what} dur=\"{:.2}s\" repeatCount=\"indefinite\" keyTimes=\"{}\" values=\"{}\"/>",
            self.total,
            times.join(";"),
            values.join(";")
        )
    }

    /// A group that appears and vanishes in turn, at each frame of `toggles`. A viewer that cannot
    /// animate shows the first frame.
    fn showing(&self, toggles: &[usize], markup: &str) -> String {
        let later = toggles.strip_prefix(&[0]).unwrap_or(toggles);
        let mut values = ["hidden", "visible"]
            .into_iter()
            .cycle()
            .skip(toggles.len() - later.len());
        let first = values.clone().next().unwrap_or_default();
        let times = ["0".to_owned()]
            .into_iter()
            .chain(later.iter().map(|&frame| self.at(frame, 0.0)));
        let keys: Vec<_> = times.zip(values.by_ref().map(str::to_owned)).collect();
        let change = match later {
            [] => String::new(),
            _ => self.animate(
                "animate attributeName=\"visibility\" calcMode=\"discrete\"",
                &keys,
            ),
        };
        format!("<g visibility=\"{first}\">{change}{markup}</g>\n")
    }

    /// Slides the group that holds it. `scale` is the cells along a square's side.
    fn motion(&self, actor: &Actor, scale: f64) -> String {
        let home = actor.body[0].0;
        let shift = |cell: Position| {
            let along =
                |at: u32, home: u32| ((real(at) - real(home)) / scale * 100.0).round() / 100.0;
            format!(
                "{} {}",
                along(cell.column, home.column),
                along(cell.row, home.row)
            )
        };
        let Some(last) = actor.slides.last() else {
            return String::new();
        };
        let mut keys = vec![("0".to_owned(), shift(home))];
        for slide in &actor.slides {
            let rest = keys[keys.len() - 1].1.clone();
            if rest != shift(slide.from) {
                keys.push((self.at(slide.frame, 0.0), rest));
            }
            keys.push((self.at(slide.frame, 0.0), shift(slide.from)));
            keys.push((self.at(slide.frame, SLIDING), shift(slide.to)));
        }
        keys.push(("1".to_owned(), shift(last.to)));
        self.animate(
            "animateTransform attributeName=\"transform\" type=\"translate\"",
            &keys,
        )
    }
}
