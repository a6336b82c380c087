//! The first eight jumps of English peg solitaire, with each of the kit's boards as the state.

use statewalk::engines::Bfs;
use statewalk_benches::arguments::sized;
use statewalk_benches::{each, settings};
use statewalk_kit::prelude::*;

const BOARD: [&str; 7] = [
    "##ooo##", "##ooo##", "ooooooo", "ooo.ooo", "ooooooo", "##ooo##", "##ooo##",
];

/// The start, all the holes, and how many pegs are to be left.
struct Pegs<B>(B, CellSet, u32);

macro_rules! on_grids {
    ($($board:ty),*) => {$(
        impl SearchProblem for Pegs<$board> {
            type State = $board;
            type Action = ();
            type Cost = u32;

            fn starts(&self) -> impl IntoIterator<Item = $board> {
                [self.0.clone()]
            }

            fn is_goal(&self, board: &$board) -> bool {
                board.find_all(&b'o').count() == self.2 as usize
            }

            fn successors(&self, board: &$board, mut emit: impl FnMut((), $board, u32)) {
                for to in board.find_all(&b'.') {
                    for direction in Direction::FOUR {
                        let (over, from) = (to + direction, to + direction + direction);
                        if board.get(from) == Some(&b'o') && board[over] == b'o' {
                            let mut next = board.clone();
                            (next[from], next[over], next[to]) = (b'.', b'.', b'o');
                            emit((), next, 1);
                        }
                    }
                }
            }
        }
    )*};
}
on_grids!(Grid<u8>, SmallGrid<u8, 49>);

impl SearchProblem for Pegs<CellSet> {
    type State = CellSet;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = CellSet> {
        [self.0]
    }

    fn is_goal(&self, pegs: &CellSet) -> bool {
        pegs.len() == self.2
    }

    fn successors(&self, &pegs: &CellSet, mut emit: impl FnMut((), CellSet, u32)) {
        for direction in Direction::FOUR {
            let back = direction.opposite();
            let jumpers = ((self.1 - pegs).shifted(back) & pegs).shifted(back) & pegs;
            for from in jumpers.iter() {
                let over = from + direction;
                emit(
                    (),
                    pegs.without(from).without(over).with(over + direction),
                    1,
                );
            }
        }
    }
}

fn main() -> Result<(), TooLarge> {
    let mut criterion = settings().configure_from_args();
    let mut group = criterion.benchmark_group("pegs");
    let grid = Grid::from_rows(BOARD.map(str::bytes));
    let left = sized(24, 29);
    let holes = grid.to_set(|&cell| cell != b'#')?;
    let set = Pegs(grid.to_set::<1>(|&cell| cell == b'o')?, holes, left);
    let small = Pegs(grid.to_small::<49>()?, holes, left);
    each(&mut group, "Grid", &[Pegs(grid, holes, left)], solve);
    each(&mut group, "SmallGrid", &[small], solve);
    each(&mut group, "CellSet", &[set], solve);
    group.finish();
    criterion.final_summary();
    Ok(())
}

fn solve<B>(pegs: &Pegs<B>)
where
    Pegs<B>: SearchProblem<Cost = u32>,
{
    let report = Bfs::new().solve(pegs).unwrap();
    assert_eq!(report.cost(), Some(32 - pegs.2));
}
