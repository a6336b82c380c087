//! What a level looks like: what never changes is the backdrop, and the rest are pieces.

use statewalk_kit::{Backdrop, Grid, Legend, Position, Role, Scene, Sprite};

use crate::layout::Layout;
use crate::names::Name;
use crate::planes::ones;
use crate::resolve::Source;

/// `changes` says of each object whether it can change in the level.
pub(crate) fn backdrop(game: &Source, layout: &Layout, changes: &[bool]) -> Option<Backdrop> {
    let names = &game.names;
    let fixed = |at: Position| {
        let cell = layout.shape.cell(at.row as usize, at.column as usize);
        objects_at(game, layout, cell, 0).filter(|&it| !changes[it])
    };
    let blocks_player = |object| {
        let mut players = names.members(game.player).iter();
        players.any(|&player| names.layer(player) == names.layer(object))
    };
    let symbol = |at: Position| {
        if fixed(at).any(blocks_player) {
            '#'
        } else if fixed(at).any(|it| is_in_condition(game, it)) {
            'o'
        } else if fixed(at).any(|it| !is_background(game, it) && game.art.sprites[it].is_some()) {
            '+'
        } else {
            ' '
        }
    };
    let size = position(layout.shape.height, layout.shape.width);
    let cells = Grid::from_fn(size.row, size.column, symbol)?;
    let legend = Legend::new().wall('#').goal('o').symbol('+', "scenery");
    let sprite = |at| covered(game, &game.art.background, fixed(at));
    let name = |at| {
        let front = fixed(at)
            .filter(|&it| game.art.sprites[it].is_some())
            .last();
        names.word(front.unwrap_or(game.background)).text.clone()
    };
    Some(
        Backdrop::new(&cells, &legend)
            .with_sprites(sprite)
            .with_names(name),
    )
}

/// A piece for each object that can change and be seen, from the back to the front.
pub(crate) fn scene(game: &Source, layout: &Layout, changes: &[bool]) -> Scene {
    let (players, clear) = (game.names.members(game.player), Sprite::new([[[0; 4]]]));
    let mut scene = Scene::new(None, "");
    for object in (0..game.names.object_count()).filter(|&it| changes[it]) {
        let Some(sprite) =
            (game.art.sprites[object].as_ref()).or(players.contains(&object).then_some(&clear))
        else {
            continue;
        };
        for cell in ones(layout.plane(object).iter().copied()) {
            let (row, column) = layout.shape.row_and_column(cell);
            let (at, name) = (position(row, column), game.names.word(object).text.clone());
            // What a player wears or stands behind must not hide the label.
            scene = if players
                .iter()
                .any(|&it| it <= object && layout.has(it, cell))
            {
                scene.piece(at, Role::Start, name, '@')
            } else {
                scene.piece(at, Role::Other, name, game.art.labels[object])
            };
            // The backdrop is behind every piece, so what it has in front of this one is drawn again.
            let in_front = objects_at(game, layout, cell, object + 1).filter(|&it| !changes[it]);
            scene = scene.with_sprite(&covered(game, sprite, in_front));
        }
    }
    scene
}

/// `sprite`, behind those of `objects`.
fn covered(game: &Source, sprite: &Sprite, objects: impl Iterator<Item = Name>) -> Sprite {
    let sprites = objects.filter_map(|it| game.art.sprites[it].as_ref());
    sprites.fold(sprite.clone(), |behind, it| it.over(&behind))
}

/// From `first` to the front.
fn objects_at(
    game: &Source,
    layout: &Layout,
    cell: usize,
    first: Name,
) -> impl Iterator<Item = Name> {
    (first..game.names.object_count()).filter(move |&it| layout.has(it, cell))
}

fn is_background(game: &Source, object: Name) -> bool {
    game.names.members(game.background).contains(&object)
}

fn is_in_condition(game: &Source, object: Name) -> bool {
    let conditions = game.conditions.iter();
    let mut named = conditions.flat_map(|it| it.ground.into_iter().chain([it.subject]));
    !is_background(game, object) && named.any(|it| game.names.members(it).contains(&object))
}

#[expect(clippy::cast_possible_truncation, reason = "the limit on cells")]
fn position(row: usize, column: usize) -> Position {
    Position::new(row as u32, column as u32)
}
