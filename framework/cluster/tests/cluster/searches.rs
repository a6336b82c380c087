//! Counts and routes against one thread's, and faults that reach every member.

use std::thread;
use std::time::Duration;

use statewalk::engines::Bfs;
use statewalk::{Cancel, Engine, Guarantee, Limits, Search};
use statewalk_cluster::{Cluster, ClusterError, Digest, End, Findings, Hosts, Member, Task};
use statewalk_erased::{Case, Ending};
use statewalk_kit::Input;

use crate::graph::{Fault, graph};
use crate::ports::free_addresses;

/// What each member makes of the cases. `threads` has one number for each.
fn search(
    threads: &[usize],
    cases: &[&'static dyn Case],
    seeks_goal: bool,
) -> Vec<Result<Vec<Findings>, ClusterError>> {
    let hosts = free_addresses(threads.len()).join("\n");
    let hosts = Hosts::read(&mut Input::from_text("hosts", hosts)).unwrap();
    let task = Task {
        seeks_goal,
        ..Task::default()
    };
    let member = |process: usize| {
        let cluster = Cluster::join(&Member {
            hosts: hosts.clone(),
            process,
            threads: threads[process],
            settings: Vec::new(),
            connect_timeout: Duration::from_secs(30),
            peer_timeout: Duration::from_secs(30),
            cancel: Cancel::new(),
        })?;
        assert_eq!(Some(&cluster.threads()), threads.iter().min());
        let findings = cases
            .iter()
            .map(|&case| cluster.search(case, &task, &mut ()));
        let findings = findings.collect::<Result<_, _>>()?;
        cluster.finish().map(|_| findings)
    };
    thread::scope(|scope| {
        let members: Vec<_> = (0..threads.len())
            .map(|it| scope.spawn(move || member(it)))
            .collect();
        members.into_iter().map(|it| it.join().unwrap()).collect()
    })
}

fn graphs() -> (Vec<crate::graph::Graph>, Vec<&'static dyn Case>) {
    let sizes = [2, 3, 9, 40, 300]
        .into_iter()
        .cycle()
        .take(30)
        .chain([60_000; 2]);
    (0..)
        .zip(sizes)
        .map(|(seed, nodes)| graph(seed, nodes, None))
        .unzip()
}

#[test]
fn counts_of_directed_graphs_are_those_of_one_thread() {
    let (graphs, cases) = graphs();
    for threads in [&[1][..], &[3], &[2, 5], &[1, 1, 1]] {
        let members: Vec<_> = search(threads, &cases, false)
            .into_iter()
            .map(Result::unwrap)
            .collect();
        for (number, graph) in graphs.iter().enumerate() {
            let census = Search::new(graph).explore().unwrap();
            let counters = |it: &statewalk::Stats| (it.expanded, it.generated, it.duplicates);
            for findings in members.iter().map(|member| &member[number]) {
                assert_eq!(findings.end, End::Exhausted);
                assert_eq!(findings.by_depth, census.by_depth());
                assert_eq!(counters(&findings.stats), counters(census.stats()));
            }
            let held: u64 = members.iter().map(|member| member[number].held).sum();
            assert_eq!(held, census.states());
        }
    }
}

#[test]
fn routes_have_the_fewest_moves_and_do_not_depend_on_the_workers() {
    let (graphs, cases) = graphs();
    let ends = |threads: &[usize]| -> Vec<_> {
        let findings = search(threads, &cases, true).remove(0).unwrap();
        findings.into_iter().map(|it| it.end).collect()
    };
    let alone = ends(&[1]);
    assert_eq!(alone, ends(&[2, 2]));
    assert_eq!(alone, ends(&[1, 1, 1]));
    assert!(alone.contains(&End::Exhausted));
    for ((graph, case), end) in graphs.iter().zip(&cases).zip(alone) {
        let report = Bfs::new().solve(graph).unwrap();
        let Some(solution) = report.solution() else {
            assert_eq!(end, End::Exhausted);
            continue;
        };
        let End::Route(route) = end else {
            panic!("{end:?} is no route")
        };
        let answer = case.answer_packed(&route, Guarantee::FewestMoves).unwrap();
        assert!(matches!(answer.ending, Ending::Solved(..)));
        assert_eq!(answer.moves.len(), solution.route().actions().len());
        assert!(!Task::default().is_uniform(*case));
    }
}

#[test]
fn a_fault_in_the_puzzle_ends_every_member() {
    let reaches_goal = |&seed: &u16| {
        Bfs::new()
            .solve(&graph(seed, 900, None).0)
            .unwrap()
            .cost()
            .is_some()
    };
    let seed = (0..50).find(reaches_goal).unwrap();
    for (fault, words) in [
        (Fault::LossyPacking, "the packing is broken"),
        (Fault::NegativeCost, "cannot be negative"),
        (Fault::Panic, "the puzzle panicked"),
        (Fault::GivingUp, "the rules failed: on purpose"),
    ] {
        for end in search(&[2, 2, 2], &[graph(seed, 900, Some(fault)).1], false) {
            let is_told = matches!(&end, Err(ClusterError::Broken(cause)) if cause.contains(words));
            assert!(is_told, "{end:?}");
        }
    }
}

#[test]
fn a_move_that_is_held_back_stops_every_member() {
    let reaches_goal = |&seed: &u16| {
        Bfs::new()
            .solve(&graph(seed, 900, None).0)
            .unwrap()
            .cost()
            .is_some()
    };
    let seed = (0..50).find(reaches_goal).unwrap();
    for end in search(
        &[2, 2],
        &[graph(seed, 900, Some(Fault::HoldingBack)).1],
        false,
    ) {
        let end = end.unwrap().remove(0).end;
        assert!(
            matches!(end, End::Stopped(reason, ..) if reason.name() == "chance"),
            "{end:?}"
        );
    }
}

#[test]
fn a_count_is_of_classes_as_on_one_thread() {
    let (graph, case) = graph(3, 900, Some(Fault::Merging));
    let findings = search(&[1, 1], &[case], false).remove(0).unwrap();
    assert_eq!(findings[0].by_depth, [2]);
    assert_eq!(Search::new(&graph).explore().unwrap().by_depth(), [2]);
}

#[test]
fn a_sample_tells_rules_apart() {
    let sample = |seed| {
        let mut digest = Digest::default();
        digest.add_sample(graph(seed, 900, None).1, &Limits::new());
        digest.to_string()
    };
    assert_eq!(sample(1), sample(1));
    assert_ne!(sample(1), sample(2));
}

#[test]
fn hashes_are_the_same_on_every_machine() {
    let mut digest = Digest::default();
    digest.add(b"statewalk");
    assert_eq!(digest.to_string(), "checksum 9827452763b347bf");
}
