//! A level as a person plays it: the whole board, with real chance, checkpoints and undo.

use std::sync::Arc;

use statewalk_kit::Random;

use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::names::Names;
use crate::planes::Planes;
use crate::program::{Objects, Program};
use crate::run::{End, Machine};
use crate::space::Space;
use crate::state::State;

/// Decides the chance that cannot matter, so that a picture is the same each time.
pub(crate) const SEED: u64 = 0;

/// All that the rest of a play depends on.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Progress {
    pub(crate) board: Objects,
    /// What a restart goes back to, and whether a move has saved it.
    checkpoint: Arc<Objects>,
    has_saved: bool,
    /// How the last move ended.
    end: End,
    history: History,
    random: Random,
}

/// The boards that undo goes back to, the latest first. Plays share what they have in common.
#[derive(Clone, Default)]
struct History(Option<Arc<(Objects, History)>>);

impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }
}

impl Eq for History {}

/// Recursion would overflow the stack after a long play.
impl Drop for History {
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}

impl Progress {
    /// Goes back to the last board that differs from this one, if there is one.
    pub(crate) fn undone(mut self) -> Self {
        while let Some(latest) = self.history.0.take() {
            self.history = latest.1.clone();
            if latest.0 != self.board {
                self.board.clone_from(&latest.0);
                break;
            }
        }
        self
    }
}

/// The whole game in a level, beside the slice of it that a search sees.
pub(crate) struct Play<'a> {
    pub(crate) program: Arc<Program>,
    pub(crate) space: &'a Arc<Space>,
    pub(crate) names: &'a Names,
    pub(crate) watch: Watch,
}

impl Play<'_> {
    /// Loading a level is a restart to the board as it is drawn.
    pub(crate) fn begin(&self, seed: u64) -> Result<Progress, Halt> {
        let board = self.program.slots.objects(&self.program.slots.start);
        let drawn = Progress {
            board: board.to_vec(),
            checkpoint: Arc::new(board.to_vec()),
            has_saved: false,
            end: End::Rest,
            history: History::default(),
            random: Random::new(seed),
        };
        let mut first = self.press(&drawn, Move::Restart)?;
        (first.has_saved, first.history) = (false, History::default());
        Ok(first)
    }

    pub(crate) fn press(&self, now: &Progress, key: Move) -> Result<Progress, Halt> {
        let (program, mut next) = (&*self.program, now.clone());
        let mut machine = Machine::new(program, &self.watch);
        machine.load(program, &now.board);
        machine.checkpoint = Some(now.checkpoint.to_vec());
        (machine.history, machine.dice.random) = (Some(Vec::new()), Some(now.random.clone()));
        machine.outcomes(program, key, &mut Vec::new(), |machine, end| {
            (next.board, next.end) = (machine.objects(program).to_vec(), end);
            if let Some(saved) = machine.checkpoint.take_if(|it| *it != *now.checkpoint) {
                (next.checkpoint, next.has_saved) = (Arc::new(saved), true);
            }
        })?;
        for board in machine.history.into_iter().flatten() {
            next.history = History(Some(Arc::new((board, next.history))));
        }
        next.random = machine.dice.random.unwrap_or(next.random);
        Ok(next)
    }

    /// The board with these `objects`, under the game's numbers.
    pub(crate) fn whole(&self, objects: &[u64]) -> Planes {
        self.program
            .slots
            .unpack(&self.program.slots.board(objects))
    }

    /// What a search sees of `progress`. `None` if its last move never came to rest.
    pub(crate) fn state(&self, progress: &Progress) -> Option<State> {
        let (board, end) = (self.whole(&progress.board), progress.end);
        let checkpoint = progress.has_saved.then(|| self.whole(&progress.checkpoint));
        (end != End::Nowhere).then(|| self.space.state(&board, checkpoint.as_ref(), end))
    }

    /// `progress`, had the chance that matters fallen so as to lead to `state`.
    pub(crate) fn steered(&self, mut progress: Progress, state: &State) -> Progress {
        let (slots, whole) = (&self.program.slots, self.whole(&progress.board));
        let board = slots
            .objects(&slots.pack(&self.imposed(whole, state)))
            .to_vec();
        if *progress.checkpoint == progress.board {
            progress.checkpoint = Arc::new(board.clone());
        }
        progress.board = board;
        progress
    }

    /// `whole`, changed as little as it takes for a search to see it as `state`.
    pub(crate) fn imposed(&self, mut whole: Planes, state: &State) -> Planes {
        let slots = &self.space.program.slots;
        let [before, after] =
            [slots.pack(&whole), self.space.board(state)].map(|it| slots.unpack(&it));
        for objects in &self.names.layers {
            for index in 0..whole.shape.words {
                let differences = objects
                    .clone()
                    .map(|it| before[it][index] ^ after[it][index]);
                let wrong = differences.fold(0, |all, word| all | word);
                for object in objects.clone() {
                    whole[object][index] =
                        whole[object][index] & !wrong | after[object][index] & wrong;
                }
            }
        }
        whole
    }
}
