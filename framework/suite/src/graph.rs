//! An explicit graph as a search problem, with every capability that it can truly offer.

use statewalk::capability::indexed;
use statewalk::{Cost, Dominance, Guidance, Indexing, Reversal, SearchProblem, Symmetry};

#[derive(Clone, Debug)]
pub struct Graph<C> {
    /// For each node, `(target, cost)`. An action is the position in that list.
    pub edges: Vec<Vec<(usize, C)>>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub heuristic: Vec<C>,
    pub backward_heuristic: Vec<C>,
    pub dead_ends: Vec<usize>,
    pub uniform_cost: Option<C>,
    /// The count that its indexing announces.
    pub indices: usize,
    pub is_reversible: bool,
    pub fuel: Option<Fuel>,
    /// Says that nodes are alike if they are equal modulo this.
    pub period: Option<usize>,
}

/// Says that node `n` is place `n / levels` with `n % levels` of fuel, and that more is better.
#[derive(Clone, Copy, Debug)]
pub struct Fuel {
    pub levels: usize,
    pub is_ranked: bool,
    pub is_dense: bool,
}

impl<C: Cost> Graph<C> {
    /// Starts at node 0 and ends at the highest node.
    pub fn new(edges: &[(usize, usize, C)]) -> Self {
        let highest = edges.iter().map(|&(from, to, _)| from.max(to)).max();
        Self::with_nodes(highest.unwrap_or(0) + 1, edges)
    }

    pub fn with_nodes(nodes: usize, edges: &[(usize, usize, C)]) -> Self {
        let mut lists = vec![Vec::new(); nodes];
        for &(from, to, cost) in edges {
            lists[from].push((to, cost));
        }
        Self {
            edges: lists,
            starts: vec![0],
            goals: vec![nodes - 1],
            heuristic: vec![C::ZERO; nodes],
            backward_heuristic: vec![C::ZERO; nodes],
            dead_ends: Vec::new(),
            uniform_cost: None,
            indices: nodes,
            is_reversible: true,
            fuel: None,
            period: None,
        }
    }

    pub fn chain(moves: usize, step: C) -> Self {
        let edges: Vec<_> = (0..moves).map(|node| (node, node + 1, step)).collect();
        Self::new(&edges).with(|it| it.uniform_cost = Some(step))
    }

    #[must_use]
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    #[must_use]
    pub fn with_heuristic(self, node: usize, value: C) -> Self {
        self.with(|it| it.heuristic[node] = value)
    }

    /// The beginning, the end and the cost of each edge.
    pub(crate) fn all_edges(&self) -> impl Iterator<Item = (usize, usize, C)> {
        let lists = self.edges.iter().enumerate();
        lists.flat_map(|(from, list)| list.iter().map(move |&(to, cost)| (from, to, cost)))
    }
}

impl Graph<u32> {
    /// An open grid from corner to corner, with the Manhattan heuristic.
    pub fn open_grid(rows: usize, columns: usize) -> Self {
        let mut edges = Vec::new();
        for node in 0..rows * columns {
            if node % columns + 1 < columns {
                edges.extend([(node, node + 1, 1), (node + 1, node, 1)]);
            }
            if node / columns + 1 < rows {
                edges.extend([(node, node + columns, 1), (node + columns, node, 1)]);
            }
        }
        let distance = |node| rows - 1 - node / columns + columns - 1 - node % columns;
        let heuristic = (0..rows * columns).map(|node| u32::try_from(distance(node)).unwrap());
        Self::new(&edges)
            .with(|it| (it.heuristic, it.uniform_cost) = (heuristic.collect(), Some(1)))
    }
}

impl<C: Cost> SearchProblem for Graph<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.clone()
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, node: &usize, mut emit: impl FnMut(usize, usize, C)) {
        for (action, &(to, cost)) in self.edges[*node].iter().enumerate() {
            emit(action, to, cost);
        }
    }

    fn heuristic(&self, node: &usize) -> C {
        self.heuristic[*node]
    }

    fn is_dead_end(&self, node: &usize) -> bool {
        self.dead_ends.contains(node)
    }

    fn uniform_cost(&self) -> Option<C> {
        self.uniform_cost
    }

    fn indexing(&self) -> Option<impl Indexing<usize>> {
        Some(indexed(self.indices, |&node| node))
    }

    fn dominance(&self) -> Option<impl Dominance<usize>> {
        Some(MoreFuel(self.fuel?, self.edges.len()))
    }

    fn symmetry(&self) -> Option<impl Symmetry<usize>> {
        self.period.map(|period| move |node: &usize| node % period)
    }

    fn reversal(&self) -> Option<impl Reversal<usize, C>> {
        self.is_reversible.then_some(self)
    }

    fn guidance(&self) -> Option<impl Guidance<usize>> {
        Some(self)
    }
}

/// Noise, since guidance may be as wrong as it likes.
impl<C: Cost> Guidance<usize> for Graph<C> {
    fn estimate(&self, node: &usize) -> u32 {
        [5, u32::MAX, 0, 3, 9, 1, 3][node % 7]
    }

    fn features(&self, node: &usize) -> [u16; 4] {
        [[1, 0, 2][node % 3], [0, u16::MAX][node / 2 % 2], 0, 0]
    }
}

impl<C: Cost> Reversal<usize, C> for Graph<C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.goals.clone()
    }

    fn predecessors(&self, node: &usize, mut emit: impl FnMut(usize, C)) {
        for (from, _, cost) in self.all_edges().filter(|edge| edge.1 == *node) {
            emit(from, cost);
        }
    }

    fn backward_heuristic(&self, node: &usize) -> C {
        self.backward_heuristic[*node]
    }

    fn is_consistent(&self) -> bool {
        let (ahead, behind) = (&self.heuristic, &self.backward_heuristic);
        self.all_edges().all(|(from, to, cost)| {
            ahead[from] <= ahead[to].saturating_add(cost)
                && behind[to] <= behind[from].saturating_add(cost)
        })
    }
}

/// The dominance of a graph with this many nodes.
struct MoreFuel(Fuel, usize);

impl Dominance<usize> for MoreFuel {
    fn group(&self, node: &usize) -> usize {
        node / self.0.levels
    }

    fn dominates(&self, better: &usize, worse: &usize) -> bool {
        self.rank(better) >= self.rank(worse)
    }

    fn groups(&self) -> usize {
        let places = self.0.is_dense.then(|| self.1 / self.0.levels);
        places.unwrap_or(usize::MAX)
    }

    fn highest_rank(&self) -> Option<u32> {
        self.0.is_ranked.then(|| self.rank(&(self.0.levels - 1)))
    }

    fn rank(&self, node: &usize) -> u32 {
        u32::try_from(node % self.0.levels).unwrap()
    }
}
