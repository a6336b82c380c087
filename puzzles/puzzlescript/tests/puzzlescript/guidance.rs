//! What the win conditions say of a board.

use std::collections::BTreeSet;

use statewalk::engines::{Bfs, Fess};
use statewalk::{Engine, Guidance, Limits, Search, SearchProblem};

use crate::fixture::{game, level, successor};

const PUSH: &str = "[ > Player | a ] -> [ > Player | > a ]";

/// What is unmet at the start, and the steps between the things that should meet.
fn unmet_and_gap(rules: &str, conditions: &str, rows: &str) -> [u16; 2] {
    let level = level(&game("", rules, conditions, rows));
    let [unmet, gap, ..] = level.features(&level.starts().into_iter().next().unwrap());
    [unmet, gap]
}

#[test]
fn every_target_counts_with_its_distance_from_a_free_piece() {
    assert_eq!(unmet_and_gap(PUSH, "all t on a", "pa..t.t"), [2, 3 + 5]);
}

#[test]
fn a_distance_goes_round_walls_and_through_them_if_it_must() {
    assert_eq!(unmet_and_gap("", "some p on t", "pbt/.b./..."), [1, 6]);
    assert_eq!(
        unmet_and_gap("[ action p | b | ] -> [ | b | p ]", "some p on t", "pbt"),
        [1, 3]
    );
}

#[test]
fn a_thing_that_must_go_is_measured_against_what_removes_it() {
    let sink = format!("{PUSH}\nlate [ a t ] -> [ t ]");
    assert_eq!(unmet_and_gap(&sink, "no a", "pa.a..t"), [2, 5 + 3]);
    assert_eq!(
        unmet_and_gap("late [ p t ] -> [ p ]", "no t", "p..t.t"),
        [2, 3]
    );
}

#[test]
fn a_win_is_traced_back_to_what_the_level_starts_with() {
    let make = "late [ p | a ] -> [ p t | a ]";
    assert_eq!(unmet_and_gap(make, "some t", "p...a"), [1, 4]);
    assert_eq!(
        unmet_and_gap(&format!("{make}\nlate [ t ] -> win"), "", "p...a"),
        [1, 4]
    );
}

#[test]
fn a_fact_is_an_object_that_can_change_on_its_cell() {
    let level = level(&game("", PUSH, "all t on a", "pa..t/.a..b"));
    let facts = |state: &_| {
        let mut facts = BTreeSet::new();
        level.facts(state, |fact| assert!(facts.insert(fact)));
        facts
    };
    let start = level.starts().into_iter().next().unwrap();
    let (before, pushed) = (
        facts(&start),
        facts(&successor(&level, &start, "right").unwrap()),
    );
    assert_eq!(
        [before.len(), pushed.len(), (&before & &pushed).len()],
        [3, 3, 1]
    );
}

#[test]
fn a_guided_search_wins_a_level_that_a_blind_one_is_lost_in() {
    let rows = format!("p{}{}", ".".repeat(9), "/..a....t../.".repeat(4));
    let level = level(&game("", PUSH, "all t on a", &rows));
    let limits = Limits::new().expanded(5000);
    let cost = |engine: &mut dyn Engine<_>| {
        Search::new(&level)
            .limits(&limits)
            .run(engine)
            .unwrap()
            .cost()
    };
    assert_eq!(cost(&mut Bfs::new()), None);
    assert!(cost(&mut Fess::new()).is_some());
}
