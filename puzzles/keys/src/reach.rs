//! What can be reached at all, given time. Keys are never lost and every step can be undone, so one
//! flood decides that.

use statewalk::StopReason;
use statewalk_kit::{Grid, Position, Preparation};

use crate::flood::within_limits;
use crate::letters::{Keys, LETTERS};
use crate::tile::Tile;

#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Exit,
    Hold(Keys),
}

pub(crate) struct Reach {
    pub(crate) keys: Keys,
    exit: bool,
    pub(crate) cells: Grid<bool>,
}

impl Reach {
    /// What can be reached from `starts` without ever stepping on one of the `shunned` keys.
    pub(crate) fn new(
        tiles: &Grid<Tile>,
        starts: &[Position],
        shunned: Keys,
        preparation: &Preparation<'_>,
    ) -> Result<Self, StopReason> {
        let (mut keys, mut exit, mut cells) = (Keys::empty(), false, tiles.map(|_| false));
        let mut locked: [Vec<Position>; LETTERS] = Default::default();
        let (mut pending, mut go_on) = (starts.to_vec(), within_limits(preparation));
        while let Some(cell) = pending.pop().filter(|_| go_on()) {
            match tiles[cell] {
                tile if cells[cell] || shunned.intersects(tile.key()) => continue,
                Tile::Door(letter) if !keys.has(letter) => {
                    locked[usize::from(letter)].push(cell);
                    continue;
                }
                Tile::Key(letter) => {
                    keys |= Keys::of(letter);
                    pending.append(&mut locked[usize::from(letter)]);
                }
                tile => exit |= tile == Tile::Exit,
            }
            cells[cell] = true;
            let neighbors = tiles.neighbors(cell).map(|(_, next)| next);
            pending.extend(neighbors.filter(|&next| !cells[next] && tiles[next] != Tile::Wall));
        }
        preparation.test(0).map(|()| Self { keys, exit, cells })
    }

    pub(crate) fn has(&self, goal: Goal) -> bool {
        match goal {
            Goal::Exit => self.exit,
            Goal::Hold(keys) => self.keys == keys,
        }
    }
}
