//! Things that move in straight lines for ever, such as storms or traffic, and wrap around.

use super::{Grid, Heading, Position, Store};

impl<T, S: Store<T>> Grid<T, S> {
    /// Where something is that left `from` in `direction`, after `steps`.
    ///
    /// It keeps off a border of `border` cells: leaving by one side, it enters by the opposite one.
    /// The answer is `None` if `from` is on that border or outside the grid. To learn what is on a
    /// cell at some time, drift from that cell the opposite way and look there.
    ///
    /// ```
    /// use statewalk_kit::{Direction, Grid, Position};
    ///
    /// let grid = Grid::from_rows(["#####", "#>..#", "#####"].map(str::chars));
    /// let storm = grid.find(&'>').unwrap();
    /// assert_eq!(grid.drift(storm, Direction::Right, 4, 1), Some(Position::new(1, 2)));
    /// assert_eq!(grid.drift_period(1), 3);
    /// ```
    #[inline]
    pub fn drift(
        &self,
        from: Position,
        direction: impl Into<Heading>,
        steps: u32,
        border: u32,
    ) -> Option<Position> {
        let along = |at: u32, offset: i32, size: u32| {
            let size = inside(size, border);
            let at = at.checked_sub(border).filter(|&at| at < size)?;
            let ahead = match offset {
                0 => return Some(border + at),
                1 => at + steps % size,
                _ => at + size - steps % size,
            };
            Some(border + if ahead < size { ahead } else { ahead - size })
        };
        let (down, right) = direction.into().offset();
        Some(Position::new(
            along(from.row, down, self.rows())?,
            along(from.column, right, self.columns())?,
        ))
    }

    /// The fewest steps, at least 1, after which all that [drifts](Self::drift) is where it began.
    /// A state need only hold the time modulo this.
    pub fn drift_period(&self, border: u32) -> u32 {
        let (rows, columns) = (inside(self.rows(), border), inside(self.columns(), border));
        let (mut divisor, mut rest) = (rows, columns);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (rows * columns / divisor.max(1)).max(1)
    }
}

#[inline]
fn inside(size: u32, border: u32) -> u32 {
    size.saturating_sub(border.saturating_mul(2))
}
