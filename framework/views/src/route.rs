//! A route cut down to what a still picture can list: some frames, and stretches of moves.

use std::borrow::Cow;
use std::iter;

use statewalk_erased::{Frame, Look, Walk};
use statewalk_kit::Role;

use crate::abridge::{brief, spread};
use statewalk::wording::grouped;

/// A frame of a route.
pub(crate) struct Still<'a> {
    /// Such as `3. left`.
    pub(crate) heading: String,
    pub(crate) frame: Cow<'a, Frame>,
}

/// `frame`, with a piece on its cell if it has no other.
pub(crate) fn with_mover(frame: &Frame) -> Cow<'_, Frame> {
    let mut shown = Cow::Borrowed(frame);
    if let Some(cell) = frame.cell.filter(|_| frame.pieces.is_empty()) {
        let (role, name, label) = (Role::Start, "here", "@".to_owned());
        shown
            .to_mut()
            .pieces
            .push((cell, Look::new(role, name, label)));
    }
    shown
}

/// What the frame after `step` moves is called.
pub(crate) fn heading(walk: &Walk, step: usize) -> String {
    match step.checked_sub(1) {
        Some(last) => format!("{step}. {}", brief(&walk.moves[last])),
        None => "start".to_owned(),
    }
}

/// The start and a frame for each move, `most` at most. The note says if some were left out.
///
/// Where one action is a walk of several moves, the steps that change nothing else are left out.
pub(crate) fn stills<'a>(
    walk: Option<&'a Walk>,
    opening: Option<&'a Frame>,
    most: usize,
) -> (Vec<Still<'a>>, Option<String>) {
    let Some(walk) = walk else {
        let start = opening.map(|frame| Still {
            heading: "start".to_owned(),
            frame: with_mover(frame),
        });
        return (start.into_iter().collect(), None);
    };
    let things = |index: usize| {
        let pieces = walk.frames[index].1.pieces.iter();
        pieces.filter(|(_, look)| look.role != Role::Start)
    };
    let (count, caption) = (walk.frames.len(), |index: usize| {
        &walk.frames[index].1.caption
    });
    let is_walking = |index: usize| {
        walk.is_spelt_out
            && (1..count - 1).contains(&index)
            && things(index).eq(things(index - 1))
            && caption(index) == caption(index - 1)
    };
    let telling: Vec<_> = (0..count).filter(|&index| !is_walking(index)).collect();
    let still = |&index: &usize| Still {
        heading: heading(walk, walk.frames[index].0),
        frame: with_mover(&walk.frames[index].1),
    };
    let moves = grouped(walk.moves.len());
    let note = if telling.len() > most {
        Some(format!("{most} frames, evenly spread over {moves} moves"))
    } else {
        (telling.len() < count).then(|| format!("{moves} moves, with no frames for mere walking"))
    };
    (spread(&telling, most).map(still).collect(), note)
}

/// Moves in a row that have the same name and lead to the same caption.
pub(crate) struct Stretch {
    /// The count of moves at its end.
    pub(crate) step: usize,
    /// Such as `left` or `left ×3`.
    pub(crate) moves: String,
    pub(crate) caption: String,
}

/// The first `most` stretches of `walk`.
pub(crate) fn stretches(walk: &Walk, most: usize) -> Vec<Stretch> {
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
    stretches
}

/// The rows of a table of moves: the start, and then [`stretches`].
pub(crate) fn stretches_from_start(walk: &Walk, most: usize) -> Vec<Stretch> {
    let caption = walk.frames.first().map(|(_, frame)| brief(&frame.caption));
    let start = Stretch {
        step: 0,
        moves: "start".to_owned(),
        caption: caption.unwrap_or_default(),
    };
    iter::once(start).chain(stretches(walk, most)).collect()
}

/// Says how many moves come after the stretches that are `listed`, if any do.
pub(crate) fn rest_note(walk: &Walk, listed: &[Stretch]) -> Option<String> {
    let rest = walk.moves.len() - listed.last().map_or(0, |last| last.step);
    let count = grouped(rest);
    (rest > 0).then(|| format!("and {count} more; --format json lists all the moves"))
}
