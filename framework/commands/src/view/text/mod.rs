//! `--show`: a case drawn in characters. Colour only ever repeats what the characters say.

mod film;
mod maze;
mod moves;
mod panel;
mod signs;
mod trail;

use signs::paint;

use super::Story;
use crate::terminal::HEADING;
use crate::wording::counted;

/// The columns that panels are packed into. A single map may be wider.
const WIDTH: usize = 80;

/// The most squares along the side of a map of this many rows and columns.
fn most_squares((rows, columns): (u32, u32)) -> u32 {
    // A maze loses its corridors when it is reduced, so that is put off.
    if rows.max(columns) <= 100 { 100 } else { 50 }
}

/// The picture of one case, and a blank line.
pub(super) fn draw(story: &Story<'_>) -> String {
    let (take, walk) = (story.take, story.walk());
    let mut heading = format!("{}: {}", take.title(), take.verdict());
    if let Some(walk) = walk {
        let moves = counted(walk.moves.len() as u64, "move");
        heading = format!("{heading}; {}: {moves}", take.route_name());
    }
    let mut parts = vec![paint(&heading, HEADING) + "\n"];
    match &story.stage {
        Some(stage) if story.has_pieces() => parts.push(film::draw(story, stage)),
        Some(stage) => parts.push(maze::draw(story, stage)),
        None => {}
    }
    parts.extend(walk.map(|walk| moves::list(walk, story.stage.is_some() && story.has_pieces())));
    parts.retain(|part| !part.is_empty());
    parts.join("\n") + "\n"
}
