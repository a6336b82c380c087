//! Mazes as the judge writes them, and as people do.

use statewalk_kit::{GridReader, Layout, Legend, Occurs, Role};

use crate::Tile;

/// The judge's digits.
pub(crate) fn legend() -> Legend<Tile> {
    Legend::default()
        .with('0', Tile::Wall, Role::Wall, "wall")
        .with('1', Tile::Floor, Role::Floor, "floor")
        .with('2', Tile::Floor, Role::Start, "start")
        .with('3', Tile::Exit, Role::Goal, "exit")
        .occurs(Occurs::Usually)
        .with('4', Tile::Reset, Role::Other, "reset")
}

/// A reader that yields the grid and the start of each maze in an input.
///
/// ```
/// use statewalk_kit::{Input, Layout, Position};
///
/// let mut input = Input::from_text("maze.txt", "1\n2 2\n1 2\n3 0\n");
/// let maze = nightmare::maze_reader(Layout::Auto).next(&mut input)?.unwrap();
/// assert_eq!(maze.start(), Position::new(0, 1));
/// # Ok::<(), statewalk_kit::ReadError>(())
/// ```
pub fn maze_reader(layout: Layout) -> GridReader<Tile> {
    legend().reader().noun("maze").layout(layout)
}
