//! One broken problem for each promise, and sound ones that must raise no alarm.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use statewalk::check::{Check, CheckReport, Fault, Promise, Status};
use statewalk::engines::Dfs;
use statewalk::{
    Cancel, Context, Engine, Guarantee, Limits, SearchProblem, Solution, Verdict, problem,
    unweighted_problem,
};

use crate::graph::Graph;

/// Long enough that only the budget of states decides.
const AMPLE: Duration = Duration::from_secs(3600);

fn check(problem: &impl SearchProblem) -> CheckReport {
    Check::new(problem).max_states(1000).time(AMPLE).run()
}

/// The fault of `promise`, which must be the only one broken, but for the engines that it misleads.
#[track_caller]
fn fault(problem: &impl SearchProblem, promise: Promise, words: &str) -> Fault {
    let report = check(problem);
    for finding in report.findings() {
        let may_break = [promise, Promise::Engines].contains(&finding.promise());
        assert!(may_break || finding.fault().is_none(), "{report}");
    }
    let fault = report.finding(promise).fault();
    assert!(
        fault.is_some_and(|it| it.message().contains(words)),
        "{report}"
    );
    fault.unwrap().clone()
}

/// The cheapest route is 0, 1, 2.
fn detour() -> Graph {
    Graph::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 5)])
}

#[test]
fn an_overestimate_names_the_state_the_heuristic_and_the_true_cost() {
    let graph = detour().with(|it| it.heuristic = vec![(1, 9)]);
    let fault = fault(&graph, Promise::Heuristic, "is 9, but the true cost is 1 (");
    assert_eq!(fault.state(), Some("1"));
    assert_eq!(fault.states(), ["0", "1"]);
    assert_eq!(fault.actions(), ["0"]);
    let text = check(&graph).to_string();
    assert!(text.contains("astar: it calls a cost of 5"), "{text}");
    assert!(text.contains("it is right without heuristic"), "{text}");
}

#[test]
#[should_panic(expected = "the heuristic never overestimates")]
fn the_assertion_fails_with_the_report() {
    check(&detour().with(|it| it.heuristic = vec![(2, 1)])).assert_sound();
}

#[test]
fn a_sound_problem_holds_and_says_how_good_its_heuristic_is() {
    let graph = Graph::new(&[(0, 1, 2_u32), (0, 2, 7), (1, 2, 2), (2, 3, 10)]);
    let report = check(
        &graph
            .with(|it| it.heuristic = vec![(1, 11)])
            .numbered()
            .mirrored(|_| {}),
    );
    assert_eq!(
        (report.states(), report.moves(), report.left_out()),
        (4, 4, None)
    );
    for finding in report.findings() {
        let absent = [
            Promise::DeadEnds,
            Promise::UniformCost,
            Promise::Dominance,
            Promise::Pruning,
            Promise::Packing,
            Promise::BackwardHeuristic,
            Promise::Guidance,
            Promise::Symmetry,
            Promise::Abstractions,
        ];
        let expected = if absent.contains(&finding.promise()) {
            Status::NotOffered
        } else {
            Status::Holds
        };
        assert_eq!(finding.status(), expected, "{report}");
    }
    assert_eq!(
        report.finding(Promise::Heuristic).detail(),
        "inconsistent on 1 move, which is allowed; on average 31% of the true cost; 0 of 14 at the start"
    );
}

#[test]
fn an_endless_space_holds_only_as_far_as_explored() {
    let line = unweighted_problem(0_i64, |&n| [n - 1, n + 1], |_| false).with_heuristic(|_| 1);
    let report = check(&line);
    report.assert_sound();
    assert!(
        report
            .findings()
            .iter()
            .all(|it| it.status() != Status::Holds),
        "{report}"
    );
    assert!(
        report
            .left_out()
            .unwrap()
            .contains("the budget of 1,000 states")
    );
}

#[test]
fn time_and_cancelling_end_a_check_that_has_no_other_budget() {
    let line = unweighted_problem(0_i64, |&n| [n - 1, n + 1], |_| false);
    let endless = || Check::new(&line).max_states(usize::MAX);
    let timed = endless().time(Duration::from_millis(50)).run();
    assert!(timed.is_sound() && timed.left_out().unwrap().contains("time"));
    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = endless()
        .time(Duration::MAX)
        .limits(&Limits::new().cancelled_by(&cancel))
        .run();
    assert!(cancelled.is_sound() && cancelled.left_out().unwrap().contains("cancel"));
}

