//! The checker agrees with brute force, and a small budget never makes it cry wolf.

use proptest::prelude::*;
use statewalk::check::{Check, Promise};

use crate::graph::{Graph, NODES, graphs, seeded};

fn dominates(graph: &Graph, better: usize, worse: usize) -> bool {
    let offers = graph.routes_from(better);
    graph.routes_from(worse).iter().all(|(cost, actions)| {
        offers
            .iter()
            .any(|offer| offer.0 <= *cost && offer.1.len() <= actions.len())
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn true_promises_raise_no_alarm_at_any_budget(graph in graphs(), budget in 0..12_usize) {
        let pairs = (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES));
        let pairs: Vec<_> = pairs.filter(|&(better, worse)| dominates(&graph, better, worse)).collect();
        let dead_ends = (0..NODES).step_by(2).filter(|&node| graph.distance(node).is_none()).collect();
        let graph = graph.numbered().mirrored(|_| {}).ordered(&pairs).with(|it| it.dead_ends = dead_ends);
        let report = Check::new(&graph).max_states(budget).run();
        prop_assert!(report.is_sound(), "{}", report);
    }

    #[test]
    fn a_claim_is_broken_exactly_when_brute_force_refutes_it(
        graph in graphs(), node in 0..NODES, other in 0..NODES, estimate in 0..4_u32,
    ) {
        let graph = graph
            .ordered(&[(other, node)])
            .with(|it| (it.heuristic, it.dead_ends) = (vec![(node, estimate)], vec![node]));
        let in_play = graph.layers(false).concat();
        let distance = graph.distance(node).filter(|_| in_play.contains(&node));
        let report = Check::new(&graph).run();
        let is_broken = |promise| report.finding(promise).fault().is_some();
        prop_assert_eq!(is_broken(Promise::Heuristic), distance.is_some_and(|it| it < estimate));
        prop_assert_eq!(is_broken(Promise::DeadEnds), distance.is_some());
        let is_compared = in_play.contains(&node) && in_play.contains(&other);
        prop_assert_eq!(is_broken(Promise::Dominance), is_compared && !dominates(&graph, other, node));
    }
}
