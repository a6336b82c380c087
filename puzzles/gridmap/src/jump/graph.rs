//! Every jump from every corner of a map, worked out once.
//!
//! A search then touches only corners, which lie close together in memory. Beside the
//! [`JumpTable`], the graph takes 4 bytes a cell, 32 a corner and 4 a jump.

use statewalk::StopReason;
use statewalk_kit::Heading;

use super::path::CanonicalPath;
use super::table::{Clearance, JumpTable, Sector};
use crate::compass::{Cell, number};
use crate::ground::Ground;

/// Where a jump lands: a corner's number in 26 bits, and the [`Sector`] to go on in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump(pub(crate) u32);

impl Jump {
    #[inline]
    fn new(corner: u32, sector: Sector) -> Self {
        Self(corner << 6 | sector.count << 3 | sector.first as u32)
    }

    #[inline]
    pub(crate) fn corner(self) -> u32 {
        self.0 >> 6
    }

    #[inline]
    fn sector(self) -> Sector {
        Sector {
            first: Heading::Up.turn(self.0.cast_signed()),
            count: self.0 >> 3 & 7,
        }
    }
}

#[repr(align(32))]
struct Corner {
    cell: Cell,
    /// A copy from the table, which is seldom in the cache.
    clearance: Clearance,
    first_jump: u32,
    /// How many jumps it has, up to and with each heading. A diagonal has two a step at most, and
    /// two opposite ones cannot be longer than the map's shorter side, so 16 bits are enough.
    ends: [u16; 8],
}

pub(crate) struct Graph {
    table: JumpTable,
    /// The number of each cell that is a corner.
    numbers: Vec<u32>,
    corners: Vec<Corner>,
    jumps: Vec<Jump>,
}

const BYTES_A_CELL: usize = JumpTable::BYTES_A_CELL + size_of::<u32>();
/// Corners to link between two tests of the limits.
const BATCH: usize = 1024;

impl Graph {
    /// Builds the graph of `ground`. `go_on` is told now and then how many bytes the two take, and
    /// what percentage of the work is done.
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a cell gives rise to 12 jumps at most"
    )]
    pub(crate) fn new(
        ground: &Ground,
        go_on: &mut dyn FnMut(usize, usize) -> Result<(), StopReason>,
    ) -> Result<Self, StopReason> {
        let terrain = ground.terrain();
        let fixed_bytes = ground.bytes() + terrain.len() * BYTES_A_CELL;
        let table = JumpTable::new(ground, |percent| go_on(fixed_bytes, percent / 2))?;
        let (mut numbers, mut cells) = (vec![0; terrain.len()], Vec::new());
        for cell in ground.corners() {
            numbers[ground.index(cell)] = cells.len() as u32;
            cells.push(cell);
        }
        let mut graph = Self {
            table,
            numbers,
            corners: Vec::with_capacity(cells.len()),
            jumps: Vec::new(),
        };
        let mut jumps = Vec::new();
        for batch in cells.chunks(BATCH) {
            let bytes = size_of_val(graph.corners.as_slice()) + size_of_val(jumps.as_slice());
            go_on(
                fixed_bytes + bytes,
                50 + graph.corners.len() * 50 / cells.len(),
            )?;
            for &cell in batch {
                let (first_jump, mut ends) = (jumps.len(), [0; 8]);
                for heading in Heading::EIGHT {
                    graph.scan(ground, cell, heading, |jump| jumps.push(jump));
                    ends[number(heading)] = (jumps.len() - first_jump) as u16;
                }
                let clearance = graph.table.clearance(ground, cell);
                graph.corners.push(Corner {
                    cell,
                    clearance,
                    first_jump: first_jump as u32,
                    ends,
                });
            }
        }
        jumps.shrink_to_fit();
        Ok(Self { jumps, ..graph })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.numbers.len() * BYTES_A_CELL
            + size_of_val(self.corners.as_slice())
            + size_of_val(self.jumps.as_slice())
    }

    pub(crate) fn corner_count(&self) -> usize {
        self.corners.len()
    }

    #[inline]
    pub(crate) fn cell(&self, corner: u32) -> Cell {
        self.corners[corner as usize].cell
    }

    /// Whether no wall lies on the [`CanonicalPath`] from any cell to `goal`.
    pub(crate) fn cell_sees(&self, ground: &Ground, from: Cell, goal: Cell) -> bool {
        self.table
            .is_clear(ground, from, &CanonicalPath::between(from, goal))
    }

    /// The same for a corner, where the answer is nearly always a quick no.
    #[inline]
    pub(crate) fn corner_sees(&self, ground: &Ground, corner: u32, goal: Cell) -> bool {
        let corner = &self.corners[corner as usize];
        let path = CanonicalPath::between(corner.cell, goal);
        corner
            .clearance
            .may_allow(path.diagonal, path.diagonal_steps)
            && self.table.is_clear(ground, corner.cell, &path)
    }

    /// Finds the jumps from any cell that set out along `heading`.
    #[inline]
    pub(crate) fn scan(
        &self,
        ground: &Ground,
        from: Cell,
        heading: Heading,
        mut found: impl FnMut(Jump),
    ) {
        self.table.scan(ground, from, heading, |cell, arrival| {
            let sector = Sector::after(arrival, ground.moves(cell));
            found(Jump::new(self.numbers[ground.index(cell)], sector));
        });
    }

    /// The jumps that a shortest way may take after `jump`.
    #[inline]
    pub(crate) fn jumps_after(&self, jump: Jump) -> impl Iterator<Item = Jump> {
        let corner = &self.corners[jump.corner() as usize];
        let total = usize::from(corner.ends[7]);
        let all = &self.jumps[corner.first_jump as usize..][..total];
        // A sector may pass up, so count twice round the compass, from the heading before its first.
        let through = |eighths: usize| usize::from(corner.ends[eighths % 8]) + eighths / 8 * total;
        let Sector { first, count } = jump.sector();
        let before = (number(first) + 7) % 8;
        (through(before)..through(before + count as usize))
            .map(move |index| all[if index < total { index } else { index - total }])
    }
}
