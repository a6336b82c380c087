//! Counting states by depth, and drawing them.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use statewalk::capability::indexed;
use statewalk::{
    Cancel, Capability, Census, Error, Indexing, Limits, Search, SearchProblem, StopReason,
    Unfinished, unweighted_problem,
};

use crate::graph::{Graph, graphs, seeded};

/// A directed graph on `0..size`: a long corridor, and then layers that soon grow wide.
struct Scramble {
    size: usize,
    /// Indices lie this far apart.
    spacing: usize,
}

impl SearchProblem for Scramble {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn is_goal(&self, &node: &usize) -> bool {
        node == 5
    }

    fn successors(&self, &node: &usize, mut emit: impl FnMut((), usize, u32)) {
        emit((), (node + 1) % self.size, 1);
        if node > 100 {
            emit((), node * 7 % self.size, 1);
            emit((), node / 3, 1);
        }
    }

    fn indexing(&self) -> Option<impl Indexing<usize>> {
        let indexing = indexed(self.size * self.spacing, |node| node * self.spacing);
        Some(indexing.with_inverse(|index| index / self.spacing))
    }
}

fn plain_count(problem: &Scramble) -> Vec<u64> {
    let (mut seen, mut layer, mut counts) = (HashSet::from([0]), vec![0], Vec::new());
    while !layer.is_empty() {
        counts.push(layer.len() as u64);
        for node in std::mem::take(&mut layer) {
            problem.successors(&node, |(), next, _| {
                layer.extend(seen.insert(next).then_some(next));
            });
        }
    }
    counts
}

/// The census by hashing, by marks with lists, and by marks alone.
fn each_way<P: SearchProblem<State: Send> + Sync>(problem: &P, limits: &Limits) -> [Census; 3] {
    [
        Capability::Indexing,
        Capability::Unindexing,
        Capability::Heuristic,
    ]
    .map(|off| {
        Search::new(problem)
            .limits(limits)
            .without(off)
            .explore()
            .unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn counts_match_brute_force_whatever_the_problem_would_prune(graph in graphs()) {
        let expected: Vec<_> = graph.layers(true).iter().map(|it| it.len() as u64).collect();
        let graph = graph.numbered().ordered(&[(0, 1)]).with(|it| it.dead_ends = vec![2]);
        for census in each_way(&graph, &Limits::new()) {
            prop_assert_eq!((census.by_depth(), census.stopped()), (expected.as_slice(), None));
        }
    }
}

#[test]
fn thin_and_wide_layers_count_alike_in_every_store_and_expand_each_state_once() {
    // The second starts in hash tables, and moves to marks on the way.
    for spacing in [1, 300] {
        let scramble = Scramble {
            size: 70_001,
            spacing,
        };
        let expected = plain_count(&scramble);
        for census in each_way(&scramble, &Limits::new()) {
            assert_eq!(census.by_depth(), expected);
            assert_eq!((census.states(), census.stats().expanded), (70_001, 70_001));
        }
    }
}

#[test]
fn memory_follows_the_capabilities_and_a_sparse_index_wastes_none() {
    let [hashed, _, marked] = each_way(
        &Scramble {
            size: 70_001,
            spacing: 1,
        },
        &Limits::new(),
    );
    assert!(hashed.stats().peak_bytes <= 70_001 * 18);
    assert!(marked.stats().peak_bytes <= 70_001 * 3 / 8);
    let sparse = Scramble {
        size: 200,
        spacing: usize::MAX / 256,
    };
    assert!(Search::new(&sparse).explore().unwrap().stats().peak_bytes < 10_000);
}

#[test]
fn a_limit_leaves_exact_counts_that_say_they_are_not_final() {
    let scramble = Scramble {
        size: 70_001,
        spacing: 1,
    };
    let (expected, cancel) = (plain_count(&scramble), Cancel::new());
    cancel.cancel();
    for (limits, reason) in [
        (Limits::new().expanded(5000), StopReason::Expansions),
        (Limits::new().memory(15_000), StopReason::Memory),
        (Limits::new().time(Duration::ZERO), StopReason::Time),
        (Limits::new().cancelled_by(&cancel), StopReason::Cancelled),
    ] {
        for census in each_way(&scramble, &limits) {
            assert_eq!(census.stopped(), Some(reason));
            assert!(expected.starts_with(census.by_depth()) && census.stats().expanded <= 5000);
        }
    }
    for census in each_way(&scramble, &Limits::new().expanded(70_001)) {
        assert_eq!(census.stopped(), None);
    }
}

#[test]
fn an_endless_space_stops_at_a_time_or_a_cost() {
    let tree = unweighted_problem(
        1_u64,
        |&n| [n.wrapping_mul(2), n.wrapping_mul(2) + 1],
        |_| false,
    );
    let limits = Limits::new().time(Duration::from_millis(50));
    assert_eq!(
        Search::new(&tree)
            .limits(&limits)
            .explore()
            .unwrap()
            .stopped(),
        Some(StopReason::Time)
    );
    let near = Search::new(&tree).max_cost(2).explore().unwrap();
    assert_eq!(
        (near.by_depth(), near.stopped()),
        ([1, 2, 4].as_slice(), Some(StopReason::Cost))
    );
    let uneven = Search::new(&Graph::new(&[(0, 1, 2_u32)]))
        .max_cost(1)
        .explore();
    assert_eq!(uneven.unwrap_err(), Error::Missing(Capability::UniformCost));
}

#[test]
fn an_invalid_cost_or_index_is_an_error() {
    let negative = Graph::new(&[(0, 1, -1.0)]);
    assert!(matches!(
        Search::new(&negative).explore(),
        Err(Error::InvalidCost { .. })
    ));
    assert!(matches!(
        Search::new(&negative).dot(9),
        Err(Unfinished::Failed(Error::InvalidCost { .. }))
    ));
    let cramped = Graph::new(&[(0, 1, 1_u32)]).with(|it| it.indices = Some((1, vec![0, 1])));
    assert!(matches!(
        Search::new(&cramped).explore(),
        Err(Error::OutOfRange { .. })
    ));
}

#[test]
fn a_drawing_has_every_state_and_move() {
    let graph = Graph::new(&[(0, 1, 5_u32), (0, 1, 2), (1, 0, 1)]);
    let lines = [
        "digraph space {",
        "  node [shape=box];",
        "  0 [label=\"0\", style=filled];",
        "  0 -> 1 [label=\"0: 5\"];",
        "  0 -> 1 [label=\"1: 2\"];",
        "  1 [label=\"1\", peripheries=2];",
        "  1 -> 0 [label=\"2: 1\"];",
        "}\n",
    ];
    assert_eq!(Search::new(&graph).dot(2).unwrap(), lines.join("\n"));
    let refusal = Search::new(&graph).dot(1).unwrap_err().to_string();
    assert_eq!(
        refusal,
        "the space has more than 1 states, which is too many to draw"
    );
}

#[test]
fn labels_stay_text() {
    let quoted = unweighted_problem("\"] &lt;\n", |_| [], |_| false);
    let dot = Search::new(&quoted).dot(1).unwrap();
    assert!(
        dot.contains(r#"[label="\"\\\"] &amp;lt;\\n\"", style"#),
        "{dot}"
    );
}
