//! Whether the optimal routes are one solution, apart from the order of independent moves.
//!
//! A *square* is two moves that lead to the same state in either order. Swapping the sides of
//! squares sorts the routes into classes, and the solution is unique if there is one class.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::count::count;
use super::optimal::Optimal;
use crate::graph::{Adjacency, Edge};
use crate::slots::hash_of;
use crate::{Context, Search, SearchProblem, StopReason, Unfinished};

impl<P: SearchProblem> Search<'_, P> {
    /// Whether there is just one optimal route, apart from the order of independent moves.
    ///
    /// Two moves in a row are independent if the same two actions, in the other order, are legal
    /// and lead to the same state. The answer is true if swapping such pairs turns any optimal route
    /// into every other, and false if there is no route. It is `None` where several optimal routes
    /// run through a cycle of moves that cost nothing. A mirror image is another solution.
    ///
    /// ```
    /// use statewalk::{Search, unweighted_problem};
    ///
    /// let streets = |&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)];
    /// let open = unweighted_problem((0, 0), streets, |&at| at == (2, 2));
    /// assert_eq!(Search::new(&open).is_solution_unique()?, Some(true));
    ///
    /// // There is a way round each side of the pond.
    /// let dry = |at: &(u8, u8)| streets(at).into_iter().filter(|&next| next != (1, 1));
    /// let pond = unweighted_problem((0, 0), dry, |&at| at == (2, 2));
    /// assert_eq!(Search::new(&pond).is_solution_unique()?, Some(false));
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a limit is reached, or for the reasons of [`run`](Self::run).
    pub fn is_solution_unique(self) -> Result<Option<bool>, Unfinished> {
        let mut context = Context::begin(self.0);
        let answer = is_unique(&mut context);
        context.settle(answer)
    }
}

fn is_unique<P: SearchProblem>(context: &mut Context<'_, P>) -> Result<Option<bool>, StopReason> {
    let optimal = Optimal::of_states(context)?;
    let (&[(_, start)], 1) = (&optimal.starts[..], optimal.goals) else {
        return Ok(Some(false));
    };
    let Some(graph) = Acyclic::new(&optimal, start) else {
        return Ok((count(&optimal, context)?.exact() == Some(1)).then_some(true));
    };
    let mut go_on = |bytes| context.test_limits(bytes);
    let is_one = graph.routes_share_events(&mut go_on)? && graph.classes(&mut go_on)? == 1;
    Ok(Some(is_one))
}

type GoOn<'a> = dyn FnMut(usize) -> Result<(), StopReason> + 'a;

/// The optimal routes from one start to one goal.
struct Acyclic<'a, C> {
    edges: &'a [Edge<C>],
    /// For each edge, a number that stands for its action.
    names: Vec<usize>,
    outgoing: &'a Adjacency,
    incoming: Adjacency,
    /// The nodes, each before all that it leads to.
    order: Vec<usize>,
}

impl<'a, C> Acyclic<'a, C> {
    /// `None` if there is a cycle.
    fn new(optimal: &'a Optimal<impl SearchProblem<Cost = C>>, start: usize) -> Option<Self> {
        let (nodes, edges, outgoing) = (optimal.nodes.len(), &optimal.edges[..], &optimal.outgoing);
        let (incoming, mut known) = (
            Adjacency::incoming(nodes, edges),
            IndexSet::<_, FixedState>::default(),
        );
        let names =
            (optimal.steps.iter()).map(|(_, action)| known.insert_full(format!("{action:?}")).0);
        let mut waiting: Vec<_> = (0..nodes).map(|node| incoming.of(node).len()).collect();
        let (mut order, mut done) = (Vec::from_iter((waiting[start] == 0).then_some(start)), 0);
        while let Some(&node) = order.get(done) {
            for to in outgoing.of(node).iter().map(|&edge| edges[edge].to()) {
                waiting[to] -= 1;
                order.extend((waiting[to] == 0).then_some(to));
            }
            done += 1;
        }
        (order.len() == nodes).then_some(Self {
            edges,
            names: names.collect(),
            outgoing,
            incoming,
            order,
        })
    }

    /// Gives both sides of each square that ends in `node`.
    fn squares(&self, node: usize, mut visit: impl FnMut([usize; 2], [usize; 2])) {
        let (edges, names) = (self.edges, &self.names);
        for &second in self.incoming.of(node) {
            for &first in self.incoming.of(edges[second].from()) {
                let others = self.outgoing.of(edges[first].from()).iter();
                for &other in others.filter(|&&it| it > first && names[it] == names[second]) {
                    let closes =
                        |&&it: &&usize| edges[it].to() == node && names[it] == names[first];
                    if let Some(&last) = self.outgoing.of(edges[other].to()).iter().find(closes) {
                        visit([first, second], [other, last]);
                    }
                }
            }
        }
    }

    /// An *event* is a set of edges that face each other across squares. No swap changes a route's
    /// events, so this quickly settles most levels that have too many classes to count.
    fn routes_share_events(&self, go_on: &mut GoOn<'_>) -> Result<bool, StopReason> {
        let mut events = Partition::new(self.edges.len());
        for &node in &self.order {
            go_on(0)?;
            self.squares(node, |one, other| {
                events.join(one[0], other[1]);
                events.join(one[1], other[0]);
            });
        }
        // For each node, a sum of hashes that stands for the events on the way to it.
        let mut sums = vec![0_u64; self.order.len()];
        Ok(self.order[1..].iter().all(|&node| {
            let sum = |&edge: &usize| {
                sums[self.edges[edge].from()].wrapping_add(hash_of(&events.root(edge)))
            };
            let ways: Vec<_> = self.incoming.of(node).iter().map(sum).collect();
            sums[node] = ways[0];
            ways.iter().all(|&way| way == ways[0])
        }))
    }

    /// How many classes of routes there are. Two ways to a node may differ although swaps with later
    /// moves make them one, so each node's classes are kept.
    fn classes(&self, go_on: &mut GoOn<'_>) -> Result<usize, StopReason> {
        let mut counts = vec![1; self.order.len()];
        // For each edge, the class at its end of each class at its beginning.
        let mut extended = vec![Vec::new(); self.edges.len()];
        let mut bytes = 0_usize;
        for &node in &self.order[1..] {
            let (incoming, mut ways) = (self.incoming.of(node), 0);
            for &edge in incoming {
                let count = counts[self.edges[edge].from()];
                bytes = bytes.saturating_add(2 * count * size_of::<usize>());
                go_on(bytes)?;
                extended[edge] = (ways..ways + count).collect();
                ways += count;
            }
            let mut classes = Partition::new(ways);
            self.squares(node, |one, other| {
                for class in 0..counts[self.edges[one[0]].from()] {
                    let way =
                        |[first, second]: [usize; 2]| extended[second][extended[first][class]];
                    classes.join(way(one), way(other));
                }
            });
            let roots: Vec<_> = (0..ways).filter(|&way| classes.root(way) == way).collect();
            for &edge in incoming {
                for way in &mut extended[edge] {
                    let root = classes.root(*way);
                    *way = roots.partition_point(|&other| other < root);
                }
            }
            counts[node] = roots.len();
        }
        Ok(counts[0])
    }
}

/// Disjoint sets of numbers: each holds its parent.
struct Partition(Vec<usize>);

impl Partition {
    fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        self.0[first.max(second)] = first.min(second);
    }
}
