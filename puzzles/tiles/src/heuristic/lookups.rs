//! Looking a board up in tables.
//!
//! Both heuristics give each table a key that is a sum over the cells, of a term that depends only on
//! the cell and its tile. So one pass of vector additions finds all the keys of a board.

use std::array::from_fn;
use std::fmt;
use std::sync::Arc;

use statewalk::pattern::PatternDatabase;

use crate::Shape;
use crate::state::sealed::Word;

/// The largest board has ten lines, or five groups in two views.
const LANES: usize = 10;

/// The keys of a board, or what some of its cells add to them.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Keys([u32; LANES]);

pub(crate) struct Lookups {
    /// For each pair of cells and each pair of tiles in them, what those add to the keys.
    terms: Vec<Keys>,
    tables: Tables,
}

pub(super) enum Tables {
    /// For the key of a line, the moves that it adds to the Manhattan distance.
    Conflicts(Vec<u8>),
    /// A table for each group of tiles, and two keys for each table: the board's and its mirror's.
    Patterns(Vec<Arc<PatternDatabase>>),
}

impl Lookups {
    /// `term` gives what a key gains from a cell and the tile in it, which is never the blank.
    pub(super) fn new(shape: Shape, tables: Tables, term: impl Fn(usize, u8, u8) -> u32) -> Self {
        let terms = if shape.is_small() {
            pair_terms::<u64>(shape, term)
        } else {
            pair_terms::<u128>(shape, term)
        };
        Self { terms, tables }
    }

    /// As the option `heuristic` has it.
    pub(crate) fn name(&self) -> &'static str {
        match self.tables {
            Tables::Conflicts(_) => "linear-conflict",
            Tables::Patterns(_) => "pattern",
        }
    }

    /// A pattern's entry is the least over all places of the blank, so it can leap in one move.
    pub(crate) fn is_consistent(&self) -> bool {
        matches!(self.tables, Tables::Conflicts(_))
    }

    /// Kept out of line, so that a search by the Manhattan distance alone keeps its small loop.
    #[cold]
    #[inline(never)]
    pub(crate) fn estimate<W: Word>(&self, cells: W, manhattan: u16) -> u32 {
        let (pairs, choices) = (W::CELLS.div_ceil(2), 1 << (2 * W::TILE_BITS));
        let terms = &self.terms[..usize::from(pairs) * choices];
        let mut keys = [0; LANES];
        let keys = &mut keys[..W::LINES];
        for pair in 0..pairs {
            let Keys(term) = &terms[usize::from(pair) * choices + cells.pair(pair)];
            for (key, term) in keys.iter_mut().zip(term) {
                *key += term;
            }
        }
        match &self.tables {
            Tables::Conflicts(extra) => {
                let extras = keys.iter().map(|&key| u32::from(extra[key as usize]));
                u32::from(manhattan) + extras.sum::<u32>()
            }
            Tables::Patterns(tables) => {
                let (mut plain, mut mirrored) = (0, 0);
                for (table, keys) in tables.iter().zip(keys.chunks_exact(2)) {
                    plain += u32::from(table.distance(keys[0] as usize));
                    mirrored += u32::from(table.distance(keys[1] as usize));
                }
                plain.max(mirrored)
            }
        }
    }
}

fn pair_terms<W: Word>(shape: Shape, term: impl Fn(usize, u8, u8) -> u32) -> Vec<Keys> {
    let in_cell = |cell: u8| -> Vec<Keys> {
        let keys = |tile| Keys(from_fn(|lane| term(lane, cell, tile)));
        let counts = |tile: &u8| cell < shape.cells() && (1..shape.cells()).contains(tile);
        let tiles = 0..1 << W::TILE_BITS;
        tiles
            .map(|tile| Some(tile).filter(counts).map(keys).unwrap_or_default())
            .collect()
    };
    let mut terms = Vec::new();
    for cell in (0..W::CELLS).step_by(2) {
        let first = in_cell(cell);
        for Keys(high) in in_cell(cell + 1) {
            terms.extend(
                first
                    .iter()
                    .map(|Keys(low)| Keys(from_fn(|lane| low[lane] + high[lane]))),
            );
        }
    }
    terms
}

impl fmt::Debug for Lookups {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
