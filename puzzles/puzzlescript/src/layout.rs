//! Which objects are where, between turns.

use crate::drawing::Drawing;
use crate::game::origin_plane;
use crate::names::{Name, Names};
use crate::planes::{Planes, Shape, count_bits, ones};
use crate::resolve::Source;

/// A board with every plane of its game, under the game's numbers.
#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) shape: Shape,
    pub(crate) planes: Planes,
}

impl Layout {
    /// A cell that is drawn with no background gets the first one in the level.
    pub(crate) fn drawn(game: &Source, drawing: &Drawing) -> Self {
        let (names, shape) = (&game.names, Shape::new(drawing.width(), drawing.height()));
        let objects = |cell| {
            let (row, column) = shape.row_and_column(cell);
            let name = names.glyph(drawing.glyph(row, column));
            name.map_or(&[][..], |name| names.members(name))
        };
        let layer = &names.layers[names.layer(game.background)];
        let background = |cell| objects(cell).iter().find(|it| layer.contains(it));
        let first = (0..shape.cells()).find_map(background);
        let first = first.unwrap_or(&names.members(game.background)[0]);

        let mut planes = Planes::new(shape, origin_plane(names) + 1);
        for cell in 0..shape.cells() {
            for &object in objects(cell).iter().chain(background(cell).or(Some(first))) {
                planes.put(shape.address(object) + cell, true);
            }
        }
        Self { shape, planes }
    }

    pub(crate) fn has(&self, object: Name, cell: usize) -> bool {
        self.planes.get(self.shape.address(object) + cell)
    }

    pub(crate) fn plane(&self, object: Name) -> &[u64] {
        self.planes.plane(self.shape, object)
    }

    pub(crate) fn plane_mut(&mut self, object: Name) -> &mut [u64] {
        self.planes.plane_mut(self.shape, object)
    }

    pub(crate) fn count(&self, object: Name) -> usize {
        count_bits(self.plane(object))
    }

    /// Rows of cells, each the sorted names of its objects.
    pub(crate) fn names<'a>(&self, names: &'a Names) -> Vec<Vec<Vec<&'a str>>> {
        let mut objects: Vec<Name> = (0..names.object_count()).collect();
        let name = |object| names.word(object).text.as_str();
        objects.sort_by_key(|&object| name(object));
        let mut rows = vec![vec![Vec::new(); self.shape.width]; self.shape.height];
        for object in objects {
            for cell in ones(self.plane(object).iter().copied()) {
                let (row, column) = self.shape.row_and_column(cell);
                rows[row][column].push(name(object));
            }
        }
        rows
    }
}
