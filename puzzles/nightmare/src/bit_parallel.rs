//! A search for mazes of at most 64 cells, which moves every cell at once.
//!
//! A set of cells is one word, and a move in one direction is a shift. For each minute it keeps a
//! *layer*: for each timer `t`, the cells that can be reached by then with more than `t` left.

use statewalk::engines::Bfs;
use statewalk::{Context, Guarantee, StopReason, Verdict};
use statewalk_kit::prelude::*;

use crate::{Nightmare, State, Tile};

const MOST_CELLS: usize = u64::BITS as usize;

/// One expansion is one minute. An observer is shown breadth-first search, which takes the same steps.
#[derive(Default)]
pub(crate) struct BitParallel {
    /// The layers, one after another, and then stale words that wait to be overwritten.
    history: Vec<u64>,
    watched: Bfs<State, u32>,
}

impl BitParallel {
    pub(crate) const NAME: &str = "bit-parallel";

    pub(crate) fn entry() -> EngineEntry<Nightmare, Self> {
        EngineEntry::new(
            Self::NAME,
            "moves all cells of a small maze at once",
            |_| Self::default(),
        )
        .guarantee("optimal")
        .suits(|case| {
            Self::fits(case)
                .then_some(())
                .ok_or_else(|| format!("the maze has more than {MOST_CELLS} cells"))
        })
    }

    pub(crate) fn fits(case: &Nightmare) -> bool {
        case.maze.len() <= MOST_CELLS
    }
}

impl Engine<Nightmare> for BitParallel {
    fn search(&mut self, context: &mut Context<'_, Nightmare>) -> Verdict<Nightmare> {
        let case = context.problem();
        if context.is_observed() {
            return self.watched.search(context);
        }
        let cells = Cells::of(&case.maze);
        // A shortest route has fewer moves than the maze has cells, so a longer timer changes nothing.
        let timers = (case.full_timer as usize).min(MOST_CELLS);
        let history = &mut self.history;
        history.resize(history.len().max(timers), 0);
        history[..timers].fill(1 << case.maze.index_of(case.start));
        let (mut minutes, mut used) = (0, timers);
        loop {
            if history.len() < used + timers {
                history.resize(used + timers, 0);
            }
            let (layers, next) = history.split_at_mut(used);
            let last = &layers[used - timers..];
            if last[0] & cells.exits != 0 {
                context.note_bytes(size_of_val(layers));
                let states = trace_back(case, &cells, layers, timers, minutes);
                return context.solved(states, Guarantee::Optimal);
            }
            context.note_lower_bound(minutes + 1);
            context.checkpoint(1, || size_of_val(layers))?;
            let stats = context.stats_mut();
            (stats.expanded, stats.generated) = (stats.expanded + 1, stats.generated + 1);
            if !advance(last, &mut next[..timers], &cells) {
                return Ok(None);
            }
            used += timers;
            minutes = context.add(minutes, 1).ok_or(StopReason::Cost)?;
        }
    }
}

/// The kinds of cell, as sets.
struct Cells {
    open: u64,
    exits: u64,
    resets: u64,
    first_column: u64,
    width: u32,
}

impl Cells {
    fn of(maze: &Grid<Tile>) -> Self {
        let mut bytes = [Tile::Wall as u8; MOST_CELLS];
        for (byte, &tile) in bytes.iter_mut().zip(maze.cells()) {
            *byte = tile as u8;
        }
        // A tile is two bits. The product gathers one bit from each of eight bytes.
        let plane = |bit: u32| {
            let eights = bytes.as_chunks::<8>().0.iter().rev();
            eights.fold(0, |set, &eight| {
                let bits = u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101;
                set << 8 | bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
            })
        };
        let (low, high) = (plane(0), plane(1));
        let set_of = |tile: Tile| {
            let matching = |plane: u64, bit: u8| {
                if tile as u8 >> bit & 1 == 1 {
                    plane
                } else {
                    !plane
                }
            };
            matching(low, 0) & matching(high, 1)
        };
        let width = maze.columns();
        let first_column = (0..maze.rows()).fold(0, |set, row| set | 1 << (row * width));
        Self {
            open: !set_of(Tile::Wall),
            exits: set_of(Tile::Exit),
            resets: set_of(Tile::Reset),
            first_column,
            width,
        }
    }

    /// Where the cells of `set` lead, in the order of [`Direction::FOUR`].
    #[inline]
    fn moved(&self, set: u64) -> [u64; 4] {
        let (right, left) = (
            set << 1 & !self.first_column,
            (set & !self.first_column) >> 1,
        );
        // Two shifts, since a row may be as wide as the word.
        let rest = self.width - 1;
        [set >> 1 >> rest, right, set << 1 << rest, left]
    }

    #[inline]
    fn beside(&self, set: u64) -> u64 {
        let [up, right, down, left] = self.moved(set);
        (up | right | down | left) & self.open
    }
}

/// Writes the layer that follows `last` by a minute, and says whether it holds anything new.
#[inline]
fn advance(last: &[u64], next: &mut [u64], cells: &Cells) -> bool {
    let can_move = last.get(1).copied().unwrap_or(0);
    let refilled = cells.beside(can_move) & cells.resets;
    let (mut with_more, mut new) = (0, 0);
    for (set, &old) in next.iter_mut().zip(last).rev() {
        *set = old | cells.beside(with_more) | refilled;
        new |= *set ^ old;
        with_more = old;
    }
    new != 0
}

/// Walks back from an exit, each time to a neighbour that had enough timer a minute earlier.
fn trace_back(
    case: &Nightmare,
    cells: &Cells,
    layers: &[u64],
    timers: usize,
    minutes: u32,
) -> Vec<State> {
    let lowest = |set: u64| set & set.wrapping_neg();
    let mut cell = lowest(layers[minutes as usize * timers] & cells.exits);
    let (mut states, mut needed) = (vec![case.start(); minutes as usize + 1], 0);
    for (minute, state) in states[1..].iter_mut().enumerate().rev() {
        state.cell = case.maze.position_at(cell.trailing_zeros() as usize);
        needed = if cell & cells.resets == 0 {
            needed + 1
        } else {
            1
        };
        cell = lowest(cells.beside(cell) & layers[minute * timers + needed]);
    }
    let mut timer = case.full_timer;
    for state in &mut states[1..] {
        timer = if case.maze[state.cell] == Tile::Reset {
            case.full_timer
        } else {
            timer - 1
        };
        state.timer = timer;
    }
    states
}
