//! The loop that an expert would write for Nightmare alone: a walled copy of the maze, one byte a
//! cell for the best timer, and buffers that are reused. It returns the route, as the engines do.

use nightmare::{Nightmare, Tile};
use statewalk_kit::Position;

/// A maze inside a border of walls, so that no move needs a test for the edge.
pub(crate) struct Walled {
    tiles: Vec<Tile>,
    width: u32,
    start: u32,
    timer: u8,
}

impl Walled {
    pub(crate) fn new(case: &Nightmare) -> Self {
        let (maze, start) = (case.maze(), case.start());
        let width = maze.columns() + 2;
        let index = |cell: Position| (cell.row + 1) * width + cell.column + 1;
        let mut tiles = vec![Tile::Wall; (width * (maze.rows() + 2)) as usize];
        for (cell, &tile) in maze.iter() {
            tiles[index(cell) as usize] = tile;
        }
        let timer = u8::try_from(start.timer).expect("the benchmarks use the judge's timer");
        Self {
            tiles,
            width,
            start: index(start.cell),
            timer,
        }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    cell: u32,
    parent: u32,
    timer: u8,
}

#[derive(Default)]
pub(crate) struct ByHand {
    best: Vec<u8>,
    queue: Vec<Entry>,
}

impl ByHand {
    pub(crate) fn escape(&mut self, maze: &Walled) -> Option<Vec<u32>> {
        let Self { best, queue } = self;
        best.clear();
        best.resize(maze.tiles.len(), 0);
        best[maze.start as usize] = maze.timer;
        queue.clear();
        queue.push(Entry {
            cell: maze.start,
            parent: u32::MAX,
            timer: maze.timer,
        });
        let mut parent = 0;
        while let Some(&from) = queue.get(parent as usize) {
            if from.timer > 1 {
                for cell in [
                    from.cell - maze.width,
                    from.cell + 1,
                    from.cell + maze.width,
                    from.cell - 1,
                ] {
                    let timer = match maze.tiles[cell as usize] {
                        Tile::Wall => continue,
                        Tile::Exit => return Some(route(queue, cell, parent)),
                        Tile::Reset => maze.timer,
                        Tile::Floor => from.timer - 1,
                    };
                    if best[cell as usize] < timer {
                        best[cell as usize] = timer;
                        queue.push(Entry {
                            cell,
                            parent,
                            timer,
                        });
                    }
                }
            }
            parent += 1;
        }
        None
    }
}

fn route(queue: &[Entry], exit: u32, mut parent: u32) -> Vec<u32> {
    let mut cells = Vec::with_capacity(32);
    cells.push(exit);
    while let Some(entry) = queue.get(parent as usize) {
        cells.push(entry.cell);
        parent = entry.parent;
    }
    cells.reverse();
    cells
}
