//! The results that plots are made from.

use statewalk::Cost;
use statewalk_erased::{Answer, AnyCost, Ending, Improvement};

/// One row of a comparison.
#[derive(Clone, Debug, Default)]
pub struct Series {
    /// Not yet safe for any medium.
    pub name: String,
    /// Which colour, shape and dashes it has.
    pub style: usize,
    /// The cases that it tried, by rising `place`.
    pub points: Vec<Point>,
}

/// One search.
#[derive(Clone, Debug)]
pub struct Point {
    /// Tells its case from the others.
    pub(super) place: usize,
    pub(crate) case: u64,
    pub(crate) seconds: f64,
    pub(crate) expanded: f64,
    pub(crate) is_decided: bool,
    /// Its route's cost, and the lowest that is known.
    pub(crate) costs: Option<(f64, f64)>,
    /// The time and the cost of each route of an anytime engine.
    pub(super) improvements: Box<[(f64, f64)]>,
}

impl Point {
    /// For `answer` to the case with this `place` and number, in `seconds`. `best` is the lowest
    /// known cost.
    pub fn new(
        (place, case): (usize, u64),
        answer: &Answer,
        seconds: f64,
        best: Option<f64>,
    ) -> Self {
        let cost = answer.ending.cost().map(AnyCost::to_f64);
        // Whatever `seconds` leaves out is left out of each part alike.
        let share = seconds / answer.stats.time.as_secs_f64().max(1e-9);
        let route = |it: &Improvement| (it.time.as_secs_f64() * share, it.cost.to_f64());
        Self {
            place,
            case,
            seconds,
            expanded: answer.stats.expanded.to_f64(),
            is_decided: !matches!(answer.ending, Ending::Stopped(..)),
            costs: cost.map(|cost| (cost, best.unwrap_or(cost).min(cost))),
            improvements: answer.improvements.iter().map(route).collect(),
        }
    }
}

impl Series {
    pub(crate) fn at(&self, place: usize) -> Option<&Point> {
        let index = self.points.binary_search_by_key(&place, |it| it.place);
        self.points.get(index.ok()?)
    }

    pub(super) fn solves(&self, place: usize) -> bool {
        self.at(place).is_some_and(|it| it.costs.is_some())
    }
}

/// What a search spends.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    /// Seconds.
    Time,
    /// States.
    Expansions,
}

impl Measure {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Time, Self::Expansions];
}

/// The place of every case that any of `series` tried, in order.
pub(crate) fn places(series: &[Series]) -> Vec<usize> {
    let points = series.iter().flat_map(|it| &it.points);
    let mut places: Vec<_> = points.map(|it| it.place).collect();
    places.sort_unstable();
    places.dedup();
    places
}
