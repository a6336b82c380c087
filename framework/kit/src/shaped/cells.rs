//! A case's rows as a lattice, for each way of drawing one.

use statewalk::wording::counted;

use super::lines::Case;
use crate::legend::{Scanner, Span, Tally, is_name, shown, wrong_width};
use crate::text::Result;
use crate::{Direction, Grid, Lattice, Legend, LineKind, MAX_CELLS, Position, Role, Shape};

const FLOORS: &str = "one blank line separates floors, and two separate boards";
const CORNERS: &str = "the top line needs a + at each corner of a cell, evenly spaced";
const OUT_OF_LINE: &str = "this hexagon is out of line; put one space between the cells of a row, \
    and indent every other row by one";
const TITLE_OR_ROW: &str = "this line could be a title or a row; begin a title with //, or put \
    spaces between the cells of a row";
const ROW_OR_HEADER: &str = "this line could be a row or a header; where digits are cells, leave \
    out headers, and the spaces in rows";

/// The board that `case` draws, in the symbols of `legend`.
pub(super) fn lattice(
    shape: Shape,
    legend: &Legend,
    case: &Case,
    scanner: &Scanner<'_>,
) -> Result<Lattice<char>> {
    let sheet = Sheet {
        shape,
        legend,
        scanner,
        rows: case.floors.iter().flatten().collect(),
        height: case.floors[0].len(),
    };
    let mut tally = Tally::new(scanner.classifier);
    let symbols = (0..sheet.rows.len()).map(|index| sheet.symbols(index, &mut tally));
    let symbols = symbols.collect::<Result<Vec<_>>>()?;
    if let Some(unlike) = case.floors.iter().find(|it| it.len() != sheet.height) {
        let (found, first) = (counted(unlike.len(), "line"), sheet.height);
        let message = format!("this floor has {found}, not {first} like the first; {FLOORS}");
        return scanner.refuse(unlike[0].place, message);
    }
    let lattice = if shape.is_walled() {
        sheet.walled(&symbols)?
    } else if shape.is_hexagonal() {
        sheet.hexagonal(&symbols)?
    } else {
        sheet.square(&symbols)?
    };
    let (floors, rows, columns) = (
        lattice.floors(),
        lattice.floor_rows(),
        lattice.grid().columns(),
    );
    let agrees = |given: Vec<u32>| {
        given == [floors, rows, columns] || (floors == 1 && given == [rows, columns])
    };
    if let Some(header) = case.header.as_ref().filter(|it| !agrees(sheet.numbers(it))) {
        let floors = counted(floors, "floor");
        let message = format!("the board under this header has {floors} of {rows}x{columns} cells");
        return scanner.refuse(header.place, message);
    }
    match tally.missing("board") {
        // Another floor may have it, so where floors were misjudged, so is the answer.
        Some((message, _)) if shape.has_floors() => {
            return sheet.refuse(0, 0, format!("{message}; {FLOORS}"));
        }
        Some((message, true)) => return sheet.refuse(0, 0, message),
        Some((message, false)) => scanner.input.warn(sheet.rows[0].place, message),
        None => {}
    }
    Ok(lattice)
}

/// The symbols of one row, each with its column in the text.
type Symbols = Vec<(usize, char)>;

struct Sheet<'a> {
    shape: Shape,
    legend: &'a Legend,
    scanner: &'a Scanner<'a>,
    /// Those of all floors, of which each has `height`.
    rows: Vec<&'a Span>,
    height: usize,
}

