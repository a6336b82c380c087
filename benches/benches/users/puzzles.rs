//! Puzzles as a user writes them from the manual: no `#[inline]`, and no tricks.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::DerefMut;

use statewalk_kit::prelude::*;

/// Every order of the top `COUNT` of ten pancakes, at four bits a pancake.
pub(crate) struct Pancakes<const COUNT: u32>;

impl<const COUNT: u32> SearchProblem for Pancakes<COUNT> {
    type State = u64;
    type Action = u32;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [0x98_7654_3210]
    }

    fn is_goal(&self, &stack: &u64) -> bool {
        stack == 0
    }

    fn successors(&self, &stack: &u64, mut emit: impl FnMut(u32, u64, u32)) {
        let mut flipped = stack & 15;
        for top in 2..=COUNT {
            flipped = flipped << 4 | stack >> (4 * (top - 1)) & 15;
            emit(top, stack >> (4 * top) << (4 * top) | flipped, 1);
        }
    }
}

/// Every anagram of a word, by swapping neighbours.
pub(crate) struct Words<W>(pub(crate) W);

impl<W: DerefMut<Target = [u8]> + Clone + Eq + Hash + Debug> SearchProblem for Words<W> {
    type State = W;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = W> {
        [self.0.clone()]
    }

    fn is_goal(&self, word: &W) -> bool {
        word[0] == b'z'
    }

    fn successors(&self, word: &W, mut emit: impl FnMut(usize, W, u32)) {
        for at in 1..word.len() {
            if word[at - 1] != word[at] {
                let mut next = word.clone();
                next.swap(at - 1, at);
                emit(at, next, 1);
            }
        }
    }
}

/// Cells cost 1 to 9. A run is 4 to 10 cells long, and then comes a turn.
pub(crate) struct Runs(pub(crate) Grid<u8>);

impl SearchProblem for Runs {
    type State = (Position, bool);
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = (Position, bool)> {
        [(Position::new(0, 0), false), (Position::new(0, 0), true)]
    }

    fn is_goal(&self, &(cell, _): &(Position, bool)) -> bool {
        cell == self.0.bottom_right()
    }

    fn successors(
        &self,
        &(from, is_across): &(Position, bool),
        mut emit: impl FnMut(Direction, (Position, bool), u32),
    ) {
        let directions = if is_across {
            [Direction::Left, Direction::Right]
        } else {
            [Direction::Up, Direction::Down]
        };
        for direction in directions {
            let mut cost = 0;
            for (passed, cell) in self.0.ray(from, direction).take(10).enumerate() {
                cost += u32::from(self.0[cell]);
                if passed >= 3 {
                    emit(direction, (cell, !is_across), cost);
                }
            }
        }
    }

    fn heuristic(&self, &(cell, _): &(Position, bool)) -> u32 {
        cell.manhattan(self.0.bottom_right())
    }

    fn indexing(&self) -> Option<impl Indexing<(Position, bool)>> {
        Some(index_by((&self.0, [false, true]), |&state| state))
    }
}

/// A maze in which a step costs 1, and a turn 1,000.
pub(crate) struct Turns(pub(crate) Grid<char>);

impl SearchProblem for Turns {
    type State = (Position, Direction);
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = (Position, Direction)> {
        [(Position::new(0, 0), Direction::Right)]
    }

    fn is_goal(&self, &(cell, _): &(Position, Direction)) -> bool {
        cell == self.0.bottom_right()
    }

    fn successors(
        &self,
        &(cell, facing): &(Position, Direction),
        mut emit: impl FnMut(Direction, (Position, Direction), u32),
    ) {
        if let Some(next) = self.0.step(cell, facing)
            && self.0[next] != '#'
        {
            emit(facing, (next, facing), 1);
        }
        for turned in [facing.turn_left(), facing.turn_right()] {
            emit(turned, (cell, turned), 1000);
        }
    }

    fn heuristic(&self, &(cell, _): &(Position, Direction)) -> u32 {
        cell.manhattan(self.0.bottom_right())
    }

    fn indexing(&self) -> Option<impl Indexing<(Position, Direction)>> {
        Some(index_by((&self.0, Direction::FOUR), |&state| state))
    }
}

/// Collecting the coins `0` to `5` of a maze.
pub(crate) struct Coins(pub(crate) Grid<char>);

impl SearchProblem for Coins {
    type State = (Position, u8);
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = (Position, u8)> {
        [(Position::new(0, 0), 0)]
    }

    fn is_goal(&self, &(_, held): &(Position, u8)) -> bool {
        held == 63
    }

    fn successors(
        &self,
        &(from, held): &(Position, u8),
        mut emit: impl FnMut(Direction, (Position, u8), u32),
    ) {
        for (direction, cell) in self.0.neighbors(from) {
            match self.0[cell] {
                '#' => {}
                coin @ '0'..='5' => emit(direction, (cell, held | 1 << (coin as u8 - b'0')), 1),
                _ => emit(direction, (cell, held), 1),
            }
        }
    }

    fn indexing(&self) -> Option<impl Indexing<(Position, u8)>> {
        Some(index_by((&self.0, 0..64), |&state| state))
    }
}

/// Two robots change corners, one step at a time. Nothing numbers the states, so they are hashed.
pub(crate) struct Robots(pub(crate) Grid<char>);

