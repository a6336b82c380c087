//! Naming the moves of a route and keeping its scenes, within the limits.

use statewalk::wording::counted;
use statewalk::{Cost, Limits, Route, StopReason};
use statewalk_kit::host::Preparer;
use statewalk_kit::{Position, Scene};

use crate::answer::{Answer, Ending, Walk, is_optimal};
use crate::case::{Case, TypedRoute};
use crate::cost::AnyCost;
use crate::exact_cost::ExactCost;
use crate::request::{Detail, Request};
use crate::value::AnyState;

/// A depth-first route may have millions of moves, and a frame may hold many pieces.
const MOST_FRAMES: usize = 5000;
const MOST_PIECES: usize = 100_000;
/// What a move takes while it is named and drawn.
const BYTES_A_MOVE: usize = 72;
/// Naming more moves than this takes time and memory that a limit should count.
const FEW_MOVES: usize = 50_000;

/// Gives the cell of a state.
pub type Locator<'a> = Box<dyn Fn(&AnyState) -> Option<Position> + 'a>;

impl dyn Case + '_ {
    /// The scene of the first start.
    pub fn opening(&self) -> Option<Scene> {
        let route = Route::new(vec![self.starts().next()?], Vec::new(), ExactCost::ZERO);
        self.typed(&route).scenes().next()
    }

    /// What gives the cell of a state: the puzzle, unless it tells of cells only in its scenes.
    pub fn locator(&self) -> Locator<'_> {
        match self.starts().next() {
            Some(start) if self.cell(&start).is_none() && self.scene(&start).cell.is_some() => {
                Box::new(|state| self.scene(state).cell)
            }
            _ => Box::new(|state| self.cell(state)),
        }
    }

    /// The puzzle's heuristic.
    pub fn estimate(&self, state: &AnyState) -> f64 {
        self.heuristic(state).to_f64()
    }

    /// Adds to `answer` what `request` wants to know of its `route`.
    pub(crate) fn describe(&self, answer: &mut Answer, route: &dyn TypedRoute, request: &Request) {
        let must_end = matches!(
            answer.ending,
            Ending::Stopped(StopReason::Time | StopReason::Cancelled, _)
        );
        if request.detail < Detail::Moves || must_end && route.actions() > FEW_MOVES {
            return;
        }
        match (fits(route.actions(), request.preparer), answer.ending) {
            (Ok(()), _) if request.detail == Detail::Scenes => {
                answer.walk = Some(Box::new(self.walk(route, request.limits, request.preparer)));
            }
            (Ok(()), Ending::Solved(..)) => answer.moves = route.moves(),
            (Err(bytes), Ending::Solved(cost, guarantee)) => {
                let bound = is_optimal(guarantee).then_some(cost);
                let bound = bound.unwrap_or(AnyCost::Whole(0));
                answer.ending = Ending::Stopped(StopReason::Memory, bound);
                answer.warning = Some(format!(
                    "a route of cost {cost} was found, but listing its {} takes about {} MiB",
                    counted(route.actions(), "move"),
                    (bytes >> 20) + 1
                ));
            }
            _ => {}
        }
    }

    /// If the scenes' pieces take longer than the limits allow, only the ends have frames.
    pub(crate) fn walk(
        &self,
        route: &dyn TypedRoute,
        limits: &Limits,
        preparer: &Preparer,
    ) -> Walk {
        let (moves, end, budget) = (route.moves(), route.end(), limits.start());
        let (mut cells, mut frames, mut pieces) = (Vec::new(), Vec::new(), 0);
        let mut scenes = route.scenes().enumerate().peekable();
        let size = scenes.peek().map_or(0, |(_, scene)| scene.size());
        let stride = moves.len() / MOST_FRAMES.min(MOST_PIECES / (size + 1) + 1) + 1;
        while let Some((step, mut scene)) = scenes.next() {
            pieces += scene.size();
            let is_cut =
                pieces > MOST_PIECES && budget.test(0).and(preparer.budget.test(0)).is_err();
            if let Some(end) = end.as_ref().filter(|_| is_cut) {
                scene = self.scene(end);
            }
            cells.extend(scene.cell);
            if is_cut || step % stride == 0 || scenes.peek().is_none() {
                frames.push((step, scene));
            }
            if is_cut {
                break;
            }
        }
        // Scenes that do not pair off with the moves must not be labelled with the wrong ones.
        if let Some((_, last)) = frames.pop_if(|(step, _)| *step != moves.len()) {
            frames.truncate(usize::from(!moves.is_empty()));
            frames.push((moves.len(), last));
        }
        Walk {
            is_spelt_out: moves.len() > route.actions(),
            moves,
            cells,
            frames,
            end,
        }
    }
}

/// Whether the memory has room to name so many `moves`. If not, gives the limit that would.
pub(crate) fn fits(moves: usize, preparer: &Preparer) -> Result<(), usize> {
    let needed = || (preparer.resident)().saturating_add(moves * BYTES_A_MOVE);
    match (moves > FEW_MOVES).then(needed) {
        Some(needed) if needed > preparer.budget.max_bytes() => Err(needed),
        _ => Ok(()),
    }
}
