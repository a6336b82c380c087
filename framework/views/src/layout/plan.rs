//! A board laid flat: its floors side by side, and the lines of a `+-|` drawing taken out.

use serde::Serialize;
use statewalk_kit::host::Stage;
use statewalk_kit::{Direction, Position, Role};

/// Floors lie abreast in about this many columns.
const COLUMNS: u32 = 40;

/// Gives each cell of a stage its *place*.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Plan<'a> {
    #[serde(skip)]
    pub(crate) stage: &'a Stage,
    floors: u32,
    abreast: u32,
    /// The rows and columns of one floor, and from one floor to the next.
    floor: (u32, u32),
    pitch: (u32, u32),
    /// The rows above each floor, for its title.
    top: u32,
    /// The columns from one `+` to the next, if the cells are those of a drawing with thin walls.
    stride: Option<u32>,
}

impl<'a> Plan<'a> {
    pub(crate) fn of(stage: &'a Stage) -> Self {
        let (cells, stride) = (stage.cells(), stride(stage));
        let (rows, columns) = (cells.floor_rows(), cells.grid().columns());
        let floor = stride.map_or((rows, columns), |stride| (rows / 2, columns / stride));
        let floors = cells.floors();
        Self {
            stage,
            floors,
            abreast: (COLUMNS / (floor.1 + 1)).max(floors.isqrt()).min(floors),
            floor,
            // An even pitch keeps each floor's hexagons indented alike.
            pitch: ((floor.0 + 1).next_multiple_of(2), floor.1 + 1),
            top: u32::from(floors > 1),
            stride,
        }
    }

    /// The rows and the columns.
    pub(crate) fn size(self) -> (u32, u32) {
        let above = (self.floors - 1) / self.abreast * self.pitch.0;
        let columns = self.abreast * self.pitch.1 - 1;
        (above + self.top + self.floor.0, columns)
    }

    /// Where the title of each floor goes, if there are several.
    pub(super) fn corners(self) -> impl Iterator<Item = Position> {
        (0..self.floors * self.top).map(move |floor| self.corner(floor))
    }

    fn corner(self, floor: u32) -> Position {
        let (row, column) = (floor / self.abreast, floor % self.abreast);
        Position::new(row * self.pitch.0, column * self.pitch.1)
    }

    #[inline]
    pub(crate) fn place(self, cell: Position) -> Option<Position> {
        let Position { row, column } = cell;
        let (row, column) = match self.stride {
            _ if !self.stage.cells().grid().contains(cell) => return None,
            Some(stride) => (row.saturating_sub(1) / 2, column.saturating_sub(1) / stride),
            None if self.floors == 1 => (row, column),
            None => {
                let corner = self.corner(row / self.floor.0);
                (
                    corner.row + self.top + row % self.floor.0,
                    corner.column + column,
                )
            }
        };
        Some(Position::new(row, column))
    }

    /// The inverse of [`place`](Self::place).
    #[inline]
    pub(super) fn cell(self, place: Position) -> Option<Position> {
        if let Some(stride) = self.stride {
            let cell = |at| Position::new(2 * place.row + 1, stride * place.column + at);
            let marked = (1..stride).find(|&at| self.stage.role(cell(at)) != Role::Floor);
            return Some(cell(marked.unwrap_or(1)));
        }
        let floor = place.row / self.pitch.0 * self.abreast + place.column / self.pitch.1;
        let row = (place.row % self.pitch.0).checked_sub(self.top)?;
        let column = place.column % self.pitch.1;
        (floor < self.floors && row < self.floor.0 && column < self.floor.1)
            .then(|| Position::new(floor * self.floor.0 + row, column))
    }

    /// Of hexagons: 1 if the odd rows lie to the right, and 0 if the even ones do.
    pub(super) fn indented(self) -> Option<u32> {
        let cells = self.stage.cells();
        let first = self.top + u32::from(!cells.is_indented(0));
        cells.shape().is_hexagonal().then_some(first % 2)
    }

    pub(crate) fn is_walled(self) -> bool {
        self.stride.is_some() || self.stage.cells().shape().is_walled()
    }

    pub(super) fn has_wall(self, place: Position, side: Direction) -> bool {
        let Some(stride) = self.stride else {
            return (self.cell(place)).is_some_and(|cell| self.stage.cells().has_wall(cell, side));
        };
        let mut cell = Position::new(2 * place.row + 1, stride * place.column + 1);
        if side == Direction::Right {
            cell.column += stride - 2;
        }
        self.stage.role(cell + side) == Role::Wall
    }
}

/// The columns from one `+` to the next, if a wall `+` stands at every crossing of some lines, all
/// walls lie on those lines, and nothing else does.
fn stride(stage: &Stage) -> Option<u32> {
    let grid = stage.cells().grid();
    let is_post = |cell| {
        stage.role(cell) == Role::Wall && stage.looks()[usize::from(grid[cell])].label == "+"
    };
    let stride = (1..grid.columns()).find(|&column| is_post(Position::new(0, column)))?;
    let fits = |cell: Position| match (cell.row % 2, cell.column % stride) {
        (0, 0) => is_post(cell),
        (0, _) | (_, 0) => matches!(stage.role(cell), Role::Wall | Role::Floor),
        _ => stage.role(cell) != Role::Wall,
    };
    let is_closed = grid.rows() > 1 && grid.rows() % 2 == 1 && grid.columns() % stride == 1;
    let is_drawing = is_closed && stage.cells().floors() == 1 && grid.positions().all(fits);
    (is_drawing && stride <= 4).then_some(stride)
}
