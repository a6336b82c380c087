//! A level as a person plays it: the whole board, with real chance, checkpoints and undo.

use std::sync::Arc;

use statewalk_kit::Random;

use crate::fit::fit;
use crate::game::Game;
use crate::layout::Layout;
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::program::Program;
use crate::reach::Reach;
use crate::run::{End, Machine, Objects};

/// All that the rest of a play depends on.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Progress {
    pub(crate) board: Objects,
    /// What a restart goes back to, and whether a move has saved it.
    pub(crate) checkpoint: Arc<Objects>,
    pub(crate) has_saved: bool,
    /// How the last move ended.
    pub(crate) end: End,
    history: History,
    random: Random,
}

/// The boards that undo goes back to, the latest first. Plays share what they have in common.
#[derive(Clone, Default)]
struct History(Option<Arc<(Objects, History)>>);

impl History {
    fn push(&mut self, board: Objects) {
        *self = Self(Some(Arc::new((board, self.clone()))));
    }
}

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

/// A whole game, fitted to a level as it is drawn.
pub(crate) struct Play {
    pub(crate) game: Arc<Game>,
    pub(crate) program: Program,
}

impl Play {
    pub(crate) fn new(game: Arc<Game>, drawn: &Layout, watch: &Watch) -> Result<Self, Halt> {
        let program = fit(&game, drawn, &Reach::new(&game, drawn, watch)?, watch)?;
        Ok(Self { game, program })
    }

    /// Loading a level is a restart to the board as it is drawn.
    pub(crate) fn begin(&self, seed: u64, watch: &Watch) -> Result<Progress, Halt> {
        let board = self
            .program
            .slots
            .objects(&self.program.slots.start)
            .to_vec();
        let drawn = Progress {
            checkpoint: Arc::new(board.clone()),
            board,
            has_saved: false,
            end: End::Rest,
            history: History::default(),
            random: Random::new(seed),
        };
        Ok(Progress {
            has_saved: false,
            history: History::default(),
            ..self.press(&drawn, Move::Restart, watch)?
        })
    }

    pub(crate) fn press(&self, now: &Progress, key: Move, watch: &Watch) -> Result<Progress, Halt> {
        let (program, mut next) = (&self.program, now.clone());
        let mut machine = Machine::new(program, true, watch);
        machine.load(program, &now.board);
        machine.checkpoint = Some(now.checkpoint.to_vec());
        (machine.history, machine.dice.random) = (Some(Vec::new()), Some(now.random.clone()));
        machine.outcomes(program, key, |machine, end| {
            (next.board, next.end) = (machine.objects(program).to_vec(), end);
            if let Some(saved) = machine
                .checkpoint
                .take()
                .filter(|it| *it != *now.checkpoint)
            {
                (next.checkpoint, next.has_saved) = (Arc::new(saved), true);
            }
            Ok(())
        })?;
        for board in machine.history.into_iter().flatten() {
            next.history.push(board);
        }
        next.random = machine.dice.random.unwrap_or(next.random);
        Ok(next)
    }

    pub(crate) fn layout(&self, objects: &[u64]) -> Layout {
        self.program
            .slots
            .layout(&self.program.slots.with_objects(objects))
    }

    /// Puts `board` in the place of the last move's, and of a checkpoint that was saved there.
    pub(crate) fn replace(&self, progress: &mut Progress, board: &Layout) {
        let objects = self
            .program
            .slots
            .objects(&self.program.slots.board(board))
            .to_vec();
        if *progress.checkpoint == progress.board {
            progress.checkpoint = Arc::new(objects.clone());
        }
        progress.board = objects;
    }
}

impl Progress {
    /// Goes back to the last board that differs from this one, if there is one.
    pub(crate) fn undone(mut self) -> Self {
        while let Some(latest) = self.history.0.take() {
            let (board, earlier) = &*latest;
            self.history = earlier.clone();
            if *board != self.board {
                self.board.clone_from(board);
                break;
            }
        }
        self
    }
}
