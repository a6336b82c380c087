//! The seeded inputs.

use statewalk::SearchProblem;
use statewalk_kit::{Grid, Position, Random};

use crate::puzzles::Eight;

/// It has 2,494,800 anagrams.
pub(crate) const WORD: &[u8] = b"aaaabbccddef";

/// A maze with 28% walls, whose corners are joined. Its coins can be reached too.
pub(crate) fn maze(side: u32) -> Grid<char> {
    let mut random = Random::new(16);
    loop {
        let tile = |_| if random.chance(0.28) { '#' } else { '.' };
        let mut grid = Grid::from_fn(side, side, tile).unwrap();
        let distances = grid.distances([Position::new(0, 0)], |&tile| tile != '#');
        if distances[grid.bottom_right()].is_some() && grid[Position::new(0, 0)] != '#' {
            let far: Vec<_> = distances.iter().filter(|(_, it)| **it > Some(0)).collect();
            for coin in '0'..='5' {
                grid[random.pick(&far).unwrap().0] = coin;
            }
            return grid;
        }
    }
}

/// A maze's cell as the hand-written loops want it.
pub(crate) fn cell_value(tile: char) -> u8 {
    match tile {
        '#' => 0,
        _ => 64 | tile.to_digit(10).map_or(0, |coin| 1 << coin),
    }
}

pub(crate) fn cave(side: u32) -> Grid<u8> {
    let mut random = Random::new(22);
    Grid::from_fn(side, side, |_| *random.pick(&[0, 1, 2]).unwrap()).unwrap()
}

/// A room with a few walls, and none in the top row.
pub(crate) fn room(side: u32) -> Grid<char> {
    let mut random = Random::new(4);
    let tile = |cell: Position| {
        if cell.row > 0 && random.chance(0.15) {
            '#'
        } else {
            '.'
        }
    };
    Grid::from_fn(side, side, tile).unwrap()
}

/// Pegs on all cells from the `first` on.
pub(crate) fn pegs(first: usize) -> [u8; 30] {
    std::array::from_fn(|cell| u8::from(cell >= first))
}

/// Boards of the 8-puzzle, each 60 random moves from the goal.
pub(crate) fn boards(count: usize) -> Vec<Eight> {
    let mut random = Random::new(8);
    let mut walk = |Eight(board), _| {
        let mut moves = Vec::new();
        Eight(board).successors(&board, |_, next, _| moves.push(next));
        Eight(*random.pick(&moves).unwrap())
    };
    (0..count)
        .map(|_| (0..60).fold(Eight([0, 1, 2, 3, 4, 5, 6, 7, 8]), &mut walk))
        .collect()
}
