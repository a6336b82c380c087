//! A case's rows as a lattice, for each way of drawing one.

use statewalk::wording::counted;

use super::lines::{Case, Row, words};
use crate::legend::shown;
use crate::text::is_separator;
use crate::{
    Classifier, Direction, Grid, Input, Lattice, Legend, LineKind, MAX_CELLS, Position, ReadError,
    Role, Shape,
};

type Result<T> = std::result::Result<T, ReadError>;

const FLOORS: &str = "one blank line separates floors, and two separate boards";

/// The board that `case` draws, in the symbols of `legend`.
pub(super) fn lattice(
    shape: Shape,
    legend: &Legend,
    classifier: &Classifier,
    case: &Case,
    input: &Input,
) -> Result<Lattice<char>> {
    let sheet = Sheet {
        shape,
        legend,
        classifier,
        input,
        rows: case.floors.iter().flatten().collect(),
        height: case.floors[0].len(),
    };
    let symbols = sheet.rows.iter().map(|row| sheet.symbols(row));
    let symbols = symbols.collect::<Result<Vec<_>>>()?;
    if let Some(unlike) = case.floors.iter().find(|it| it.len() != sheet.height) {
        let (found, first) = (counted(unlike.len(), "line"), sheet.height);
        let unequal = format!("this floor has {found}, not {first} like the first; {FLOORS}");
        return Err(input.error(unlike[0].place, unequal));
    }
    let lattice = if shape.is_walled() {
        sheet.walled(&symbols)?
    } else if shape.is_hexagonal() {
        sheet.hexagonal(&symbols)?
    } else {
        sheet.square(&symbols)?
    };
    if let Some(header) = &case.header {
        sheet.check_header(header, &lattice)?;
    }
    sheet.check_marks(&symbols)?;
    Ok(lattice)
}

/// The symbols of one row, each with its column in the text.
type Symbols = Vec<(usize, char)>;

struct Sheet<'a> {
    shape: Shape,
    legend: &'a Legend,
    classifier: &'a Classifier,
    input: &'a Input,
    /// Those of all floors, of which each has `height`.
    rows: Vec<&'a Row>,
    height: usize,
}

