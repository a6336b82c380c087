//! One case's searches, recorded for the page's player within a budget of bytes.

use std::collections::HashMap;
use std::ptr;

use serde_json::{Value, json};
use statewalk::Cost;
use statewalk_erased::{Ending, Walk};
use statewalk_kit::{Grid, Scene, printable};

use super::board::{Writer, layout, packed};
use super::cause;
use crate::abridge::{brief, spread};
use crate::layout::Layout;
use crate::picture::Scenery;
use crate::plot::Sign;
use crate::recording::{Expansion, Recording};
use crate::run::{Rerun, Run, title_of};
use crate::units::duration;

// The bytes that one case's engines share.
const HEAT_BYTES: usize = 4_000_000;
const SAMPLE_BYTES: usize = 2_000_000;
const ROUTE_BYTES: usize = 1_000_000;

/// What a square takes once it is expanded.
const BYTES_A_SQUARE: usize = 24;
const MOST_JUMPS: usize = 16_000;
/// In a comparison, so that hopeless engines do not make the page slow.
const MOST_OF_A_STOPPED_SEARCH: u64 = 200_000;
const MOST_SAMPLES: usize = 4000;
/// The moment at which a square was reached is one of so many.
const TICKS: u64 = 4000;

/// Searches one case again with each of `runs`, and gives the JSON that the script's `Player` takes.
/// Each run has the number of its row, and the searcher that can record it.
///
/// # Panics
/// If there is no run.
pub fn playback<R: Rerun>(runs: &mut [(usize, Run<'_>, &mut R)]) -> Result<Value, R::Error> {
    let (engines, first) = (runs.len(), runs[0].1);
    let scenery = Scenery::of(first.entry);
    let layout = (scenery.plan()).map(|it| layout(it, HEAT_BYTES / engines / BYTES_A_SQUARE));
    let bytes = |scene: &Scene| scene.size() * 10 + brief(&scene.caption).len() * 2;
    let frame_bytes = scenery.opening.as_ref().map_or(0, bytes) + 60;
    let most_samples = (SAMPLE_BYTES / engines / frame_bytes).clamp(2, MOST_SAMPLES);
    let most_frames = (ROUTE_BYTES / engines / (frame_bytes + 30)).max(2);
    let (mut writer, mut searches) = (Writer::new(layout.as_ref()), Vec::new());
    let mut has_pieces = false;
    // The rows of a comparison share a case, unless they set the puzzle's options differently.
    let mut reaches = HashMap::new();
    for (row, run, searcher) in runs {
        let is_unsolvable = run.answer.ending == Ending::Unsolvable;
        let reach = reaches.entry((ptr::from_ref(run.entry), is_unsolvable));
        let reach = (reach.or_insert_with(|| scenery.reach(*run, &**searcher))).as_ref();
        let most = match run.answer.ending {
            Ending::Stopped(..) if engines > 1 => MOST_OF_A_STOPPED_SEARCH,
            _ => u64::MAX,
        };
        let expected = run.answer.stats.expanded.min(most);
        let mut recording =
            Recording::new(&*run.entry.case, layout.as_ref(), expected, most_samples);
        recording.most_jumps = MOST_JUMPS / engines;
        let again = searcher.record(*run, most, &mut recording)?;
        let walk = again.walk.as_deref().or(run.answer.walk.as_deref());
        let walk = walk.or(reach.and_then(|it| it.walk.as_ref()));
        has_pieces |= scenery.has_pieces(walk);
        let mut search = search(*run, &recording, &mut writer);
        search["row"] = json!(row);
        search["sign"] = json!(Sign::of(*row));
        search["isPart"] = json!(run.part_in(&again).is_some());
        search["cause"] = json!(is_unsolvable.then(|| cause::of(*run, reach, &scenery)));
        search["route"] =
            json!(walk.map(|it| route(it, layout.as_ref(), most_frames, &mut writer)));
        searches.push(search);
    }
    let opening = scenery.opening.as_ref().map(|it| writer.frame(it));
    Ok(json!({
        "title": title_of(first.entry),
        "opening": opening,
        "map": writer.map(has_pieces),
        "runs": searches,
    }))
}

fn search(run: Run<'_>, recording: &Recording<'_>, writer: &mut Writer<'_>) -> Value {
    let heat = recording.heat.as_ref().map_or(&[][..], Grid::cells);
    let tick = recording.expansions.div_ceil(TICKS).max(1);
    let reached = heat.iter().map(|it| Some(it.reached?.div_ceil(tick) + 1));
    let firsts = heat.iter().enumerate();
    let firsts = firsts.filter_map(|(square, heat)| Some(sample(heat.first?, &json!(square))));
    let samples = recording.samples.iter();
    let jumps = (recording.jumps.iter()).map(|((from, to), time)| json!([time, from, to]));
    json!({
        "name": printable(run.engine_name()),
        "notation": run.entry.case.notation(),
        "verdict": run.verdict(),
        "routeName": run.route_name(),
        "time": duration(run.answer.stats.time.as_secs_f64()),
        "expanded": run.answer.stats.expanded,
        "recorded": recording.expansions,
        "stride": recording.stride,
        "passes": recording.passes,
        "tick": tick,
        "reached": packed(reached),
        "firsts": firsts.collect::<Value>(),
        "jumps": jumps.collect::<Value>(),
        "hasAllJumps": recording.jumps.len() < recording.most_jumps,
        "samples": samples.map(|(it, scene)| sample(*it, &writer.frame(scene))).collect::<Value>(),
    })
}

fn sample(expansion: Expansion, place: &Value) -> Value {
    let estimate = expansion.estimate.map_or(json!("back"), rounded);
    json!([expansion.order, rounded(expansion.cost), estimate, place])
}

fn route(walk: &Walk, layout: Option<&Layout<'_>>, most: usize, writer: &mut Writer<'_>) -> Value {
    let trail = layout.map_or_else(Vec::new, |it| it.trail(&walk.cells));
    let crossed = layout.map(|layout| {
        let mut crossed = layout.squares.map(|_| None);
        for visit in &trail {
            crossed[visit.square] = Some(1);
        }
        packed(crossed.cells().iter().copied())
    });
    let line = writer.line(&walk.cells).unwrap_or_default();
    let step = |(step, scene): &(usize, Scene)| {
        let name = (step.checked_sub(1)).map_or("start", |last| &walk.moves[last]);
        json!([step, brief(name), writer.frame(scene)])
    };
    json!({
        "steps": spread(&walk.frames, most).map(step).collect::<Value>(),
        "squares": crossed.unwrap_or_default(),
        "line": line,
    })
}

/// To two decimals, and none for a whole number. JSON writes an infinity as null.
fn rounded(number: f64) -> Value {
    match (number * 100.0).round() / 100.0 {
        whole @ 0.0..1e12 if whole.fract() == 0.0 => json!(u64::from_f64(whole)),
        short @ ..1e12 => json!(short),
        _ => json!(number),
    }
}
