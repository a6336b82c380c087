//! What the views share of a route: its line, its frames and its list of moves.

use std::collections::HashSet;

use statewalk_kit::erased::{Frame, Walk};
use statewalk_kit::{Position, Role};

use super::plan::Plan;
use super::{brief, spread};
use crate::wording::grouped;

/// How far from the middle of a cell a route that doubles back runs.
const LANE: f64 = 0.15;

/// Across and down, in blocks.
pub(super) type Point = (f64, f64);

/// A line of at most `most` corners through `cells`.
///
/// If it enters any cell twice it keeps to the right, as on a road, so that both ways show.
pub(super) fn line(plan: &Plan, cells: &[Position], most: usize) -> Vec<Point> {
    let mut cells = cells.to_vec();
    cells.retain(|&cell| plan.block(cell).is_some());
    cells.dedup();
    let mut seen = HashSet::new();
    let doubles_back = !cells.iter().all(|cell| seen.insert(cell));
    let offset = if doubles_back && plan.scale == 1 {
        LANE
    } else {
        0.0
    };
    let middle = |at: u32| (f64::from(at) + 0.5) / f64::from(plan.scale);
    let points: Vec<Point> = cells
        .iter()
        .map(|cell| (middle(cell.column), middle(cell.row)))
        .collect();
    let mut line = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        let before = index
            .checked_sub(1)
            .map(|earlier| heading(points[earlier], point));
        let after = points.get(index + 1).map(|&next| heading(point, next));
        let beside = |(x, y): Point, by: f64| (point.0 - y * by, point.1 + x * by);
        match (before, after) {
            (Some(before), Some(after)) => match before.0 * after.0 + before.1 * after.1 {
                0.9999.. => {}
                ..-0.8 => line.extend([beside(before, offset), beside(after, offset)]),
                cosine => line.push(beside(
                    (before.0 + after.0, before.1 + after.1),
                    offset / (1.0 + cosine),
                )),
            },
            _ => line.push(beside(before.or(after).unwrap_or_default(), offset)),
        }
    }
    spread(&line, most).copied().collect()
}

/// The step of length one from `from` towards `to`.
pub(super) fn heading(from: Point, to: Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let length = x.hypot(y).max(f64::EPSILON);
    (x / length, y / length)
}

/// A frame of a film strip.
pub(super) struct Still<'a> {
    /// Such as `3. left`.
    pub(super) heading: String,
    pub(super) frame: &'a Frame,
}

/// The start, and up to `most` frames in which some piece moved besides the player. The note says
/// if some were left out.
pub(super) fn stills<'a>(
    walk: Option<&'a Walk>,
    opening: Option<&'a Frame>,
    most: usize,
) -> (Vec<Still<'a>>, Option<String>) {
    let Some(walk) = walk else {
        let start = opening.map(|frame| Still {
            heading: "start".to_owned(),
            frame,
        });
        return (start.into_iter().collect(), None);
    };
    let things = |index: usize| {
        let pieces = walk.frames[index].1.pieces.iter();
        pieces.filter(|(_, look)| look.role != Role::Start)
    };
    let count = walk.frames.len();
    let telling: Vec<_> = (0..count)
        .filter(|&index| index == 0 || index + 1 == count || things(index).ne(things(index - 1)))
        .collect();
    let still = |&index: &usize| {
        let (step, frame) = &walk.frames[index];
        let heading = match step.checked_sub(1) {
            Some(last) => format!("{step}. {}", brief(&walk.moves[last])),
            None => "start".to_owned(),
        };
        Still { heading, frame }
    };
    let note = (telling.len() > most).then(|| {
        format!(
            "{most} frames, evenly spread over {} moves",
            grouped(walk.moves.len() as u64)
        )
    });
    (spread(&telling, most).map(still).collect(), note)
}

/// Moves in a row that have the same name and lead to the same caption.
pub(super) struct Stretch {
    /// The count of moves at its end.
    pub(super) step: usize,
    /// Such as `left` or `left ×3`.
    pub(super) moves: String,
    pub(super) caption: String,
}

/// The first `most` stretches of `walk`, and a note if there are more.
pub(super) fn stretches(walk: &Walk, most: usize) -> (Vec<Stretch>, Option<String>) {
    let caption = |step: usize| {
        let found = walk.frames.binary_search_by_key(&step, |&(step, _)| step);
        let is_whole = walk.frames.len() > walk.moves.len();
        found
            .ok()
            .filter(|_| is_whole)
            .map_or("", |index| &walk.frames[index].1.caption)
    };
    let (mut stretches, mut step) = (Vec::new(), 0);
    while step < walk.moves.len() && stretches.len() < most {
        let (name, first) = (&walk.moves[step], caption(step + 1));
        let is_alike = |&index: &usize| walk.moves[index] == *name && caption(index + 1) == first;
        let count = (step..walk.moves.len()).take_while(is_alike).count();
        step += count;
        let moves = if count == 1 {
            brief(name)
        } else {
            format!("{} ×{count}", brief(name))
        };
        stretches.push(Stretch {
            step,
            moves,
            caption: brief(first),
        });
    }
    let rest = (walk.moves.len() - step) as u64;
    (
        stretches,
        (rest > 0).then(|| {
            format!(
                "and {} more; --format json lists all the moves",
                grouped(rest)
            )
        }),
    )
}
