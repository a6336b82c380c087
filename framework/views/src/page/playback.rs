//! One case's searches, recorded for the page's player within a budget of bytes.

use std::collections::HashMap;
use std::ptr;

use serde_json::{Value, json};
use statewalk::Cost;
use statewalk_erased::{Ending, Frame, Look, Stage, Walk};
use statewalk_kit::Role;

use super::cause;
use super::footprints::{First, Footprints};
use crate::abridge::{brief, spread};
use crate::line::{between, line};
use crate::picture::Picture;
use crate::recording::{Recording, Sample};
use crate::run::{Rerun, Run};
use crate::units::duration;
use crate::viewport::{Kind, Viewport, role_name};

// The bytes that one case's engines share.
const HEAT_BYTES: usize = 5_000_000;
const SAMPLE_BYTES: usize = 2_000_000;
const ROUTE_BYTES: usize = 1_000_000;

/// What a square takes once it is expanded.
const BYTES_A_SQUARE: usize = 24;
const MOST_JUMPS: usize = 16_000;
/// In a comparison, so that hopeless engines do not make the page slow.
const MOST_OF_A_STOPPED_SEARCH: u64 = 200_000;
const MOST_AREA: usize = 300_000;
const MOST_SQUARES_ALONG: u32 = 1024;
const MOST_SAMPLES: usize = 4000;
/// A time is written as two of these digits, and 0 means never.
const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const TICKS: u64 = 4000;

