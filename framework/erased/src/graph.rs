//! A case's states as numbers, and what follows from the moves between them.
//!
//! Nothing here is generic, so no puzzle's crate compiles it again.

use statewalk::capability::indexed;
use statewalk::{Budget, Indexing, Search, SearchProblem, Unfinished};

use crate::Watcher;
use crate::solve::Relay;

/// What finding distances takes for each node, and then for each edge.
const WORK_BYTES: (usize, usize) = (48, 4);

/// Nodes are numbered from 0, the starts first.
#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) nodes: usize,
    pub(crate) starts: usize,
    goals: Vec<u32>,
    edges: Vec<Edge>,
}

struct Edge {
    from: u32,
    to: u32,
    cost: f64,
}

/// What a whole graph tells a designer.
pub(crate) struct Findings {
    pub(crate) dead_ends: usize,
    /// The node with the highest cost to a goal, and that cost.
    pub(crate) hardest: Option<(usize, f64)>,
    /// The nodes of a cheapest way from a start to a dead end, if a goal can be reached at all.
    pub(crate) ruin: Option<Vec<usize>>,
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "a node's number fits 31 bits"
)]
fn narrow(node: usize) -> u32 {
    node as u32
}

impl Graph {
    pub(crate) fn add_goal(&mut self, node: usize) {
        self.goals.push(narrow(node));
    }

    #[inline]
    pub(crate) fn add_edge(&mut self, from: usize, to: usize, cost: f64) {
        let (from, to) = (narrow(from), narrow(to));
        self.edges.push(Edge { from, to, cost });
    }

    /// The memory that it holds, and that [`analyse`](Self::analyse) will take. It passes any limit
    /// before the edges run out of numbers.
    pub(crate) fn bytes(&self) -> usize {
        if self.edges.len() >= 1 << 31 {
            return usize::MAX;
        }
        self.nodes * WORK_BYTES.0 + self.edges.len() * (size_of::<Edge>() + WORK_BYTES.1)
    }

    pub(crate) fn analyse(
        &self,
        budget: &Budget,
        watcher: &mut dyn Watcher,
    ) -> Result<Findings, Unfinished> {
        let mut watching = Relay::new(watcher);
        let (mut is_live, mut hardest) = (vec![false; self.nodes], None);
        let limits = budget.left().expanded(u64::MAX);
        let backward = View::new(self, self.goals.clone(), |edge| (edge.to, edge.from));
        let search = Search::new(&backward)
            .limits(&limits)
            .observer(&mut watching);
        for found in search.nearest_first() {
            let (node, cost) = found?;
            is_live[node as usize] = true;
            // Of equals, the one nearest the start.
            if hardest.is_none_or(|(first, highest)| cost > highest || (node as usize) < first) {
                hardest = Some((node as usize, cost));
            }
        }
        drop(backward);
        let mut findings = Findings {
            dead_ends: is_live.iter().filter(|&&is_live| !is_live).count(),
            hardest,
            ruin: None,
        };
        if findings.dead_ends > 0 && hardest.is_some() {
            let starts = (0..narrow(self.starts)).filter(|&start| is_live[start as usize]);
            let forward = View::new(self, starts.collect(), |edge| (edge.from, edge.to));
            let limits = budget.left().expanded(u64::MAX);
            let search = Search::new(&forward)
                .limits(&limits)
                .observer(&mut watching);
            let mut nearest = search.nearest_first();
            let dead = nearest.find(|it| !it.as_ref().is_ok_and(|it| is_live[it.0 as usize]));
            let route = dead.transpose()?.and_then(|(node, _)| nearest.route(&node));
            findings.ruin = route.map(|it| it.states().iter().map(|&it| it as usize).collect());
        }
        Ok(findings)
    }
}

/// A graph as a problem, with its edges running either way.
struct View<'a> {
    edges: &'a [Edge],
    sources: Vec<u32>,
    ends: fn(&Edge) -> (u32, u32),
    /// The last edge that leaves each node, and for each edge the one before it.
    last: Vec<u32>,
    earlier: Vec<u32>,
}

impl<'a> View<'a> {
    fn new(graph: &'a Graph, sources: Vec<u32>, ends: fn(&Edge) -> (u32, u32)) -> Self {
        let mut last = vec![u32::MAX; graph.nodes];
        let link = |(edge, number)| std::mem::replace(&mut last[ends(edge).0 as usize], number);
        let earlier = graph.edges.iter().zip(0..).map(link).collect();
        Self {
            edges: &graph.edges,
            sources,
            ends,
            last,
            earlier,
        }
    }
}

impl SearchProblem for View<'_> {
    type State = u32;
    type Action = ();
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.sources.iter().copied()
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn successors(&self, &node: &u32, mut emit: impl FnMut((), u32, f64)) {
        let mut number = self.last[node as usize] as usize;
        while let Some(edge) = self.edges.get(number) {
            emit((), (self.ends)(edge).1, edge.cost);
            number = self.earlier[number] as usize;
        }
    }

    fn indexing(&self) -> Option<impl Indexing<u32>> {
        Some(indexed(self.last.len(), |&node: &u32| node as usize))
    }
}
