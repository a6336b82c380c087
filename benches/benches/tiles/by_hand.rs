//! IDA* for the 15-puzzle as one writes it by hand: recursive, moving tiles in place, with the
//! Manhattan distance updated from a table. It keeps the route, and has no limits or counters.

const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

pub(crate) struct ByHand {
    /// For each cell, how many neighbours it has, and those in Korf's order.
    neighbors: [(usize, [u8; 4]); CELLS],
    /// For each tile and each cell, the moves home, where the blank belongs first.
    distances: [[u8; CELLS]; CELLS],
    tiles: [u8; CELLS],
    /// The blank's cells, from the goal back.
    route: Vec<usize>,
}

impl ByHand {
    pub(crate) fn new() -> Self {
        let apart =
            |a: usize, b: usize| (a / SIDE).abs_diff(b / SIDE) + (a % SIDE).abs_diff(b % SIDE);
        let byte = |number: usize| u8::try_from(number).unwrap();
        let neighbors = std::array::from_fn(|cell| {
            let (mut count, mut beside) = (0, [0; 4]);
            for other in (0..CELLS).filter(|&other| apart(cell, other) == 1) {
                beside[count] = byte(other);
                count += 1;
            }
            (count, beside)
        });
        Self {
            neighbors,
            distances: std::array::from_fn(|tile| {
                std::array::from_fn(|cell| byte(apart(tile, cell)))
            }),
            tiles: [0; CELLS],
            route: Vec::new(),
        }
    }

    /// The fewest moves for a board that can be solved.
    pub(crate) fn solve(&mut self, tiles: &[u8]) -> usize {
        self.tiles.copy_from_slice(tiles);
        self.route.clear();
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let others = (0..CELLS).filter(|&cell| cell != blank);
        let estimate: u32 = others.map(|cell| self.distance(tiles[cell], cell)).sum();
        // A move changes the estimate by one, so the bound always rises by two.
        let mut bound = estimate;
        while !self.descend(blank, CELLS, estimate, bound) {
            bound += 2;
        }
        self.route.len()
    }

    fn distance(&self, tile: u8, cell: usize) -> u32 {
        self.distances[usize::from(tile) % CELLS][cell % CELLS].into()
    }

    fn descend(&mut self, blank: usize, previous: usize, estimate: u32, moves_left: u32) -> bool {
        if estimate == 0 {
            return true;
        }
        let (count, beside) = self.neighbors[blank % CELLS];
        for cell in beside.into_iter().take(count).map(usize::from) {
            let tile = self.tiles[cell % CELLS];
            let next = estimate + self.distance(tile, blank) - self.distance(tile, cell);
            if cell == previous || next >= moves_left {
                continue;
            }
            self.tiles[blank % CELLS] = tile;
            if self.descend(cell, blank, next, moves_left - 1) {
                self.route.push(cell);
                return true;
            }
            self.tiles[cell % CELLS] = tile;
        }
        false
    }
}
