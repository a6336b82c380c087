//! A case drawn in characters. Without colour it says as much, with labels in place of sprites.

mod board;
mod frames;
mod maze;
mod moves;
mod panel;
mod pixels;

use statewalk::wording::counted;

pub use maze::draw_region;

use crate::palette::Palette;
use crate::picture::Picture;
pub use crate::picture::Scenery;

/// The picture of one case, and a blank line.
pub fn draw(picture: &Picture<'_>, palette: Palette) -> String {
    let (run, walk, has_pieces) = (picture.run, picture.walk(), picture.marking().has_pieces);
    let mut heading = run.heading();
    if let Some(walk) = walk {
        let moves = counted(walk.moves.len(), "move");
        heading = format!("{heading}; {}: {moves}", run.route_name());
    }
    let mut parts = vec![palette.heading(&heading) + "\n"];
    let map = if has_pieces { frames::draw } else { maze::draw };
    let plan = picture.scenery.plan();
    parts.extend(plan.map(|plan| map(picture, plan, palette)));
    parts.extend(walk.map(|walk| moves::list(walk, has_pieces, palette)));
    parts.retain(|part| !part.is_empty());
    parts.join("\n") + "\n"
}