impl SearchProblem for Robots {
    type State = [Position; 2];
    type Action = (usize, Direction);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [Position; 2]> {
        [[Position::new(0, 0), self.0.bottom_right()]]
    }

    fn is_goal(&self, robots: &[Position; 2]) -> bool {
        *robots == [self.0.bottom_right(), Position::new(0, 0)]
    }

    fn successors(
        &self,
        robots: &[Position; 2],
        mut emit: impl FnMut((usize, Direction), [Position; 2], u32),
    ) {
        for robot in 0..2 {
            for (direction, cell) in self.0.open_neighbors(robots[robot], |&tile| tile != '#') {
                if cell != robots[1 - robot] {
                    let mut next = *robots;
                    next[robot] = cell;
                    emit((robot, direction), next, 1);
                }
            }
        }
    }
}

/// A cave whose cells each forbid one of three tools. A step costs 1, and a change of tool 7.
pub(crate) struct Tools(pub(crate) Grid<u8>);

impl SearchProblem for Tools {
    type State = (Position, u8);
    type Action = &'static str;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = (Position, u8)> {
        let corner = Position::new(0, 0);
        [(corner, (self.0[corner] + 1) % 3)]
    }

    fn is_goal(&self, &(cell, _): &(Position, u8)) -> bool {
        cell == self.0.bottom_right()
    }

    fn successors(
        &self,
        &(from, tool): &(Position, u8),
        mut emit: impl FnMut(&'static str, (Position, u8), u32),
    ) {
        for (direction, cell) in self.0.neighbors(from) {
            if self.0[cell] != tool {
                emit(direction.name(), (cell, tool), 1);
            }
        }
        emit("change", (from, 3 - tool - self.0[from]), 7);
    }

    fn heuristic(&self, &(cell, _): &(Position, u8)) -> u32 {
        cell.manhattan(self.0.bottom_right())
    }

    fn indexing(&self) -> Option<impl Indexing<(Position, u8)>> {
        Some(index_by((&self.0, 0..3), |&state| state))
    }
}

/// Four pieces start in a row, and each slides until a wall or another stops it. There is no goal.
pub(crate) struct Sliders(pub(crate) Grid<char>);

impl SearchProblem for Sliders {
    type State = [Position; 4];
    type Action = (usize, Direction);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [Position; 4]> {
        [[0, 1, 2, 3].map(|column| Position::new(0, column))]
    }

    fn is_goal(&self, pieces: &[Position; 4]) -> bool {
        pieces[0] == pieces[1]
    }

    fn successors(
        &self,
        pieces: &[Position; 4],
        mut emit: impl FnMut((usize, Direction), [Position; 4], u32),
    ) {
        for piece in 0..4 {
            for direction in Direction::FOUR {
                let ray = self.0.ray(pieces[piece], direction);
                let free = ray.take_while(|cell| self.0[*cell] != '#' && !pieces.contains(cell));
                if let Some(cell) = free.last() {
                    let mut next = *pieces;
                    next[piece] = cell;
                    emit((piece, direction), next, 1);
                }
            }
        }
    }
}

/// Every way in which pegs can come to stand on a board of 5 by 6, as they jump and take.
pub(crate) struct Pegs(pub(crate) [u8; 30]);

impl SearchProblem for Pegs {
    type State = [u8; 30];
    type Action = (usize, usize);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [u8; 30]> {
        [self.0]
    }

    fn is_goal(&self, board: &[u8; 30]) -> bool {
        *board == [0; 30]
    }

    fn successors(&self, board: &[u8; 30], mut emit: impl FnMut((usize, usize), [u8; 30], u32)) {
        for over in (0..30).filter(|&over| board[over] == 1) {
            for (step, has_room) in [
                (1, (1..5).contains(&(over % 6))),
                (6, (6..24).contains(&over)),
            ] {
                if has_room && board[over - step] != board[over + step] {
                    let mut next = *board;
                    next.swap(over - step, over + step);
                    next[over] = 0;
                    emit((over, step), next, 1);
                }
            }
        }
    }
}

/// The 8-puzzle, with the gap at the top left in the end.
pub(crate) struct Eight(pub(crate) [u8; 9]);

impl SearchProblem for Eight {
    type State = [u8; 9];
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [u8; 9]> {
        [self.0]
    }

    fn is_goal(&self, board: &[u8; 9]) -> bool {
        *board == [0, 1, 2, 3, 4, 5, 6, 7, 8]
    }

    fn successors(&self, board: &[u8; 9], mut emit: impl FnMut(usize, [u8; 9], u32)) {
        let gap = board.iter().position(|&tile| tile == 0).unwrap();
        let sides = [
            (gap >= 3, gap.wrapping_sub(3)),
            (gap % 3 < 2, gap + 1),
            (gap < 6, gap + 3),
            (gap % 3 > 0, gap.wrapping_sub(1)),
        ];
        for (is_inside, cell) in sides {
            if is_inside {
                let mut next = *board;
                next.swap(gap, cell);
                emit(cell, next, 1);
            }
        }
    }

    fn heuristic(&self, board: &[u8; 9]) -> u32 {
        let tiles = (0_u8..).zip(board).filter(|&(_, &tile)| tile != 0);
        let distance = |(cell, &tile): (u8, &u8)| {
            (cell / 3).abs_diff(tile / 3) + (cell % 3).abs_diff(tile % 3)
        };
        tiles.map(distance).map(u32::from).sum()
    }
}
