//! From a state to the next states, and to its rating.

use std::cell::RefCell;
use std::sync::Arc;

use super::Space;
use crate::guide::{Flood, Rating};
use crate::limits::Halt;
use crate::moves::Move;
use crate::run::{End, Machine};
use crate::state::State;

/// One outcome of a move.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Next {
    Same,
    /// It never comes to rest, or restarts to a position that was reached before.
    Nowhere,
    State(State),
}

/// A machine, and what is known of its board.
struct Workspace {
    space: Arc<Space>,
    machine: Machine,
    bytes: State,
    rating: Option<Rating>,
    flood: Flood,
    /// Those of the last move.
    outcomes: Vec<Next>,
}

thread_local! {
    /// The next state is much like the last, so its board is kept. An engine that asks for a rating
    /// while moves are being tried gets a second workspace.
    #[expect(clippy::vec_box, reason = "they are large, and taken out for each state")]
    static WORKSPACES: RefCell<Vec<Box<Workspace>>> = const { RefCell::new(Vec::new()) };
}

impl Space {
    /// Shows `visit` each move that leads to another state. Returns whether any needs luck.
    pub(crate) fn try_moves(
        self: &Arc<Self>,
        state: &State,
        visit: &mut dyn FnMut(Move, State),
    ) -> Result<bool, Halt> {
        self.at(state, |it| {
            it.begin(state)?;
            let (switches, mut needs_luck) = (&self.program.switches, false);
            let restarts = it.machine.checkpoint.is_some() && !switches.norestart;
            let inputs = &Move::INPUTS[..if switches.noaction { 4 } else { 5 }];
            let keys = restarts.then_some(&Move::Restart).into_iter().chain(inputs);
            for &key in keys.chain(switches.waits.then_some(&Move::Wait)) {
                it.make(key)?;
                needs_luck |= it.outcomes.len() > 1;
                while let Some(next) = it.outcomes.pop() {
                    if let Next::State(next) = next {
                        visit(key, next);
                    }
                }
                // A later restart leads to the same and costs more, unless the command wins by it.
                if key == Move::Restart && !it.machine.has_restored_win {
                    it.machine.checkpoint = None;
                }
            }
            Ok(needs_luck)
        })
    }

    /// Where one move leads. There are several states only with luck.
    pub(crate) fn outcomes(self: &Arc<Self>, state: &State, key: Move) -> Result<Vec<State>, Halt> {
        self.at(state, |it| {
            it.begin(state)?;
            it.make(key)?;
            let states = it.outcomes.drain(..).filter_map(|next| match next {
                Next::Same => Some(state.clone()),
                Next::Nowhere => None,
                Next::State(next) => Some(next),
            });
            Ok(states.collect())
        })
    }

    pub(crate) fn rate(self: &Arc<Self>, state: &State) -> Rating {
        self.at(state, |it| {
            let rate = || {
                self.guide
                    .rate(&self.program, &it.machine.board, &mut it.flood)
            };
            *it.rating.get_or_insert_with(rate)
        })
    }

    fn at<T>(self: &Arc<Self>, state: &State, work: impl FnOnce(&mut Workspace) -> T) -> T {
        let kept = WORKSPACES.with_borrow_mut(Vec::pop);
        let kept = kept.filter(|it| Arc::ptr_eq(&it.space, self));
        let mut workspace = kept.unwrap_or_else(|| Workspace::new(self));
        let (board, old) = (&mut workspace.machine.board, &mut workspace.bytes);
        let new = &state[..old.len()];
        self.codec.decode_changes(old, new, |address| {
            board.flip(address);
            workspace.rating = None;
        });
        old.copy_from_slice(new);
        let result = work(&mut workspace);
        WORKSPACES.with_borrow_mut(|all| all.push(workspace));
        result
    }
}

impl Workspace {
    fn new(space: &Arc<Space>) -> Box<Self> {
        let mut machine = Machine::new(&space.program, &space.watch);
        machine.saves = space.keeps_checkpoint;
        Box::new(Self {
            space: Arc::clone(space),
            flood: Flood::new(machine.board.shape),
            machine,
            bytes: space.base.clone(),
            rating: None,
            outcomes: Vec::new(),
        })
    }

    /// Makes ready for moves from `state`, whose board the machine has.
    fn begin(&mut self, state: &State) -> Result<(), Halt> {
        self.machine.settle(&self.space.program);
        self.machine.checkpoint = self.space.checkpoint(state);
        if self.space.program.switches.clock.is_none() {
            return Ok(());
        }
        // A tick may come at any time, and so must change nothing.
        match self.make(Move::Wait) {
            Ok(()) if self.outcomes == [Next::Same] => Ok(()),
            Ok(()) | Err(Halt::Chance) => Err(Halt::Clock),
            halt => halt,
        }
    }

    /// Fills `outcomes`.
    fn make(&mut self, key: Move) -> Result<(), Halt> {
        let (space, checkpoint) = (&*self.space, self.machine.saved());
        let describe = |machine: &mut Machine, end| {
            let has_saved = |it: &Machine| space.keeps_checkpoint && it.checkpoint != checkpoint;
            if end == End::Nowhere {
                return Next::Nowhere;
            } else if has_saved(machine) && machine.is_checkpoint_idle(&space.program) {
                machine.checkpoint = None;
            }
            let is_new = end == End::Won || has_saved(machine);
            if is_new || machine.has_written {
                let (old, mut bytes) = (&machine.origin, self.bytes.clone());
                if space.codec.encode_changes(old, &machine.board, &mut bytes) || is_new {
                    return Next::State(space.completed(bytes, machine.checkpoint.as_ref(), end));
                }
            }
            Next::Same
        };
        self.machine
            .outcomes(&space.program, key, &mut self.outcomes, describe)
    }
}
