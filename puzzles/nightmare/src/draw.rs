//! What a maze looks like: letters say more than the judge's digits.

use statewalk_kit::{Backdrop, Legend, Role, Scene};

use crate::{Nightmare, State, Tile};

pub(crate) fn backdrop(nightmare: &Nightmare) -> Backdrop {
    let mut cells = nightmare.maze().map(|tile| match tile {
        Tile::Wall => '#',
        Tile::Floor => '.',
        Tile::Exit => 'E',
        Tile::Reset => 'R',
    });
    cells[nightmare.start().cell] = 'S';
    let legend = Legend::new().wall('#').start('S').symbol('R', "reset");
    Backdrop::new(&cells, &legend.with('E', 'E', Role::Goal, "exit"))
}

pub(crate) fn scene(state: &State) -> Scene {
    Scene::new(Some(state.cell), format!("timer {}", state.timer))
}
