//! The engine under test.

use statewalk::{
    Engine, Error, Guarantee, Limits, Report, Search, SearchProblem, Stop, StopReason,
};

use crate::graph::Graph;

/// What an engine may ask of the problems here.
pub trait Problem: SearchProblem<State: Send + Sync> + Sync + 'static {}

impl<P: SearchProblem<State: Send + Sync> + Sync + 'static> Problem for P {}

pub trait Subject {
    /// What its routes have on unequal costs.
    const GUARANTEE: Guarantee;
    const MAY_GIVE_UP: bool;

    fn engine<P: Problem>() -> Box<dyn Engine<P>>;

    /// Whether it expands a state once for every path to it, and so needs smaller problems.
    fn is_tableless() -> bool {
        let grid = Graph::open_grid(5, 5).with(|it| it.goals.clear());
        let limits = Limits::new().expanded(2000);
        let result = Search::new(&grid).limits(&limits).run(&mut Self::engine());
        result.is_ok_and(|report| report.stats().expanded == 2000)
    }

    /// Whether it has declined: it needs a capability that the problem lacks, or it may give up and has.
    fn declines<P: SearchProblem>(result: &Result<Report<P>, Error>) -> bool {
        match result {
            Ok(report) => Self::MAY_GIVE_UP && reason(report) == Some(StopReason::GaveUp),
            Err(error) => matches!(error, Error::Missing(_)),
        }
    }

    /// What a new engine makes of `problem`, unless it declines. Any route is replayed.
    fn solve<P: Problem>(problem: &P) -> Option<Result<Report<P>, Error>> {
        let result = Self::engine().solve(problem);
        if let Some(solution) = result.as_ref().ok().and_then(Report::solution) {
            assert_eq!(solution.route().replay(problem), Ok(()));
        }
        (!Self::declines(&result)).then_some(result)
    }

    /// The report of `search` by a new engine, unless that declines.
    fn report<P: Problem>(search: Search<'_, P>) -> Option<Report<P>> {
        let result = search.run(&mut Self::engine());
        (!Self::declines(&result)).then(|| result.unwrap())
    }
}

pub(crate) fn reason<P: SearchProblem>(report: &Report<P>) -> Option<StopReason> {
    report.stop().map(Stop::reason)
}
