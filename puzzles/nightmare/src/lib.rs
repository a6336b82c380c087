//! Nightmare (HDU 1072).

mod read;
mod tile;

pub use read::maze_reader;
pub use tile::Tile;
