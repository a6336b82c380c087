//! What a level's glyphs are to a designer.

use statewalk_kit::{Legend, Role};

use crate::drawing::Drawing;
use crate::resolve::Source;

/// The game's glyphs, for a designer. The floor is the level's commonest of only a background.
/// The wall is its commonest that is called one, or else is in a player's way and no part of a win.
pub(crate) fn legend(drawing: &Drawing, game: &Source) -> Legend {
    let names = &game.names;
    let is_among = |object, name| names.members(name).contains(&object);
    let commonest = |fits: &dyn Fn(&[usize]) -> bool| {
        let fitting = names
            .glyphs()
            .filter(|&(_, name)| fits(names.members(name)));
        fitting
            .map(|(glyph, _)| glyph)
            .max_by_key(|&glyph| drawing.count(glyph))
    };
    let is_wall = |&object: &usize| {
        let mut players = names.members(game.player).iter();
        let mut in_win = game
            .conditions
            .iter()
            .flat_map(|it| it.ground.into_iter().chain([it.subject]));
        players.any(|&it| names.layer(it) == names.layer(object))
            && !is_among(object, game.player)
            && !in_win.any(|name| is_among(object, name))
    };
    let is_called_wall = |&object: &usize| names.word(object).text == "wall";
    let floor = commonest(&|objects| objects.iter().all(|&it| is_among(it, game.background)));
    let wall = commonest(&|objects| objects.iter().any(is_called_wall))
        .or_else(|| commonest(&|objects| objects.iter().any(is_wall)));
    names
        .glyphs()
        .fold(Legend::new(), |legend, (glyph, _)| match Some(glyph) {
            it if it == floor => legend.floor(glyph),
            it if it == wall => legend.wall(glyph),
            _ => legend.with(glyph, glyph, Role::Other, "object"),
        })
}
