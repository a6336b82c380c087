//! An explicit graph as a search problem, with every capability that it can truly offer.

use statewalk::capability::{indexed, partial, ranked};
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
        let nodes = edges
            .iter()
            .map(|&(from, to, _)| from.max(to) + 1)
            .max()
            .unwrap_or(1);
        Self::with_nodes(nodes, edges)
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
            fuel: None,
            period: None,
        }
    }

    pub fn chain(moves: usize, step: C) -> Self {
        let edges: Vec<_> = (0..moves).map(|node| (node, node + 1, step)).collect();
        Self {
            uniform_cost: Some(step),
            ..Self::new(&edges)
        }
    }

    #[must_use]
    pub fn with_heuristic(mut self, node: usize, value: C) -> Self {
        self.heuristic[node] = value;
        self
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
        Self {
            heuristic: heuristic.collect(),
            uniform_cost: Some(1),
            ..Self::new(&edges)
        }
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
        Some(indexed(self.edges.len(), |&node| node))
    }

    fn dominance(&self) -> Option<impl Dominance<usize>> {
        let Fuel {
            levels,
            is_ranked,
            is_dense,
        } = self.fuel?;
        let places = || {
            indexed(
                if is_dense {
                    self.edges.len() / levels
                } else {
                    usize::MAX
                },
                move |node| node / levels,
            )
        };
        let level = move |node: &usize| u32::try_from(node % levels).unwrap();
        Some(if is_ranked {
            Either::First(ranked(places(), level(&(levels - 1)), level))
        } else {
            Either::Second(partial(places(), move |better, worse| {
                level(better) >= level(worse)
            }))
        })
    }

    fn symmetry(&self) -> Option<impl Symmetry<usize>> {
        self.period.map(|period| move |node: &usize| node % period)
    }

    fn reversal(&self) -> Option<impl Reversal<usize, C>> {
        Some(self)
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
        for (from, edges) in self.edges.iter().enumerate() {
            edges
                .iter()
                .filter(|(to, _)| to == node)
                .for_each(|&(_, cost)| emit(from, cost));
        }
    }

    fn backward_heuristic(&self, node: &usize) -> C {
        self.backward_heuristic[*node]
    }

    fn is_consistent(&self) -> bool {
        let (ahead, behind) = (&self.heuristic, &self.backward_heuristic);
        self.edges.iter().enumerate().all(|(from, edges)| {
            edges.iter().all(|&(to, cost)| {
                ahead[from] <= ahead[to].saturating_add(cost)
                    && behind[to] <= behind[from].saturating_add(cost)
            })
        })
    }
}

enum Either<A, B> {
    First(A),
    Second(B),
}

impl<A: Dominance<usize>, B: Dominance<usize>> Either<A, B> {
    fn inner(&self) -> &dyn Dominance<usize> {
        match self {
            Self::First(first) => first,
            Self::Second(second) => second,
        }
    }
}

impl<A: Dominance<usize>, B: Dominance<usize>> Dominance<usize> for Either<A, B> {
    fn group(&self, node: &usize) -> usize {
        self.inner().group(node)
    }

    fn dominates(&self, better: &usize, worse: &usize) -> bool {
        self.inner().dominates(better, worse)
    }

    fn groups(&self) -> usize {
        self.inner().groups()
    }

    fn highest_rank(&self) -> Option<u32> {
        self.inner().highest_rank()
    }

    fn rank(&self, node: &usize) -> u32 {
        self.inner().rank(node)
    }
}
