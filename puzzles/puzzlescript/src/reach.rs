//! What can ever happen in a level: for each bit of the board, whether it may be on, and off.
//!
//! Every rule and movement is applied to those two sets until they stop growing, with no regard for
//! order. So they may hold too much, but never too little. Walls turn out to be constant, and most
//! rules of a large game to be for other levels.

use std::mem::replace;
use std::sync::Arc;

use statewalk_kit::Direction;

use crate::game::{Cell, Game, Plane, Rule, Writes, movement_plane};
use crate::layout::Layout;
use crate::limits::{Effort, Halt, Watch};
use crate::moves::Move;
use crate::names::Name;
use crate::planes::{Planes, Shape, WORD, has_any_bit};

/// After so many words have been read, a plane that grows is taken to grow to every cell.
const PATIENCE: usize = 30_000_000;

/// A bit for each cell.
pub(crate) type Cells = Vec<u64>;

pub(crate) struct Reach {
    shape: Shape,
    /// Where a bit may be off, and where it may be on.
    may_be: [Planes; 2],
    /// For each plane, the time at which it last grew. That is 0 while it is never on.
    grew_at: Vec<usize>,
    time: usize,
    effort: Effort,
    /// For each direction, the cells that have a neighbour that way.
    inland: Planes,
    everywhere: Cells,
}

impl Reach {
    pub(crate) fn new(game: &Game, start: &Layout, watch: &Watch) -> Result<Self, Halt> {
        let mut reach = Self::at_start(game, start, watch);
        let mut rules: Vec<(&Rule, usize)> = game.rules().map(|rule| (rule, 0)).collect();
        // A walk across the level takes a round for each step, but few rules have a part in it. So
        // those that have ever added something get rounds of their own.
        let mut is_fruitful = vec![false; rules.len()];
        let mut fruitful = Vec::new();
        loop {
            let began = reach.time;
            for (index, (rule, tried_at)) in rules.iter_mut().enumerate() {
                if reach.apply(rule, tried_at)? && !replace(&mut is_fruitful[index], true) {
                    fruitful.push(index);
                }
            }
            while reach.apply_movements(game)? {
                for &index in &fruitful {
                    let (rule, tried_at) = &mut rules[index];
                    reach.apply(rule, tried_at)?;
                }
            }
            if reach.time == began {
                return Ok(reach);
            }
        }
    }

    /// Whether any bit of `plane` can change.
    pub(crate) fn varies(&self, plane: Plane) -> bool {
        self.varying(plane).any(|word| word != 0)
    }

    /// The cells in which `plane` can change.
    pub(crate) fn varying(&self, plane: Plane) -> impl Iterator<Item = u64> {
        let [off, on] = self.may_be.each_ref().map(|it| it.plane(self.shape, plane));
        on.iter().zip(off).map(|(on, off)| on & off)
    }

    pub(crate) fn is_ever_on(&self, plane: Plane) -> bool {
        self.grew_at[plane] > 0
    }

    /// Whether `plane` may have `value` at `offset` from one of `cells`.
    pub(crate) fn allows(&self, plane: Plane, offset: isize, cells: &[u64], value: bool) -> bool {
        let mut words = self.words(plane, offset, value).zip(cells);
        (!value || self.is_ever_on(plane)) && words.any(|(allowed, cells)| allowed & cells != 0)
    }

    /// For each segment of `rule`, the cells at which it may begin. `None` if it never matches.
    pub(crate) fn sites(&self, rule: &Rule) -> Option<Vec<Cells>> {
        let mut needs = rule.cells().flat_map(|cell| &cell.present);
        if !needs.all(|planes| planes.iter().any(|&it| self.is_ever_on(it))) {
            return None;
        }
        let sites = |segment| self.segment_sites(segment, rule.direction);
        rule.segments().map(sites).collect()
    }

