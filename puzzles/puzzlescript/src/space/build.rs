//! From a game and a level as it is drawn to a [`Space`].

use std::sync::Arc;

use super::Space;
use crate::game::{Game, Hidden};
use crate::guide::Guide;
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::planes::{Planes, count_bits};
use crate::program::{Objects, Program};
use crate::reach::Reach;
use crate::run::{End, Machine};
use crate::slice::slice;
use crate::source::Commands;
use crate::state::Codec;

/// The states that are expanded to see whether a slice leaves chance or the clock in doubt.
const TRIAL: usize = 32;
/// About what building a [`Codec`] takes for each bit of the board that can change.
const BYTES_FOR_A_BIT: usize = 200;

/// Where the turns with which a level starts have led: a board, a checkpoint, and how they ended.
type Opening = (Objects, Option<Objects>, End);

impl Space {
    /// A loose slice may have to stop at a doubt, so it is taken only to be rid of chance or of ticks.
    pub(crate) fn new(game: &Arc<Game>, drawn: &Planes, watch: &Watch) -> Result<Arc<Self>, Halt> {
        let reach = Reach::new(game, drawn, watch)?;
        let mut slices = vec![slice(&reach, Hidden::Harmless, watch)?];
        if slices[0].chance_count() > 0 || game.switches.clock.is_some() {
            slices.push(slice(&reach, Hidden::Settling, watch)?);
            slices.push(slice(&reach, Hidden::Restless, watch)?);
            slices.dedup_by(|looser, stricter| looser.view == stricter.view);
            slices.sort_by_key(|slice| slice.chance_count());
        }
        let first = Arc::new(Self::opened(&slices[0], drawn, watch)?);
        if slices.len() > 1 && !first.passes_trial() {
            for slice in &slices[1..] {
                let other = Arc::new(Self::opened(slice, drawn, watch)?);
                if other.passes_trial() {
                    return Ok(other);
                }
            }
        }
        Ok(first)
    }

    fn passes_trial(self: &Arc<Self>) -> bool {
        let (mut states, mut halt) = (self.starts.clone(), self.doubt);
        for index in 0..TRIAL {
            if let Some(state) = states.get(index).filter(|_| halt.is_none()).cloned() {
                let mut note =
                    |_, next| states.extend(Some(next).filter(|it| !states.contains(it)));
                halt = self.try_moves(&state, &mut note).err();
            }
        }
        halt.is_none()
    }

    /// Runs the turns with which the level starts.
    fn opened(game: &Arc<Game>, drawn: &Planes, watch: &Watch) -> Result<Self, Halt> {
        let mut reach = Reach::new(game, drawn, watch)?;
        let mut program = Program::new(&reach, watch)?;
        let unmoved =
            |it: &Program| vec![(it.slots.objects(&it.slots.start).to_vec(), None, End::Rest)];
        let (mut openings, doubt) = match openings(game, &program, watch) {
            // No search gets further than this start, and `play` rolls its own.
            Err(Halt::Chance) => (unmoved(&program), Some(Halt::Chance)),
            openings => (openings?, None),
        };
        // What only those turns do, such as decorating walls, is constant from then on.
        let is_past_opening = game.switches.run_rules_on_level_start
            && matches!((&openings[..], doubt), ([(_, None, End::Rest)], None));
        if is_past_opening {
            let board = program.slots.unpack(&program.slots.board(&openings[0].0));
            let game = slice(&Reach::new(game, &board, watch)?, game.hidden, watch)?;
            reach = Reach::new(&game, &board, watch)?;
            program = Program::new(&reach, watch)?;
            openings = unmoved(&program);
        }

        let (game, changing) = (&reach.game, program.slots.changing.iter());
        let bits: usize = changing.map(|&it| count_bits(&reach.varying(it))).sum();
        watch.test(BYTES_FOR_A_BIT * bits)?;
        let codec = Codec::new(&reach, &program.slots);
        watch.test(0)?;
        // A restart goes back to a position that was reached before, unless a turn follows it or the
        // checkpoint was saved in the middle of a move.
        let can_restart = !game.switches.norestart || game.has_command(Commands::RESTART);
        let saves_anew = game.has_command(Commands::CHECKPOINT)
            && (game.switches.run_rules_on_level_start || game.has_command(Commands::AGAIN));
        let mut conditions = program.conditions.iter();
        let mut space = Self {
            starts: Vec::new(),
            doubt,
            can_be_won: game.has_command(Commands::WIN)
                || conditions.all(|(it, must_match)| !must_match || !it.sites.is_empty()),
            is_certain: game.chance_count() == 0
                && game.hidden == Hidden::Harmless
                && game.switches.clock.is_none(),
            is_past_opening,
            guide: Guide::new(&reach, &program.slots),
            base: codec.encode(&program.slots.start),
            keeps_checkpoint: can_restart
                && (saves_anew || openings.iter().any(|it| it.1.is_some())),
            program,
            codec,
            watch: watch.clone(),
        };
        // A level whose first turns never come to rest has no start.
        for (objects, checkpoint, end) in openings.iter().filter(|it| it.2 != End::Nowhere) {
            let board = space.codec.encode(&space.program.slots.board(objects));
            space
                .starts
                .push(space.completed(board, checkpoint.as_ref(), *end));
        }
        Ok(space)
    }
}

/// Loading a level is a restart to the board as it is drawn.
fn openings(game: &Game, program: &Program, watch: &Watch) -> Result<Vec<Opening>, Halt> {
    let (mut machine, mut openings) = (Machine::new(program, watch), Vec::new());
    let restarts = game.has_command(Commands::RESTART);
    machine.checkpoint = Some(machine.origin.clone());
    machine.outcomes(program, Move::Restart, &mut openings, |machine, end| {
        let is_idle = if machine.checkpoint.as_ref() == Some(&machine.origin) {
            !(restarts && machine.has_restored_win)
        } else {
            machine.is_checkpoint_idle(program)
        };
        let checkpoint = machine.checkpoint.clone().filter(|_| !is_idle);
        (machine.objects(program).to_vec(), checkpoint, end)
    })?;
    Ok(openings)
}
