//! The whole board of a state, of which a search sees only a slice.
//!
//! A state that a person has come to carries the whole board after its own bytes. A route is played
//! again on the whole game. Any other state shows what the search sees, in front of what is constant.

use itertools::Itertools;
use statewalk::Route;

use crate::level::Level;
use crate::limits::Watch;
use crate::planes::{Planes, ones};
use crate::play::SEED;
use crate::state::State;

impl Level {
    /// The board of `state`: rows of cells, each the sorted lower-case names of its objects.
    ///
    /// A search leaves out of its states what cannot matter, such as shadows. The states of
    /// [`Puzzle::controls`](statewalk_kit::Puzzle::controls) have it all.
    pub fn board(&self, state: &State) -> Vec<Vec<Vec<&str>>> {
        let (names, whole) = (&self.source.names, self.whole(state));
        let mut rows = vec![vec![Vec::new(); whole.shape.width]; whole.shape.height];
        for object in (0..names.object_count).sorted_by_key(|&it| &names[it].word.text) {
            for at in ones(&whole[object]).map(|cell| whole.shape.position(cell)) {
                rows[at.row as usize][at.column as usize].push(names[object].word.text.as_str());
            }
        }
        rows
    }

    pub(crate) fn whole(&self, state: &State) -> Planes {
        let (changes, mut whole) = (&self.stage().changes, self.stage().opening.clone());
        let Ok(play) = self.play(Watch::default()) else {
            return whole;
        };
        if let (words @ [_, ..], _) = state[play.space.width()..].as_chunks() {
            return play.whole(&words.iter().map(|&it| u64::from_le_bytes(it)).collect_vec());
        }
        if !play.space.starts.contains(state) {
            let changing = changes.iter().positions(|&it| it);
            let unknown = changing.filter(|&it| play.space.program.slots.of[it].is_none());
            unknown.for_each(|object| whole[object].fill(0));
        }
        play.imposed(whole, state)
    }

    /// The whole board at each step of `route`.
    pub(crate) fn wholes(&self, route: &Route<Self>) -> impl Iterator<Item = Planes> {
        let (play, mut progress) = (self.play(Watch::default()).ok(), None);
        let keys = [None].into_iter().chain(route.actions().iter().map(Some));
        route.states().iter().zip(keys).map(move |(state, key)| {
            let replayed = play.as_ref().and_then(|play| {
                let next = match key {
                    None => play.begin(SEED),
                    Some(&key) => play.press(&progress.take()?, key),
                };
                Some(play.whole(&progress.insert(play.steered(next.ok()?, state)).board))
            });
            replayed.unwrap_or_else(|| self.whole(state))
        })
    }
}