impl Sheet<'_> {
    fn symbols(&self, row: &Row) -> Result<Symbols> {
        // Only in a square grid may columns be separated in other ways, or a space be a cell.
        let is_square = !(self.shape.is_walled() || self.shape.is_hexagonal());
        let mut symbols = Vec::new();
        for (column, character) in row.text.chars().enumerate() {
            match self.classifier.symbol(character) {
                Some(' ') | None if character == ' ' && !is_square => {}
                Some(symbol) => symbols.push((column, symbol)),
                None if is_square && u8::try_from(character).is_ok_and(is_separator) => {}
                None => {
                    let (stray, cells) = (shown(character), self.classifier.described());
                    let cause = format!("{stray} is not a cell; cells are {cells}");
                    return Err(self.error(row, column, cause));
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
        for (index, row) in rows.iter().enumerate() {
            if row.len() != width && !is_padded {
                let cause = format!("the row has {}, not {width}", counted(row.len(), "cell"));
                return Err(self.error(self.rows[index], 0, cause));
            }
            let text = self.rows[index].text.trim();
            if self.classifier.kind(text) == LineKind::Letters && is_capitalized(text) {
                let cause = "this line could be a title or a row; begin a title with //, or put \
                             spaces between the cells of a row";
                return Err(self.error(self.rows[index], 0, cause));
            }
            for (column, &(_, symbol)) in row.iter().enumerate() {
                lattice[at(index, column)] = symbol;
            }
        }
        if let [.., height, columns] = numbers(self.rows[0])[..]
            && [height, columns] == [self.height - 1, width]
        {
            let cause = "this line could be a row or a header; where digits are cells, leave out \
                         headers, and the spaces in rows";
            return Err(self.error(self.rows[0], 0, cause));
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
                    let cause = "this hexagon is out of line; put one space between the cells of \
                                 a row, and indent every other row by one";
                    return Err(self.error(self.rows[index], column, cause));
                }
                lattice[at(index, (column - left) / 2)] = symbol;
                next = Some(column + 2);
            }
            if filler.is_none() && row.len() < lattice.grid().columns() as usize {
                let cause = "the row is short, and the puzzle has no wall to fill it with";
                return Err(self.error(self.rows[index], 0, cause));
            }
        }
        Ok(lattice)
    }

    /// Lines of corners and lines of cells take turns, and the top one shows where the corners are.
    fn walled(&self, rows: &[Symbols]) -> Result<Lattice<char>> {
        const CORNERS: &str = "the top line needs a + at each corner of a cell, evenly spaced";
        let corners = rows[0].iter().filter(|it| it.1 == '+');
        let corners: Vec<_> = corners.map(|&(column, _)| column).collect();
        let (left, pitch) = match corners[..] {
            [left, next, ..] if next > left + 1 => (left, next - left),
            _ => return Err(self.error(self.rows[0], 0, CORNERS)),
        };
        let (width, height) = (corners.len() - 1, self.height / 2);
        let blank = self.space_or(Role::Floor);
        let mut lattice = self.blank(height.max(1), width, ' ')?;
        for (index, row) in rows.iter().enumerate() {
            let (floor, line) = (index / self.height, index % self.height);
            let refuse = |column, cause: String| Err(self.error(self.rows[index], column, cause));
            if line + 1 == self.height && (line % 2 == 1 || line == 0) {
                return refuse(
                    0,
                    "the board ends without its bottom line of + and -".into(),
                );
            }
            for &(column, symbol) in row {
                let Some(across) = column.checked_sub(left).filter(|&it| it <= width * pitch)
                else {
                    return refuse(column, format!("this is outside the board; {CORNERS}"));
                };
                let cell = at(floor * height + line / 2, across / pitch);
                let is_last = [line / 2 == height, across / pitch == width];
                match (line % 2 == 0, across % pitch == 0, symbol) {
                    (true, true, '+' | '-' | '|') => {}
                    (true, false, '-') if is_last[0] => {
                        lattice.add_wall(cell + Direction::Up, Direction::Down);
                    }
                    (true, false, '-') => lattice.add_wall(cell, Direction::Up),
                    (false, true, '|') if is_last[1] => {
                        lattice.add_wall(cell + Direction::Left, Direction::Right);
                    }
                    (false, true, '|') => lattice.add_wall(cell, Direction::Left),
                    (false, false, _) if self.legend.get(symbol).is_some() => {
                        if std::mem::replace(&mut lattice[cell], symbol) != ' ' {
                            return refuse(column, format!("a second symbol in a cell; {CORNERS}"));
                        }
                    }
                    _ => {
                        return refuse(
                            column,
                            format!("{} is out of line; {CORNERS}", shown(symbol)),
                        );
                    }
                }
            }
        }
        if blank.is_none() && lattice.grid().find(&' ').is_some() {
            return Err(self.error(
                self.rows[0],
                0,
                "a cell is empty, and the puzzle has no floor",
            ));
        }
        Ok(lattice.map(|&it| blank.filter(|_| it == ' ').unwrap_or(it)))
    }

    /// A board whose floors each have `height × width` cells of `filler`.
    fn blank(&self, height: usize, width: usize, filler: char) -> Result<Lattice<char>> {
        let refuse = |cause| self.error(self.rows[0], 0, cause);
        if !self.shape.fits(at(height, 0).row) {
            return Err(refuse(Shape::UNFIT.into()));
        }
        let floors = self.rows.len() / self.height;
        let size = at(floors * height, width);
        let grid = Grid::from_fn(size.row, size.column, |_| filler);
        let grid = grid.ok_or_else(|| refuse(format!("a board has 1 to {MAX_CELLS} cells")))?;
        Ok(Lattice::stacked(grid, self.shape, at(floors, 0).row))
    }

    /// What stands where nothing is drawn: a space if that is a symbol, or else one of `role`.
    fn space_or(&self, role: Role) -> Option<char> {
        let of_role = || self.legend.iter().find(|it| it.role() == role);
        self.legend
            .get(' ')
            .or_else(of_role)
            .map(crate::Symbol::character)
    }

    fn check_header(&self, header: &Row, lattice: &Lattice<char>) -> Result<()> {
        let size = [
            lattice.floors(),
            lattice.floor_rows(),
            lattice.grid().columns(),
        ];
        let (size, given) = (size.map(|it| it as usize), numbers(header));
        if given == size || (size[0] == 1 && given == size[1..]) {
            return Ok(());
        }
        let [floors, rows, columns] = size;
        let floors = counted(floors, "floor");
        let cause = format!("the board under this header has {floors} of {rows}x{columns} cells");
        Err(self.error(header, 0, cause))
    }

    /// Holds starts, goals and the like to how often they may occur, on all floors together.
    fn check_marks(&self, rows: &[Symbols]) -> Result<()> {
        let advice = if self.shape.has_floors() {
            format!("; {FLOORS}")
        } else {
            String::new()
        };
        for mark in self.legend.marks() {
            let mut found = self.rows.iter().zip(rows).flat_map(|(&row, symbols)| {
                let own = symbols.iter().filter(|it| mark.characters.contains(&it.1));
                own.map(move |&(column, _)| (row, column))
            });
            let name = mark.name;
            match (found.next(), found.next()) {
                (Some((first, _)), Some((row, column))) if mark.is_single() => {
                    let line = first.place.line;
                    let cause = format!("a second {name}; the first is on line {line}{advice}");
                    return Err(self.error(row, column, cause));
                }
                (None, _) if mark.is_expected() => {
                    let cause = format!("the board has no {name} ({})", shown(mark.characters[0]));
                    // Another floor may have it, so where floors were misjudged, so is the answer.
                    if mark.is_required() || self.shape.has_floors() {
                        return Err(self.error(self.rows[0], 0, cause + &advice));
                    }
                    self.input.warn(self.rows[0].place, cause);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn error(&self, row: &Row, column: usize, cause: impl std::fmt::Display) -> ReadError {
        let before: String = row.text.chars().take(column).collect();
        self.input.error(row.place.after(&before), cause)
    }
}

fn is_capitalized(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
}

/// The numbers of a line that has nothing else.
fn numbers(row: &Row) -> Vec<usize> {
    let numbers = words(&row.text).map(|it| it.parse().ok());
    numbers.collect::<Option<_>>().unwrap_or_default()
}

/// A number that is too large gives a position outside every grid.
fn at(row: usize, column: usize) -> Position {
    let [row, column] = [row, column].map(|it| it.try_into().unwrap_or(u32::MAX));
    Position::new(row, column)
}
