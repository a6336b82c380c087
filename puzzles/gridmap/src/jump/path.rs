//! The one shortest way across open ground that jump point search considers.

use statewalk_kit::Heading;

use crate::compass::Cell;

/// The way between two cells that takes all its diagonal steps first, then its straight ones.
pub(crate) struct CanonicalPath {
    pub(super) diagonal: Heading,
    pub(super) diagonal_steps: u32,
    pub(super) straight: Heading,
    pub(super) straight_steps: u32,
}

impl CanonicalPath {
    #[inline]
    pub(crate) fn between(from: Cell, to: Cell) -> Self {
        let (across, down) = from.offsets(to);
        let (is_right, is_down) = (to.x() > from.x(), to.y() > from.y());
        let horizontal = if is_right {
            Heading::Right
        } else {
            Heading::Left
        };
        let vertical = if is_down { Heading::Down } else { Heading::Up };
        Self {
            diagonal: horizontal.turn(if is_right == is_down { 1 } else { -1 }),
            diagonal_steps: across.min(down),
            straight: if across > down { horizontal } else { vertical },
            straight_steps: across.abs_diff(down),
        }
    }

    /// Each part's heading and number of steps, in order.
    #[inline]
    pub(crate) fn parts(&self) -> [(Heading, u32); 2] {
        [
            (self.diagonal, self.diagonal_steps),
            (self.straight, self.straight_steps),
        ]
    }
}
