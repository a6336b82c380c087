//! A level made ready for a search: its states, and the moves between them.
//!
//! A state is the bytes of a board. Where a restart can lead somewhere new, those of the checkpoint
//! follow. Any further bytes are for showing the state, and mean nothing here.

mod build;
mod step;

use std::cell::Cell;
use std::sync::Arc;

pub(crate) use step::Next;

use crate::guide::{Flood, Guide, Rating};
use crate::layout::Layout;
use crate::limits::{Halt, Watch};
use crate::planes::Planes;
use crate::program::Program;
use crate::run::{End, Objects};
use crate::slice::View;
use crate::state::{Codec, State, mark_won};
use crate::syntax::Switches;

/// What the user says of chance and clocks.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    /// Each random choice falls as the player would wish.
    pub(crate) is_lucky: bool,
    /// A tick is a move.
    pub(crate) waits: bool,
}

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Space {
    pub(crate) view: View,
    /// The boards that the player may first see. Without luck there is at most one.
    pub(crate) starts: Vec<State>,
    /// Why there may be other starts, if so.
    pub(crate) doubt: Option<Halt>,
    /// False if that is plain from the start.
    pub(crate) can_be_won: bool,
    /// Whether each move has one outcome.
    pub(crate) is_certain: bool,
    /// Whether it is fitted to the board after the turns with which the level starts.
    pub(crate) is_past_opening: bool,
    program: Program,
    codec: Codec,
    guide: Guide,
    /// The bytes of the board that `program` is fitted to.
    base: State,
    keeps_checkpoint: bool,
    switches: Switches,
    settings: Settings,
    watch: Watch,
}

/// The board of a state, and its rating. An engine may ask for one while moves are being tried.
struct Rated {
    space: Arc<Space>,
    flood: Flood,
    board: Planes,
    state: State,
    rating: Option<Rating>,
}

thread_local! {
    /// The next state to be rated is much like the last, so its board is kept.
    static RATED: Cell<Option<Box<Rated>>> = const { Cell::new(None) };
}

impl Space {
    /// The bytes of a state.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.base.len() << usize::from(self.keeps_checkpoint)
    }

    /// What the slice sees of the board of `state`.
    pub(crate) fn layout(&self, state: &[u8]) -> Layout {
        self.program.slots.layout(&self.planes(state))
    }

    /// The state of a board that a person has come to, and of any checkpoint saved on the way.
    pub(crate) fn state(&self, whole: &Layout, checkpoint: Option<&Layout>, end: End) -> State {
        let seen = |whole| {
            let board = self.program.slots.board(&self.view.project(whole));
            self.program.slots.objects(&board).to_vec()
        };
        let first = self.starts.first().and_then(|it| self.checkpoint(it));
        self.encode(&seen(whole), checkpoint.map(seen).or(first).as_ref(), end)
    }

    /// Calls `emit` with a number for each object that can change, on its cell.
    #[inline]
    pub(crate) fn facts(&self, state: &State, mut emit: impl FnMut(u64)) {
        let board = &state[..self.base.len()];
        self.codec
            .for_each_object(board, |address| emit(address as u64));
    }

    pub(crate) fn rate(self: &Arc<Self>, state: &State) -> Rating {
        let state = &state[..self.base.len()];
        let kept = RATED.take().filter(|it| Arc::ptr_eq(&it.space, self));
        let mut last = kept.unwrap_or_else(|| {
            Box::new(Rated {
                space: Arc::clone(self),
                flood: Flood::new(self.program.slots.shape),
                board: self.program.slots.start.clone(),
                state: self.base.clone(),
                rating: None,
            })
        });
        let known = last.rating.filter(|_| *last.state == *state);
        let rating = known.unwrap_or_else(|| {
            self.codec
                .decode_changes(&last.state, state, &mut last.board);
            last.state.copy_from_slice(state);
            self.guide.rate(&self.program, &last.board, &mut last.flood)
        });
        last.rating = Some(rating);
        RATED.set(Some(last));
        rating
    }

    fn planes(&self, bytes: &[u8]) -> Planes {
        let mut planes = self.program.slots.start.clone();
        self.codec
            .decode_changes(&self.base, &bytes[..self.base.len()], &mut planes);
        planes
    }

    /// The first bit of a checkpoint's bytes says that there is one.
    #[inline]
    fn checkpoint(&self, state: &[u8]) -> Option<Objects> {
        let bytes = &state[self.base.len()..self.width()];
        (bytes.first()? & 1 != 0).then(|| self.program.slots.objects(&self.planes(bytes)).to_vec())
    }

    fn encode(&self, objects: &[u64], checkpoint: Option<&Objects>, end: End) -> State {
        let board = self.codec.encode(&self.program.slots.with_objects(objects));
        self.completed(board, checkpoint, end)
    }

    /// The state with the bytes of `board`.
    #[inline]
    fn completed(&self, mut board: State, checkpoint: Option<&Objects>, end: End) -> State {
        if end == End::Won {
            mark_won(&mut board);
        }
        if !self.keeps_checkpoint {
            return board;
        }
        let mut state = State::zeroed(self.width());
        let (first, second) = state.split_at_mut(board.len());
        first.copy_from_slice(&board);
        if let Some(checkpoint) = checkpoint.filter(|_| end != End::Won) {
            second.copy_from_slice(
                &self
                    .codec
                    .encode(&self.program.slots.with_objects(checkpoint)),
            );
            second[0] |= 1;
        }
        state
    }
}