#[test]
fn a_check_that_is_cancelled_after_exploring_says_what_it_left_out() {
    let cancel = Cancel::new();
    let coin = unweighted_problem(false, |&it| [!it], |&it| it).with_heuristic(|_| {
        cancel.cancel();
        0
    });
    let limits = Limits::new().cancelled_by(&cancel);
    let report = Check::without_engines(&coin).limits(&limits).run();
    assert_eq!(report.finding(Promise::Rules).status(), Status::Holds);
    assert_eq!(report.finding(Promise::Engines).status(), Status::Untested);
    assert!(report.left_out().unwrap().contains("cancel"), "{report}");
}

#[test]
fn a_route_found_beyond_the_explored_part_exposes_an_overestimate() {
    let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
    let plane = unweighted_problem((0, 0), steps, |&at| at == (200, 200))
        .with_heuristic(|&(x, y)| 2 * (x.abs_diff(200) + y.abs_diff(200)));
    fault(
        &plane,
        Promise::Heuristic,
        "is 800, but a route to a goal costs 400",
    );
}

#[test]
fn invalid_costs_and_heuristics_are_named() {
    fault(
        &Graph::new(&[(0, 1, -1.0)]),
        Promise::Costs,
        "the move 0 to 1 costs -1",
    );
    fault(
        &Graph::new(&[(0, 1, f64::NAN)]),
        Promise::Costs,
        "costs NaN",
    );
    let graph = Graph::new(&[(0, 1, 1.0)]).with(|it| it.heuristic = vec![(0, f64::NAN)]);
    fault(&graph, Promise::Heuristic, "is NaN");
}

#[test]
fn rounding_overflow_and_what_lies_beyond_a_goal_raise_no_alarm() {
    let tenths = problem(0_u16, |&n| [(n + 1, 0.1_f32)], |&n| n == 20_000)
        .with_heuristic(|&n| (20_000.0 - f32::from(n)).max(0.0) * 0.1);
    Check::new(&tenths)
        .max_states(30_000)
        .time(Duration::from_secs(2))
        .run()
        .assert_sound();
    let narrow = Graph::new(&[(0, 1, 200_u8), (1, 3, 100), (0, 2, 120), (2, 3, 130)]);
    check(&narrow.mirrored(|_| {})).assert_sound();
    check(&Graph::new(&[(0, 1, 200_u8), (1, 2, 100)])).assert_sound();
    check(&Graph::new(&[(0, 1, f64::INFINITY)]).with(|it| it.dead_ends = vec![0])).assert_sound();
    let beyond = Graph::new(&[(0, 2, 1_u32), (2, 1, 7), (1, 2, 1)]);
    check(&beyond.with(|it| (it.heuristic, it.uniform_cost) = (vec![(1, 50)], Some(1))))
        .assert_sound();
}

/// True every other time.
fn flip(switch: &Cell<bool>) -> bool {
    !switch.replace(!switch.get())
}

#[test]
fn answers_that_change_are_caught() {
    let switch = Cell::new(false);
    let moves = unweighted_problem(0, |_| [u8::from(flip(&switch))], |_| false);
    fault(&moves, Promise::Determinism, "move 1 of `successors` was");
    let order = unweighted_problem(
        0,
        |_| if flip(&switch) { [1, 2] } else { [2, 1] },
        |_| false,
    );
    fault(&order, Promise::Determinism, "in another order");
    let goals = unweighted_problem(0, |_| [1], |_| flip(&switch));
    fault(&goals, Promise::Determinism, "`is_goal` said");
    let estimates =
        unweighted_problem(0, |_| [1], |_| false).with_heuristic(|_| flip(&switch).into());
    fault(&estimates, Promise::Heuristic, "and later");
    fault(
        &Restless(switch.clone()),
        Promise::Determinism,
        "`starts` gave",
    );
}

struct Restless(Cell<bool>);

impl SearchProblem for Restless {
    type State = bool;
    type Action = ();
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = bool> {
        [flip(&self.0)]
    }

    fn is_goal(&self, _: &bool) -> bool {
        true
    }

    fn successors(&self, _: &bool, _: impl FnMut((), bool, u8)) {}
}

