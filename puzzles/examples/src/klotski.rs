//! Klotski: slide the blocks until the 2×2 one is at the bottom, in the middle. One block's whole
//! slide is one move, even round a corner.

use statewalk_kit::prelude::*;

const GAP: u8 = b'.';

/// The letter of the block on each cell.
pub type Tray = SmallGrid<u8, 36>;

/// One layout.
pub struct Klotski {
    start: Tray,
    blocks: Vec<u8>,
    /// The top left of the four cells that the square block must cover.
    exit: Position,
}

/// The tray once `block` has moved by one cell, if it can.
fn pushed(tray: &Tray, block: u8, direction: Direction) -> Option<Tray> {
    let mut next = *tray;
    tray.find_all(&block).for_each(|cell| next[cell] = GAP);
    for cell in tray.find_all(&block) {
        let to = tray.step(cell, direction).filter(|&to| next[to] == GAP)?;
        next[to] = block;
    }
    Some(next)
}

/// Whether one block covers the 2×2 cells from `corner`, and no others.
fn is_square(tray: &Tray, corner: Position) -> bool {
    let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|offset| corner + offset);
    tray[corner] != GAP && tray.find_all(&tray[corner]).eq(cells)
}

impl SearchProblem for Klotski {
    type State = Tray;
    type Action = (char, Vec<Direction>);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Tray> {
        [self.start]
    }

    fn is_goal(&self, tray: &Tray) -> bool {
        is_square(tray, self.exit)
    }

    fn successors(&self, tray: &Tray, mut emit: impl FnMut(Self::Action, Tray, u32)) {
        for &block in &self.blocks {
            // The places that the block can slide to, nearest first, and the way to each.
            let (mut slides, mut done) = (vec![(*tray, Vec::new())], 0);
            while let Some((from, way)) = slides.get(done).cloned() {
                for direction in Direction::FOUR {
                    if let Some(to) = pushed(&from, block, direction)
                        && slides.iter().all(|(seen, _)| *seen != to)
                    {
                        let way = [&way[..], &[direction]].concat();
                        emit((block.into(), way.clone()), to, 1);
                        slides.push((to, way));
                    }
                }
                done += 1;
            }
        }
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    /// It does not matter which block has which letter, nor which side is the left.
    fn symmetry(&self) -> Option<impl Symmetry<Tray>> {
        Some(|tray: &Tray| tray.canonical_pieces(&self.blocks, &[Transform::MirrorLeftRight]))
    }
}

impl Klotski {
    /// The layout that `grid` draws, or what is wrong with it.
    fn new(grid: &Grid<u8>) -> Result<Self, String> {
        let start: Tray = grid.to_small().map_err(|error| error.to_string())?;
        let mut blocks = Vec::new();
        for (cell, &block) in grid.iter().filter(|&(_, &block)| block != GAP) {
            let joined = grid.distances([cell], |&other| other == block);
            if grid.find_all(&block).any(|other| joined[other].is_none()) {
                let letter = char::from(block);
                return Err(format!(
                    "two blocks are called {letter}; give each a letter"
                ));
            } else if !blocks.contains(&block) {
                blocks.push(block);
            }
        }
        let squares = grid.positions().filter(|&cell| is_square(&start, cell));
        if squares.count() != 1 || grid.columns() % 2 == 1 {
            return Err("a tray needs one block of 2x2, and an even number of columns".into());
        }
        let exit = Position::new(grid.rows() - 2, grid.columns() / 2 - 1);
        Ok(Self {
            start,
            blocks,
            exit,
        })
    }
}

impl Puzzle for Klotski {
    const NAME: &str = "klotski";
    const ABOUT: &str = "slide the square block to the bottom of the tray";
    const SAMPLES: &[(&str, &str)] = &[("klotski.txt", include_str!("../samples/klotski.txt"))];

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let legend = Legend::new().floor('.').pieces('A'..='Z', "block");
        let reader = legend.map(|symbol| symbol as u8).reader();
        reader.read_with_input(input, |board, input| {
            let layout = Self::new(board.grid());
            cases.push(layout.map_err(|cause| input.error(board.place(), cause))?)
        })
    }
}
