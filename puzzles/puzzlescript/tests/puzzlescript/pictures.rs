//! Backdrops and scenes.

use puzzlescript::Level;
use statewalk_kit::{Backdrop, Grid, Legend, Position, Puzzle, Role, Scene, Sprite};

use crate::fixture::{after, game, level};

const PUSH: &str = "[ > Player | a ] -> [ > Player | > a ]";
const RED: [u8; 4] = [0xbe, 0x26, 0x33, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn plain(color: [u8; 4]) -> Sprite {
    Sprite::new([[color; 5]; 5])
}

fn legend() -> Legend {
    Legend::new().wall('#').goal('o').symbol('+', "scenery")
}

fn opening(level: &Level) -> Scene {
    level.scene(&after(level, []).unwrap())
}

#[test]
fn what_never_changes_is_behind_what_can() {
    let level = level(&game("", PUSH, "all t on a", "patb").replace("A2 = a", "* = a"));
    let cells = Grid::new(1, 4, "  o#".chars().collect()).unwrap();
    let backdrop = Backdrop::new(&cells, &legend());
    let backdrop = backdrop.with_sprites(|at| plain(if at.column < 2 { BLACK } else { RED }));
    let names = ["background", "background", "t", "b"];
    let backdrop = backdrop.with_names(|at| names[at.column as usize].to_owned());
    assert_eq!(level.backdrop(), Some(backdrop));
    let scene = Scene::new(None, "")
        .piece(Position::new(0, 0), Role::Start, "player", '@')
        .with_sprite(&plain(RED))
        .piece(Position::new(0, 1), Role::Other, "a", '*')
        .with_sprite(&plain(RED));
    assert_eq!(opening(&level), scene);
}

#[test]
fn a_sprite_has_the_colours_of_the_palette_in_front_of_the_background_colour() {
    let text = game("background_color #f80\ncolor_palette 13\n", "", "", ".");
    let level = level(&text.replace("black", "gray #00000080\n01...\n.....\n.....\n.....\n....."));
    let mut rows = [[[255, 136, 0, 255]; 5]; 5];
    (rows[0][0], rows[0][1]) = ([0x6c, 0x6c, 0x6c, 255], [127, 67, 0, 255]);
    let backdrop = Backdrop::new(&Grid::new(1, 1, vec![' ']).unwrap(), &legend());
    assert_eq!(
        level.backdrop(),
        Some(
            backdrop
                .with_sprites(|_| Sprite::new(rows))
                .with_names(|_| "background".to_owned())
        )
    );
}

#[test]
fn a_fixed_object_in_a_later_layer_hides_a_piece() {
    let text = game("", "", "", "x.").replace("A2 = a", "x = Player and t");
    let text = text
        .replace("t\nPlayer, block", "Player, block\nt")
        .replace("t\nred", "t\nblack");
    let scene = Scene::new(None, "").piece(Position::new(0, 0), Role::Start, "player", '@');
    assert_eq!(opening(&level(&text)), scene.with_sprite(&plain(BLACK)));
}
