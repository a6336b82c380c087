//! From a game and a level as it is drawn to a [`Space`].

use std::collections::BTreeSet;
use std::sync::Arc;

use super::step::{blame_chance, is_idle_restart};
use super::{Settings, Space};
use crate::fit::fit;
use crate::game::{Game, Hidden};
use crate::guide::Guide;
use crate::layout::Layout;
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::planes::count_bits;
use crate::program::Program;
use crate::reach::Reach;
use crate::run::{End, Machine, Objects};
use crate::slice::Slice;
use crate::state::Codec;
use crate::syntax::Commands;

/// The states that are expanded to see whether a slice leaves chance or the clock in doubt.
const TRIAL: usize = 32;
/// About what building a [`Codec`] takes for each bit of the board that can change.
const BYTES_FOR_A_BIT: usize = 200;

/// A slice, fitted to a board.
struct Fitted {
    slice: Slice,
    board: Layout,
    reach: Reach,
    program: Program,
}

/// Where the turns with which a level starts have led: a board, a checkpoint, and how they ended.
type Opening = (Objects, Option<Objects>, End);

impl Space {
    /// The slice that leaves out only harmless changes gives exact answers. One that leaves out more
    /// may have to stop at a doubt, so it is taken only where that gets rid of chance or of ticks.
    pub(crate) fn new(
        game: &Game,
        drawn: &Layout,
        settings: Settings,
        watch: &Watch,
    ) -> Result<Arc<Self>, Halt> {
        let reach = Reach::new(game, drawn, watch)?;
        let build = |slice| Self::opened(slice, drawn, settings, watch).map(Arc::new);
        let exact = Slice::new(game, &reach, Hidden::Harmless, watch)?;
        if exact.game.chance_count() == 0 && (game.switches.clock.is_none() || settings.waits) {
            return build(exact);
        }
        let mut slices = vec![exact];
        for hidden in [Hidden::Settling, Hidden::Restless] {
            let slice = Slice::new(game, &reach, hidden, watch)?;
            if slices.iter().all(|it| it.view != slice.view) {
                slices.push(slice);
            }
        }
        slices.sort_by_cached_key(|slice| slice.game.chance_count());
        let (mut slices, mut first) = (slices.into_iter(), None);
        while let Some(slice) = slices.next() {
            let space = build(slice)?;
            if first.is_none() && slices.len() == 0 || space.passes_trial() {
                return Ok(space);
            }
            first.get_or_insert(space);
        }
        first.ok_or(Halt::Chance)
    }

    fn passes_trial(self: &Arc<Self>) -> bool {
        let (mut states, mut halt) = (self.starts.clone(), self.doubt);
        for index in 0..TRIAL {
            if let Some(state) = states.get(index).filter(|_| halt.is_none()).cloned() {
                let mut note = |_, next| {
                    if states.len() < TRIAL && !states.contains(&next) {
                        states.push(next);
                    }
                };
                halt = self.try_moves(&state, &mut note).err();
            }
        }
        halt.is_none()
    }

    /// Runs the turns with which the level starts.
    fn opened(
        slice: Slice,
        drawn: &Layout,
        settings: Settings,
        watch: &Watch,
    ) -> Result<Self, Halt> {
        let first = Fitted::new(slice, drawn, watch)?;
        let mut openings = BTreeSet::new();
        let doubt = first.open(settings, watch, &mut openings).err();
        if let Some(halt) = doubt.filter(|&it| it != Halt::Chance) {
            return Err(halt);
        }
        let openings = Vec::from_iter(openings);
        let ([(objects, None, End::Rest)], None, true) =
            (openings.as_slice(), doubt, first.program.has_start_turn)
        else {
            let space = Self::from_fitted(first, &openings, settings, watch)?;
            return Ok(Self { doubt, ..space });
        };
        // What only those turns do, such as decorating walls, is constant from then on.
        let (game, slots) = (&first.slice.game, &first.program.slots);
        let board = slots.layout(&slots.with_objects(objects));
        let slice = Slice::new(game, &Reach::new(game, &board, watch)?, game.hidden, watch)?;
        let mut second = Fitted::new(slice, &board, watch)?;
        second.slice.view = first.slice.view.then(&second.slice.view);
        let slots = &second.program.slots;
        let opening = (slots.objects(&slots.start).to_vec(), None, End::Rest);
        Ok(Self {
            is_past_opening: true,
            ..Self::from_fitted(second, &[opening], settings, watch)?
        })
    }

