//! Variations of a level, for any puzzle that is drawn with symbols.
//!
//! The drawing is changed and read back by the puzzle's own reader, so a plugin needs no code for
//! it. The caller does the searching, with whatever limits and threads it has.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use statewalk_kit::{Drawing, Grid, Input, Options, Position, Random, Role, Symbol};

use crate::plugin::{Entry, Plugin};

/// The cells of a level, in the puzzle's symbols.
pub type Cells = Grid<char>;

/// A variation is given up after so many drawings that are no change, or that the reader refuses.
const ATTEMPTS: usize = 64;
/// The chance of one more edit, after each.
const ANOTHER_EDIT: f64 = 0.5;

/// One level, and the best that has been made of it so far.
pub struct Variations {
    plugin: Plugin,
    options: Options,
    drawing: Drawing,
    floor: char,
    wall: Option<char>,
    /// The cells that may change, and those of them that are no part of the level's frame.
    unlocked: Vec<Position>,
    inner: Vec<Position>,
    /// How many warnings the reader has for the level itself. A variation may have no more.
    warnings: usize,
    best: (Cells, Rank),
}

/// How good a level is: whether it passes the caller's filters, and then its optimum if it has one.
type Rank = (bool, Option<f64>);

impl Variations {
    /// For the level in `drawing`, read with `options`. The `locked` cells stay as they are.
    /// The error says why it cannot be varied.
    pub fn new(
        plugin: Plugin,
        options: Options,
        drawing: Drawing,
        locked: &[Position],
    ) -> Result<Self, String> {
        let cells = drawing.cells().clone();
        let commonest = |role: Option<Role>| {
            let symbols = drawing.legend().iter();
            let symbols = symbols.filter(|it| role.is_none_or(|role| it.role() == role));
            (symbols.map(Symbol::character)).min_by_key(|it| Reverse(cells.find_all(it).count()))
        };
        let floor = commonest(Some(Role::Floor)).or_else(|| commonest(None));
        let (floor, wall) = (floor.unwrap_or(' '), commonest(Some(Role::Wall)));
        let frame = frame(&cells, floor, wall);
        let locked: HashSet<_> = locked.iter().collect();
        let is_unlocked = |cell: &Position| !locked.contains(cell);
        let unlocked: Vec<_> = cells.positions().filter(is_unlocked).collect();
        let mut variations = Self {
            inner: unlocked.iter().copied().filter(|&it| !frame[it]).collect(),
            best: (cells, (false, None)),
            warnings: 0,
            plugin,
            options,
            drawing,
            floor,
            wall,
            unlocked,
        };
        (_, variations.warnings) = (variations.try_read(variations.original()))
            .map_err(|cause| format!("its drawing alone is no whole case: {cause}"))?;
        Ok(variations)
    }

    /// The level as it was given.
    pub fn original(&self) -> &Cells {
        self.drawing.cells()
    }

