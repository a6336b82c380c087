//! Whether the optimal routes are one solution, apart from the order of independent moves.
//!
//! A *square* is two moves that lead to the same state in either order. Swapping the sides of
//! squares sorts the routes into classes, and the solution is unique if there is one class.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::count::count;
use super::optimal::Optimal;
use crate::graph::{Edges, Graph};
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
        self.answer(is_unique)
    }
}

fn is_unique<P: SearchProblem>(context: &mut Context<'_, P>) -> Result<Option<bool>, StopReason> {
    let (optimal, problem) = (Optimal::find(context)?, context.problem());
    let (mut starts, mut edges, mut names) = (Vec::new(), Edges::new(), Vec::new());
    let mut known = IndexSet::<_, FixedState>::default();
    optimal.push_steps(context, None, &mut starts);
    let real = optimal.real_states(context, &mut edges, |action| {
        names.push(known.insert_full(format!("{action:?}")).0);
        Some(names.len() - 1)
    })?;
    let mut goals = (0..real.len()).filter(|&node| problem.is_goal(&real.states[node]));
    let (1, Some(goal), None) = (starts.len(), goals.next(), goals.next()) else {
        return Ok(Some(false));
    };
    let outgoing = Graph::new(real.len(), edges.iter());
    let incoming = outgoing.reversed();
    let order = incoming.postorder(goal, &mut vec![true; real.len()]);
    let mut is_behind = vec![false; real.len()];
    for &node in &order {
        if incoming.of(node).any(|(from, _)| !is_behind[from]) {
            return Ok((count(context, &optimal)?.exact() == Some(1)).then_some(true));
        }
        is_behind[node] = true;
    }
    let graph = Acyclic {
        names,
        outgoing,
        incoming,
        order,
    };
    let mut go_on = |bytes| context.test_limits(bytes);
    let is_one = graph.routes_share_events(&mut go_on)? && graph.classes(&mut go_on)?[goal] == 1;
    Ok(Some(is_one))
}

type GoOn<'a> = dyn FnMut(usize) -> Result<(), StopReason> + 'a;

/// The optimal routes from one start to one goal. An edge's label is its number.
struct Acyclic {
    /// For each edge, a number that stands for its action.
    names: Vec<usize>,
    outgoing: Graph<usize>,
    incoming: Graph<usize>,
    /// The nodes, each before all that it leads to.
    order: Vec<usize>,
}

impl Acyclic {
    /// Gives the first node and both sides of each square that ends in `node`.
    fn squares(&self, node: usize, mut visit: impl FnMut(usize, [usize; 2], [usize; 2])) {
        let like = |edge: usize, from| {
            let is_like = move |&(_, it): &(usize, usize)| self.names[it] == self.names[edge];
            self.outgoing.of(from).filter(is_like)
        };
        for (middle, second) in self.incoming.of(node) {
            for (corner, first) in self.incoming.of(middle) {
                for (across, other) in like(second, corner).filter(|it| it.1 > first) {
                    if let Some((_, last)) = like(first, across).find(|it| it.0 == node) {
                        visit(corner, [first, second], [other, last]);
                    }
                }
            }
        }
    }

    /// An *event* is a set of edges that face each other across squares. No swap changes a route's
    /// events, so this quickly settles most levels that have too many classes to count.
    fn routes_share_events(&self, go_on: &mut GoOn<'_>) -> Result<bool, StopReason> {
        let mut events = Partition::new(self.names.len());
        for &node in &self.order {
            go_on(0)?;
            self.squares(node, |_, one, other| {
                events.join(one[0], other[1]);
                events.join(one[1], other[0]);
            });
        }
        // For each node, a sum of hashes that stands for the events on the way to it.
        let mut sums = vec![0_u64; self.outgoing.len()];
        Ok(self.order[1..].iter().all(|&node| {
            let sum =
                |(from, edge): (usize, _)| sums[from].wrapping_add(hash_of(&events.root(edge)));
            let ways: Vec<_> = self.incoming.of(node).map(sum).collect();
            sums[node] = ways.first().copied().unwrap_or(0);
            ways.iter().all(|&way| way == ways[0])
        }))
    }

    /// How many classes of ways lead to each node. Two ways may differ although swaps with later moves
    /// make them one, so each node's classes are kept.
    fn classes(&self, go_on: &mut GoOn<'_>) -> Result<Vec<usize>, StopReason> {
        let (mut counts, mut bytes) = (vec![1; self.outgoing.len()], 0_usize);
        // For each edge, the class at its end of each class at its beginning.
        let mut extended = vec![Vec::new(); self.names.len()];
        for &node in &self.order[1..] {
            let mut ways = 0;
            for (from, edge) in self.incoming.of(node) {
                bytes = bytes.saturating_add(2 * counts[from] * size_of::<usize>());
                go_on(bytes)?;
                extended[edge] = (ways..ways + counts[from]).collect();
                ways += counts[from];
            }
            let mut classes = Partition::new(ways);
            self.squares(node, |corner, one, other| {
                for class in 0..counts[corner] {
                    let way = |side: [usize; 2]| extended[side[1]][extended[side[0]][class]];
                    classes.join(way(one), way(other));
                }
            });
            let roots: Vec<_> = (0..ways).filter(|&way| classes.root(way) == way).collect();
            for (_, edge) in self.incoming.of(node) {
                for way in &mut extended[edge] {
                    let root = classes.root(*way);
                    *way = roots.partition_point(|&other| other < root);
                }
            }
            counts[node] = roots.len();
        }
        Ok(counts)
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
