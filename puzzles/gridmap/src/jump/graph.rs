//! Every jump from every corner of a map, worked out once.
//!
//! A search then touches only corners, which lie close together in memory. Beside the
//! [`Sight`], the graph takes 4 bytes a cell, 32 a corner and 4 a jump.

use statewalk::StopReason;

use super::leg::Leg;
use super::sight::{Fan, Room, Sight};
use crate::compass::{Cell, Heading};
use crate::map::Map;

/// Where a jump lands: a corner's number in 26 bits, and the [`Fan`] to go on in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jump(pub(super) u32);

impl Jump {
    #[inline]
    fn new(corner: u32, fan: Fan) -> Self {
        Self(corner << 6 | fan.count << 3 | fan.first.number())
    }

    #[inline]
    pub(super) fn corner(self) -> u32 {
        self.0 >> 6
    }

    #[inline]
    fn fan(self) -> Fan {
        Fan {
            first: Heading::new(self.0),
            count: self.0 >> 3 & 7,
        }
    }
}

#[repr(align(32))]
struct Corner {
    cell: Cell,
    /// A copy from the sight, which is seldom in the cache.
    room: Room,
    first_jump: u32,
    /// How many jumps it has, up to and with each heading. A diagonal has two a step at most, and
    /// two opposite ones cannot be longer than the map's shorter side, so 16 bits are enough.
    ends: [u16; 8],
}

pub(crate) struct Graph {
    sight: Sight,
    /// The number of each cell that is a corner.
    numbers: Vec<u32>,
    corners: Vec<Corner>,
    jumps: Vec<Jump>,
}

const BYTES_A_CELL: usize = Sight::BYTES_A_CELL + size_of::<u32>();
/// Corners to link between two tests of the limits.
const BATCH: usize = 1024;

impl Graph {
    /// Builds the graph of `map`. `go_on` is told now and then how many bytes that takes.
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a cell gives rise to 12 jumps at most"
    )]
    pub(super) fn new(
        map: &Map,
        mut go_on: impl FnMut(usize) -> Result<(), StopReason>,
    ) -> Result<Self, StopReason> {
        let terrain = map.terrain();
        let mut go_on = |bytes| go_on(terrain.len() * BYTES_A_CELL + bytes);
        go_on(0)?;
        let sight = Sight::new(map, || go_on(0))?;
        let (mut numbers, mut cells) = (vec![0; terrain.len()], Vec::new());
        for cell in map.corners() {
            numbers[map.index(cell)] = cells.len() as u32;
            cells.push(cell);
        }
        let mut graph = Self {
            sight,
            numbers,
            corners: Vec::with_capacity(cells.len()),
            jumps: Vec::new(),
        };
        let mut jumps = Vec::new();
        for batch in cells.chunks(BATCH) {
            go_on(size_of_val(graph.corners.as_slice()) + size_of_val(jumps.as_slice()))?;
            for &cell in batch {
                let (first_jump, mut ends) = (jumps.len(), [0; 8]);
                for heading in Heading::all() {
                    graph.scan(map, cell, heading, |jump| jumps.push(jump));
                    ends[heading.index()] = (jumps.len() - first_jump) as u16;
                }
                let room = graph.sight.room(map, cell);
                graph.corners.push(Corner {
                    cell,
                    room,
                    first_jump: first_jump as u32,
                    ends,
                });
            }
        }
        jumps.shrink_to_fit();
        Ok(Self { jumps, ..graph })
    }

    pub(super) fn bytes(&self) -> usize {
        self.numbers.len() * BYTES_A_CELL
            + size_of_val(self.corners.as_slice())
            + size_of_val(self.jumps.as_slice())
    }

    pub(super) fn corner_count(&self) -> usize {
        self.corners.len()
    }

    #[inline]
    pub(super) fn cell(&self, corner: u32) -> Cell {
        self.corners[corner as usize].cell
    }

    /// Whether no wall lies on the [`Leg`] from any cell to `goal`.
    pub(super) fn cell_sees(&self, map: &Map, from: Cell, goal: Cell) -> bool {
        self.sight.is_clear(map, from, &Leg::between(from, goal))
    }

    /// The same for a corner, where the answer is nearly always a quick no.
    #[inline]
    pub(super) fn corner_sees(&self, map: &Map, corner: u32, goal: Cell) -> bool {
        let corner = &self.corners[corner as usize];
        let leg = Leg::between(corner.cell, goal);
        corner.room.may_allow(leg.diagonal, leg.diagonal_steps)
            && self.sight.is_clear(map, corner.cell, &leg)
    }

    /// Finds the jumps from any cell that set out along `heading`.
    #[inline]
    pub(super) fn scan(
        &self,
        map: &Map,
        from: Cell,
        heading: Heading,
        mut found: impl FnMut(Jump),
    ) {
        self.sight.scan(map, from, heading, |cell, arrival| {
            let fan = Fan::after(arrival, map.moves(cell));
            found(Jump::new(self.numbers[map.index(cell)], fan));
        });
    }

    /// The jumps that a shortest way may take after `jump`.
    #[inline]
    pub(super) fn jumps_after(&self, jump: Jump) -> impl Iterator<Item = Jump> {
        let corner = &self.corners[jump.corner() as usize];
        let total = usize::from(corner.ends[7]);
        let all = &self.jumps[corner.first_jump as usize..][..total];
        // A fan may pass up, so count twice round the compass, from the heading before its first.
        let through = |eighths: usize| usize::from(corner.ends[eighths % 8]) + eighths / 8 * total;
        let Fan { first, count } = jump.fan();
        let before = first.turn(-1).index();
        (through(before)..through(before + count as usize))
            .map(move |index| all[if index < total { index } else { index - total }])
    }
}
