//! Counting the optimal routes.
//!
//! A node's count is the sum of its successors' counts, except on zero-cost cycles. There no
//! shortcut is known, so the paths through each strongly connected component are listed.

use std::fmt;

use super::optimal::Optimal;
use super::paths::Paths;
use crate::graph::Adjacency;
use crate::{Context, SearchProblem, StopReason};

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
    graph: &Optimal<P>,
    context: &mut Context<'_, P>,
) -> Result<RouteCount<P::Cost>, StopReason> {
    let cost = graph.cost;
    let overflowed = Ok(RouteCount { cost, exact: None });
    let len = graph.nodes.len();
    let incoming = Adjacency::incoming(len, &graph.edges);
    let mut is_start = vec![false; len];
    for &(_, start) in &graph.starts {
        is_start[start] = true;
    }
    let (mut counts, mut components) = (vec![0_u128; len], vec![None; len]);
    counts[..graph.goals].fill(1);
    let (mut paths, mut members) = (Paths::new(len), Vec::new());
    // Kosaraju's order: each component comes after all those that it leads to.
    for root in backward_postorder(graph, &incoming).into_iter().rev() {
        if components[root].is_some() {
            continue;
        }
        claim_component(graph, root, &mut components, &mut members);
        let is_inside = |node: usize| components[node] == Some(root);
        let is_entry = |&&node: &&usize| {
            is_start[node]
                || incoming
                    .of(node)
                    .iter()
                    .any(|&edge| !is_inside(graph.edges[edge].from()))
        };
        for &entry in members.iter().filter(is_entry) {
            let mut on_step = || {
                context.checkpoint(0, || 0)?;
                context.stats_mut().expanded += 1;
                Ok(())
            };
            paths.begin(entry);
            while let Some(exit) = paths.next_exit(graph, is_inside, &mut on_step)? {
                let Some(sum) = counts[entry].checked_add(counts[graph.edges[exit].to()]) else {
                    return overflowed;
                };
                counts[entry] = sum;
            }
        }
    }
    let exact = graph
        .starts
        .iter()
        .try_fold(0, |sum, &(_, start)| counts[start].checked_add(sum));
    Ok(RouteCount { cost, exact })
}

/// The nodes as a depth-first search against the edges finishes them.
fn backward_postorder<P: SearchProblem>(graph: &Optimal<P>, incoming: &Adjacency) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; graph.nodes.len()]);
    let mut stack: Vec<_> = (0..graph.goals)
        .map(|goal| (goal, incoming.of(goal).iter()))
        .collect();
    while let Some((node, edges)) = stack.last_mut() {
        if let Some(earlier) = edges
            .map(|&edge| graph.edges[edge].from())
            .find(|&it| !is_seen[it])
        {
            is_seen[earlier] = true;
            stack.push((earlier, incoming.of(earlier).iter()));
        } else {
            order.push(*node);
            stack.pop();
        }
    }
    order
}

/// Gives `root` every unclaimed node that it leads to, and lists them in `members`.
fn claim_component<P: SearchProblem>(
    graph: &Optimal<P>,
    root: usize,
    components: &mut [Option<usize>],
    members: &mut Vec<usize>,
) {
    members.clear();
    members.push(root);
    components[root] = Some(root);
    let mut next = 0;
    while let Some(&node) = members.get(next) {
        for to in graph
            .outgoing
            .of(node)
            .iter()
            .map(|&edge| graph.edges[edge].to())
        {
            if components[to].is_none() {
                components[to] = Some(root);
                members.push(to);
            }
        }
        next += 1;
    }
}
