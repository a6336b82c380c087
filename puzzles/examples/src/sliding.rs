//! The 8-puzzle and the 15-puzzle, with no heuristic: they only say which tiles to forget. A case is
//! a line of 9 or 16 numbers, row by row, with 0 for the gap.

use statewalk_kit::prelude::*;

/// The tile in each cell. A small board leaves the last cells unused.
type Tiles = [u8; 16];

/// Stands for every tile that is forgotten.
const ANY: u8 = u8::MAX;

/// One board.
pub struct Sliding {
    side: usize,
    start: Tiles,
    goal: Tiles,
}

impl SearchProblem for Sliding {
    type State = Tiles;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Tiles> {
        [self.start]
    }

    fn is_goal(&self, tiles: &Tiles) -> bool {
        *tiles == self.goal
    }

    fn successors(&self, tiles: &Tiles, mut emit: impl FnMut(Direction, Tiles, u32)) {
        let (gap, side) = (
            tiles.iter().take_while(|&&tile| tile != 0).count(),
            self.side,
        );
        let cells = [
            gap.checked_sub(side),
            (gap % side + 1 < side).then(|| gap + 1),
            (gap / side + 1 < side).then(|| gap + side),
            (gap % side > 0).then(|| gap - 1),
        ];
        for (direction, cell) in Direction::FOUR.into_iter().zip(cells) {
            if let Some(cell) = cell {
                let mut next = *tiles;
                next.swap(gap, cell);
                emit(direction, next, 1);
            }
        }
    }

    fn uniform_cost(&self) -> Option<u32> {
        Some(1)
    }

    /// Each table knows the gap and four of the tiles.
    fn abstractions(&self) -> Option<impl Abstractions<Tiles>> {
        let four = |group| {
            move |tiles: &Tiles| {
                tiles.map(|tile| {
                    if tile == 0 || (tile - 1) / 4 == group {
                        tile
                    } else {
                        ANY
                    }
                })
            }
        };
        Some(
            forget(four(0))
                .or(four(1))
                .or(four(2))
                .or(four(3))
                .towards(&self.goal, self.side),
        )
    }
}

impl Sliding {
    /// The board that is already solved.
    fn solved(side: u8) -> Self {
        let mut goal = [ANY; 16];
        for cell in 0..side * side {
            goal[usize::from(cell)] = (cell + 1) % (side * side);
        }
        let (side, start) = (side.into(), goal);
        Self { side, start, goal }
    }

    fn new(tiles: &[u8]) -> Option<Self> {
        let side = [3, 4]
            .into_iter()
            .find(|side| usize::from(side * side) == tiles.len())?;
        let mut board = Self::solved(side);
        board.start[..tiles.len()].copy_from_slice(tiles);
        (0..side * side)
            .all(|tile| tiles.contains(&tile))
            .then_some(board)
    }
}

impl Puzzle for Sliding {
    const NAME: &str = "sliding";
    const ABOUT: &str = "slide numbered tiles into order, with no heuristic written";
    const SAMPLES: &[(&str, &str)] = &[("sliding.txt", include_str!("../samples/sliding.txt"))];

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        while input.skip_blank_lines()?
            && let Some(line) = input.line()?
        {
            let fault = || line.error("a board has each number from 0 to 8, or from 0 to 15, once");
            match line
                .numbers()
                .and_then(|tiles| Self::new(&tiles).ok_or_else(fault))
            {
                Ok(board) => cases.push(board)?,
                Err(error) => input.skip_case(error)?,
            }
        }
        Ok(())
    }

    fn scene(&self, tiles: &Tiles) -> Scene {
        let side = if self.side == 3 { 3 } else { 4 };
        let pieces = (0..side * side).zip(tiles).filter(|&(_, &tile)| tile != 0);
        pieces.fold(Scene::new(None, ""), |scene, (cell, tile)| {
            scene.piece(
                Position::new(cell / side, cell % side),
                Role::Other,
                "tile",
                tile,
            )
        })
    }

    /// 8-puzzles, each shuffled by many random moves.
    fn generate(
        request: &Generation,
        random: &mut Random,
        out: &mut dyn std::io::Write,
    ) -> Result<(), GenerateError> {
        let board = Self::solved(3);
        for _ in 0..request.count() {
            let mut tiles = board.goal;
            for _ in 0..1000 + random.below(2) {
                let mut moves = Vec::new();
                board.successors(&tiles, |_, next, _| moves.push(next));
                tiles = random.pick(&moves).copied().unwrap_or(tiles);
            }
            let numbers: Vec<_> = tiles[..9].iter().map(u8::to_string).collect();
            writeln!(out, "{}", numbers.join(" "))?;
        }
        Ok(())
    }
}
