//! A level made ready for a search: its states, and the moves between them.
//!
//! A state is the bytes of a board. Where a restart can lead somewhere new, those of the checkpoint
//! follow. Any further bytes are for showing the state, and mean nothing here.

mod build;
mod step;

use crate::guide::Guide;
use crate::limits::{Halt, Watch};
use crate::planes::Planes;
use crate::program::{Objects, Program};
use crate::run::End;
use crate::state::{Codec, State};

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Space {
    /// The boards that the player may first see. Without luck there is at most one.
    pub(crate) starts: Vec<State>,
    /// Why there may be other starts, if so.
    pub(crate) doubt: Option<Halt>,
    /// False if that is plain from the start.
    pub(crate) can_be_won: bool,
    /// Whether each move has one outcome, and no clock can change it.
    pub(crate) is_certain: bool,
    /// Whether it is fitted to the board after the turns with which the level starts.
    pub(crate) is_past_opening: bool,
    pub(crate) program: Program,
    codec: Codec,
    guide: Guide,
    /// The bytes of the board that `program` is fitted to.
    base: State,
    keeps_checkpoint: bool,
    watch: Watch,
}

impl Space {
    /// The bytes of a state.
    pub(crate) fn width(&self) -> usize {
        self.base.len() << usize::from(self.keeps_checkpoint)
    }

    /// The state of a board that a person has come to, and of any checkpoint saved on the way.
    pub(crate) fn state(&self, whole: &Planes, checkpoint: Option<&Planes>, end: End) -> State {
        let slots = &self.program.slots;
        let saved = checkpoint.map(|it| slots.objects(&slots.pack(it)).to_vec());
        let saved = saved.or_else(|| self.checkpoint(self.starts.first()?));
        self.completed(self.codec.encode(&slots.pack(whole)), saved.as_ref(), end)
    }

    /// Calls `emit` with a number for each object that can change, on its cell.
    #[inline]
    pub(crate) fn facts(&self, state: &State, mut emit: impl FnMut(u64)) {
        self.codec
            .decode_changes(&[], &state[..self.base.len()], |it| emit(it as u64));
    }

    /// The board whose bytes begin `bytes`.
    pub(crate) fn board(&self, bytes: &[u8]) -> Planes {
        let mut board = self.program.slots.start.clone();
        self.codec
            .decode_changes(&self.base, &bytes[..self.base.len()], |it| board.flip(it));
        board
    }

    /// The first bit of a checkpoint's bytes says that there is one.
    fn checkpoint(&self, state: &[u8]) -> Option<Objects> {
        let bytes = &state[self.base.len()..self.width()];
        (bytes.first()? & 1 != 0).then(|| self.program.slots.objects(&self.board(bytes)).to_vec())
    }

    /// The state with the bytes of `board`.
    #[inline]
    fn completed(&self, mut board: State, checkpoint: Option<&Objects>, end: End) -> State {
        if end == End::Won {
            board[0] |= 1;
        }
        if self.keeps_checkpoint {
            self.with_checkpoint(&board, checkpoint.filter(|_| end != End::Won))
        } else {
            board
        }
    }

    #[cold]
    fn with_checkpoint(&self, board: &State, checkpoint: Option<&Objects>) -> State {
        let mut saved = State::zeroed(board.len());
        if let Some(checkpoint) = checkpoint {
            saved = self.codec.encode(&self.program.slots.board(checkpoint));
            saved[0] |= 1;
        }
        board.iter().chain(saved.iter()).copied().collect()
    }
}
