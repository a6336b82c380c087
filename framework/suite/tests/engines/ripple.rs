//! Breadth-first search on a `Context` alone, as an outside engine with its own table is written.

use std::collections::HashSet;

use statewalk::{Context, Cost, Engine, Guarantee, SearchProblem, Verdict};

/// Finds the fewest moves, by expanding states in the order in which it reached them.
pub(crate) struct Ripple;

struct Node<P: SearchProblem> {
    state: P::State,
    cost: P::Cost,
    parent: Option<usize>,
}

impl<P: SearchProblem> Engine<P> for Ripple {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let problem = context.problem();
        let (mut nodes, mut reached) = (Vec::<Node<P>>::new(), HashSet::new());
        for state in problem.starts() {
            if reached.insert(state.clone()) {
                let (cost, parent) = (P::Cost::ZERO, None);
                context.note_reached(&state, None, cost);
                nodes.push(Node {
                    state,
                    cost,
                    parent,
                });
            }
        }
        let is_uniform = context.uniform_cost().is_some();
        let mut current = 0;
        while let Some(node) = nodes.get(current) {
            let (from, cost) = (node.state.clone(), node.cost);
            let bytes = nodes.len() * (size_of::<Node<P>>() + size_of::<P::State>());
            context.note_bytes(bytes);
            if problem.is_goal(&from) {
                let guarantee = if is_uniform {
                    Guarantee::Optimal
                } else {
                    Guarantee::FewestMoves
                };
                return context.solved(path_to(&nodes, current), guarantee);
            }
            if is_uniform {
                context.note_lower_bound(cost);
            }
            if let Err(reason) = context.checkpoint(nodes.len() - current, || bytes) {
                context.note_path(path_to(&nodes, current));
                return Err(reason);
            }
            context.expand(&from, cost, |context, state, cost| {
                if reached.insert(state.clone()) {
                    context.note_reached(&state, Some(&from), cost);
                    let parent = Some(current);
                    nodes.push(Node {
                        state,
                        cost,
                        parent,
                    });
                } else {
                    context.stats_mut().duplicates += 1;
                }
            });
            current += 1;
        }
        Ok(None)
    }
}

fn path_to<P: SearchProblem>(nodes: &[Node<P>], last: usize) -> Vec<P::State> {
    let back = std::iter::successors(Some(last), |&index| nodes[index].parent);
    let mut path: Vec<_> = back.map(|index| nodes[index].state.clone()).collect();
    path.reverse();
    path
}
