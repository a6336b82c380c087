//! What a level looks like: what never changes is the backdrop, and the rest are pieces.

use statewalk_kit::{Backdrop, Grid, Legend, Position, Role, Scene, Sprite};

use crate::names::Name;
use crate::planes::{Planes, has_bit, ones};
use crate::source::Source;

/// What a level's pictures are drawn on.
pub(crate) struct Stage {
    /// The board that the player first sees.
    pub(crate) opening: Planes,
    /// For each object, whether it can change after that.
    pub(crate) changes: Vec<bool>,
}

impl Stage {
    pub(crate) fn backdrop(&self, game: &Source) -> Option<Backdrop> {
        let (names, shape) = (&game.names, self.opening.shape);
        let cell = |at: Position| at.column as usize * shape.height + at.row as usize;
        let fixed = |at| self.fixed(&self.opening, cell(at), 0);
        let seen = |at| fixed(at).filter(|&it| names[it].sprite.is_some());
        let is_scenery = |&object: &Name| !names.is_among(object, names.background);
        let symbol = |at| match () {
            () if fixed(at).any(|it| blocks_player(game, it)) => '#',
            () if fixed(at).filter(is_scenery).any(|it| is_in_win(game, it)) => 'o',
            () if seen(at).any(|it| is_scenery(&it)) => '+',
            () => ' ',
        };
        let last = shape.position(shape.cells() - 1);
        let cells = Grid::from_fn(last.row + 1, last.column + 1, symbol)?;
        let legend = Legend::new().wall('#').goal('o').symbol('+', "scenery");
        let sprite = |at| covered(game, Sprite::new([[game.background]]), fixed(at));
        let name = |at| {
            names[seen(at).last().unwrap_or(names.background)]
                .word
                .text
                .clone()
        };
        let backdrop = Backdrop::new(&cells, &legend);
        Some(backdrop.with_sprites(sprite).with_names(name))
    }

    /// A piece for each object that can change and be seen, from the back to the front.
    pub(crate) fn scene(&self, game: &Source, board: &Planes) -> Scene {
        let (names, mut scene) = (&game.names, Scene::new(None, ""));
        let players = &names[names.player].members;
        for object in (0..names.object_count).filter(|&it| self.changes[it]) {
            let (it, clear) = (&names[object], || Sprite::new([[[0; 4]]]));
            let Some(sprite) = it.sprite.clone().or(players.contains(&object).then(clear)) else {
                continue;
            };
            let label = it.label.or(it.word.text.chars().next()).unwrap_or('?');
            for cell in ones(&board[object]) {
                // What a player wears or stands behind must not hide the label.
                let is_here = |&it: &Name| it <= object && has_bit(&board[it], cell);
                let is_player = players.iter().any(is_here);
                let (role, label) =
                    [(Role::Other, label), (Role::Start, '@')][usize::from(is_player)];
                scene = scene.piece(
                    board.shape.position(cell),
                    role,
                    it.word.text.clone(),
                    label,
                );
                // The backdrop is behind every piece, so what it has in front of this one is drawn again.
                let in_front = self.fixed(board, cell, object + 1);
                scene = scene.with_sprite(&covered(game, sprite.clone(), in_front));
            }
        }
        scene
    }

    /// The objects in `cell` that never change, from `first` to the front.
    fn fixed(&self, board: &Planes, cell: usize, first: Name) -> impl Iterator<Item = Name> {
        (first..self.changes.len())
            .filter(move |&it| !self.changes[it] && has_bit(&board[it], cell))
    }
}

/// The game's glyphs, for a designer. The floor is the commonest in `cells` of only a background.
/// The wall is the commonest that is called one, or else is in a player's way and no part of a win.
pub(crate) fn legend(game: &Source, cells: &Grid<char>) -> Legend {
    let (names, glyphs) = (&game.names, game.names.glyphs());
    let commonest = |fits: &dyn Fn(&[Name]) -> bool| {
        let fitting = glyphs.iter().filter(|it| fits(it.1)).map(|it| *it.0);
        fitting.max_by_key(|glyph| cells.find_all(glyph).count())
    };
    let is_wall = |&it: &Name| {
        blocks_player(game, it) && !names.is_among(it, names.player) && !is_in_win(game, it)
    };
    let floor = commonest(&|it| it.iter().all(|&it| names.is_among(it, names.background)));
    let wall = commonest(&|objects| objects.iter().any(|&it| names[it].word.text == "wall"));
    let wall = wall.or_else(|| commonest(&|objects| objects.iter().any(is_wall)));
    glyphs
        .keys()
        .fold(Legend::new(), |legend, &glyph| match Some(glyph) {
            it if it == floor => legend.floor(glyph),
            it if it == wall => legend.wall(glyph),
            _ => legend.with(glyph, glyph, Role::Other, "object"),
        })
}

/// `sprite`, behind those of `objects`.
fn covered(game: &Source, sprite: Sprite, objects: impl Iterator<Item = Name>) -> Sprite {
    let sprites = objects.filter_map(|it| game.names[it].sprite.as_ref());
    sprites.fold(sprite, |behind, it| it.over(&behind))
}

fn blocks_player(Source { names, .. }: &Source, object: Name) -> bool {
    names
        .layers_of(names.player)
        .any(|it| it == names[object].layer)
}

fn is_in_win(game: &Source, object: Name) -> bool {
    let mut tested = game.conditions.iter().flat_map(|it| it.cell.tested());
    tested.any(|it| it.0 == object)
}
