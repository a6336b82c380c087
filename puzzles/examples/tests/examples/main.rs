//! The gallery, held to published figures and to solvers that share no code with it.

mod abstractions;
mod crucible;
mod cube;
mod hexmaze;
mod klotski;
mod pegs;
mod ricochet;
mod valley;

use std::collections::HashSet;
use std::hash::Hash;

use statewalk_kit::prelude::*;

fn case<P: Puzzle>(text: &str) -> P {
    read_text(text, &[]).unwrap().remove(0)
}

fn refusal<P: Puzzle>(text: &str) -> String {
    read_text::<P>(text, &[]).err().unwrap().to_string()
}

/// Asserts that the engines find `expected` in the one case of `text`, and that its promises hold.
fn assert_solves<P: Puzzle<Cost = u32>>(
    text: &str,
    options: &[(&str, &str)],
    engines: &[&str],
    expected: Option<u32>,
) {
    let cases = read_text::<P>(text, options).unwrap();
    let [case] = &cases[..] else {
        panic!("not one case:\n{text}")
    };
    let known = Engines::<P>::new().with(statewalk_peers::Peers);
    for name in engines {
        let report = known.make(name).unwrap().solve(case).unwrap();
        let cost = match report.outcome() {
            Outcome::Solved(solution) => {
                solution.route().replay(case).unwrap();
                Some(solution.route().cost())
            }
            Outcome::Unsolvable => None,
            Outcome::Stopped(stop) => panic!("{name} stopped: {}", stop.reason()),
        };
        assert_eq!(cost, expected, "{name} with {options:?} on\n{text}");
    }
    Check::new(case).max_states(2000).run().assert_sound();
}

/// The states at each number of moves from `start`, by the plainest breadth-first search.
fn layers<S: Clone + Eq + Hash>(
    start: S,
    next: impl Fn(&S) -> Vec<S>,
) -> impl Iterator<Item = Vec<S>> {
    let (mut seen, mut layer) = (HashSet::new(), None::<Vec<S>>);
    std::iter::from_fn(move || {
        let mut states = match &layer {
            None => vec![start.clone()],
            Some(last) => last.iter().flat_map(&next).collect(),
        };
        states.retain(|state| seen.insert(state.clone()));
        layer = Some(states);
        layer.clone().filter(|states| !states.is_empty())
    })
}

/// The same by a puzzle's own rules, where `form` says which states count as one.
fn layer_sizes<P: SearchProblem>(
    puzzle: &P,
    form: impl Fn(&P::State) -> P::State,
) -> impl Iterator<Item = usize> {
    let start = form(&puzzle.starts().into_iter().next().unwrap());
    let next = move |state: &P::State| {
        let mut states = Vec::new();
        puzzle.successors(state, |_, next, _| states.push(form(&next)));
        states
    };
    layers(start, next).map(|layer| layer.len())
}
