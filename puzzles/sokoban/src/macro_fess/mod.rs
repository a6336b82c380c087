//! The engine `macro-fess`: four searches that take turns, and end when two of them meet.
//!
//! Some levels are far easier from the goals than from the start, and a packing order is vital in a
//! goal room but a hindrance where goals are scattered. So each way gets a quarter of the time.

mod deadlock;
mod search;

use statewalk::engines::AnytimeBeam;
use statewalk::{Context, Engine, Guarantee, NodeId, SearchProblem, StopReason, Verdict};

use self::deadlock::Deadlocks;
use self::search::{Search, Turn};
use crate::case::Sokoban;
use crate::guidance::macros::{MacroGenerator, Motion};
use crate::guidance::order::stages;
use crate::guidance::tables::Tables;
use crate::regions::Regions;
use crate::state::State;

/// Feature-space search over macro moves, from both ends. It promises nothing of the cost.
pub(crate) struct MacroFess;

impl Engine<Sokoban> for MacroFess {
    fn search(&mut self, context: &mut Context<'_, Sokoban>) -> Verdict<Sokoban> {
        let case = context.problem();
        if case.is_dead_end(&case.start) {
            return Ok(None);
        } else if case.is_goal(&case.start) {
            return context.solved(vec![case.start.clone()], Guarantee::None);
        }
        let go_on = &mut || context.test_limits(0);
        let pushing = Tables::new(&case.level, Motion::Push, go_on)?;
        let pulling = Tables::new(&case.level, Motion::Pull, go_on)?;
        let Some(boards) = meet(context, [&pushing, &pulling])? else {
            return Ok(None);
        };
        let states = push_by_push(case, &pushing, &boards);
        let solution = context.solved(states, Guarantee::None)?;
        if (solution.as_ref()).is_some_and(|it| it.route().cost() > context.max_cost()) {
            // Macro moves take no heed of cost, so a search that does must decide.
            context.note_backward(false);
            return AnytimeBeam::new(16).first_route(true).search(context);
        }
        Ok(solution)
    }
}

/// The boards of a route from the start to a goal, each a macro move from the last.
fn meet(
    context: &mut Context<'_, Sokoban>,
    directions: [&Tables; 2],
) -> Result<Option<Vec<State>>, StopReason> {
    let (level, [pushing, pulling]) = (&context.problem().level, directions);
    let mut searches = Vec::new();
    for [tables, reverse] in [[pushing, pulling], [pulling, pushing]] {
        let order = stages(level, [tables, reverse], &mut || context.test_limits(0))?;
        searches.extend([order, Vec::new()].map(|it| Search::new(context, tables, it)));
    }
    let mut deadlocks = directions.map(|tables| Deadlocks::new(level, tables));
    let bytes = |searches: &[Search<'_>], deadlocks: &[Deadlocks<'_>]| {
        let tables =
            pushing.bytes() + pulling.bytes() + deadlocks[0].bytes() + deadlocks[1].bytes();
        (searches.iter().map(Search::bytes)).fold(tables, usize::saturating_add)
    };
    let mut turn = 0;
    let end = loop {
        turn = (turn + 1) % searches.len();
        let waiting = searches.iter().map(Search::waiting).sum();
        if let Err(reason) = context.checkpoint(waiting, || bytes(&searches, &deadlocks)) {
            note_nearest(context, &searches[0]);
            break Err(reason);
        }
        let side = usize::from(searches[turn].tables.motion == Motion::Pull);
        match searches[turn].take_turn(context, &mut deadlocks[side]) {
            Turn::Passed => {}
            Turn::Exhausted => break Ok(None),
            Turn::Expanded(node) => {
                if let Some(boards) = route_through(context, &mut searches, turn, node) {
                    break Ok(Some(boards));
                }
            }
        }
    };
    context.note_bytes(bytes(&searches, &deadlocks));
    end
}

/// The route through `node` of one search, if that is at its end or another has come the other way.
fn route_through(
    context: &Context<'_, Sokoban>,
    searches: &mut [Search<'_>],
    own: usize,
    node: NodeId,
) -> Option<Vec<State>> {
    let (level, tables) = (&context.problem().level, searches[own].tables);
    let state = searches[own].reached.state(node).into_owned();
    let is_end = match tables.motion {
        Motion::Push => state.boxes == level.goals,
        Motion::Pull => {
            let start = || Regions::new(&level.floor, &state.boxes).of(level.entrance);
            state.boxes == level.boxes && start() == Some(state.player)
        }
    };
    let mut opposite = (searches.iter_mut()).filter(|it| it.tables.motion != tables.motion);
    let other_half = opposite.find_map(|other| {
        let met = other.reached.resume(context).find(&state)?;
        Some(other.reached.path(met))
    });
    let other_half = other_half.or_else(|| is_end.then(Vec::new))?;
    let mut boards = searches[own].reached.path(node);
    boards.extend(other_half.into_iter().rev().skip(1));
    if tables.motion == Motion::Pull {
        boards.reverse();
    }
    Some(boards)
}

/// Offers the way to the board with the fewest boxes off their goals.
fn note_nearest(context: &mut Context<'_, Sokoban>, search: &Search<'_>) {
    let reached = &search.reached;
    if let Some(node) = reached.nodes().min_by_key(|&it| reached.state(it).bound) {
        let states = push_by_push(context.problem(), search.tables, &reached.path(node));
        context.note_path(states);
    }
}

/// The level's own states along `boards`, up to the first goal.
fn push_by_push(case: &Sokoban, pushing: &Tables, boards: &[State]) -> Vec<State> {
    let floor = &case.level.floor;
    let (mut generator, mut states) = (MacroGenerator::new(floor), vec![case.start.clone()]);
    for (before, after) in boards.iter().zip(&boards[1..]) {
        let regions = Regions::new(floor, &before.boxes);
        // A box may come back to its cell, with the player on another side of it.
        let may_have_moved = |&cell: &_| before.boxes == after.boxes || !after.boxes.contains(cell);
        let cells = before.boxes.iter().filter(may_have_moved).find_map(|from| {
            let macros = generator.moves(pushing.rules(), &regions, before.player, from);
            let macro_move = *(macros.iter())
                .find(|it| after.boxes.contains(it.to) && it.player == after.player)?;
            Some(generator.cells(macro_move))
        });
        for step in cells.unwrap_or_default().windows(2) {
            let Some(state) = states.last().filter(|it| !case.is_goal(it)).cloned() else {
                break;
            };
            let boxes = state.boxes.moved(step[0], step[1]);
            case.successors(&state, |_, next, _| {
                states.extend(Some(next).filter(|it| it.boxes == boxes));
            });
        }
    }
    states
}
