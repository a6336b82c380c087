//! The heuristic: how far the nearest exit is, if there were no walls and no bomb.

use statewalk_kit::{Grid, Position};

use crate::Tile;

/// Each rectangle costs time in every estimate, so many exits share a few.
const MOST_RECTANGLES: usize = 8;

/// Rectangles that cover the exits. Most mazes need only the first, and so allocate nothing.
#[derive(Clone, Debug)]
pub(crate) struct Exits {
    first: Rectangle,
    others: Box<[Rectangle]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Rectangle {
    top_left: Position,
    bottom_right: Position,
}

impl Exits {
    #[inline]
    pub(crate) fn of(maze: &Grid<Tile>) -> Self {
        // Sums of bytes vectorise, and a chunk this short cannot overflow one.
        let in_chunk = |tiles: &[Tile]| {
            tiles
                .iter()
                .map(|&tile| u8::from(tile == Tile::Exit))
                .sum::<u8>()
        };
        let count: usize = maze
            .cells()
            .chunks(64)
            .map(|tiles| usize::from(in_chunk(tiles)))
            .sum();
        let mut exits = maze.find_all(&Tile::Exit).take(count).map(Rectangle::at);
        let share = count.div_ceil(MOST_RECTANGLES);
        let mut rectangles =
            std::iter::from_fn(|| exits.by_ref().take(share).reduce(Rectangle::with_later));
        Self {
            first: rectangles.next().unwrap_or_default(),
            others: rectangles.collect(),
        }
    }

    #[inline]
    pub(crate) fn distance(&self, cell: Position) -> u32 {
        self.others
            .iter()
            .fold(self.first.distance(cell), |least, other| {
                least.min(other.distance(cell))
            })
    }
}

impl Rectangle {
    fn at(cell: Position) -> Self {
        Self {
            top_left: cell,
            bottom_right: cell,
        }
    }

    /// Grows to hold a cell that comes later in reading order.
    fn with_later(mut self, later: Self) -> Self {
        self.top_left.column = self.top_left.column.min(later.top_left.column);
        self.bottom_right.column = self.bottom_right.column.max(later.bottom_right.column);
        self.bottom_right.row = later.bottom_right.row;
        self
    }

    #[inline]
    fn distance(&self, cell: Position) -> u32 {
        let Self {
            top_left,
            bottom_right,
        } = self;
        let gap = |at: u32, low: u32, high: u32| low.saturating_sub(at) + at.saturating_sub(high);
        gap(cell.row, top_left.row, bottom_right.row)
            + gap(cell.column, top_left.column, bottom_right.column)
    }
}
