//! What a level is like for its player: where it is hardest, and how soon it can be lost.

use std::cmp::Reverse;

use super::flood::Flood;
use crate::cost::Ordered;
use crate::graph::Adjacency;
use crate::{Capability, Context, Cost, Route, Search, SearchProblem, StopReason, Unfinished};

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
        let mut context =
            Context::begin(self.without(Capability::Reversal).max_cost(P::Cost::MAX).0);
        let mut flood = Flood::new(&mut context, P::Cost::MAX);
        let findings = find(&mut context, &mut flood);
        Survey {
            states: flood.numbering.len() as u64,
            counts_classes: flood.numbering.is_by_class(),
            findings: context.settle(findings),
        }
    }
}

fn find<P: SearchProblem>(
    context: &mut Context<'_, P>,
    flood: &mut Flood<P::State, P::Cost>,
) -> Result<Findings<P>, StopReason> {
    let (starts, zero) = (flood.numbering.len(), P::Cost::ZERO);
    flood.record(context, false)?;
    flood.spread(context, false)?;
    let (numbering, edges, tree) = (&flood.numbering, &flood.graph.edges, &mut flood.tree);
    let is_live: Vec<_> = (0..numbering.len())
        .map(|it| tree.cost(it).is_some())
        .collect();
    let dead_ends = is_live.iter().filter(|&&is_live| !is_live).count() as u64;
    let real_route = |context: &mut Context<'_, P>, mut back: Vec<usize>| {
        back.reverse();
        let route = numbering.route_from_start(context.problem(), &back);
        route.map_err(|error| context.fail(|| error)).ok()
    };

    let costs = (0..numbering.len()).filter_map(|node| Some((node, tree.cost(node)?)));
    let hardest = costs.max_by_key(|&(node, cost)| (Ordered(cost), Reverse(node)));
    let hardest = hardest
        .zip(flood.incoming.take())
        .and_then(|((node, cost), incoming)| {
            // The first move into a node is the one that found it.
            let earlier =
                |&node: &usize| (node >= starts).then(|| edges[incoming.of(node)[0]].from());
            let route = real_route(
                context,
                std::iter::successors(Some(node), earlier).collect(),
            )?;
            Some((route.into_parts().0.pop()?, cost))
        });

    let (outgoing, mut ruin) = (Adjacency::outgoing(numbering.len(), edges), None);
    tree.clear();
    for start in (0..starts).filter(|&start| dead_ends > 0 && is_live[start]) {
        tree.offer(start, zero, start, || Some((zero, zero)));
    }
    while let Some((_, node, cost)) = tree.close_next() {
        if !is_live[node] {
            ruin = real_route(context, tree.back_from(node));
            break;
        } else if node % 1024 == 0 {
            context.test_limits(0)?;
        }
        for edge in outgoing.of(node).iter().map(|&edge| edges[edge]) {
            let total = cost.saturating_add(edge.cost);
            tree.offer(edge.to(), total, node, || Some((total, zero)));
        }
    }
    Ok(Findings {
        dead_ends,
        hardest,
        ruin,
    })
}
