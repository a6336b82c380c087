//! What a level looks like, in the symbols of its file.

use std::iter;

use statewalk::Route;
use statewalk_kit::{Backdrop, Legend, Position, Role, Scene};

use crate::case::Sokoban;
use crate::read::Square;
use crate::state::State;

pub(crate) fn backdrop(case: &Sokoban) -> Backdrop {
    let cells = case.squares().map(|&square| match square {
        Square::Wall => '#',
        _ if square.is_goal() => 'o',
        _ => ' ',
    });
    Backdrop::new(&cells, &Legend::new().wall('#').goal('o'))
}

/// Where walking is free, the state's player stands for all the cells within reach.
pub(crate) fn scene(case: &Sokoban, state: &State) -> Scene {
    with_pieces(case, Scene::new(None, ""), case.player(state), state)
}

/// A scene for every step of the player, though the search moves from push to push.
pub(crate) fn scenes(case: &Sokoban, route: &Route<Sokoban>) -> impl Iterator<Item = Scene> {
    let states = route.states();
    let mut steps = case.steps(case.level.entrance, route).into_iter();
    let start = (case.level.floor.position(case.level.entrance), 0);
    let places = iter::successors(Some(start), move |&(player, pushes)| {
        let (direction, is_push) = steps.next()?;
        Some((player + direction, pushes + usize::from(is_push)))
    });
    places.map_while(|(player, pushes)| {
        let scene = Scene::new(Some(player), "");
        Some(with_pieces(case, scene, player, states.get(pushes)?))
    })
}

fn with_pieces(case: &Sokoban, scene: Scene, player: Position, state: &State) -> Scene {
    let squares = case.squares();
    // States leave out the boxes that the player can never touch.
    let walled_off = squares
        .iter()
        .filter(|&(at, square)| square.has_box() && case.level.floor.cell_at(at).is_none());
    let boxes = case.boxes(state).chain(walled_off.map(|(at, _)| at));
    let scene = boxes.fold(scene, |scene, at| {
        if squares[at].is_goal() {
            scene.piece(at, Role::Goal, "box on a goal", '*')
        } else {
            scene.piece(at, Role::Other, "box", '$')
        }
    });
    scene.piece(player, Role::Start, "player", '@')
}
