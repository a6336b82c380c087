//! Pattern databases, against Bellman-Ford.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use statewalk::pattern::{Abstraction, BuildError, PatternDatabase};
use statewalk::{Cancel, Limits, StopReason};

/// A graph whose goal is node 0. Runs of `variants` nodes share an entry.
#[derive(Debug)]
struct Nodes {
    entries: usize,
    variants: u32,
    /// From, to and cost.
    edges: Vec<(u32, u32, u32)>,
    has_free_moves: bool,
}

impl Abstraction for Nodes {
    type State = u32;

    fn entries(&self) -> usize {
        self.entries
    }

    fn entry(&self, node: &u32) -> usize {
        (node / self.variants) as usize
    }

    fn goals(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    fn predecessors(&self, &node: &u32, mut emit: impl FnMut(u32, u32)) {
        for &(from, _, cost) in self.edges.iter().filter(|edge| edge.1 == node) {
            emit(from, cost);
        }
    }

    fn has_free_moves(&self) -> bool {
        self.has_free_moves
    }

    fn variants(&self) -> u32 {
        self.variants
    }

    fn variant(&self, node: &u32) -> u32 {
        node % self.variants
    }
}

fn chain(length: u32, cost: u32) -> Nodes {
    Nodes {
        entries: length as usize,
        variants: 1,
        edges: (1..length).map(|node| (node, node - 1, cost)).collect(),
        has_free_moves: false,
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_entry_holds_the_least_distance_of_its_variants(
        edges in vec((0..12_u32, 0..12_u32, prop_oneof![0..3_u32, 100..300_u32]), 0..40),
        variants in 1..=4_u32,
    ) {
        let mut truth = [u32::MAX; 12];
        truth[0] = 0;
        for &(from, to, cost) in std::iter::repeat_n(&edges, 12).flatten() {
            truth[from as usize] = truth[from as usize].min(truth[to as usize].saturating_add(cost));
        }
        let has_free_moves = edges.iter().any(|edge| edge.2 == 0);
        let nodes = Nodes { entries: 12 / variants as usize, variants, edges, has_free_moves };
        let table = PatternDatabase::builder().build(&nodes).unwrap();
        for (entry, truths) in truth.chunks(variants as usize).enumerate() {
            let expected = match truths.iter().min() {
                Some(&least) if least < u32::MAX => least.min(254),
                _ => PatternDatabase::UNREACHABLE.into(),
            };
            prop_assert_eq!(u32::from(table.distance(entry)), expected);
        }
    }
}

#[test]
fn far_entries_hold_a_lower_bound_and_progress_counts_each_once() {
    let mut filled = 0;
    let mut progress = |more| filled += more;
    let table = PatternDatabase::builder()
        .progress(&mut progress)
        .build(&chain(300, 1))
        .unwrap();
    assert_eq!(
        [253, 254, 299].map(|entry| table.distance(entry)),
        [253, 254, 254]
    );
    assert_eq!(filled, 300);
}

#[test]
fn each_limit_stops_a_build() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, reason) in [
        (Limits::new().cancelled_by(&cancel), StopReason::Cancelled),
        (Limits::new().memory(100), StopReason::Memory),
        (Limits::new().expanded(10), StopReason::Expansions),
        (
            Limits::new().time(std::time::Duration::ZERO),
            StopReason::Time,
        ),
    ] {
        let built = PatternDatabase::builder()
            .limits(&limits)
            .build(&chain(300, 1));
        assert_eq!(built, Err(BuildError::Stopped(reason)));
    }
    let vast = Nodes {
        entries: usize::MAX,
        ..chain(2, 1)
    };
    assert_eq!(
        PatternDatabase::builder().build(&vast),
        Err(BuildError::Stopped(StopReason::Memory))
    );
}

#[test]
fn a_broken_promise_is_an_error() {
    let too_few = Nodes {
        entries: 2,
        ..chain(3, 1)
    };
    let no_variants = Nodes {
        variants: 0,
        ..chain(3, 1)
    };
    for nodes in [too_few, no_variants, chain(3, 0)] {
        let built = PatternDatabase::builder().build(&nodes);
        assert!(matches!(built, Err(BuildError::Invalid(_))), "{nodes:?}");
    }
}
