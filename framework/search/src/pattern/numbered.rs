//! A simpler problem as a graph, which is then an [`Abstraction`] like any other.

use super::Abstraction;
use super::simpler::Simpler;
use crate::context::invalid_cost;
use crate::cost::is_whole;
use crate::graph::{Adjacency, Edge, Graph, Numbering};
use crate::{Abstractions, Context, Cost, SearchProblem, StopReason};

/// Where costs differ, the most costly move is worth this many units. More would be more exact, but a
/// table's one byte would then reach less far.
const UNITS_A_MOVE: f64 = 16.0;

pub(super) struct Numbered<C> {
    nodes: usize,
    graph: Graph<C>,
    incoming: Adjacency,
    /// The cost for which a distance of 1 stands.
    pub(super) unit: f64,
}

/// How many whole `unit`s fit in `cost`. Rounding down keeps a sum of them a lower bound.
#[inline]
pub(super) fn units(cost: impl Cost, unit: f64) -> u32 {
    u32::from_f64(cost.to_f64() / unit)
}

impl<C: Cost> Numbered<C> {
    /// Follows every move of `simpler`, beside `held` bytes of other tables.
    pub(super) fn explore<P: SearchProblem<Cost = C>>(
        context: &mut Context<'_, P>,
        simpler: &Simpler<'_, P, impl Abstractions<P::State>>,
        held: usize,
    ) -> Result<(Self, Numbering<P::State>), StopReason> {
        let (mut numbering, mut graph) = (Numbering::hashed(), Graph::new());
        for root in simpler.roots() {
            numbering.number(context, root);
        }
        let (roots, mut node) = (numbering.len(), 0);
        while let Some(simple) = numbering.states().get(node).cloned() {
            let bytes = [
                numbering.bytes(),
                graph.bytes(),
                numbering.len() * size_of::<usize>(),
            ];
            context.checkpoint(numbering.len() - node, || {
                bytes.into_iter().fold(held, usize::saturating_add)
            })?;
            context.stats_mut().expanded += 1;
            if if simpler.is_backward {
                node < roots
            } else {
                simpler.is_goal(&simple)
            } {
                graph.goals.push(node);
            }
            simpler.neighbors(&simple, |other, cost| {
                context.stats_mut().generated += 1;
                if !cost.is_valid() {
                    context.fail(|| invalid_cost(&simple, format!("to {other:?}"), cost));
                } else if let Some(other) = numbering.number(context, other) {
                    let (from, to) = if simpler.is_backward {
                        (other, node)
                    } else {
                        (node, other)
                    };
                    graph.edges.push(Edge::new(from, to, cost));
                }
            });
            node += 1;
        }
        let costs = graph
            .edges
            .iter()
            .map(|edge| edge.cost.to_f64())
            .filter(|&cost| cost > 0.0);
        let unit = match costs.clone().reduce(f64::min).zip(costs.reduce(f64::max)) {
            None => 1.0,
            Some((least, most)) if least >= most => least,
            Some((_, most)) if is_whole::<C>() => (most / UNITS_A_MOVE).ceil(),
            Some((_, most)) => most / UNITS_A_MOVE,
        };
        let (nodes, incoming) = (node, Adjacency::incoming(node, &graph.edges));
        Ok((
            Self {
                nodes,
                graph,
                incoming,
                unit,
            },
            numbering,
        ))
    }

    pub(super) fn bytes(&self) -> usize {
        self.graph.bytes() + self.nodes * size_of::<usize>()
    }
}

impl<C: Cost> Abstraction for Numbered<C> {
    type State = usize;

    fn entries(&self) -> usize {
        self.nodes
    }

    fn entry(&self, &node: &usize) -> usize {
        node
    }

    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.graph.goals.iter().copied()
    }

    fn predecessors(&self, &node: &usize, mut emit: impl FnMut(usize, u32)) {
        for edge in self
            .incoming
            .of(node)
            .iter()
            .map(|&edge| self.graph.edges[edge])
        {
            emit(edge.from(), units(edge.cost, self.unit));
        }
    }
}
