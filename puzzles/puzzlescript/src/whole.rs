//! The whole board of a state, of which a search sees only a slice.
//!
//! A state that a person has come to carries the whole board after its own bytes. A route is played
//! again on the whole game. Any other state shows what the search sees, in front of what is constant.

use std::sync::Arc;

use statewalk::Route;

use crate::layout::Layout;
use crate::level::{Level, Stage};
use crate::limits::{Halt, Watch};
use crate::play::{Play, Progress};
use crate::reach::Reach;
use crate::space::Space;
use crate::state::State;

/// Decides the chance that cannot matter, so that a picture is the same each time.
pub(crate) const SEED: u64 = 0;

impl Level {
    /// The board of `state`: rows of cells, each the sorted lower-case names of its objects.
    ///
    /// A search leaves out of its states what cannot matter, such as shadows. The states of
    /// [`Puzzle::controls`](statewalk_kit::Puzzle::controls) have it all.
    pub fn board(&self, state: &State) -> Vec<Vec<Vec<&str>>> {
        self.layout(state).names(&self.shared.source.names)
    }

    /// Pictures are drawn when the search has used up its limits, so they have none.
    pub(crate) fn stage(&self) -> Arc<Stage> {
        self.stage
            .get_or_build(|| self.opened())
            .unwrap_or_else(|_| {
                Arc::new(Stage {
                    opening: self.drawn(),
                    changes: vec![false; self.shared.source.names.object_count()],
                })
            })
    }

    fn opened(&self) -> Result<Stage, Halt> {
        let space = self.space().ok_or(Halt::Cancelled)?;
        let watch = Watch::default();
        let play = self.play(&watch)?;
        let opening = play.layout(&play.begin(SEED, &watch)?.board);
        let from = if space.is_past_opening {
            &opening
        } else {
            &self.drawn()
        };
        let reach = Reach::new(&play.game, from, &watch)?;
        let objects = 0..play.game.names.object_count();
        Ok(Stage {
            changes: objects.map(|it| reach.varies(it)).collect(),
            opening,
        })
    }

    pub(crate) fn layout(&self, state: &State) -> Layout {
        let Stage { opening, changes } = &*self.stage();
        let (Some(space), Ok(play)) = (self.space(), self.play(&Watch::default())) else {
            return opening.clone();
        };
        let (words, _) = state[space.width()..].as_chunks();
        if !words.is_empty() {
            let objects: Vec<u64> = words.iter().map(|&it| u64::from_le_bytes(it)).collect();
            return play.layout(&objects);
        }
        let mut whole = opening.clone();
        if !space.starts.contains(state) {
            let unknown = (0..changes.len()).filter(|&it| changes[it] && !space.view.sees(it));
            unknown.for_each(|object| whole.plane_mut(object).fill(0));
        }
        space
            .view
            .impose(&play.game, &space.layout(state), &mut whole);
        whole
    }

    /// The whole board at each step of `route`.
    pub(crate) fn layouts(&self, route: &Route<Self>) -> impl Iterator<Item = Layout> {
        let watch = Watch::default();
        let ready = self.space().zip(self.play(&watch).ok());
        let mut progress = None;
        route
            .states()
            .iter()
            .enumerate()
            .map(move |(index, state)| {
                let mut replay = || {
                    let (space, play) = ready.as_ref()?;
                    let next = match index.checked_sub(1) {
                        None => play.begin(SEED, &watch),
                        Some(last) => play.press(&progress.take()?, route.actions()[last], &watch),
                    };
                    let next = progress.insert(steered(next.ok()?, state, play, space));
                    Some(play.layout(&next.board))
                };
                replay().unwrap_or_else(|| self.layout(state))
            })
    }
}

/// `progress`, had the chance that matters fallen so as to lead to `state`.
pub(crate) fn steered(
    mut progress: Progress,
    state: &State,
    play: &Play,
    space: &Space,
) -> Progress {
    let mut whole = play.layout(&progress.board);
    space
        .view
        .impose(&play.game, &space.layout(state), &mut whole);
    play.replace(&mut progress, &whole);
    progress
}

/// `state`, carrying the whole board of `progress`.
pub(crate) fn with_board(state: &[u8], progress: &Progress) -> State {
    let board = progress.board.iter().flat_map(|word| word.to_le_bytes());
    state.iter().copied().chain(board).collect()
}
