//! A whole move: its first turn, and those that `again` and `restart` add to it.

use super::board::{Board, Snapshot};
use super::dice::Dice;
use super::movement::Traffic;
use super::rewrite::Rewriter;
use crate::limits::{Effort, Halt, Watch};
use crate::moves::Move;
use crate::program::{Program, SlotMask};
use crate::syntax::Commands;

/// The words of the objects that can change.
pub(crate) type Objects = Vec<u64>;

/// Why a turn is run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Cause {
    Input(Move),
    /// The clock of a game in real time.
    Tick,
    Again,
    /// For `run_rules_on_level_start`. It can neither win nor restart.
    #[default]
    Start,
}

/// What follows a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    Rest,
    Again,
    Restart,
    Won,
}

/// How far a turn has come.
#[derive(Default)]
pub(super) struct TurnState {
    pub(super) cause: Cause,
    pub(super) commands: Commands,
    /// A bit for each rigid group that is left out of this turn.
    pub(super) banned: u32,
    /// The jumps back in this phase, and whether anything has changed since the last.
    pub(super) jumps: usize,
    pub(super) has_changed: bool,
}

/// How a move ended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    Rest,
    Won,
    /// It restarted, but the machine has no checkpoint.
    Restart,
    /// A board came back, so the turns would go on for ever.
    Endless,
}

/// A board, and all that it takes to run a [`Program`] on it.
pub(crate) struct Machine {
    pub(crate) board: Board,
    /// The board before the move, and before this turn if it is not the move's first.
    pub(super) origin: Snapshot,
    pub(super) before: Snapshot,
    pub(super) is_first_turn: bool,
    /// What a restart goes back to. Only a machine that `saves` follows the command.
    pub(crate) checkpoint: Option<Objects>,
    pub(super) saves: bool,
    /// Whether a board that this move has restarted to met the win conditions.
    pub(crate) has_restored_win: bool,
    /// If it is `Some`, it gets the boards that undo goes back to.
    pub(crate) history: Option<Vec<Objects>>,
    pub(crate) dice: Dice,
    pub(crate) effort: Effort,
    pub(super) now: TurnState,
    /// For each stretch of the late rules, whether it is known to do nothing before the move.
    pub(super) is_idle: Vec<bool>,
    pub(super) rewriter: Rewriter,
    pub(super) traffic: Traffic,
    /// A board and a checkpoint from earlier in a chain of turns, and the choices made until then.
    milestone: (Objects, Option<Objects>, usize),
}

impl Machine {
    /// Its board is the one that `program` was fitted to.
    pub(crate) fn new(program: &Program, saves: bool, watch: &Watch) -> Self {
        let mut machine = Self {
            board: Board::new(program),
            origin: Snapshot::default(),
            before: Snapshot::default(),
            is_first_turn: true,
            checkpoint: None,
            saves,
            has_restored_win: false,
            history: None,
            dice: Dice::default(),
            effort: Effort::new(watch),
            now: TurnState::default(),
            is_idle: vec![false; program.late.len()],
            rewriter: Rewriter::default(),
            traffic: Traffic::default(),
            milestone: Default::default(),
        };
        machine.settle(program, 0);
        machine
    }

    /// To be called when the board's planes have been given another position, in the slots `changed`.
    #[inline]
    pub(crate) fn settle(&mut self, program: &Program, changed: SlotMask) {
        self.board.survey(program);
        self.board.save(program, &mut self.origin);
        for (is_idle, stretch) in self.is_idle.iter_mut().zip(&program.late) {
            *is_idle &= stretch.touches & changed == 0;
        }
    }

    pub(crate) fn load(&mut self, program: &Program, objects: &[u64]) {
        self.board.put_objects(program, objects);
        self.settle(program, SlotMask::MAX);
    }

    /// A copy of the checkpoint. Most machines have none, and this is asked for each move.
    #[inline]
    pub(crate) fn saved(&self) -> Option<Objects> {
        self.checkpoint.as_deref().map(<[u64]>::to_vec)
    }

    /// The objects before the move.
    #[inline]
    pub(crate) fn origin(&self) -> &[u64] {
        &self.origin.objects
    }

    #[inline]
    pub(crate) fn objects(&self, program: &Program) -> &[u64] {
        program.slots.objects(&self.board.planes)
    }

