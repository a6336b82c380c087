//! From a state and a move to the next states.

use std::cell::Cell;
use std::sync::Arc;

use super::{Settings, Space};
use crate::limits::Halt;
use crate::moves::Move;
use crate::program::Program;
use crate::run::{End, Machine};
use crate::state::State;

/// One outcome of a move.
#[derive(PartialEq, Eq)]
pub(crate) enum Next {
    Same,
    /// It never comes to rest, or restarts to a position that was reached before.
    Nowhere,
    State(State),
}

/// A machine, and the bytes of its board.
struct Workspace {
    space: Arc<Space>,
    machine: Machine,
    board: State,
    /// For trying a restart from a new checkpoint.
    spare: Option<Machine>,
}

thread_local! {
    /// The next state to be expanded is much like the last, so its board is kept.
    static WORKSPACE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) };
}

impl Space {
    /// Shows `visit` each move that leads to another state. Returns whether any needs luck.
    pub(crate) fn try_moves(
        self: &Arc<Self>,
        state: &State,
        visit: &mut dyn FnMut(Move, State),
    ) -> Result<bool, Halt> {
        self.at(state, |workspace| {
            let mut needs_luck = false;
            let mut make = |workspace: &mut Workspace, key| {
                let visit = |next| {
                    if let Next::State(next) = next {
                        visit(key, next);
                    }
                };
                workspace
                    .try_move(key, visit)
                    .map(|count| needs_luck |= count > 1)
            };
            workspace.test_clock()?;
            if workspace.machine.checkpoint.is_some() && !self.switches.norestart {
                make(workspace, Move::Restart)?;
                // A later restart leads to the same and costs more, unless the command wins by it.
                if !workspace.machine.has_restored_win {
                    workspace.machine.checkpoint = None;
                }
            }
            for &key in &Move::INPUTS[..if self.switches.noaction { 4 } else { 5 }] {
                make(workspace, key)?;
            }
            if self.has_wait() {
                make(workspace, Move::Wait)?;
            }
            Ok(needs_luck)
        })
    }

    /// The outcomes of one move. There are several only with luck.
    pub(crate) fn outcomes(self: &Arc<Self>, state: &State, key: Move) -> Result<Vec<Next>, Halt> {
        self.at(state, |workspace| {
            workspace.test_clock()?;
            workspace.outcomes(key)
        })
    }

    pub(crate) fn has_wait(&self) -> bool {
        self.switches.clock.is_some() && self.settings.waits
    }

    #[inline]
    fn at<T>(self: &Arc<Self>, state: &State, work: impl FnOnce(&mut Workspace) -> T) -> T {
        let kept = WORKSPACE.take().filter(|it| Arc::ptr_eq(&it.space, self));
        let mut workspace = kept.unwrap_or_else(|| Workspace::new(self));
        let Workspace { machine, board, .. } = &mut *workspace;
        let bytes = &state[..board.len()];
        let changed = self
            .codec
            .decode_changes(board, bytes, &mut machine.board.planes);
        board.copy_from_slice(bytes);
        machine.settle(&self.program, changed);
        machine.checkpoint = self.checkpoint(state);
        let result = work(&mut workspace);
        WORKSPACE.set(Some(workspace));
        result
    }
}

impl Workspace {
    fn new(space: &Arc<Space>) -> Box<Self> {
        let machine = || Machine::new(&space.program, space.keeps_checkpoint, &space.watch);
        Box::new(Self {
            space: Arc::clone(space),
            machine: machine(),
            board: space.base.clone(),
            spare: space.keeps_checkpoint.then(machine),
        })
    }

    /// Unless a tick is a move, one may come at any time, and so must change nothing.
    #[inline]
    fn test_clock(&mut self) -> Result<(), Halt> {
        if self.space.switches.clock.is_none() || self.space.settings.waits {
            return Ok(());
        }
        match self.outcomes(Move::Wait) {
            Ok(outcomes) if outcomes == [Next::Same] => Ok(()),
            Ok(_) | Err(Halt::Chance) => Err(Halt::Clock),
            Err(halt) => Err(halt),
        }
    }

    #[inline(never)]
    fn outcomes(&mut self, key: Move) -> Result<Vec<Next>, Halt> {
        let mut outcomes = Vec::new();
        self.try_move(key, |next| outcomes.push(next))?;
        Ok(outcomes)
    }

    /// Shows `visit` the different outcomes of a move, and counts them.
    #[inline]
    fn try_move(&mut self, key: Move, mut visit: impl FnMut(Next)) -> Result<usize, Halt> {
        let Self {
            space,
            machine,
            board,
            spare,
        } = self;
        let (program, checkpoint) = (&space.program, machine.saved());
        let mut outcomes = Vec::new();
        let result = machine.outcomes(program, key, |machine, end| {
            let has_saved = space.keeps_checkpoint && machine.checkpoint != checkpoint;
            if has_saved
                && spare
                    .as_mut()
                    .is_some_and(|it| is_idle_restart(machine, it, program))
            {
                machine.checkpoint = None;
            }
            let next = match end {
                End::Restart | End::Endless => Next::Nowhere,
                End::Rest if machine.board.written == 0 && !has_saved => Next::Same,
                _ => {
                    let (mut next, old) = (board.clone(), machine.origin());
                    let differs = space
                        .codec
                        .encode_changes(old, &machine.board.planes, &mut next);
                    if differs || end == End::Won || has_saved && machine.checkpoint != checkpoint {
                        Next::State(space.completed(next, machine.checkpoint.as_ref(), end))
                    } else {
                        Next::Same
                    }
                }
            };
            if !machine.dice.has_branched() {
                visit(next);
            } else if outcomes.first() != Some(&next) {
                outcomes.push(next);
            }
            if outcomes.len() > 1 {
                if !space.settings.is_lucky || machine.dice.has_guessed {
                    return Err(Halt::Chance);
                }
                machine.effort.add_kept(board.len() / size_of::<u64>())?;
            }
            Ok(())
        });
        result.map_err(|halt| blame_chance(halt, machine, space.settings))?;
        if outcomes.is_empty() {
            return Ok(1);
        }
        outcomes.sort_unstable_by(|a, b| a.bytes().cmp(&b.bytes()));
        outcomes.dedup();
        let count = outcomes.len();
        outcomes.into_iter().for_each(visit);
        Ok(count)
    }
}

impl Next {
    fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Same => None,
            Self::Nowhere => Some(&[]),
            Self::State(state) => Some(state),
        }
    }
}

/// Choices that are too many to go through may matter, for all that is known.
pub(super) fn blame_chance(halt: Halt, machine: &Machine, settings: Settings) -> Halt {
    if halt.failure().is_some() && machine.dice.has_branched() && !settings.is_lucky {
        Halt::Chance
    } else {
        halt
    }
}

/// Whether a restart from `machine`'s position only comes back to it. Such a checkpoint is of no use
/// to a search, and would multiply its states.
pub(super) fn is_idle_restart(machine: &Machine, spare: &mut Machine, program: &Program) -> bool {
    spare.load(program, machine.objects(program));
    spare.checkpoint.clone_from(&machine.checkpoint);
    let result = spare.outcomes(program, Move::Restart, |spare, end| {
        let is_back =
            spare.objects(program) == spare.origin() && spare.checkpoint == machine.checkpoint;
        if end == End::Rest && is_back {
            Ok(())
        } else {
            Err(Halt::Chance)
        }
    });
    result.is_ok() && !spare.has_restored_win
}
