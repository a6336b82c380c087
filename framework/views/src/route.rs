//! A route cut down to what a still picture can list: some frames, and stretches of moves.

use std::iter;

use statewalk::wording::grouped;
use statewalk_erased::Walk;
use statewalk_kit::{Role, Scene};

use crate::abridge::{brief, spread};
use crate::layout::{Frame, Layout};
use crate::picture::Picture;

const MOST_FRAMES: usize = 200;
/// In all the frames together.
const MOST_SQUARES: usize = 40_000;

/// Each scene of the route, or else the start alone, under a heading such as `3. left`.
pub(crate) fn scenes<'a>(picture: &'a Picture<'_>) -> Vec<(String, &'a Scene)> {
    let Some(walk) = picture.walk() else {
        return picture
            .scenery
            .opening
            .iter()
            .map(|it| ("start".to_owned(), it))
            .collect::<Vec<_>>();
    };
    let heading = |step: usize| match step.checked_sub(1) {
        Some(last) => format!("{step}. {}", brief(&walk.moves[last])),
        None => "start".to_owned(),
    };
    walk.frames
        .iter()
        .map(|(step, scene)| (heading(*step), scene))
        .collect()
}

/// The start and a frame for each move, as far as there is room for squares that take `weight`
/// times the usual. The note says if some were left out.
///
/// Where one action is a walk of several moves, the steps that change nothing else are left out.
pub(crate) fn frames(
    picture: &Picture<'_>,
    layout: &Layout<'_>,
    weight: usize,
) -> (Vec<Frame>, Option<String>) {
    let most = (MOST_SQUARES / weight / layout.squares.len()).clamp(2, MOST_FRAMES);
    let (scenes, walk) = (scenes(picture), picture.walk());
    let things = |index: usize| {
        let (scene, mut pieces) = (scenes[index].1, layout.stage.pieces(scenes[index].1));
        pieces.retain(|piece| piece.look.role != Role::Start);
        (pieces, &scene.caption)
    };
    let is_walking = |index: usize| {
        walk.is_some_and(|walk| walk.is_spelt_out)
            && (1..scenes.len() - 1).contains(&index)
            && things(index) == things(index - 1)
    };
    let telling: Vec<_> = (0..scenes.len()).filter(|&it| !is_walking(it)).collect();
    let moves = grouped(walk.map_or(0, |walk| walk.moves.len()));
    let note = if telling.len() > most {
        Some(format!("{most} frames, evenly spread over {moves} moves"))
    } else {
        (telling.len() < scenes.len())
            .then(|| format!("{moves} moves, with no frames for mere walking"))
    };
    let frame = |&index: &usize| layout.frame(&scenes[index].0, scenes[index].1);
    (spread(&telling, most).map(frame).collect(), note)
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
