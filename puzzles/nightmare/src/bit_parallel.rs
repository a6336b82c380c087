//! A search for mazes of at most 64 cells, which moves every cell at once.
//!
//! A set of cells is one word, and a move in one direction is a shift. For each minute it keeps a
//! *layer*: for each timer `t`, the cells that can be reached by then with more than `t` left.

use statewalk::engines::Bfs;
use statewalk::{Context, Guarantee, Solution, StopReason, Verdict};
use statewalk_kit::prelude::*;

use crate::{Nightmare, State, Tile};

const MOST_CELLS: usize = u64::BITS as usize;

/// One expansion is one minute. An observer is shown breadth-first search, which takes the same steps.
#[derive(Default)]
pub(crate) struct BitParallel {
    /// The layers, one after another.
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
        history.clear();
        history.resize(timers, 1 << case.maze.index_of(case.start));
        let mut minutes = 0;
        loop {
            let reached = history[history.len() - timers];
            if reached & cells.exits != 0 {
                context.note_bytes(size_of_val(history.as_slice()));
                let route = trace_back(case, &cells, history.chunks_exact(timers), minutes);
                return Ok(Some(Solution::new(route, Guarantee::Optimal)));
            }
            context.note_lower_bound(minutes + 1);
            context.checkpoint(1, || size_of_val(history.as_slice()))?;
            let stats = context.stats_mut();
            (stats.expanded, stats.generated) = (stats.expanded + 1, stats.generated + 1);
            if !add_layer(history, timers, &cells) {
                return Ok(None);
            }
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
        [
            set.unbounded_shr(self.width),
            right,
            set.unbounded_shl(self.width),
            left,
        ]
    }

    #[inline]
    fn beside(&self, set: u64) -> u64 {
        let [up, right, down, left] = self.moved(set);
        (up | right | down | left) & self.open
    }
}

/// Adds the next minute's layer, and says whether it holds anything new.
#[inline]
fn add_layer(history: &mut Vec<u64>, timers: usize, cells: &Cells) -> bool {
    let last = history.len() - timers;
    let can_move = if timers > 1 { history[last + 1] } else { 0 };
    let refilled = cells.beside(can_move) & cells.resets;
    let mut new = 0;
    for index in last..last + timers {
        let with_more = if index + 1 < last + timers {
            history[index + 1]
        } else {
            0
        };
        let set = history[index] | cells.beside(with_more) | refilled;
        new |= set ^ history[index];
        history.push(set);
    }
    new != 0
}

/// Walks back from an exit, each time to a neighbour that had enough timer a minute earlier.
fn trace_back<'h>(
    case: &Nightmare,
    cells: &Cells,
    mut layers: impl DoubleEndedIterator<Item = &'h [u64]>,
    minutes: u32,
) -> Route<Nightmare> {
    let lowest = |set: u64| set & set.wrapping_neg();
    let mut cell = lowest(layers.next_back().map_or(0, |layer| layer[0] & cells.exits));
    let mut actions = vec![Direction::Up; minutes as usize];
    let mut needed = 0;
    for (action, layer) in actions.iter_mut().rev().zip(layers.rev()) {
        needed = if cell & cells.resets == 0 {
            needed + 1
        } else {
            1
        };
        let sides = cells.moved(cell);
        cell = lowest(cells.beside(cell) & layer[needed]);
        let side: usize = (1..4)
            .map(|side| side * usize::from(sides[side] == cell))
            .sum();
        *action = Direction::FOUR[side % 4].opposite();
    }

    let mut states = Vec::with_capacity(actions.len() + 1);
    let mut state = case.start();
    states.push(state);
    states.extend(actions.iter().map(|&direction| {
        state = case.arrive(
            &state,
            case.maze.step(state.cell, direction).unwrap_or(state.cell),
        );
        state
    }));
    Route::new(states, actions, minutes)
}
