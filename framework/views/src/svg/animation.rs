//! A route as an SVG that plays by itself. It has no script, so it also plays as an `<img>`.

use indexmap::IndexMap;

use super::board::Board;
use super::canvas::{Canvas, WIDEST, put, real};
use super::{card, document};
use crate::abridge::{brief, spread};
use crate::layout::{Frame, Layout, Piece, Point};
use crate::picture::Picture;
use crate::route::scenes;

const MOST_FRAMES: usize = 1500;
/// Beyond this many changes in one frame, pieces appear and vanish, and do not slide.
const MOST_SLIDES: usize = 64;
/// In seconds: for one move, for all moves together at most, and for the rest at each end.
const TIMES: (f64, f64, f64) = (0.4, 60.0, 1.2);
/// The part of a move's time in which its pieces slide.
const SLIDING: f64 = 0.75;

/// The animated picture of one case.
pub fn animation(picture: &Picture<'_>) -> String {
    let scenes = scenes(picture);
    let scenes: Vec<_> = spread(&scenes, MOST_FRAMES).collect();
    let (title, marking) = (picture.run.heading(), picture.marking());
    let (mut card, clock) = (Canvas::default(), Clock::new(scenes.len()));
    card.text("title", 0.0, 9.0, &title);
    if let Some(layout) = picture.scenery.plan().map(card::layout) {
        let (mut board, mut size) = (Board::new(&layout, (WIDEST, 480.0), 52.0), 1.0);
        let mut frames: Vec<_> = scenes.iter().map(|(_, it)| layout.frame("", it)).collect();
        if marking.has_pieces {
            board.scenery();
        } else {
            board.floor();
            board.ground();
            board.route(marking.route.0);
            board.symbols();
            board.ends(false);
            // A walker needs no label, and must be seen on any map.
            size = (18.0 / board.side).max(0.8);
            for walker in frames.iter_mut().flat_map(|frame| &mut frame.pieces) {
                walker.sign.label.clear();
            }
        }
        for (piece, stays) in stays(&layout, &frames) {
            let markup = clock.motion(&stays.arrivals) + &board.piece(piece, size);
            board.canvas.markup += &clock.showing(&stays.toggles, &markup);
        }
        card.place_below(&board.finish());
    }
    let top = card.height + 18.0;
    for (index, (heading, scene)) in scenes.iter().enumerate() {
        let mut line = Canvas::default();
        line.text("strong", 0.0, top, heading);
        line.text("faint", 0.0, top + 19.0, &brief(&scene.caption));
        let toggles: Vec<_> = (index..scenes.len()).take(2).collect();
        put!(card, "{}", clock.showing(&toggles, &line.markup));
        card.cover(line.width, line.height);
    }
    document(&title, [&card])
}

/// When one piece is in one place.
#[derive(Default)]
struct Stays {
    /// The frames at which it appears and vanishes, in turn.
    toggles: Vec<usize>,
    /// The frames into which it slides, and from how far away.
    arrivals: Vec<(usize, Point)>,
    /// How near the front of its frames it ever is.
    depth: usize,
}

/// The hindmost first. A scene does not say which piece is which, so one that appears slides from
/// the nearest of those that vanished and are most like it.
fn stays<'a>(layout: &Layout<'_>, frames: &'a [Frame]) -> IndexMap<&'a Piece, Stays> {
    let (mut all, mut before) = (IndexMap::<_, Stays>::new(), IndexMap::new());
    for (frame, Frame { pieces, .. }) in frames.iter().enumerate() {
        let now: IndexMap<&Piece, usize> = pieces.iter().zip(0..).collect();
        let mut gone: Vec<&Piece> = before.keys().copied().collect();
        gone.retain(|piece| !now.contains_key(piece));
        for piece in &gone {
            all[piece].toggles.push(frame);
        }
        if gone.len() > MOST_SLIDES {
            gone.clear();
        }
        let mut new: Vec<_> = now.iter().collect();
        new.retain(|(piece, _)| !before.contains_key(*piece));
        // A piece that keeps its look is matched before one that changes it, as a box does on a goal.
        new.sort_by_key(|(piece, _)| gone.iter().all(|it| it.sign != piece.sign));
        for (&piece, &depth) in new {
            let stays = all.entry(piece).or_default();
            stays.toggles.push(frame);
            stays.depth = stays.depth.max(depth);
            let alike = (0..gone.len()).filter(|&it| gone[it].squares.len() == piece.squares.len());
            let nearest = alike.min_by_key(|&it| {
                let Piece { sign, squares } = gone[it];
                let unlikeness = (*sign != piece.sign, sign.label != piece.sign.label);
                (unlikeness, squares[0].manhattan(piece.squares[0]))
            });
            if let Some(from) = nearest.map(|it| gone.swap_remove(it)) {
                let [from, to] = [from, piece].map(|it| layout.middle(it.squares[0]));
                stays.arrivals.push((frame, from - to));
            }
        }
        before = now;
    }
    all.sort_by(|_, one, _, other| one.depth.cmp(&other.depth));
    all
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
    fn at(&self, frame: usize, part: f64) -> f64 {
        (TIMES.2 + (real(frame) - 1.0 + part) * self.step) / self.total
    }

    /// The element that begins with `what`, or nothing if there is only one key.
    fn animate(&self, what: &str, keys: &[(f64, String)]) -> String {
        let texts = keys.iter().map(|it| (format!("{:.5}", it.0), &*it.1));
        let (times, values): (Vec<_>, Vec<_>) = texts.unzip();
        let (times, values) = (times.join(";"), values.join(";"));
        let timing = format!("dur=\"{:.2}s\" repeatCount=\"indefinite\"", self.total);
        let element = || format!("<{what} {timing} keyTimes=\"{times}\" values=\"{values}\"/>");
        (keys.len() > 1).then(element).unwrap_or_default()
    }

    /// A group that appears and vanishes in turn, at each frame of `toggles`. A viewer that cannot
    /// animate shows the first frame.
    fn showing(&self, toggles: &[usize], markup: &str) -> String {
        let mut keys = Vec::from_iter((toggles[0] > 0).then(|| (0.0, "hidden".to_owned())));
        for (&frame, value) in toggles.iter().zip(["visible", "hidden"].iter().cycle()) {
            let time = if frame > 0 { self.at(frame, 0.0) } else { 0.0 };
            keys.push((time, (*value).to_owned()));
        }
        let what = "animate attributeName=\"visibility\" calcMode=\"discrete\"";
        let (first, change) = (&keys[0].1, self.animate(what, &keys));
        format!("<g visibility=\"{first}\">{change}{markup}</g>\n")
    }

    /// Slides the group that holds it into place.
    fn motion(&self, arrivals: &[(usize, Point)]) -> String {
        let home = |time| (time, "0 0".to_owned());
        let mut keys = vec![home(0.0)];
        for &(frame, away) in arrivals {
            let (start, end) = (self.at(frame, 0.0), self.at(frame, SLIDING));
            keys.extend([home(start), (start, away.to_string()), home(end)]);
        }
        keys.extend(arrivals.first().map(|_| home(1.0)));
        let what = "animateTransform attributeName=\"transform\" type=\"translate\"";
        self.animate(what, &keys)
    }
}
