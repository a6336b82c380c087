//! A route cut down to what a still picture can list: some frames, and stretches of moves.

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
        let opening = picture.scenery.opening.iter();
        return opening.map(|it| ("start".to_owned(), it)).collect();
    };
    let headed = |(step, scene): &'a (usize, Scene)| match step.checked_sub(1) {
        Some(last) => (format!("{step}. {}", brief(&walk.moves[last])), scene),
        None => ("start".to_owned(), scene),
    };
    walk.frames.iter().map(headed).collect()
}

/// The start and a frame for each move, as far as there is room for squares that take `weight`
/// times the usual. The note says if some were left out.
pub(crate) fn frames(
    picture: &Picture<'_>,
    layout: &Layout<'_>,
    weight: usize,
) -> (Vec<Frame>, Option<String>) {
    let most = (MOST_SQUARES / weight / layout.squares.len()).clamp(2, MOST_FRAMES);
    let (mut scenes, walk) = (scenes(picture), picture.walk());
    let (all, moves) = (scenes.len(), grouped(walk.map_or(0, |it| it.moves.len())));
    // Where one action is a walk of several moves, the steps that change nothing else are left out.
    if walk.is_some_and(|walk| walk.is_spelt_out) {
        let things = |scene: &Scene| {
            let mut pieces = layout.stage.pieces(scene);
            pieces.retain(|piece| piece.look.role != Role::Start);
            (pieces, scene.caption.clone())
        };
        let last = scenes.pop();
        scenes.dedup_by_key(|(_, scene)| things(scene));
        scenes.extend(last);
    }
    let note = match scenes.len() {
        kept if kept > most => Some(format!("{most} frames, evenly spread over {moves} moves")),
        kept => (kept < all).then(|| format!("{moves} moves, with no frames for mere walking")),
    };
    let frames = spread(&scenes, most).map(|(heading, scene)| layout.frame(heading, scene));
    (frames.collect(), note)
}

/// Moves in a row that have the same name and lead to the same caption.
pub(crate) struct Stretch {
    /// The count of moves at its end.
    pub(crate) step: usize,
    /// Such as `left` or `left ×3`.
    pub(crate) moves: String,
    pub(crate) caption: String,
}

/// The start, and the first `most` stretches of `walk`.
pub(crate) fn stretches(walk: &Walk, most: usize) -> Vec<Stretch> {
    let is_whole = walk.frames.len() > walk.moves.len();
    let caption = |step: usize| {
        let frame = walk.frames.get(step).filter(|_| is_whole || step == 0);
        frame.map_or("", |(_, scene)| &scene.caption)
    };
    let stretch = |step, moves| Stretch {
        step,
        moves,
        caption: brief(caption(step)),
    };
    let (mut stretches, mut step) = (vec![stretch(0, "start".to_owned())], 0);
    while step < walk.moves.len() && stretches.len() <= most {
        let (name, first) = (&walk.moves[step], caption(step + 1));
        let is_alike = |&index: &usize| walk.moves[index] == *name && caption(index + 1) == first;
        let count = (step..walk.moves.len()).take_while(is_alike).count();
        step += count;
        stretches.push(match count {
            1 => stretch(step, brief(name)),
            _ => stretch(step, format!("{} ×{count}", brief(name))),
        });
    }
    stretches
}

/// Says how many moves come after the stretches that are `listed`, if any do.
pub(crate) fn rest_note(walk: &Walk, listed: &[Stretch]) -> Option<String> {
    let rest = walk.moves.len() - listed.last().map_or(0, |last| last.step);
    (rest > 0).then(|| {
        format!(
            "and {} more; --format json lists all the moves",
            grouped(rest)
        )
    })
}
