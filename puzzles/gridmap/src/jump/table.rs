//! What can be seen from each cell: how far it is to a wall, and to the next jump point.
//!
//! A *corner* is a cell with a wall diagonally beside it and open cells on both sides of that
//! wall. Shortest ways need to bend only there. A straight run has a *jump point* at each corner
//! whose wall it has just passed. The table takes 16 bytes a cell.

use statewalk::StopReason;
use statewalk_kit::{Heading, Position};

use super::path::CanonicalPath;
use crate::compass::{Cell, Headings, number};
use crate::ground::Ground;

/// The headings in which a shortest way may go on from a cell: `count` of them, clockwise.
#[derive(Clone, Copy)]
pub(super) struct Sector {
    pub(super) first: Heading,
    pub(super) count: u32,
}

impl Sector {
    /// The sector at a cell that allows `moves` and is entered along `arrival`.
    #[inline]
    pub(super) fn after(arrival: Heading, moves: Headings) -> Self {
        let (left, right) = if arrival.is_diagonal() {
            (1, 1)
        } else {
            let opening = |behind| 2 * u8::from(moves.corners().has(arrival.turn(behind)));
            (opening(-3), opening(3))
        };
        Self {
            first: arrival.turn(-i32::from(left)),
            count: u32::from(left + 1 + right),
        }
    }
}

/// In each heading, the steps that can be taken. The highest value means at least that many.
#[derive(Clone, Copy, Default)]
pub(super) struct Clearance([u8; 8]);

impl Clearance {
    const FAR: u32 = u8::MAX as u32;

    #[inline]
    pub(super) fn may_allow(self, heading: Heading, steps: u32) -> bool {
        steps.min(Self::FAR) <= self.0[number(heading)].into()
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    clearance: Clearance,
    /// In each straight heading, the steps to the next jump point, or 0 if a wall comes first.
    jumps: [u16; 4],
}

pub(super) struct JumpTable {
    entries: Vec<Entry>,
}

impl JumpTable {
    pub(super) const BYTES_A_CELL: usize = size_of::<Entry>();

    /// Sweeps the map twice, since each entry follows from the next cell's in its heading.
    /// `go_on` is told what percentage is done.
    pub(super) fn new(
        ground: &Ground,
        mut go_on: impl FnMut(usize) -> Result<(), StopReason>,
    ) -> Result<Self, StopReason> {
        let (width, height) = (ground.terrain().columns(), ground.terrain().rows());
        let row = |y| (0..width).map(move |x| Cell::at(Position::new(y, x)));
        let mut go_on = |rows: u32| go_on((rows * 50 / height) as usize);
        go_on(0)?;
        let entries = Vec::with_capacity(ground.terrain().len());
        let mut table = Self { entries };
        for y in 0..height {
            go_on(y)?;
            table.entries.extend(row(y).map(|_| Entry::default()));
            row(y).for_each(|cell| table.look(ground, cell, Heading::Left));
        }
        for y in (0..height).rev() {
            go_on(2 * height - y)?;
            row(y)
                .rev()
                .for_each(|cell| table.look(ground, cell, Heading::Right));
        }
        Ok(table)
    }

    /// Fills in the half circle that begins at `first`.
    #[inline]
    fn look(&mut self, ground: &Ground, cell: Cell, first: Heading) {
        let moves = ground.moves(cell);
        if moves.is_empty() {
            return;
        }
        let index = ground.index(cell);
        for heading in (0..4).map(|eighths| first.turn(eighths)) {
            if !moves.has(heading) {
                continue;
            }
            let next = cell.advance(heading, 1);
            let ahead = &self.entries[ground.index(next)];
            let (clearance, jump) = (
                ahead.clearance.0[number(heading)],
                ahead.jumps[number(heading) / 2],
            );
            let entry = &mut self.entries[index];
            entry.clearance.0[number(heading)] = clearance.saturating_add(1);
            if !heading.is_diagonal() {
                let is_jump_point = Sector::after(heading, ground.moves(next)).count > 1;
                entry.jumps[number(heading) / 2] = if is_jump_point {
                    1
                } else {
                    jump + u16::from(jump > 0)
                };
            }
        }
    }

    /// Calls `found` with each corner that lies one [`CanonicalPath`] from `from`, setting out along
    /// `heading`, and with the heading that it is entered in.
    #[inline]
    pub(super) fn scan(
        &self,
        ground: &Ground,
        from: Cell,
        heading: Heading,
        mut found: impl FnMut(Cell, Heading),
    ) {
        if !heading.is_diagonal() {
            return self.jump(ground, from, heading, &mut found);
        }
        let mut cell = from;
        while ground.moves(cell).has(heading) {
            cell = cell.advance(heading, 1);
            // Stopping here gives each diagonal step to one corner, so the graph stays linear.
            if !ground.moves(cell).corners().is_empty() {
                return found(cell, heading);
            }
            self.jump(ground, cell, heading.turn(-1), &mut found);
            self.jump(ground, cell, heading.turn(1), &mut found);
        }
    }

    #[inline]
    fn jump(
        &self,
        ground: &Ground,
        from: Cell,
        straight: Heading,
        found: &mut impl FnMut(Cell, Heading),
    ) {
        let steps = self.entries[ground.index(from)].jumps[number(straight) / 2];
        if steps > 0 {
            found(from.advance(straight, steps.into()), straight);
        }
    }

    #[inline]
    pub(super) fn clearance(&self, ground: &Ground, cell: Cell) -> Clearance {
        self.entries[ground.index(cell)].clearance
    }

    /// Whether no wall lies on `path`, which begins at `cell`.
    pub(super) fn is_clear(&self, ground: &Ground, mut cell: Cell, path: &CanonicalPath) -> bool {
        for (heading, mut steps) in path.parts() {
            while steps > 0 {
                if !self.clearance(ground, cell).may_allow(heading, steps) {
                    return false;
                }
                let taken = steps.min(Clearance::FAR);
                (cell, steps) = (cell.advance(heading, taken), steps - taken);
            }
        }
        true
    }
}
