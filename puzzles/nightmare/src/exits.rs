//! The heuristic: how far the nearest exit is, if there were no walls and no bomb.

use statewalk_kit::{Grid, Position};

use crate::Tile;

/// Each rectangle costs time in every estimate, so many exits share a few.
const MOST_RECTANGLES: usize = 8;

/// Rectangles that cover the exits, by their top left and bottom right corners.
#[derive(Clone, Debug)]
pub(crate) struct Exits(Box<[(Position, Position)]>);

impl Exits {
    pub(crate) fn of(maze: &Grid<Tile>) -> Self {
        let count = maze
            .cells()
            .iter()
            .filter(|&&tile| tile == Tile::Exit)
            .count();
        let mut exits = maze.find_all(&Tile::Exit).map(|exit| (exit, exit));
        let next_rectangle = || {
            exits.by_ref().take(count.div_ceil(MOST_RECTANGLES)).reduce(
                |(first, last), (exit, _)| {
                    let left = first.column.min(exit.column);
                    (
                        Position::new(first.row, left),
                        Position::new(exit.row, last.column.max(exit.column)),
                    )
                },
            )
        };
        Self(std::iter::from_fn(next_rectangle).collect())
    }

    #[inline]
    pub(crate) fn distance(&self, cell: Position) -> u32 {
        let gap = |at: u32, low: u32, high: u32| low.saturating_sub(at) + at.saturating_sub(high);
        let distances = self.0.iter().map(|(first, last)| {
            gap(cell.row, first.row, last.row) + gap(cell.column, first.column, last.column)
        });
        distances.min().unwrap_or(0)
    }
}
