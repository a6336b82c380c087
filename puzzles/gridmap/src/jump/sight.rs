//! What can be seen from each cell: how far it is to a wall, and to the next jump point.
//!
//! A *corner* is a cell with a wall diagonally beside it and open cells on both sides of that
//! wall. Shortest ways need to bend only there. A straight run has a *jump point* at each corner
//! whose wall it has just passed. The table takes 16 bytes a cell.

use statewalk::StopReason;
use statewalk_kit::Position;
use statewalk_kit::prelude::Heading;

use super::leg::Leg;
use crate::compass::{Cell, Headings, number};
use crate::ground::Ground;

/// The headings in which a shortest way may go on from a cell: `count` of them, clockwise.
#[derive(Clone, Copy)]
pub(super) struct Fan {
    pub(super) first: Heading,
    pub(super) count: u32,
}

impl Fan {
    /// The fan at a cell that allows `moves` and is entered along `arrival`.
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
pub(super) struct Room([u8; 8]);

impl Room {
    const FAR: u32 = u8::MAX as u32;

    #[inline]
    pub(super) fn may_allow(self, heading: Heading, steps: u32) -> bool {
        steps.min(Self::FAR) <= self.0[number(heading)].into()
    }
}

#[derive(Clone, Copy, Default)]
struct View {
    room: Room,
    /// In each straight heading, the steps to the next jump point, or 0 if a wall comes first.
    jumps: [u16; 4],
}

pub(super) struct Sight {
    views: Vec<View>,
}

impl Sight {
    pub(super) const BYTES_A_CELL: usize = size_of::<View>();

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
        let views = Vec::with_capacity(ground.terrain().len());
        let mut sight = Self { views };
        for y in 0..height {
            go_on(y)?;
            sight.views.extend(row(y).map(|_| View::default()));
            row(y).for_each(|cell| sight.look(ground, cell, Heading::Left));
        }
        for y in (0..height).rev() {
            go_on(2 * height - y)?;
            row(y)
                .rev()
                .for_each(|cell| sight.look(ground, cell, Heading::Right));
        }
        Ok(sight)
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
            let ahead = &self.views[ground.index(next)];
            let (room, jump) = (
                ahead.room.0[number(heading)],
                ahead.jumps[number(heading) / 2],
            );
            let view = &mut self.views[index];
            view.room.0[number(heading)] = room.saturating_add(1);
            if !heading.is_diagonal() {
                let is_jump_point = Fan::after(heading, ground.moves(next)).count > 1;
                view.jumps[number(heading) / 2] = if is_jump_point {
                    1
                } else {
                    jump + u16::from(jump > 0)
                };
            }
        }
    }

    /// Calls `found` with each corner that lies one [`Leg`] from `from`, setting out along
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
        let steps = self.views[ground.index(from)].jumps[number(straight) / 2];
        if steps > 0 {
            found(from.advance(straight, steps.into()), straight);
        }
    }

    #[inline]
    pub(super) fn room(&self, ground: &Ground, cell: Cell) -> Room {
        self.views[ground.index(cell)].room
    }

    /// Whether no wall lies on `leg`, which begins at `cell`.
    pub(super) fn is_clear(&self, ground: &Ground, mut cell: Cell, leg: &Leg) -> bool {
        for (heading, mut steps) in leg.parts() {
            while steps > 0 {
                if !self.room(ground, cell).may_allow(heading, steps) {
                    return false;
                }
                let taken = steps.min(Room::FAR);
                (cell, steps) = (cell.advance(heading, taken), steps - taken);
            }
        }
        true
    }
}