    /// Makes a move once for each way in which its random choices can fall, and shows `visit` where
    /// each ends. Afterwards the board and the checkpoint are as they were.
    #[inline]
    pub(crate) fn outcomes(
        &mut self,
        program: &Program,
        key: Move,
        mut visit: impl FnMut(&mut Self, End) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.effort.reset();
        self.dice.reset();
        self.has_restored_win = false;
        let checkpoint = self.saved();
        loop {
            let result = match self.make(program, key) {
                Ok(end) => visit(self, end),
                Err(halt) => {
                    self.board.erase_fleeting(program);
                    self.board.written = SlotMask::MAX;
                    if halt == Halt::Known {
                        Ok(())
                    } else {
                        Err(halt)
                    }
                }
            };
            self.board.restore(program, &self.origin);
            if self.saves {
                self.checkpoint.clone_from(&checkpoint);
            }
            result?;
            if !(self.dice.has_branched() && self.dice.advance()?) {
                return Ok(());
            }
            self.effort.turns = 0;
        }
    }

    #[inline]
    fn make(&mut self, program: &Program, key: Move) -> Result<End, Halt> {
        (self.is_first_turn, self.board.written) = (true, 0);
        let first = match key {
            Move::Restart if self.checkpoint.is_none() => return Ok(End::Restart),
            Move::Restart => self.restart(program)?,
            Move::Wait => self.turn(program, Cause::Tick)?,
            input => self.turn(program, Cause::Input(input))?,
        };
        match first {
            Turn::Rest => Ok(End::Rest),
            _ => self.finish(program, first),
        }
    }

    /// Runs the turns that follow `turn`.
    fn finish(&mut self, program: &Program, mut turn: Turn) -> Result<End, Halt> {
        let mut turns: usize = 0;
        loop {
            turn = match turn {
                Turn::Rest => return Ok(End::Rest),
                Turn::Won => return Ok(End::Won),
                Turn::Restart if self.checkpoint.is_none() => return Ok(End::Restart),
                Turn::Restart => match self.restart(program)? {
                    // Unlike the key, the command tests the board that it restores.
                    _ if self.is_winning(program) => Turn::Won,
                    turn => turn,
                },
                Turn::Again if self.has_come_round(program, turns)? => return Ok(End::Endless),
                Turn::Again => {
                    turns += 1;
                    self.board.survey(program);
                    self.later_turn(program, Cause::Again)?
                }
            };
        }
    }

    fn later_turn(&mut self, program: &Program, cause: Cause) -> Result<Turn, Halt> {
        self.is_first_turn = false;
        self.board.save(program, &mut self.before);
        self.turn(program, cause)
    }

    /// Puts back the checkpoint, and runs the turn with which a level may start.
    fn restart(&mut self, program: &Program) -> Result<Turn, Halt> {
        self.note_for_undo()?;
        if let Some(checkpoint) = &self.checkpoint {
            self.board.put_objects(program, checkpoint);
        }
        let mut turn = Turn::Rest;
        if program.has_start_turn {
            turn = self.later_turn(program, Cause::Start)?;
        }
        self.has_restored_win |= self.is_winning(program);
        Ok(turn)
    }

    /// The board when this turn began.
    #[inline]
    pub(super) fn before(&self) -> &Snapshot {
        if self.is_first_turn {
            &self.origin
        } else {
            &self.before
        }
    }

    pub(super) fn note_for_undo(&mut self) -> Result<(), Halt> {
        if self.history.is_some() {
            let before = self.before().objects.clone();
            self.effort.add_kept(before.len())?;
            self.history.get_or_insert_default().push(before);
        }
        Ok(())
    }

    /// Whether a chain that has had so many `again` turns is back where it was.
    fn has_come_round(&mut self, program: &Program, turns: usize) -> Result<bool, Halt> {
        let objects = program.slots.objects(&self.board.planes);
        if self.dice.has_branched() {
            let point = [objects, self.checkpoint.as_deref().unwrap_or_default()].concat();
            self.effort.add_kept(point.len())?;
            return self.dice.visit(point);
        }
        // Brent's way to find a cycle.
        let (old, checkpoint, made) = &mut self.milestone;
        if turns > 0 && objects == *old && self.checkpoint == *checkpoint && self.dice.made == *made
        {
            return Ok(true);
        }
        if (turns + 1).is_power_of_two() {
            objects.clone_into(old);
            checkpoint.clone_from(&self.checkpoint);
            *made = self.dice.made;
        }
        Ok(false)
    }
}
