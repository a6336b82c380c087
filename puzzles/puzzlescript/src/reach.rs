//! Step 3: what can ever happen in a level. For each bit of the board, may it be on, and off?
//!
//! Every rule and movement is applied to those two sets until they stop growing, with no regard for
//! order. So they may hold too much, but never too little. Walls turn out to be constant, and most
//! rules of a large game to be for other levels.

use std::mem::take;
use std::sync::Arc;

use statewalk_kit::Direction;

use crate::cell::{Cell, Fact};
use crate::game::{Game, Rule};
use crate::limits::{Halt, Watch};
use crate::names::{Name, Plane};
use crate::planes::{Cells, Planes, WORD, has_any_bit, intersect, unite};

/// After so many words have been read, a plane that grows is taken to grow to every cell.
const PATIENCE: usize = 30_000_000;

/// A game in one level.
pub(crate) struct Reach {
    pub(crate) game: Arc<Game>,
    pub(crate) start: Planes,
    /// Where a bit may be off, and where it may be on.
    may_be: [Planes; 2],
    /// For each plane.
    pub(crate) is_ever_on: Vec<bool>,
    /// For each plane, the round in which it last grew, and the present one.
    grew_in: Vec<usize>,
    round: usize,
    /// For each direction, the cells that have a neighbour that way.
    pub(crate) inland: Planes,
    everywhere: Cells,
    /// The words that have been read.
    work: usize,
}

/// A rule that can match in a level.
pub(crate) struct Placed<'a> {
    pub(crate) whole: &'a Rule,
    /// With only the tests that can fail, and the writes that can change something.
    pub(crate) pruned: Rule,
    /// For each segment, the cells at which it may begin.
    pub(crate) sites: Vec<Cells>,
}

impl Reach {
    /// `whole` is the level's board, of which `game` may see only a part.
    pub(crate) fn new(game: &Arc<Game>, whole: &Planes, watch: &Watch) -> Result<Self, Halt> {
        let mut reach = Self::at_start(game, whole);
        // A walk across the level takes a round for each step, but few rules have a part in it. So
        // those that have ever added something get rounds of their own.
        let (mut barren, mut fruitful) = (Vec::from_iter(&game.rules), Vec::new());
        let mut since = 0;
        loop {
            let count = fruitful.len();
            for rule in take(&mut barren) {
                if reach.apply(rule, since, watch)? {
                    fruitful.push(rule);
                } else {
                    barren.push(rule);
                }
            }
            if fruitful.len() == count {
                return Ok(reach);
            }
            since = reach.round;
            while reach.spread(&fruitful, watch)? {}
        }
    }

    /// The cells in which `plane` can change.
    pub(crate) fn varying(&self, plane: Plane) -> Cells {
        let mut cells = self.may_be[0][plane].to_vec();
        intersect(&mut cells, self.words((plane, true), 0));
        cells
    }

    pub(crate) fn varies(&self, plane: Plane) -> bool {
        self.allows((plane, true), 0, &self.may_be[0][plane])
    }

    /// Whether `object` may be given a direction, be its way free or not.
    pub(crate) fn may_move(&self, object: Name) -> bool {
        let mut directions = self
            .game
            .names
            .movements(self.game.names[object].layer)
            .take(4);
        directions.any(|it| self.allows((it, true), 0, &self.may_be[1][object]))
    }

    /// The cells from which a step in `direction` may find `layer` empty.
    pub(crate) fn open(&self, layer: usize, direction: Direction) -> Cells {
        let mut open = self.inland[direction as usize].to_vec();
        let offset = self.start.shape.offset(direction, 1);
        let objects = self.game.names.layers[layer].clone();
        for object in objects.filter(|&it| self.is_ever_on[it]) {
            intersect(&mut open, self.words((object, false), offset));
        }
        open
    }