/// `Eq` ignores the steps. `Hash` reads them if `HASHES_STEPS`.
#[derive(Clone, Debug)]
struct Walker<const HASHES_STEPS: bool> {
    place: u32,
    steps: u32,
}

impl<const HASHES_STEPS: bool> PartialEq for Walker<HASHES_STEPS> {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl<const HASHES_STEPS: bool> Eq for Walker<HASHES_STEPS> {}

impl<const HASHES_STEPS: bool> Hash for Walker<HASHES_STEPS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.place, HASHES_STEPS.then_some(self.steps)).hash(hasher);
    }
}

fn around_a_ring<const HASHES_STEPS: bool>(goal_steps: u32) -> impl SearchProblem {
    unweighted_problem(
        Walker::<HASHES_STEPS> { place: 0, steps: 0 },
        |it| {
            [Walker {
                place: (it.place + 1) % 3,
                steps: it.steps + 1,
            }]
        },
        move |it| it.steps == goal_steps,
    )
}

#[test]
fn equal_states_with_different_hashes_are_found_though_no_lookup_finds_them() {
    let fault = fault(
        &around_a_ring::<true>(99),
        Promise::Hashing,
        "their hashes are",
    );
    assert!(fault.message().contains("place: 0"), "{fault}");
    let report = check(&around_a_ring::<true>(99));
    assert_eq!(
        report.finding(Promise::Heuristic).status(),
        Status::Untested
    );
}

#[test]
fn equal_states_must_behave_alike() {
    fault(
        &around_a_ring::<false>(3),
        Promise::Determinism,
        "only one of them is a goal",
    );
    check(&around_a_ring::<false>(99)).assert_sound();
}

#[test]
fn a_dead_end_that_reaches_a_goal_is_caught() {
    let fault = fault(
        &detour().with(|it| it.dead_ends = vec![1]),
        Promise::DeadEnds,
        "costs 1 (1 move",
    );
    assert_eq!(fault.state(), Some("1"));
}

#[test]
fn a_false_uniform_cost_is_caught() {
    let graph = detour().with(|it| it.uniform_cost = Some(1));
    fault(
        &graph,
        Promise::UniformCost,
        "costs 5, but the uniform cost is 1",
    );
}

#[test]
fn indices_must_be_distinct_and_in_range_for_backward_states_too() {
    let numbered = |indices: &[usize]| detour().with(|it| it.indices = Some((3, indices.to_vec())));
    fault(
        &numbered(&[0, 1, 1]),
        Promise::Indexing,
        "the index 1 is also that of 1",
    );
    fault(&numbered(&[0, 1, 3]), Promise::Indexing, "the index is 3");
    let from_behind = numbered(&[0, 1, 2, 0]).with(|it| it.edges.push((3, 2, 1)));
    check(&from_behind).assert_sound();
    let fault = fault(
        &from_behind.mirrored(|_| {}),
        Promise::Indexing,
        "`predecessors` gives this",
    );
    assert_eq!((fault.state(), fault.states()), (Some("3"), [].as_slice()));
}

#[test]
fn an_index_must_lead_back_to_its_state() {
    let swapped = detour()
        .numbered()
        .with(|it| it.unindices = Some(vec![0, 2, 1]));
    fault(
        &swapped,
        Promise::Unindexing,
        "the index is 1, but that leads back to 2",
    );
}

#[test]
fn bytes_must_lead_back_to_their_state() {
    let packed = |bits| detour().with(|it| it.packed_bits = Some(bits));
    let report = Check::new(&packed(2)).run();
    assert_eq!(report.finding(Promise::Packing).status(), Status::Holds);
    fault(
        &packed(1),
        Promise::Packing,
        "the bytes are [0], but they lead back to 0",
    );
}

#[test]
fn dominance_must_hold_in_cost_and_in_moves() {
    // From 1, one move costs 3. From 2, two moves cost 2.
    let graph = || {
        Graph::new(&[
            (0, 1, 1_u32),
            (0, 2, 1),
            (1, 5, 3),
            (2, 3, 1),
            (3, 5, 1),
            (0, 4, 1),
        ])
    };
    fault(
        &graph().ordered(&[(1, 2)]),
        Promise::Dominance,
        "pays at least 3 within 2 moves",
    );
    fault(
        &graph().ordered(&[(2, 1)]),
        Promise::Dominance,
        "needs at least 2 moves",
    );
    fault(
        &graph().ordered(&[(4, 1)]),
        Promise::Dominance,
        "reaches no goal",
    );
    check(&graph().ordered(&[(3, 1), (3, 2), (1, 4)])).assert_sound();
}

