//! An engine agrees with the oracle on random graphs.

use proptest::prelude::prop_oneof;
use statewalk::{Capability, Cost, Fixed, Guarantee, Limits, Search};

use crate::graph::Graph;
use crate::oracle::{Truth, for_all, fuel_graphs, plain_graphs, symmetric_graphs, with_costs};
use crate::subject::Subject;

fn agrees_with_the_oracle<T: Subject, C: Cost>(
    graph: &Graph<C>,
    truth: &Truth,
    is_tableless: bool,
) {
    let each_alone = Capability::ALL.chunks(1);
    let switches = [&[][..], &[Capability::Indexing, Capability::Dominance]]
        .into_iter()
        .chain(each_alone);
    // Without a table, a cheap loop before a dear move takes exponential time.
    let (mut engine, limits) = (T::engine(), Limits::new().expanded(500));
    for switched_off in switches {
        let search =
            (switched_off.iter()).fold(Search::new(graph), |search, &off| search.without(off));
        let result = search.limits(&limits).run(&mut engine);
        if T::declines(&result) {
            continue;
        }
        let report = result.unwrap();
        assert!(report.stop().is_none() || is_tableless, "{report:?}");
        truth.allows(graph, report.outcome());
        let is_uniform =
            graph.uniform_cost.is_some() && !switched_off.contains(&Capability::UniformCost);
        let promised = match T::GUARANTEE {
            Guarantee::FewestMoves if is_uniform => Guarantee::Optimal,
            other => other,
        };
        assert!(
            report
                .solution()
                .is_none_or(|it| it.guarantee() == promised),
            "{report:?}"
        );
    }
}

pub fn it_agrees_with_the_oracle_with_each_capability_on_and_off<T: Subject>() {
    let is_tableless = T::is_tableless();
    for_all(plain_graphs(), 400, |graph| {
        agrees_with_the_oracle::<T, _>(graph, &Truth::of(graph), is_tableless);
    });
}

pub fn dominance_of_every_kind_keeps_the_answer<T: Subject>() {
    let is_tableless = T::is_tableless();
    for_all(fuel_graphs(), 300, |graph| {
        agrees_with_the_oracle::<T, _>(graph, &Truth::of(graph), is_tableless);
    });
}

pub fn symmetry_keeps_the_answer_and_the_route_is_real<T: Subject>() {
    let is_tableless = T::is_tableless();
    for_all(symmetric_graphs(), 200, |graph| {
        agrees_with_the_oracle::<T, _>(graph, &Truth::of(graph), is_tableless);
    });
}

pub fn float_and_fixed_point_costs_give_the_same_answers<T: Subject>() {
    let is_tableless = T::is_tableless();
    for_all(plain_graphs(), 150, |graph| {
        let truth = Truth::of(graph);
        agrees_with_the_oracle::<T, _>(&with_costs(graph, f64::from), &truth, is_tableless);
        agrees_with_the_oracle::<T, _>(&with_costs(graph, Fixed::whole), &truth, is_tableless);
    });
}

pub fn what_it_says_at_any_limit_is_true<T: Subject>() {
    let must_find_it = T::GUARANTEE == Guarantee::Optimal && !T::is_tableless();
    for_all(prop_oneof![plain_graphs(), fuel_graphs()], 300, |graph| {
        let truth = Truth::of(graph);
        for most in 0..7 {
            if let Some(report) =
                T::report(Search::new(graph).limits(&Limits::new().expanded(most)))
            {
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