    /// The rules that can match. The memory that is asked for covers what is then made of them.
    pub(crate) fn rules(&self, watch: &Watch) -> Result<Vec<Placed<'_>>, Halt> {
        let (mut rules, mut bytes) = (Vec::new(), 0);
        for whole in &self.game.rules {
            let Some(sites) = self.sites(whole) else {
                continue;
            };
            let mut cells = Vec::new();
            for (segment, sites) in whole.segments().zip(&sites) {
                for (index, cell) in segment.iter().enumerate() {
                    let offset = self.start.shape.offset(whole.direction, index);
                    cells.push(self.pruned(cell, offset, sites));
                }
                bytes += 3 * size_of_val(sites.as_slice());
            }
            bytes += 3 * cells.iter().map(Cell::bytes).sum::<usize>();
            watch.test(bytes)?;
            let pruned = whole.with_cells(cells);
            rules.push(Placed {
                whole,
                pruned,
                sites,
            });
        }
        Ok(rules)
    }

    /// What is left of a `cell` that lies at `offset` from one of `sites`.
    pub(crate) fn pruned(&self, cell: &Cell, offset: isize, sites: &[u64]) -> Cell {
        let may_be = |plane, value| self.allows((plane, value), offset, sites);
        let mut cell = cell.clone();
        cell.present
            .retain(|planes| planes.iter().all(|&it| may_be(it, false)));
        for planes in cell.present.iter_mut().chain([&mut cell.absent]) {
            planes.retain(|&it| may_be(it, true));
        }
        for writes in &mut cell.writes {
            *writes = writes.extract_if(.., |it| may_be(it.0, !it.1)).collect();
        }
        cell
    }

    /// The cells at which `segment` may begin, unless there are none.
    pub(crate) fn segment_sites(&self, segment: &[Arc<Cell>], way: Direction) -> Option<Cells> {
        let mut sites = self.everywhere.clone();
        for (index, cell) in segment.iter().enumerate() {
            let offset = self.start.shape.offset(way, index);
            for planes in &cell.present {
                if let [plane] = planes[..] {
                    intersect(&mut sites, self.words((plane, true), offset));
                    continue;
                }
                let mut any = vec![0; sites.len()];
                for &plane in planes.iter().filter(|&&it| self.is_ever_on[it]) {
                    unite(&mut any, self.words((plane, true), offset));
                }
                intersect(&mut sites, any);
            }
            for &plane in cell.absent.iter().filter(|&&it| self.is_ever_on[it]) {
                intersect(&mut sites, self.words((plane, false), offset));
            }
            if index + 1 < segment.len() {
                intersect(&mut sites, self.inland.shifted(way as usize, offset));
            }
            has_any_bit(&sites).then_some(())?;
        }
        Some(sites)
    }

    /// The same for each segment of `rule`.
    fn sites(&self, rule: &Rule) -> Option<Vec<Cells>> {
        let can_be_met = |planes: &Vec<Plane>| planes.iter().any(|&it| self.is_ever_on[it]);
        rule.present().all(can_be_met).then_some(())?;
        let sites = |segment| self.segment_sites(segment, rule.direction);
        rule.segments().map(sites).collect()
    }

    fn at_start(game: &Arc<Game>, whole: &Planes) -> Self {
        let (shape, count) = (whole.shape, game.view.len());
        let (mut inland, mut everywhere) = (Planes::new(shape, 4), vec![0; shape.words]);
        for cell in 0..shape.cells() {
            everywhere[cell / WORD] |= 1 << (cell % WORD);
            for way in Direction::FOUR {
                inland.put(
                    shape.address(way as usize) + cell,
                    shape.room(cell, way) > 0,
                );
            }
        }
        let (start, mut off) = (
            whole.renumbered(&game.view, count),
            Planes::new(shape, count),
        );
        for plane in 0..count {
            let words = everywhere.iter().zip(&start[plane]);
            unite(&mut off[plane], words.map(|(all, on)| all & !on));
        }
        Self {
            game: Arc::clone(game),
            is_ever_on: (0..count).map(|it| has_any_bit(&start[it])).collect(),
            grew_in: vec![0; count],
            round: 0,
            may_be: [off, start.clone()],
            start,
            inland,
            everywhere,
            work: 0,
        }
    }

    /// Applies the movements and `rules` once. Returns whether that added anything.
    fn spread(&mut self, rules: &[&Rule], watch: &Watch) -> Result<bool, Halt> {
        let (mut has_grown, since) = (false, self.round);
        self.round += 1;
        for layer in 0..self.game.names.layers.len() {
            has_grown |= self.apply_movement(layer);
        }
        for rule in rules {
            has_grown |= self.apply(rule, since, watch)?;
        }
        watch.test(0).map(|()| has_grown)
    }

    /// Applies `rule` if anything that it tests has grown `since` a round. Returns whether that added
    /// anything.
    fn apply(&mut self, rule: &Rule, since: usize, watch: &Watch) -> Result<bool, Halt> {
        let mut tested = rule.cells.iter().flat_map(|cell| cell.tested());
        if since > 0 && tested.all(|it| self.grew_in[it.0] < since) {
            return Ok(false);
        }
        let (mut has_grown, before) = (false, self.work);
        for (segment, sites) in rule.segments().zip(self.sites(rule).unwrap_or_default()) {
            for (index, cell) in segment.iter().enumerate() {
                let offset = self.start.shape.offset(rule.direction, index);
                for fact in cell.written() {
                    has_grown |= self.allow(fact, offset, &sites);
                }
            }
        }
        let tests = rule.cells.iter().map(|cell| 1 + cell.tested().count());
        self.work += tests.sum::<usize>() * self.everywhere.len();
        if self.work >> 16 > before >> 16 {
            watch.test(0)?;
        }
        Ok(has_grown)
    }

    /// Returns whether that added anything.
    fn apply_movement(&mut self, layer: usize) -> bool {
        let mut has_grown = false;
        for direction in Direction::FOUR {
            let movement = self.game.names.movement(layer, direction);
            if !self.is_ever_on[movement] {
                continue;
            }
            let mut moving = self.open(layer, direction);
            intersect(&mut moving, self.words((movement, true), 0));
            let offset = self.start.shape.offset(direction, 1);
            for object in self.game.names.layers[layer].clone() {
                if self.is_ever_on[object] {
                    let mut movers = moving.clone();
                    intersect(&mut movers, self.words((object, true), 0));
                    has_grown |= self.allow((object, false), 0, &movers);
                    has_grown |= self.allow((object, true), offset, &movers);
                }
            }
        }
        has_grown
    }

    /// Whether `fact` may hold at `offset` from one of `cells`.
    fn allows(&self, fact: Fact, offset: isize, cells: &[u64]) -> bool {
        let mut words = self.words(fact, offset).zip(cells);
        (!fact.1 || self.is_ever_on[fact.0]) && words.any(|(allowed, cells)| allowed & cells != 0)
    }

    /// Notes that it may hold at `offset` from each of them. Returns whether that is new.
    fn allow(&mut self, (plane, value): Fact, offset: isize, cells: &[u64]) -> bool {
        if !value && !self.is_ever_on[plane] {
            return false;
        }
        let (planes, mut has_grown) = (&mut self.may_be[usize::from(value)], false);
        let address = planes.shape.address(plane).wrapping_add_signed(offset);
        for (index, &word) in cells.iter().enumerate().filter(|(_, word)| **word != 0) {
            has_grown |= planes.put_window(address + index * WORD, word, true);
        }
        if has_grown {
            (self.is_ever_on[plane], self.grew_in[plane]) = (true, self.round);
        }
        self.work += 2 * cells.len();
        if has_grown && self.work > PATIENCE {
            planes[plane].copy_from_slice(&self.everywhere);
        }
        has_grown
    }

    /// The cells at `offset` from which a fact may hold.
    fn words(&self, (plane, value): Fact, offset: isize) -> impl Iterator<Item = u64> {
        self.may_be[usize::from(value)].shifted(plane, offset)
    }
}