    pub(crate) fn segment_sites(
        &self,
        segment: &[Arc<Cell>],
        direction: Direction,
    ) -> Option<Cells> {
        let mut sites = self.everywhere.clone();
        for (index, cell) in segment.iter().enumerate() {
            let offset = self.shape.offset(direction, index);
            for planes in &cell.present {
                if let [plane] = planes[..] {
                    intersect(&mut sites, self.words(plane, offset, true));
                    continue;
                }
                let mut any = vec![0; sites.len()];
                for &plane in planes.iter().filter(|&&it| self.is_ever_on(it)) {
                    let words = any.iter_mut().zip(self.words(plane, offset, true));
                    words.for_each(|(any, word)| *any |= word);
                }
                intersect(&mut sites, any);
            }
            for &plane in cell.absent.iter().filter(|&&it| self.is_ever_on(it)) {
                intersect(&mut sites, self.words(plane, offset, false));
            }
            if index + 1 < segment.len() {
                let inland = windows(&self.inland, self.shape, direction as usize, offset);
                intersect(&mut sites, inland);
            }
            if !has_any_bit(&sites) {
                return None;
            }
        }
        Some(sites)
    }

    /// Whether `object` may be given a direction, be its way free or not.
    pub(crate) fn may_move(&self, game: &Game, object: Name) -> bool {
        let (layer, cells) = (
            game.names.layer(object),
            self.may_be[1].plane(self.shape, object),
        );
        let mut movements = Move::INPUTS[..4].iter();
        movements.any(|&it| self.allows(movement_plane(&game.names, layer, it), 0, cells, true))
    }

    /// `rule` with only the tests that can fail and the writes that can change something, and the
    /// cells at which each of its segments may begin. `None` if it never matches.
    pub(crate) fn pruned(&self, rule: &Rule) -> Option<(Rule, Vec<Cells>)> {
        let (sites, mut cells) = (self.sites(rule)?, Vec::new());
        for (segment, sites) in rule.segments().zip(&sites) {
            for (index, cell) in segment.iter().enumerate() {
                cells.push(self.pruned_cell(cell, self.shape.offset(rule.direction, index), sites));
            }
        }
        Some((rule.with_cells(cells), sites))
    }

    /// The same for a cell that lies at `offset` from one of `sites`.
    pub(crate) fn pruned_cell(&self, cell: &Cell, offset: isize, sites: &[u64]) -> Cell {
        let may_be = |plane, value| self.allows(plane, offset, sites, value);
        let those = |planes: &Vec<Plane>, value| {
            let planes = planes.iter().copied();
            planes.filter(|&it| may_be(it, value)).collect()
        };
        let can_fail = |planes: &&Vec<Plane>| planes.iter().all(|&it| may_be(it, false));
        let writes = |it: &Writes| Writes {
            set: those(&it.set, false),
            clear: those(&it.clear, true),
        };
        Cell {
            present: cell
                .present
                .iter()
                .filter(can_fail)
                .map(|it| those(it, true))
                .collect(),
            absent: those(&cell.absent, true),
            writes: cell.writes.iter().map(writes).collect(),
            marks: cell.marks.clone(),
        }
    }

    /// The cells that have a neighbour in `direction`.
    pub(crate) fn inland(&self, direction: Direction) -> &[u64] {
        self.inland.plane(self.shape, direction as usize)
    }

    /// The cells from which a step in `direction` may find `layer` empty.
    pub(crate) fn open(&self, game: &Game, layer: usize, direction: Direction) -> Cells {
        let mut open = self.inland(direction).to_vec();
        let offset = self.shape.offset(direction, 1);
        for object in game.names.layers[layer].clone() {
            if self.is_ever_on(object) {
                intersect(&mut open, self.words(object, offset, false));
            }
        }
        open
    }

    fn at_start(game: &Game, start: &Layout, watch: &Watch) -> Self {
        let (shape, count) = (start.shape, game.plane_count());
        let (mut inland, mut everywhere) = (Planes::new(shape, 4), vec![0; shape.words]);
        for cell in 0..shape.cells() {
            everywhere[cell / WORD] |= 1 << (cell % WORD);
            for direction in Direction::FOUR {
                let address = shape.address(direction as usize) + cell;
                inland.put(address, shape.room(cell, direction) > 0);
            }
        }
        let mut reach = Self {
            shape,
            may_be: [Planes::new(shape, count), Planes::new(shape, count)],
            grew_at: vec![0; count],
            time: 0,
            effort: Effort::new(watch),
            inland,
            everywhere,
        };
        for plane in 0..count {
            let on = start.planes.plane(shape, plane);
            let mut off = reach.everywhere.clone();
            intersect(&mut off, on.iter().map(|word| !word));
            reach.may_be[0]
                .plane_mut(shape, plane)
                .copy_from_slice(&off);
            reach.allow(plane, 0, on, true);
        }
        reach
    }

