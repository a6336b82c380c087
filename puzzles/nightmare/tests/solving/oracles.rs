//! Nightmare solved three more ways, on the judge's own digits.

use std::collections::{HashMap, VecDeque};

type Cell = (usize, usize);

#[derive(Clone, Debug)]
pub(crate) struct Maze {
    pub(crate) cells: Vec<Vec<u8>>,
    pub(crate) start: Cell,
    pub(crate) timer: u32,
}

impl Maze {
    fn digit(&self, (row, column): Cell) -> u8 {
        self.cells
            .get(row)
            .and_then(|row| row.get(column))
            .map_or(0, |&digit| digit)
    }

    /// The cells that one survives a move to, each with the timer there.
    fn moves(&self, (row, column): Cell, timer: u32) -> Vec<(Cell, u32)> {
        let beside = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        let survived = beside
            .into_iter()
            .filter(|&cell| self.digit(cell) != 0 && timer - 1 > 0);
        survived
            .map(|cell| {
                (
                    cell,
                    if self.digit(cell) == 4 {
                        self.timer
                    } else {
                        timer - 1
                    },
                )
            })
            .collect()
    }

    pub(crate) fn by_pathfinding(&self) -> Option<u32> {
        let moves = |&(cell, timer): &(Cell, u32)| self.moves(cell, timer);
        let path = pathfinding::prelude::bfs(&(self.start, self.timer), moves, |&(cell, _)| {
            self.digit(cell) == 3
        })?;
        u32::try_from(path.len() - 1).ok()
    }

    /// Enters a cell again only with more timer than ever before.
    pub(crate) fn by_best_timer(&self) -> Option<u32> {
        let mut best = HashMap::from([(self.start, self.timer)]);
        self.breadth_first(|cell, timer| {
            let best = best.entry(cell).or_insert(0);
            std::mem::replace(best, timer.max(*best)) < timer
        })
    }

    /// Enters each reset once, and other cells freely. Copies within one minute are merged, which
    /// the classic program does not bother with, so that long timers stay practical.
    pub(crate) fn by_single_use_resets(&self) -> Option<u32> {
        let mut maze = self.clone();
        let mut layer = vec![(self.start, self.timer)];
        for minutes in 0.. {
            if layer.iter().any(|&(cell, _)| self.digit(cell) == 3) {
                return Some(minutes);
            }
            layer = layer
                .iter()
                .flat_map(|&(cell, timer)| maze.moves(cell, timer))
                .collect();
            layer.sort_unstable();
            layer.dedup();
            for &((row, column), _) in layer.iter().filter(|&&(cell, _)| self.digit(cell) == 4) {
                maze.cells[row][column] = 0;
            }
            if layer.is_empty() {
                break;
            }
        }
        None
    }

    fn breadth_first(&self, mut may_enter: impl FnMut(Cell, u32) -> bool) -> Option<u32> {
        let mut queue = VecDeque::from([(self.start, self.timer, 0)]);
        while let Some((cell, timer, minutes)) = queue.pop_front() {
            if self.digit(cell) == 3 {
                return Some(minutes);
            }
            let entered = self
                .moves(cell, timer)
                .into_iter()
                .filter(|&(cell, timer)| may_enter(cell, timer));
            queue.extend(entered.map(|(cell, timer)| (cell, timer, minutes + 1)));
        }
        None
    }
}
