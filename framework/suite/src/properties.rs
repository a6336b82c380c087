//! An engine agrees with the oracle on random graphs.

use proptest::prelude::{Strategy, prop_oneof};
use statewalk::{Capability, Cost, Fixed, Guarantee, Limits, Search, Solution};

use crate::graph::Graph;
use crate::oracle::{Truth, for_all, fuel_graphs, plain_graphs, symmetric_graphs, with_costs};
use crate::subject::Subject;

/// Holds the engine to the oracle on `cases` of `graphs`, in the form that `convert` gives them.
fn agrees<T: Subject, C: Cost>(
    graphs: impl Strategy<Value = Graph<u32>>,
    cases: u32,
    convert: impl Fn(&Graph<u32>) -> Graph<C>,
) {
    let mut switches = vec![&[][..], &[Capability::Indexing, Capability::Dominance]];
    switches.extend(Capability::ALL.chunks(1));
    // Without a table, a cheap loop before a costly move takes exponential time.
    let (is_tableless, limits) = (T::is_tableless(), Limits::new().expanded(500));
    for_all(graphs, cases, |graph| {
        let (truth, graph, mut engine) = (Truth::of(graph), convert(graph), T::engine());
        for off in &switches {
            let search = off
                .iter()
                .copied()
                .fold(Search::new(&graph), Search::without);
            let result = search.limits(&limits).run(&mut engine);
            if T::declines(&result) {
                continue;
            }
            let report = result.unwrap();
            assert!(report.stop().is_none() || is_tableless, "{report:?}");
            truth.allows(&graph, report.outcome());
            let is_uniform =
                graph.uniform_cost.is_some() && !off.contains(&Capability::UniformCost);
            let promised = match T::GUARANTEE {
                Guarantee::FewestMoves if is_uniform => Guarantee::Optimal,
                other => other,
            };
            let given = report.solution().map_or(promised, Solution::guarantee);
            assert_eq!(given, promised, "{report:?}");
        }
    });
}

pub fn it_agrees_with_the_oracle_with_each_capability_on_and_off<T: Subject>() {
    agrees::<T, _>(plain_graphs(), 400, Graph::clone);
}

pub fn dominance_of_every_kind_keeps_the_answer<T: Subject>() {
    agrees::<T, _>(fuel_graphs(), 300, Graph::clone);
}

pub fn symmetry_keeps_the_answer_and_the_route_is_real<T: Subject>() {
    agrees::<T, _>(symmetric_graphs(), 200, Graph::clone);
}

pub fn float_and_fixed_point_costs_give_the_same_answers<T: Subject>() {
    agrees::<T, _>(plain_graphs(), 150, |it| with_costs(it, f64::from));
    agrees::<T, _>(plain_graphs(), 150, |it| with_costs(it, Fixed::whole));
}

pub fn what_it_says_at_any_limit_is_true<T: Subject>() {
    let must_find_it = T::GUARANTEE == Guarantee::Optimal && !T::is_tableless();
    for_all(prop_oneof![plain_graphs(), fuel_graphs()], 300, |graph| {
        let truth = Truth::of(graph);
        for most in 0..7 {
            let limits = Limits::new().expanded(most);
            if let Some(report) = T::report(Search::new(graph).limits(&limits)) {
                assert!(report.stats().expanded <= most);
                truth.allows(graph, report.outcome());
            }
        }
        let limits = Limits::new().expanded(500);
        for limit in [0, 3, 8, 2000] {
            if let Some(report) = T::report(Search::new(graph).limits(&limits).max_cost(limit)) {
                assert!(report.cost().is_none_or(|cost| cost <= limit));
                truth.allows(graph, report.outcome());
                assert!(!must_find_it || report.cost() == truth.cost.filter(|&cost| cost <= limit));
            }
        }
    });
}