    /// Applies `rule`, unless nothing that it tests has grown since it was `tried_at`. Returns
    /// whether that added anything.
    fn apply(&mut self, rule: &Rule, tried_at: &mut usize) -> Result<bool, Halt> {
        let (mut count, mut latest, began) = (1, 0, self.time);
        for cell in rule.cells() {
            let growth = |planes: &[Plane]| planes.iter().map(|&it| self.grew_at[it]).max();
            for planes in &cell.present {
                count += planes.len();
                match growth(planes) {
                    None | Some(0) => return Ok(false),
                    Some(time) => latest = latest.max(time),
                }
            }
            count += cell.absent.len();
            latest = latest.max(growth(&cell.absent).unwrap_or(0));
        }
        if latest < *tried_at {
            return Ok(false);
        }
        *tried_at = began + 1;
        for (segment, sites) in rule.segments().zip(self.sites(rule).unwrap_or_default()) {
            for (index, cell) in segment.iter().enumerate() {
                let offset = self.shape.offset(rule.direction, index);
                for plane in cell.set() {
                    self.allow(plane, offset, &sites, true);
                    count += 1;
                }
                for plane in cell.cleared() {
                    self.allow(plane, offset, &sites, false);
                    count += 1;
                }
            }
        }
        self.effort.add_work(count * self.shape.words)?;
        Ok(self.time > began)
    }

    /// Returns whether that added anything.
    fn apply_movements(&mut self, game: &Game) -> Result<bool, Halt> {
        let began = self.time;
        for layer in 0..game.names.layers.len() {
            let work = self.apply_movement(game, layer);
            self.effort.add_work(work)?;
        }
        Ok(self.time > began)
    }

    /// Returns the work done.
    fn apply_movement(&mut self, game: &Game, layer: usize) -> usize {
        let mut work = 1;
        for direction in Direction::FOUR {
            let movement = movement_plane(&game.names, layer, Move::towards(direction));
            if !self.is_ever_on(movement) {
                continue;
            }
            let mut moving = self.open(game, layer, direction);
            intersect(&mut moving, self.words(movement, 0, true));
            for object in game.names.layers[layer].clone() {
                if self.is_ever_on(object) {
                    let mut movers = moving.clone();
                    intersect(&mut movers, self.words(object, 0, true));
                    self.allow(object, 0, &movers, false);
                    self.allow(object, self.shape.offset(direction, 1), &movers, true);
                    work += 4 * self.shape.words;
                }
            }
        }
        work
    }

    /// Notes that `plane` may have `value` at `offset` from each of `cells`.
    fn allow(&mut self, plane: Plane, offset: isize, cells: &[u64], value: bool) {
        let (shape, planes) = (self.shape, &mut self.may_be[usize::from(value)]);
        if !value && self.grew_at[plane] == 0 {
            return;
        }
        let (address, mut has_grown) = (shape.address(plane).wrapping_add_signed(offset), false);
        for (index, &word) in cells.iter().enumerate().filter(|(_, word)| **word != 0) {
            has_grown |= planes.put_window(address + index * WORD, word, true);
        }
        if has_grown {
            self.time += 1;
            self.grew_at[plane] = self.time;
            if self.effort.steps() > PATIENCE {
                planes
                    .plane_mut(shape, plane)
                    .copy_from_slice(&self.everywhere);
            }
        }
    }

    fn words(&self, plane: Plane, offset: isize, value: bool) -> impl Iterator<Item = u64> {
        windows(&self.may_be[usize::from(value)], self.shape, plane, offset)
    }
}

/// A plane, with each cell showing the one at `offset` from it.
fn windows(
    planes: &Planes,
    shape: Shape,
    plane: usize,
    offset: isize,
) -> impl Iterator<Item = u64> {
    let address = shape.address(plane).wrapping_add_signed(offset);
    (0..shape.words).map(move |index| planes.window(address + index * WORD))
}

fn intersect(cells: &mut [u64], others: impl IntoIterator<Item = u64>) {
    cells
        .iter_mut()
        .zip(others)
        .for_each(|(word, other)| *word &= other);
}