#[test]
fn groups_and_ranks_must_be_in_range_and_agree_with_dominates() {
    let spoiled = |spoil: fn(&mut crate::graph::Order)| {
        detour()
            .ordered(&[(2, 1), (1, 0), (2, 0)])
            .with(|it| spoil(it.order.as_mut().unwrap()))
    };
    check(&spoiled(|it| it.ranks = Some((2, vec![0, 1, 2])))).assert_sound();
    fault(
        &spoiled(|it| it.group = 1),
        Promise::Dominance,
        "the group is 1",
    );
    fault(
        &spoiled(|it| it.ranks = Some((1, vec![0, 1, 2]))),
        Promise::Dominance,
        "the rank is 2",
    );
    fault(
        &spoiled(|it| it.ranks = Some((2, vec![0, 1, 1]))),
        Promise::Dominance,
        "`dominates` says false",
    );
    fault(
        &spoiled(|it| it.pairs.clear()),
        Promise::Dominance,
        "does not dominate itself",
    );
}

#[test]
fn predecessors_must_mirror_successors_both_ways() {
    let promise = Promise::Reversal;
    fault(
        &detour().mirrored(|it| it.edges.truncate(2)),
        promise,
        "`predecessors` leaves it out",
    );
    fault(
        &detour().mirrored(|it| it.edges.push((1, 0, 1))),
        promise,
        "no move leads here",
    );
    fault(
        &detour().mirrored(|it| it.edges[2].2 = 1),
        promise,
        "the move from that state costs 5",
    );
}

#[test]
fn the_listed_goals_must_be_the_goals() {
    fault(
        &detour().mirrored(|it| it.goals.clear()),
        Promise::Reversal,
        "`goals` leaves it out",
    );
    fault(
        &detour().mirrored(|it| it.goals.push(1)),
        Promise::Reversal,
        "`is_goal` is false",
    );
}

#[test]
fn a_backward_overestimate_comes_with_the_cheaper_route() {
    let graph = detour().mirrored(|it| it.heuristic = vec![(2, 3)]);
    let fault = fault(
        &graph,
        Promise::BackwardHeuristic,
        "is 3, but the route to this state costs 2",
    );
    assert_eq!(fault.states(), ["0", "1", "2"]);
}

/// Calls whatever it finds optimal.
struct Boastful;

impl Engine<Graph> for Boastful {
    fn search(&mut self, context: &mut Context<'_, Graph>) -> Verdict<Graph> {
        let found = Dfs::new().search(context)?;
        Ok(found.map(|it| Solution::new(it.into_route(), Guarantee::Optimal)))
    }
}

#[test]
fn an_engine_of_the_callers_is_held_to_its_guarantee() {
    let report = Check::new(&detour())
        .engine("boastful", Boastful)
        .time(AMPLE)
        .run();
    assert_eq!(
        report.finding(Promise::Engines).fault().map(Fault::message),
        Some("boastful: it calls a cost of 5 optimal, but the route below costs 2 in 2 moves")
    );
}

#[test]
fn a_panic_is_reported_with_its_state() {
    let countdown = unweighted_problem(
        20_u8,
        |&n| [n.checked_sub(1).expect("no\u{1b}fuel")],
        |_| false,
    );
    let stuck = fault(
        &countdown,
        Promise::Rules,
        "`successors` panicked: no\\u{1b}fuel",
    );
    assert_eq!((stuck.state(), stuck.actions().len()), (Some("0"), 20));
    assert!(stuck.to_string().contains("... 9 more moves"), "{stuck}");
    let short = detour().with(|it| it.indices = Some((3, vec![0, 1])));
    assert_eq!(
        fault(&short, Promise::Indexing, "`index` panicked").state(),
        Some("2")
    );
}

#[test]
fn a_memory_limit_lowers_the_budget_of_states() {
    let line = unweighted_problem(0_i64, |&n| [n - 1, n + 1], |_| false);
    let report = Check::new(&line)
        .limits(&Limits::new().memory(1 << 20))
        .run();
    assert!(report.is_sound() && report.states() < 2000, "{report}");
    assert!(report.left_out().unwrap().contains("the memory limit"));
}
