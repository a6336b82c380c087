//! A level as it is drawn.

use statewalk_kit::{Grid, Position};

use crate::diagnostic::{Result, Spot, Warnings};
use crate::names::Names;
use crate::syntax::Word;

pub(crate) struct Drawing {
    /// Where its first row begins, and its last.
    pub(crate) spots: [Spot; 2],
    rows: Vec<Vec<char>>,
}

impl Drawing {
    pub(crate) fn new(rows: &[Word], names: &Names, warnings: &mut Warnings) -> Result<Self> {
        let width = rows[0].text.chars().count();
        if let Some(row) = rows.iter().find(|row| row.text.chars().count() != width) {
            let cause =
                "this row is not as wide as the level's first, and is cut or stretched to fit";
            warnings.push(row.spot.says(cause));
        }
        for row in rows {
            let mut characters = row.text.char_indices().take(width);
            if let Some((at, glyph)) = characters.find(|&(_, it)| names.glyph(it).is_none()) {
                let predicate = match names.get(&glyph.to_string()) {
                    Some(_) => "is made with or, so it does not say which object is here",
                    None => "is not in the legend",
                };
                return Err(row
                    .after(at)
                    .spot
                    .says(format_args!("\"{glyph}\" {predicate}")));
            }
        }
        Ok(Self {
            spots: [rows[0].spot, rows[rows.len() - 1].spot],
            rows: rows
                .iter()
                .map(|it| it.text.chars().take(width).collect())
                .collect(),
        })
    }

    pub(crate) fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    /// A short row repeats its last glyph.
    pub(crate) fn glyph(&self, row: usize, column: usize) -> char {
        let row = &self.rows[row];
        row[column.min(row.len() - 1)]
    }

    pub(crate) fn cells(&self) -> Option<Grid<char>> {
        let (rows, columns) = (
            self.height().try_into().ok()?,
            self.width().try_into().ok()?,
        );
        Grid::from_fn(rows, columns, |at: Position| {
            self.glyph(at.row as usize, at.column as usize)
        })
    }

    pub(crate) fn count(&self, glyph: char) -> usize {
        self.rows
            .iter()
            .flatten()
            .filter(|&&it| it == glyph)
            .count()
    }
}
