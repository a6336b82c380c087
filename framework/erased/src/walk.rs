//! A route as pictures need it.

use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};

use statewalk::{Limits, Route, SearchProblem};
use statewalk_kit::host::Preparer;
use statewalk_kit::{Position, Puzzle, Scene};

/// A depth-first route may have millions of moves, and a frame may hold many pieces.
const MOST_FRAMES: usize = 5000;
const MOST_PIECES: usize = 100_000;
/// What a move takes while it is named and drawn.
const BYTES_A_MOVE: usize = 72;
const FEW_MOVES: usize = 50_000;

/// A route without its states.
#[derive(Clone, Debug)]
pub struct Walk {
    /// From [`Puzzle::moves`], and not yet safe for any medium.
    pub moves: Vec<String>,
    /// Whether some action of the route is several moves.
    pub is_spelt_out: bool,
    /// The cell of each scene that has one.
    pub cells: Vec<Position>,
    /// Scenes, each with the count of moves before it. A very long route keeps an even sample.
    pub frames: Vec<(usize, Scene)>,
    /// The [fingerprint](crate::StateView::fingerprint) of the last state.
    pub end: u128,
    /// Its [cell](Puzzle::cell).
    pub end_cell: Option<Position>,
}

impl Walk {
    /// If the scenes' pieces take longer than the limits allow, only the ends have frames.
    #[cold]
    pub(crate) fn of<P: Puzzle>(
        problem: &P,
        route: &Route<P>,
        limits: &Limits,
        preparer: &Preparer,
    ) -> Self {
        let last = route.states().last();
        let end = (
            last.map_or(0, fingerprint),
            last.and_then(|state| locator(problem)(problem, state)),
        );
        let (budget, mut pieces, is_cut) = (limits.start(), 0, Cell::new(false));
        let in_time = problem.scenes(route).take_while(|scene| {
            pieces += scene.size();
            let is_late = || budget.test(0).and(preparer.budget.test(0)).is_err();
            is_cut.set(pieces > MOST_PIECES && is_late());
            !is_cut.get()
        });
        let ending = last.into_iter().filter(|_| is_cut.get());
        let mut frames = in_time.chain(ending.map(|state| problem.scene(state)));
        Self::new(
            problem.moves(route),
            route.actions().len(),
            &mut frames,
            end,
        )
    }

    fn new(
        moves: Vec<String>,
        actions: usize,
        scenes: &mut dyn Iterator<Item = Scene>,
        (end, end_cell): (u128, Option<Position>),
    ) -> Self {
        let (mut cells, mut frames) = (Vec::new(), Vec::new());
        let mut scenes = scenes.enumerate().peekable();
        let pieces = scenes.peek().map_or(0, |(_, frame)| frame.size());
        let stride = moves.len() / MOST_FRAMES.min(MOST_PIECES / (pieces + 1) + 1) + 1;
        while let Some((step, frame)) = scenes.next() {
            cells.extend(frame.cell);
            if step % stride == 0 || scenes.peek().is_none() {
                frames.push((step, frame));
            }
        }
        // Scenes that do not pair off with the moves must not be labelled with the wrong ones.
        if frames.last().is_some_and(|&(step, _)| step != moves.len()) {
            let last = frames.pop().map(|(_, frame)| (moves.len(), frame));
            frames.truncate(usize::from(!moves.is_empty()));
            frames.extend(last);
        }
        Self {
            is_spelt_out: moves.len() > actions,
            moves,
            cells,
            frames,
            end,
            end_cell,
        }
    }
}

/// Whether the memory has room to name the moves of `route`. If not, gives the limit that would.
#[inline]
pub(crate) fn fits<P: SearchProblem>(route: &Route<P>, preparer: &Preparer) -> Result<(), usize> {
    if !is_long(route) {
        return Ok(());
    }
    let needed = (preparer.resident)().saturating_add(route.actions().len() * BYTES_A_MOVE);
    if needed > preparer.budget.max_bytes() {
        return Err(needed);
    }
    Ok(())
}

/// Whether naming the moves of `route` takes time and memory that a limit should count.
#[inline]
pub(crate) fn is_long<P: SearchProblem>(route: &Route<P>) -> bool {
    route.actions().len() > FEW_MOVES
}

pub(crate) type Locator<P> = fn(&P, &<P as SearchProblem>::State) -> Option<Position>;

/// [`Puzzle::cell`], unless the puzzle tells of cells only in its scenes.
pub(crate) fn locator<P: Puzzle>(problem: &P) -> Locator<P> {
    let in_scene: Locator<P> = |problem, state| problem.scene(state).cell;
    match problem.starts().into_iter().next() {
        Some(start) if problem.cell(&start).is_none() && in_scene(problem, &start).is_some() => {
            in_scene
        }
        _ => P::cell,
    }
}

pub(crate) fn fingerprint(state: &impl Hash) -> u128 {
    let mut hasher = DefaultHasher::new();
    state.hash(&mut hasher);
    let low = hasher.finish();
    hasher.write_u8(1);
    u128::from(hasher.finish()) << 64 | u128::from(low)
}