    /// A file of these levels, which the puzzle reads.
    pub fn file<'a>(&self, levels: impl IntoIterator<Item = &'a Cells>) -> String {
        let texts: Vec<_> = levels.into_iter().map(|it| self.drawing.text(it)).collect();
        self.drawing.preamble().to_owned() + &texts.join("\n")
    }

    /// The case that `cells` draw, unless the reader refuses it or has something new to warn of.
    pub fn read(&self, cells: &Cells) -> Option<Entry> {
        let (entry, warnings) = self.try_read(cells).ok()?;
        (warnings <= self.warnings).then_some(entry)
    }

    fn try_read(&self, cells: &Cells) -> Result<(Entry, usize), String> {
        let warnings = Rc::new(Cell::new(0));
        let heard = Rc::clone(&warnings);
        let input = Input::from_text("<variation>", self.file([cells]));
        let input = input.on_warning(move |_| heard.set(heard.get() + 1));
        let entry = self.plugin.read_one(input, &self.options)?;
        Ok((entry, warnings.get()))
    }

    /// A level that is a few edits away from the best so far, and its case. An edit moves a symbol,
    /// or builds or removes a wall. The pieces stay the same, and so does a frame of walls.
    pub fn vary(&self, seed: u64) -> Option<(Cells, Entry)> {
        let (random, best) = (&mut Random::new(seed), &self.best.0);
        (0..ATTEMPTS).find_map(|_| {
            let mut cells = best.clone();
            self.edit(&mut cells, random)?;
            while random.chance(ANOTHER_EDIT) {
                self.edit(&mut cells, random)?;
            }
            let is_new = cells != *best && cells != *self.original();
            let entry = is_new.then(|| self.read(&cells))??;
            Some((cells, entry))
        })
    }

    fn edit(&self, cells: &mut Cells, random: &mut Random) -> Option<()> {
        let target = *random.pick(&self.inner)?;
        match self.wall.filter(|_| random.chance(0.5)) {
            Some(wall) if cells[target] == wall => cells[target] = self.floor,
            Some(wall) if cells[target] == self.floor => cells[target] = wall,
            _ => {
                // The symbol is chosen first, so that one player moves as often as a hundred walls.
                let groups = by_symbol(cells, &self.inner);
                let group = random.pick(&groups)?;
                self.shift(cells, *random.pick(group)?, target);
            }
        }
        Some(())
    }

    /// Swaps two symbols. If either is part of a block, it moves what is at `from` whole, onto floor.
    fn shift(&self, cells: &mut Cells, from: Position, to: Position) {
        let (symbol, piece) = (cells[from], self.piece(cells, from));
        if piece.len() == 1 && self.piece(cells, to).len() == 1 {
            return cells.swap(from, to);
        }
        let moved = |cell: &Position| {
            let row = (cell.row + to.row).checked_sub(from.row)?;
            let next = Position::new(row, (cell.column + to.column).checked_sub(from.column)?);
            let are_free = self.inner.contains(cell) && self.inner.contains(&next);
            (are_free && (cells[next] == self.floor || piece.contains(&next))).then_some(next)
        };
        if let Some(moved) = piece.iter().map(moved).collect::<Option<Vec<_>>>() {
            fill(cells, &piece, self.floor);
            fill(cells, &moved, symbol);
        }
    }

    /// The cells that go together with `cell`: all of its block, or itself alone.
    fn piece(&self, cells: &Cells, cell: Position) -> Vec<Position> {
        if !self.has_role(cells[cell], Role::Block) {
            return vec![cell];
        }
        let joined = cells.distances([cell], |&other| other == cells[cell]);
        let piece = cells.positions().filter(|&it| joined[it].is_some());
        piece.collect()
    }

    fn has_role(&self, symbol: char, role: Role) -> bool {
        (self.drawing.legend().iter()).any(|it| (it.character(), it.role()) == (symbol, role))
    }

    /// Makes `cells` the level to vary, if it is at least as good as the best so far. Taking equals
    /// lets the climb cross a plateau.
    pub fn offer(&mut self, cells: &Cells, rank: Rank) {
        if rank.1.is_some() && rank >= self.best.1 {
            self.best = (cells.clone(), rank);
        }
    }

    /// Turns symbols of `cells` into floor for as long as the case that is left `holds`. In the end no
    /// one cell or block can go, nor two that the reader wants together, such as a box and a goal.
    ///
    /// # Errors
    ///
    /// The first of `holds`. `cells` is then the simplest level so far.
    pub fn simplify<E>(
        &self,
        cells: &mut Cells,
        mut holds: impl FnMut(Entry) -> Result<bool, E>,
    ) -> Result<(), E> {
        let unlocked: HashSet<_> = self.unlocked.iter().collect();
        let is_unlocked = |cell: &Position| unlocked.contains(cell);
        // It says whether the reader took the level.
        let mut try_without = |cells: &mut Cells, group: &[Position]| {
            let mut simpler = cells.clone();
            fill(&mut simpler, group, self.floor);
            let Some(entry) = self.read(&simpler) else {
                return Ok(false);
            };
            if holds(entry)? {
                *cells = simpler;
            }
            Ok(true)
        };
        loop {
            let before = cells.clone();
            let mut left = self.unlocked.clone();
            left.retain(|&it| self.piece(&before, it).iter().all(is_unlocked));
            left.retain(|&it| before[it] != self.floor && !self.has_role(before[it], Role::Floor));
            // All the cells of one symbol may be one piece, or terrain that never mattered.
            for group in by_symbol(&before, &left).iter().filter(|it| it.len() > 1) {
                try_without(cells, group)?;
            }
            let mut refused = Vec::new();
            for cell in left {
                let (piece, is_gone) = (self.piece(cells, cell), cells[cell] == self.floor);
                if !is_gone
                    && !try_without(cells, &piece)?
                    && piece.len() == 1
                    && Some(before[cell]) != self.wall
                {
                    refused.push(cell);
                }
            }
            for (index, &first) in refused.iter().enumerate() {
                for &second in &refused[..index] {
                    if cells[first] != self.floor && cells[second] != self.floor {
                        try_without(cells, &[first, second])?;
                    }
                }
            }
            if *cells == before {
                return Ok(());
            }
        }
    }
}

fn fill(cells: &mut Cells, positions: &[Position], symbol: char) {
    for &position in positions {
        cells[position] = symbol;
    }
}

/// `positions`, in groups that show the same symbol.
fn by_symbol(cells: &Cells, positions: &[Position]) -> Vec<Vec<Position>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &position in positions {
        groups.entry(cells[position]).or_default().push(position);
    }
    groups.into_values().collect()
}

/// Which cells are the walls that enclose a level, or the empty floor beyond them. A level that is
/// open to its edge has none.
fn frame(cells: &Cells, floor: char, wall: Option<char>) -> Grid<bool> {
    let last = cells.bottom_right();
    let is_edge =
        |it: &Position| [0, last.row].contains(&it.row) || [0, last.column].contains(&it.column);
    let mut frame = cells.map(|_| false);
    let mut open: Vec<_> = cells.positions().filter(is_edge).collect();
    while let Some(cell) = open.pop() {
        if std::mem::replace(&mut frame[cell], true) || Some(cells[cell]) == wall {
            continue;
        }
        if cells[cell] != floor || wall.is_none() {
            return cells.map(|_| false);
        }
        open.extend(cells.neighbors(cell).map(|(_, next)| next));
    }
    frame
}
