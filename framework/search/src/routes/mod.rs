//! Questions beyond one route: all the optimal routes, their count, and the cheapest few.

mod cheapest;
mod count;
mod optimal;
mod paths;
mod unique;

use std::fmt;
use std::iter::FusedIterator;

use cheapest::Cheapest;
pub use count::RouteCount;
use optimal::Optimal;
use paths::Paths;

use crate::graph::Edges;
use crate::{Context, Route, Search, SearchProblem, StopReason, Unfinished};

impl<'a, P: SearchProblem> Search<'a, P> {
    /// Every optimal route, one at a time. [`Routes`] says what counts as a route.
    ///
    /// The first takes a search of every state that may lie on one. Each further route takes
    /// time that follows its length, unless there are zero-cost cycles.
    ///
    /// ```
    /// use statewalk::{Search, unweighted_problem};
    ///
    /// let stairs = unweighted_problem(0_u32, |&n| [n + 1, n + 2], |&n| n == 5);
    /// let routes: Vec<_> = Search::new(&stairs).optimal_routes().collect::<Result<_, _>>()?;
    /// assert_eq!(routes.len(), 3);
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    pub fn optimal_routes(self) -> Routes<'a, P> {
        let (context, mut begun) = (Context::begin(self.0), None);
        let source: Source<'a, P> = Box::new(move |context| {
            let (paths, optimal) = match &mut begun {
                Some(begun) => begun,
                empty => {
                    let optimal = Optimal::find(context)?;
                    empty.insert((Paths::new(context, &optimal), optimal))
                }
            };
            paths.next_route(context, optimal)
        });
        Routes(Some((context, source)))
    }

    /// How many routes [`optimal_routes`](Self::optimal_routes) would give, without listing them.
    ///
    /// Only the ways through zero-cost cycles must be listed. Each such step counts as an expansion.
    ///
    /// ```
    /// use statewalk::{Search, unweighted_problem};
    ///
    /// let streets = unweighted_problem((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (20, 20));
    /// let count = Search::new(&streets).count_optimal_routes()?;
    /// assert_eq!((count.cost(), count.exact()), (Some(40), Some(137_846_528_820)));
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit is reached, or for the reasons of [`run`](Self::run).
    pub fn count_optimal_routes(self) -> Result<RouteCount<P::Cost>, Unfinished> {
        self.answer(|context| Optimal::find(context).and_then(|it| count::count(context, &it)))
    }

    /// The optimum and the states that lie on some optimal route, or `None` if there is no route. Its
    /// time follows the size of the space, however many routes tie.
    ///
    /// Here a route may pass a state twice, so a zero-cost loop beside one counts too. They are real
    /// states, under a symmetry too.
    ///
    /// ```
    /// use statewalk::{Search, unweighted_problem};
    ///
    /// let streets = unweighted_problem((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (40, 40));
    /// let (cost, states) = Search::new(&streets).optimal_states()?.expect("there is a route");
    /// assert_eq!((cost, states.len()), (80, 41 * 41));
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit is reached, or for the reasons of [`run`](Self::run).
    #[expect(clippy::type_complexity, reason = "it has just two parts")]
    pub fn optimal_states(self) -> Result<Option<(P::Cost, Vec<P::State>)>, Unfinished> {
        self.answer(|context| {
            let optimal = Optimal::find(context)?;
            let real = optimal.real_states(context, &mut Edges::<()>::new(), |_| None)?;
            Ok(optimal.cost.map(|cost| (cost, real.states.to_vec())))
        })
    }

    /// Every route, the cheapest first. [`Routes`] says what counts as a route.
    ///
    /// Each takes at most one search from each state of the one before, and a good heuristic
    /// spares most of those. It works in an endless space, as long as there is a next route.
    ///
    /// ```
    /// use statewalk::{Search, problem};
    ///
    /// let fares = problem(0_u32, |&n| [(n + 1, 2_u32), (n + 2, 3)], |&n| n == 3);
    /// let best = Search::new(&fares).cheapest_routes().take(3);
    /// let costs: Vec<_> = best.map(|route| Ok(route?.cost())).collect::<Result<_, statewalk::Unfinished>>()?;
    /// assert_eq!(costs, [5, 5, 6]);
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    pub fn cheapest_routes(self) -> Routes<'a, P> {
        let mut context = Context::begin(self.0);
        let mut cheapest = Cheapest::new(&mut context);
        Routes(Some((context, Box::new(move |it| cheapest.next(it)))))
    }
}

/// Routes that are found as they are asked for.
///
/// A route runs from a start to the first goal that it meets, and visits no state twice. Two moves
/// between the same states make different routes if their actions differ in `Debug` form. Float
/// costs that are [close](crate::Cost::is_close_to) are equal. Dominance is never used. Under a
/// symmetry the routes are real ones, mirror images included, and none visits two states that are alike.
///
/// The limits cover the whole listing, and the clock runs between routes too. A limit or an error
/// is the last item, so an end without one says that there are no more routes.
#[must_use = "no route is found until it is asked for"]
pub struct Routes<'a, P: SearchProblem>(Option<(Context<'a, P>, Source<'a, P>)>);

type Source<'a, P> =
    Box<dyn FnMut(&mut Context<'a, P>) -> Result<Option<Route<P>>, StopReason> + 'a>;

impl<P: SearchProblem> Iterator for Routes<'_, P> {
    type Item = Result<Route<P>, Unfinished>;

    fn next(&mut self) -> Option<Self::Item> {
        let (context, source) = self.0.as_mut()?;
        let found = source(context);
        let item = context.settle(found).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.0 = None;
        }
        item
    }
}

impl<P: SearchProblem> FusedIterator for Routes<'_, P> {}

impl<P: SearchProblem> fmt::Debug for Routes<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Routes").finish_non_exhaustive()
    }
}