    fn from_fitted(
        fitted: Fitted,
        openings: &[Opening],
        settings: Settings,
        watch: &Watch,
    ) -> Result<Self, Halt> {
        let Fitted {
            slice: Slice { game, view },
            board,
            reach,
            program,
        } = fitted;
        let varying = (0..game.names.object_count()).flat_map(|it| reach.varying(it));
        watch.test(BYTES_FOR_A_BIT * count_bits(&varying.collect::<Vec<_>>()))?;
        let codec = Codec::new(&game, &board, &reach, &program.slots);
        watch.test(0)?;

        // A restart goes back to a position that was reached before, unless a turn follows it or the
        // checkpoint was saved in the middle of a move.
        let can_restart = !game.switches.norestart || game.has_command(Commands::RESTART);
        let saves_anew = game.has_command(Commands::CHECKPOINT)
            && (program.has_start_turn || game.has_command(Commands::AGAIN));
        let mut conditions = program.conditions.iter();
        let mut space = Self {
            view,
            starts: Vec::new(),
            doubt: None,
            can_be_won: game.has_command(Commands::WIN)
                || conditions.all(|(it, must_match)| !must_match || !it.sites.is_empty()),
            is_certain: game.chance_count() == 0 && game.hidden == Hidden::Harmless,
            is_past_opening: false,
            guide: Guide::new(&game, &board, &reach, &program),
            base: codec.encode(&program.slots.start),
            keeps_checkpoint: can_restart
                && (saves_anew || openings.iter().any(|it| it.1.is_some())),
            program,
            codec,
            switches: game.switches,
            settings,
            watch: watch.clone(),
        };
        // A level whose first turns never come to rest has no start.
        let starts = openings.iter().filter(|it| it.2 != End::Endless);
        space.starts = starts
            .map(|it| space.encode(&it.0, it.1.as_ref(), it.2))
            .collect();
        Ok(space)
    }
}

impl Fitted {
    fn new(slice: Slice, whole: &Layout, watch: &Watch) -> Result<Self, Halt> {
        let board = slice.view.project(whole);
        let reach = Reach::new(&slice.game, &board, watch)?;
        let program = fit(&slice.game, &board, &reach, watch)?;
        Ok(Self {
            slice,
            board,
            reach,
            program,
        })
    }

    /// Loading a level is a restart to the board as it is drawn.
    fn open(
        &self,
        settings: Settings,
        watch: &Watch,
        openings: &mut BTreeSet<Opening>,
    ) -> Result<(), Halt> {
        let (program, restarts) = (
            &self.program,
            self.slice.game.has_command(Commands::RESTART),
        );
        let (mut machine, mut spare) = (
            Machine::new(program, true, watch),
            Machine::new(program, true, watch),
        );
        machine.checkpoint = Some(machine.origin().to_vec());
        let result = machine.outcomes(program, Move::Restart, |machine, end| {
            let is_idle = if machine.checkpoint.as_deref() == Some(machine.origin()) {
                !(restarts && machine.has_restored_win)
            } else {
                is_idle_restart(machine, &mut spare, program)
            };
            let objects = machine.objects(program).to_vec();
            machine.effort.add_kept(objects.len())?;
            openings.insert((
                objects,
                machine.checkpoint.clone().filter(|_| !is_idle),
                end,
            ));
            if openings.len() > 1 && (!settings.is_lucky || machine.dice.has_guessed) {
                return Err(Halt::Chance);
            }
            Ok(())
        });
        let result = result.map_err(|halt| blame_chance(halt, &machine, settings));
        if result.is_err() {
            // No search gets further than this start, and `play` rolls its own.
            *openings = [(machine.origin().to_vec(), None, End::Rest)].into();
        }
        result
    }
}
