//! What a state looks like. The maze itself is drawn from its legend.

use std::iter;

use statewalk_kit::prelude::*;

use crate::letters::Keys;
use crate::tile::Tile;
use crate::{Maze, State};

pub(crate) fn scene(cell: Position, keys: Keys) -> Scene {
    let letters: String = keys.iter().map(|key| Tile::Key(key).symbol()).collect();
    match letters.len() {
        0 => Scene::new(Some(cell), "no keys"),
        1 => Scene::new(Some(cell), format!("key {letters}")),
        _ => Scene::new(Some(cell), format!("keys {letters}")),
    }
}

/// A scene for every step, though the search may move from key to key.
pub(crate) fn scenes(maze: &Maze, route: &Route<Maze>) -> impl Iterator<Item = Scene> {
    let start = route.states().first();
    let start = start.map(|&State { cell, keys, .. }| (cell, keys));
    let mut steps = maze.steps(route).into_iter();
    let places = iter::successors(start, move |&(cell, keys)| {
        let cell = maze.tiles.step(cell, steps.next()?)?;
        Some((cell, maze.tiles[cell].enter(keys)?))
    });
    places.map(|(cell, keys)| scene(cell, keys))
}
