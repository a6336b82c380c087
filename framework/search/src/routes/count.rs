//! Counting the optimal routes.
//!
//! A node's count is the sum of its successors' counts, except on zero-cost cycles. There no
//! shortcut is known, so the paths through each strongly connected component are listed.

use std::fmt;

use super::optimal::Optimal;
use super::paths::Paths;
use crate::graph::Step;
use crate::{Context, Cost, SearchProblem, StopReason};

/// How many optimal routes there are. It displays as the number, or as `more than` the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RouteCount<C> {
    cost: Option<C>,
    exact: Option<u128>,
}

impl<C: Copy> RouteCount<C> {
    /// The number of routes, or `None` if it overflows a `u128`.
    pub fn exact(&self) -> Option<u128> {
        self.exact
    }

    /// What each of them costs, or `None` if there is no route.
    pub fn cost(&self) -> Option<C> {
        self.cost
    }
}

impl<C> fmt::Display for RouteCount<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact {
            Some(count) => count.fmt(formatter),
            None => formatter.pad(&format!("more than {}", u128::MAX)),
        }
    }
}

pub(super) fn count<P: SearchProblem>(
    context: &mut Context<'_, P>,
    optimal: &Optimal<P>,
) -> Result<RouteCount<P::Cost>, StopReason> {
    let (cost, len, incoming) = (optimal.cost, optimal.costs.len(), &optimal.incoming);
    let (outgoing, mut paths) = (incoming.reversed(), Paths::new(context, optimal));
    let starts = std::mem::take(&mut paths.untried);
    let mut is_new: Vec<_> = optimal.costs.iter().map(Option::is_some).collect();
    let (mut counts, mut is_member) = (vec![0_u128; len], vec![false; len]);
    // Kosaraju's order: each component comes after all those that it leads to.
    for &root in optimal.order.iter().rev() {
        if context.problem().is_goal(&optimal.numbering.states[root]) {
            (counts[root], is_new[root]) = (1, false);
        }
        let members = outgoing.postorder(root, &mut is_new);
        for &node in &members {
            is_member[node] = true;
        }
        let is_entry = |&&node: &&usize| {
            node < optimal.starts || incoming.of(node).any(|(from, ())| !is_member[from])
        };
        let is_inside = |context: &mut Context<'_, P>, step: &Step<P>| {
            if is_member[step.node] && step.action.is_some() {
                context.checkpoint(0, || 0)?;
                context.stats_mut().expanded += 1;
            }
            Ok(is_member[step.node])
        };
        for &node in members.iter().filter(is_entry) {
            paths.untried.push(Step {
                action: None,
                state: optimal.numbering.states[node].clone(),
                node,
                cost: P::Cost::ZERO,
            });
            while let Some(exit) = paths.next_exit(context, optimal, is_inside)? {
                let Some(sum) = counts[node].checked_add(counts[exit.node]) else {
                    return Ok(RouteCount { cost, exact: None });
                };
                counts[node] = sum;
            }
        }
        for node in members {
            is_member[node] = false;
        }
    }
    let exact = (starts.iter()).try_fold(0, |sum, start| counts[start.node].checked_add(sum));
    Ok(RouteCount { cost, exact })
}
