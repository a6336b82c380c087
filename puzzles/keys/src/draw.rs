//! What a state looks like. The maze itself is drawn from its legend.

use statewalk_kit::prelude::*;

use crate::state::State;
use crate::tile::Tile;

pub(crate) fn scene<const ROBOTS: usize>(state: &State<ROBOTS>) -> Scene {
    let letters: String = state
        .keys
        .iter()
        .map(|key| Tile::Key(key).symbol())
        .collect();
    let caption = match letters.len() {
        0 => "no keys".to_owned(),
        1 => format!("key {letters}"),
        _ => format!("keys {letters}"),
    };
    match state.positions() {
        &[cell] => Scene::new(Some(cell), caption),
        cells => (1..)
            .zip(cells)
            .fold(Scene::new(None, caption), |scene, (number, &cell)| {
                scene.piece(cell, Role::Start, "robot", number)
            }),
    }
}
