//! Boards for states, their symmetries, and boards that are not a flat square grid.

mod lattice;
mod shaped;
mod small;
mod symmetry;

use statewalk_kit::{Grid, Position, Random};

const fn at(row: u32, column: u32) -> Position {
    Position::new(row, column)
}

/// Grids of every size up to 12 × 12, and a few long ones, with cells below `kinds`.
fn random_grids(kinds: u8) -> impl Iterator<Item = Grid<u8>> {
    let mut random = Random::new(1);
    let values: Vec<_> = (0..kinds).collect();
    let sizes = (1..=12).flat_map(|rows| (1..=12).map(move |columns| (rows, columns)));
    sizes
        .chain([(1, 64), (64, 1), (2, 96), (1, 192), (3, 64)])
        .map(move |(rows, columns)| {
            Grid::from_fn(rows, columns, |_| *random.pick(&values).unwrap()).unwrap()
        })
}
