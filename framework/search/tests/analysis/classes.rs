//! Questions about a problem with a symmetry, against the same problem without it.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use statewalk::check::{Check, Promise, Status};
use statewalk::{Capability, DistanceField, Routes, Search, SearchProblem, Symmetry};

use crate::graph::seeded;

type Canonical = fn(&[u8; 3]) -> [u8; 3];

/// Three like tokens walk a small graph, one at a time, until all are on its last node.
#[derive(Debug)]
struct Tokens {
    edges: Vec<(u8, u8, u32)>,
    starts: Vec<[u8; 3]>,
    canonical: Canonical,
}

#[expect(
    clippy::trivially_copy_pass_by_ref,
    reason = "a symmetry takes a reference"
)]
fn sorted(&(mut tokens): &[u8; 3]) -> [u8; 3] {
    tokens.sort_unstable();
    tokens
}

impl SearchProblem for Tokens {
    type State = [u8; 3];
    type Action = (usize, usize);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [u8; 3]> {
        self.starts.clone()
    }

    fn is_goal(&self, tokens: &[u8; 3]) -> bool {
        *tokens == [3; 3]
    }

    fn successors(&self, tokens: &[u8; 3], mut emit: impl FnMut((usize, usize), [u8; 3], u32)) {
        for token in 0..3 {
            for (edge, &(from, to, cost)) in self.edges.iter().enumerate() {
                if tokens[token] == from {
                    let mut next = *tokens;
                    next[token] = to;
                    emit((token, edge), next, cost);
                }
            }
        }
    }

    fn symmetry(&self) -> Option<impl Symmetry<[u8; 3]>> {
        Some(self.canonical)
    }
}

/// Tokens only move up, so no route could visit a class twice.
fn tokens() -> impl Strategy<Value = Tokens> {
    let edge =
        (0..3_u8, 1..3_u8, 0..3_u32).prop_map(|(from, up, cost)| (from, (from + up).min(3), cost));
    let starts = prop::collection::vec([0..4_u8, 1..4_u8, 2..4_u8], 1..3);
    (prop::collection::vec(edge, 2..6), starts).prop_map(|(edges, starts)| Tokens {
        edges,
        starts,
        canonical: sorted,
    })
}

type Listed = (u32, [u8; 3], Vec<(usize, usize)>);

fn listed(problem: &Tokens, routes: Routes<'_, Tokens>) -> Vec<Listed> {
    let routes = routes
        .map(Result::unwrap)
        .inspect(|it| it.replay(problem).unwrap());
    let mut all: Vec<_> = routes
        .map(|it| (it.cost(), it.states()[0], it.actions().to_vec()))
        .collect();
    assert!(all.is_sorted_by_key(|route| route.0));
    all.sort();
    all
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn routes_are_the_real_ones(problem in tokens()) {
        let with = || Search::new(&problem);
        let without = || with().without(Capability::Symmetry);
        prop_assert_eq!(listed(&problem, with().optimal_routes()), listed(&problem, without().optimal_routes()));
        prop_assert_eq!(listed(&problem, with().cheapest_routes()), listed(&problem, without().cheapest_routes()));
        prop_assert_eq!(with().count_optimal_routes(), without().count_optimal_routes());
        prop_assert_eq!(with().is_solution_unique(), without().is_solution_unique());
        let states = |search: Search<'_, _>| search.optimal_states().unwrap().map(|it| BTreeSet::from_iter(it.1));
        prop_assert_eq!(states(with()), states(without()));
    }

    #[test]
    fn counts_are_of_classes_and_distances_of_states(problem in tokens()) {
        let with = || Search::new(&problem);
        let without = || with().without(Capability::Symmetry);
        let from_starts = with().distances().unwrap();
        let states: BTreeSet<_> = from_starts.iter().map(|it| it.0).collect();
        let classes = states.iter().map(sorted).collect::<BTreeSet<_>>().len() as u64;
        let (census, plain) = (with().explore().unwrap(), without().explore().unwrap());
        prop_assert_eq!((census.states(), census.counts_classes()), (classes, true));
        prop_assert_eq!((plain.states(), plain.counts_classes()), (states.len() as u64, false));

        let (mut field, plain) = (DistanceField::new(), without().distances_to_goals().unwrap());
        prop_assert_eq!(with().flood(&mut field), Ok(true));
        for state in &states {
            let route = field.route(&problem, state);
            prop_assert_eq!(route.as_ref().map(statewalk::Route::cost), plain.cost(state));
            prop_assert!(route.is_none_or(|it| it.states()[0] == *state && it.states().last() == Some(&[3; 3])));
        }

        let (survey, plain) = (with().survey(), without().survey().findings.unwrap());
        prop_assert_eq!((survey.states, survey.counts_classes), (classes, true));
        let found = survey.findings.unwrap();
        prop_assert_eq!(found.hardest.map(|it| it.1), plain.hardest.map(|it| it.1));
        prop_assert!(found.hardest.is_none_or(|it| states.contains(&it.0)));
        prop_assert_eq!(found.ruin.map(|it| it.cost()), plain.ruin.map(|it| it.cost()));
    }
}

