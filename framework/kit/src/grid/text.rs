//! A lattice as a file draws it.

use std::fmt::{self, Write};

use super::{Direction, Lattice, Position};

/// Draws the board as [`Shape::read`](super::Shape::read) reads it. Where a shape has floors, a
/// blank line follows each, so one more blank line separates any two boards.
impl fmt::Display for Lattice<char> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.shape();
        for row in 0..self.grid().rows() {
            let cells = (0..self.grid().columns()).map(|column| Position::new(row, column));
            let is_last = (row + 1).is_multiple_of(self.floor_rows());
            if shape.is_walled() {
                self.draw_walls(cells.clone(), Direction::Up, out)?;
                self.draw_walled_cells(cells.clone(), out)?;
                if is_last {
                    self.draw_walls(cells, Direction::Down, out)?;
                }
            } else {
                for cell in cells {
                    if shape.is_hexagonal() && (cell.column > 0 || self.is_indented(row)) {
                        out.write_char(' ')?;
                    }
                    out.write_char(self[cell])?;
                }
                writeln!(out)?;
            }
            if is_last && shape.has_floors() {
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

impl Lattice<char> {
    fn draw_walls(
        &self,
        cells: impl Iterator<Item = Position>,
        side: Direction,
        out: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        for cell in cells {
            out.write_str(if self.has_wall(cell, side) {
                "+---"
            } else {
                "+   "
            })?;
        }
        writeln!(out, "+")
    }

    fn draw_walled_cells(
        &self,
        cells: impl Iterator<Item = Position>,
        out: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let bar = |cell, side| if self.has_wall(cell, side) { '|' } else { ' ' };
        let mut line = String::new();
        for cell in cells {
            line.pop();
            let (left, right) = (bar(cell, Direction::Left), bar(cell, Direction::Right));
            line.extend([left, ' ', self[cell], ' ', right]);
        }
        writeln!(out, "{}", line.trim_end())
    }
}