/// Gives the playback, and how many expansions it took. There must be a run.
pub(super) fn record<R: Rerun>(
    runs: &mut [(usize, Run<'_>, &mut R)],
) -> Result<(Value, u64), R::Error> {
    let (engines, first) = (runs.len(), runs[0].1);
    let opening = first.entry.case.opening();
    let viewport = first.stage().map(|stage| viewport(&stage, engines));
    let frame_bytes = opening
        .as_ref()
        .map_or(0, |it| it.pieces.len() * 10 + brief(&it.caption).len() * 2)
        + 60;
    let most_samples = (SAMPLE_BYTES / engines / frame_bytes).clamp(2, MOST_SAMPLES);
    let mut writer = Writer {
        viewport: viewport.as_ref(),
        looks: HashMap::new(),
        most_frames: (ROUTE_BYTES / engines / (frame_bytes + 30)).max(2),
    };
    let (mut recorded, mut expansions) = (Vec::new(), 0);
    // One for each setting of the puzzle's options under which the case has no solution.
    let mut failures: Vec<Picture<'_>> = Vec::new();
    for (row, run, searcher) in runs {
        let is_own = |it: &Picture<'_>| ptr::eq(it.run.entry, run.entry);
        let is_unsolvable = run.answer.ending == Ending::Unsolvable;
        if is_unsolvable && !failures.iter().any(is_own) {
            failures.push(Picture::new(*run, &**searcher));
        }
        let failure = failures.iter().find(|it| is_unsolvable && is_own(it));
        let most = match run.answer.ending {
            Ending::Stopped(..) if engines > 1 => MOST_OF_A_STOPPED_SEARCH,
            _ => u64::MAX,
        };
        let expected = run.answer.stats.expanded.min(most);
        let recording = Recording::new(viewport.as_ref(), expected, most_samples);
        let mut footprints = Footprints::new(recording, viewport.as_ref(), MOST_JUMPS / engines);
        let again = searcher.record(*run, most, &mut footprints)?;
        let walk = again.walk.as_deref().or(run.answer.walk.as_deref());
        let walk = walk.or(failure.and_then(Picture::walk));
        let mut search = writer.search(*run, &footprints);
        search["row"] = json!(row);
        search["isPart"] = json!(run.part_in(&again).is_some());
        search["cause"] = json!(failure.map(cause::of));
        search["route"] = json!(walk.map(|walk| writer.route(walk)));
        recorded.push(search);
        expansions += again.stats.expanded;
    }
    let opening = opening.map(|frame| writer.frame(&frame));
    let mut looks: Vec<_> = writer.looks.into_iter().collect();
    looks.sort_by_key(|&(_, number)| number);
    let look = |(look, _): &(Look, usize)| {
        json!({
            "role": role_name(look.role),
            "name": brief(look.name),
            "label": brief(&look.label),
        })
    };
    let playback = json!({
        "title": first.title(),
        "map": viewport.as_ref().map(map),
        "looks": looks.iter().map(look).collect::<Value>(),
        "opening": opening,
        "runs": recorded,
    });
    Ok((playback, expansions))
}

/// The finest viewport on which every engine's heat fits. Walls cost nothing.
fn viewport(stage: &Stage, engines: usize) -> Viewport {
    let is_open = |&&look: &&u16| stage.looks[usize::from(look)].role != Role::Wall;
    let open = stage.cells.cells().iter().filter(is_open).count().max(1);
    let affordable = HEAT_BYTES / engines / BYTES_A_SQUARE;
    let area =
        (stage.cells.len() as u64 * affordable as u64 / open as u64).clamp(1, MOST_AREA as u64);
    Viewport::whole(
        stage,
        u32::try_from(area).unwrap_or(u32::MAX),
        MOST_SQUARES_ALONG,
    )
}

fn map(viewport: &Viewport) -> Value {
    let kind = |kind: &Kind| {
        json!({
            "role": role_name(kind.role),
            "name": kind.name,
            "label": kind.label,
            "tone": kind.tone,
            "isGround": kind.is_ground,
            "isRare": kind.is_rare,
        })
    };
    let is_drawn = |&index: &u16| viewport.kinds[usize::from(index)].role != Role::Floor;
    let blocks = viewport.blocks.cells().iter();
    json!({
        "rows": viewport.blocks.rows(),
        "columns": viewport.blocks.columns(),
        "scale": viewport.scale,
        "kinds": viewport.kinds.iter().map(kind).collect::<Value>(),
        "squares": packed(blocks.map(|index| is_drawn(index).then_some(u64::from(*index)))),
    })
}

/// Two digits for each value below 4096. A long gap is its length between dots.
fn packed(values: impl Iterator<Item = Option<u64>>) -> String {
    let (mut text, mut gap) = (String::new(), 0_usize);
    for value in values {
        let Some(value) = value else {
            gap += 1;
            continue;
        };
        let zeros = if gap > 1 {
            format!(".{gap}.")
        } else {
            "00".repeat(gap)
        };
        text += &zeros;
        text.extend([value / 64, value].map(|digit| char::from(DIGITS[(digit % 64) as usize])));
        gap = 0;
    }
    text
}

struct Writer<'a> {
    viewport: Option<&'a Viewport>,
    /// The number of each look that some piece has.
    looks: HashMap<Look, usize>,
    most_frames: usize,
}

impl Writer<'_> {
    fn search(&mut self, run: Run<'_>, footprints: &Footprints<'_>) -> Value {
        let (stats, recording) = (run.answer.stats, &footprints.recording);
        let tick = recording.expansions.div_ceil(TICKS).max(1);
        let reached = recording.heat.iter().map(|heat| heat.first_reached);
        let firsts = |is_backward| {
            let firsts = footprints
                .firsts
                .iter()
                .filter(|it| it.is_backward == is_backward);
            let numbers = |it: &First| {
                let estimate = it.estimate.map_or(Value::Null, rounded);
                [
                    json!(it.square),
                    json!(it.order),
                    rounded(it.cost),
                    estimate,
                ]
            };
            firsts.flat_map(numbers).collect::<Value>()
        };
        let samples = recording.samples.iter().map(|sample| self.sample(sample));
        json!({
            "notation": run.entry.case.notation(),
            "verdict": run.verdict(),
            "routeName": run.route_name(),
            "time": duration(stats.time.as_secs_f64()),
            "expanded": stats.expanded,
            "recorded": recording.expansions,
            "stride": recording.stride,
            "passes": recording.passes,
            "tick": tick,
            "reached": packed(reached.map(|time| Some(time?.div_ceil(tick) + 1))),
            "forward": firsts(false),
            "backward": firsts(true),
            "jumps": footprints.jumps,
            "hasAllJumps": footprints.has_all_jumps(),
            "samples": samples.collect::<Value>(),
        })
    }

    fn frame(&mut self, frame: &Frame) -> Value {
        let mut pieces = Vec::new();
        for (cell, look) in &frame.pieces {
            if let Some(square) = self.viewport.and_then(|viewport| viewport.index(*cell)) {
                let next = self.looks.len();
                pieces.extend([square, *self.looks.entry(look.clone()).or_insert(next)]);
            }
        }
        let square = frame.cell.and_then(|cell| self.viewport?.index(cell));
        json!([square, brief(&frame.caption), pieces])
    }

    fn sample(&mut self, sample: &Sample) -> Value {
        json!([
            sample.order,
            rounded(sample.cost),
            sample.estimate.map(rounded),
            self.frame(&sample.frame)
        ])
    }

    fn route(&mut self, walk: &Walk) -> Value {
        let most = self.most_frames;
        let slides = walk.cells.windows(2).flat_map(|it| between(it[0], it[1]));
        let cells: Vec<_> = slides.chain(walk.cells.iter().copied()).collect();
        let squares = self.viewport.map(|viewport| {
            let covered = viewport.cover(&cells);
            packed(covered.cells().iter().map(|it| it.then_some(1)))
        });
        let line = self
            .viewport
            .map_or_else(Vec::new, |viewport| line(viewport, &walk.cells, most));
        let step = |(step, frame): &(usize, Frame)| {
            let name = step
                .checked_sub(1)
                .map_or_else(|| "start".to_owned(), |last| brief(&walk.moves[last]));
            json!([step, name, self.frame(frame)])
        };
        json!({
            "steps": spread(&walk.frames, most).map(step).collect::<Value>(),
            "squares": squares.unwrap_or_default(),
            "line": line.iter().flat_map(|&(x, y)| [rounded(x), rounded(y)]).collect::<Value>(),
        })
    }
}

/// To two decimals, and none for a whole number. JSON writes an infinity as null.
fn rounded(number: f64) -> Value {
    match (number * 100.0).round() / 100.0 {
        whole @ 0.0..1e12 if whole.fract() == 0.0 => json!(u64::from_f64(whole)),
        short @ ..1e12 => json!(short),
        _ => json!(number),
    }
}