#[test]
fn the_checker_refutes_a_false_symmetry() {
    let finding = |canonical| {
        let (edges, starts) = (vec![(0, 1, 1), (1, 2, 1), (2, 3, 1)], vec![[0; 3]]);
        let report = Check::new(&Tokens {
            edges,
            starts,
            canonical,
        })
        .run();
        report.finding(Promise::Symmetry).clone()
    };
    let sound = finding(sorted);
    assert_eq!(
        (sound.status(), sound.detail()),
        (Status::Holds, "64 states in 20 classes")
    );
    let wrong: [(Canonical, _); 3] = [
        (|&[a, b, c]| [b, c, a], "that has another form"),
        (|it| it.map(|node| node.max(1)), "has no move like"),
        (
            |&it| if it == [3; 3] { [0; 3] } else { it },
            "only one of them is a goal",
        ),
    ];
    for (canonical, words) in wrong {
        let finding = finding(canonical);
        assert!(
            finding
                .fault()
                .is_some_and(|it| it.message().contains(words)),
            "{finding}"
        );
    }
}

/// The same tokens, with an `Eq` that ignores which is which.
#[derive(Clone, Debug, Eq)]
struct Unlabelled([u8; 3]);

impl PartialEq for Unlabelled {
    fn eq(&self, other: &Self) -> bool {
        sorted(&self.0) == sorted(&other.0)
    }
}

impl Hash for Unlabelled {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        sorted(&self.0).hash(hasher);
    }
}

struct Careless(Tokens);

impl SearchProblem for Careless {
    type State = Unlabelled;
    type Action = (usize, usize);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Unlabelled> {
        [Unlabelled(self.0.starts[0])]
    }

    fn is_goal(&self, state: &Unlabelled) -> bool {
        self.0.is_goal(&state.0)
    }

    fn successors(
        &self,
        state: &Unlabelled,
        mut emit: impl FnMut((usize, usize), Unlabelled, u32),
    ) {
        self.0.successors(&state.0, |action, next, cost| {
            emit(action, Unlabelled(next), cost);
        });
    }
}

#[test]
fn an_eq_that_ignores_labels_gives_legal_routes_and_a_fault() {
    let (edges, starts) = (vec![(1, 2, 1), (2, 3, 1)], vec![[1; 3]]);
    let problem = Careless(Tokens {
        edges,
        starts,
        canonical: sorted,
    });
    let expected = listed(&problem.0, Search::new(&problem.0).optimal_routes());
    assert_eq!(expected.len(), 90);
    for routes in [
        Search::new(&problem).optimal_routes(),
        Search::new(&problem).cheapest_routes(),
    ] {
        let mut found: Vec<_> = routes
            .map(|it| (6, [1; 3], it.unwrap().actions().to_vec()))
            .collect();
        found.sort();
        assert_eq!(found, expected);
    }
    let report = Check::new(&problem).run();
    let fault = report.finding(Promise::Determinism).fault();
    assert!(
        fault.is_some_and(|it| it.message().contains("equal states have different moves")),
        "{report}"
    );
}