impl Sheet<'_> {
    fn symbols(&self, index: usize, tally: &mut Tally<'_>) -> Result<Symbols> {
        // Only in a square grid may columns be separated in other ways, or a space be a cell.
        let is_square = !(self.shape.is_walled() || self.shape.is_hexagonal());
        let (classifier, row, mut symbols) =
            (self.scanner.classifier, self.rows[index], Vec::new());
        for (column, character) in row.text.chars().enumerate() {
            match classifier.get(character) {
                Some((' ', _)) | None if character == ' ' && !is_square => {}
                None if is_square
                    && u8::try_from(character).is_ok_and(|it| classifier.is_gap(it)) => {}
                None => {
                    return self.refuse(index, column, classifier.no_cell(&character.to_string()));
                }
                Some((symbol, mark)) => {
                    if let Some(Err(message)) = mark.map(|it| tally.add(it, row.place.line)) {
                        let advice = self.shape.has_floors().then(|| format!("; {FLOORS}"));
                        return self.refuse(index, column, message + &advice.unwrap_or_default());
                    }
                    symbols.push((column, symbol));
                }
            }
        }
        Ok(symbols)
    }

    fn square(&self, rows: &[Symbols]) -> Result<Lattice<char>> {
        let is_padded = self.legend.get(' ').is_some();
        let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
        let width = if is_padded { widest } else { rows[0].len() };
        let mut lattice = self.blank(self.height, width, ' ')?;
        for (index, (row, line)) in rows.iter().zip(&self.rows).enumerate() {
            if row.len() != width && !is_padded {
                return self.refuse(index, 0, wrong_width(row.len(), width));
            } else if line.kind == LineKind::Letters && is_name(line.text.trim()) {
                return self.refuse(index, 0, TITLE_OR_ROW);
            }
            for (column, &(_, symbol)) in row.iter().enumerate() {
                lattice[at(index, column)] = symbol;
            }
        }
        let under = at(self.height - 1, width);
        if self
            .numbers(self.rows[0])
            .ends_with(&[under.row, under.column])
        {
            return self.refuse(0, 0, ROW_OR_HEADER);
        }
        Ok(lattice)
    }

    /// Short rows are filled out with walls, so a board may be a hexagon or a triangle.
    fn hexagonal(&self, rows: &[Symbols]) -> Result<Lattice<char>> {
        let columns = || rows.iter().flatten().map(|&(column, _)| column);
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        let first = rows[0].first().map_or(0, |&(column, _)| column - left);
        let filler = self.space_or(Role::Wall);
        let mut lattice = self.blank(self.height, (right - left) / 2 + 1, filler.unwrap_or(' '))?;
        if first % 2 == 1 {
            lattice.indent_even_rows();
        }
        for (index, row) in rows.iter().enumerate() {
            let mut next = None;
            for &(column, symbol) in row {
                let is_staggered = (column - left + first + index % self.height).is_multiple_of(2);
                if !is_staggered || (next.is_some_and(|it| it != column) && filler != Some(' ')) {
                    return self.refuse(index, column, OUT_OF_LINE);
                }
                lattice[at(index, (column - left) / 2)] = symbol;
                next = Some(column + 2);
            }
            if filler.is_none() && row.len() < lattice.grid().columns() as usize {
                let message = "the row is short, and the puzzle has no wall to fill it with";
                return self.refuse(index, 0, message);
            }
        }
        Ok(lattice)
    }

    /// Lines of corners and lines of cells take turns, and the top one shows where the corners are.
    fn walled(&self, rows: &[Symbols]) -> Result<Lattice<char>> {
        let corners = rows[0].iter().filter(|it| it.1 == '+');
        let corners: Vec<_> = corners.map(|&(column, _)| column).collect();
        let (left, pitch) = match corners[..] {
            [left, next, ..] if next > left + 1 => (left, next - left),
            _ => return self.refuse(0, 0, CORNERS),
        };
        let (width, height) = (corners.len() - 1, self.height / 2);
        if self.height.is_multiple_of(2) || height == 0 {
            let message = "the board ends without its bottom line of + and -";
            return self.refuse(self.height - 1, 0, message);
        }
        let mut lattice = self.blank(height, width, ' ')?;
        for (index, row) in rows.iter().enumerate() {
            let (floor, line) = (index / self.height, index % self.height);
            for &(column, symbol) in row {
                let refuse =
                    |message: &str| self.refuse(index, column, format!("{message}; {CORNERS}"));
                let Some(across) = column.checked_sub(left).filter(|&it| it <= width * pitch)
                else {
                    return refuse("this is outside the board");
                };
                let cell = at(floor * height + line / 2, across / pitch);
                match (line % 2 == 0, across % pitch == 0, symbol) {
                    (true, true, '+' | '-' | '|') => {}
                    (true, false, '-') if line / 2 == height => {
                        lattice.add_wall(cell + Direction::Up, Direction::Down);
                    }
                    (true, false, '-') => lattice.add_wall(cell, Direction::Up),
                    (false, true, '|') if across / pitch == width => {
                        lattice.add_wall(cell + Direction::Left, Direction::Right);
                    }
                    (false, true, '|') => lattice.add_wall(cell, Direction::Left),
                    (false, false, _) if lattice[cell] != ' ' => {
                        return refuse("a second symbol in a cell");
                    }
                    (false, false, _) if self.legend.get(symbol).is_some() => {
                        lattice[cell] = symbol;
                    }
                    _ => return refuse(&format!("{} is out of line", shown(symbol))),
                }
            }
        }
        let blank = self.space_or(Role::Floor);
        if blank.is_none() && lattice.grid().find(&' ').is_some() {
            return self.refuse(0, 0, "a cell is empty, and the puzzle has no floor");
        }
        Ok(lattice.map(|&it| blank.filter(|_| it == ' ').unwrap_or(it)))
    }

    /// A board whose floors each have `height × width` cells of `filler`.
    fn blank(&self, height: usize, width: usize, filler: char) -> Result<Lattice<char>> {
        let floors = self.rows.len() / self.height;
        let size = at(floors * height, width);
        match Grid::from_fn(size.row, size.column, |_| filler) {
            _ if !self.shape.fits(at(height, 0).row) => self.refuse(0, 0, Shape::UNFIT),
            None => self.refuse(0, 0, format!("a board has 1 to {MAX_CELLS} cells")),
            Some(grid) => Ok(Lattice::stacked(grid, self.shape, at(floors, 0).row)),
        }
    }

    /// What stands where nothing is drawn: a space if that is a symbol, or else one of `role`.
    fn space_or(&self, role: Role) -> Option<char> {
        let of_role = self.legend.iter().find(|it| it.role() == role);
        Some(self.legend.get(' ').or(of_role)?.character())
    }

    /// The numbers of a line that has nothing else.
    fn numbers(&self, line: &Span) -> Vec<u32> {
        let numbers = self
            .scanner
            .classifier
            .tokens(&line.text)
            .map(|it| it.parse().ok());
        numbers.collect::<Option<_>>().unwrap_or_default()
    }

    fn refuse<T>(&self, index: usize, column: usize, message: impl std::fmt::Display) -> Result<T> {
        let before: String = self.rows[index].text.chars().take(column).collect();
        self.scanner
            .refuse(self.rows[index].place.after(&before), message)
    }
}

/// A number that is too large gives a position outside every grid.
fn at(row: usize, column: usize) -> Position {
    let [row, column] = [row, column].map(|it| it.try_into().unwrap_or(u32::MAX));
    Position::new(row, column)
}
