//! What a level is like for its player: where it is hardest, and how soon it can be lost.

use std::cmp::Reverse;

use super::flood::{Flood, Moves};
use crate::cost::Ordered;
use crate::graph::{Form, TEST_INTERVAL};
use crate::{
    Capability, Context, Cost, Error, Route, Search, SearchProblem, StopReason, Unfinished,
};

/// The answer of [`Search::survey`].
#[non_exhaustive]
pub struct Survey<P: SearchProblem> {
    /// How many states were reached, even if the work was cut short.
    pub states: u64,
    /// Whether its counts are of classes, under a symmetry, and not of single states.
    pub counts_classes: bool,
    /// All else, unless the work was cut short.
    pub findings: Result<Findings<P>, Unfinished>,
}

/// Where the goals can be reached from.
#[non_exhaustive]
pub struct Findings<P: SearchProblem> {
    /// How many states reach no goal.
    pub dead_ends: u64,
    /// The state with the highest cost to a goal, and that cost. Of equals, the nearest to a start.
    pub hardest: Option<(P::State, P::Cost)>,
    /// A cheapest way to a dead end from a start that is none.
    pub ruin: Option<Route<P>>,
}

impl<P: SearchProblem> Search<'_, P> {
    /// Follows every move from the starts, and none out of a goal. No limit on cost applies.
    ///
    /// ```
    /// use statewalk::{Search, unweighted_problem};
    ///
    /// let stairs = unweighted_problem(0, |&n| [n + 1, n + 2].into_iter().filter(|&n| n < 6), |&n| n == 4);
    /// let findings = Search::new(&stairs).survey().findings?;
    /// assert_eq!((findings.dead_ends, findings.hardest), (1, Some((0, 2))));
    /// assert_eq!(findings.ruin.map(|route| route.cost()), Some(3));
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    pub fn survey(self) -> Survey<P> {
        let (mut context, _) = self.without(Capability::Reversal).for_flood();
        let mut flood = Flood::new(&mut context, Form::Canonical, P::Cost::MAX);
        let findings = find(&mut context, &mut flood);
        Survey {
            states: flood.numbering.len() as u64,
            counts_classes: flood.numbering.form == Form::Canonical,
            findings: context.settle(findings),
        }
    }
}

fn find<P: SearchProblem>(
    context: &mut Context<'_, P>,
    flood: &mut Flood<P::State, P::Cost>,
) -> Result<Findings<P>, StopReason> {
    let starts = flood.numbering.len();
    flood.record(context, false)?;
    flood.spread(context)?;
    flood.test_overflow()?;
    let (numbering, tree) = (&flood.numbering, &mut flood.tree);
    let to_goal: Vec<_> = (0..numbering.len()).map(|node| tree.cost(node)).collect();
    let dead_ends = to_goal.iter().filter(|cost| cost.is_none()).count() as u64;
    let live = (0..numbering.len()).filter_map(|node| Some((node, to_goal[node]?)));
    let hardest = live.max_by_key(|&(node, cost)| (Ordered(cost), Reverse(node)));

    // One search from the live starts finds the ruin, and a way to a real state of the hardest node.
    let Moves::Recorded(incoming) = &flood.moves else {
        unreachable!("there is no reversal, and the record is finished");
    };
    let (outgoing, mut ruin) = (incoming.reversed(), None);
    tree.clear();
    for start in (0..starts).filter(|&start| to_goal[start].is_some()) {
        tree.plant(start);
    }
    while (dead_ends > 0 && ruin.is_none() || hardest.is_some_and(|it| tree.cost(it.0).is_none()))
        && let Some((_, node, cost)) = tree.close_next()
    {
        if to_goal[node].is_none() {
            ruin = ruin.or(Some(node));
        } else if node % TEST_INTERVAL == 0 {
            context.test_limits(0)?;
        }
        for (to, step) in outgoing.of(node) {
            let total = cost.saturating_add(step);
            tree.offer(to, total, node, || Some((total, P::Cost::ZERO)));
        }
    }
    let mut route_to = |node| {
        let nodes: Vec<_> = tree.back_from(node).into_iter().rev().collect();
        let route = numbering.route(context.problem(), None, &nodes);
        if route.is_none() {
            let cause = format!("the way to {:?} is gone", numbering.states[node]);
            context.fail(|| Error::Replay { cause });
        }
        route
    };
    Ok(Findings {
        dead_ends,
        hardest: hardest
            .and_then(|(node, cost)| Some((route_to(node)?.into_parts().0.pop()?, cost))),
        ruin: ruin.and_then(route_to),
    })
}
