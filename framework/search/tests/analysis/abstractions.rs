//! Tables from what a problem forgets, against blind search.

use proptest::prelude::*;
use statewalk::capability::{forget, indexed};
use statewalk::check::{Check, Promise, Status};
use statewalk::engines::{AStar, Dijkstra, IdaStar};
use statewalk::pattern::Lookups;
use statewalk::{
    Abstractions, Capability, Cost, Error, Indexing, Limits, Reversal, Search, SearchProblem,
    StopReason, Unfinished,
};

use crate::graph::seeded;

type Dials = [u8; 3];

/// Three dials of eight digits. Each move adds its own amounts to them, and may have no way back.
#[derive(Clone, Debug)]
struct Lock<C = u32> {
    moves: Vec<(Dials, C)>,
    start: Dials,
    /// Here, and only here, a move leads straight to the goal.
    shortcut: Option<Dials>,
    is_reversible: bool,
    is_indexed: bool,
}

fn turned(dials: Dials, by: Dials) -> Dials {
    std::array::from_fn(|at| (dials[at] + by[at]) % 8)
}

impl<C: Cost> SearchProblem for Lock<C> {
    type State = Dials;
    type Action = Dials;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Dials> {
        [self.start]
    }

    fn is_goal(&self, dials: &Dials) -> bool {
        *dials == [0; 3]
    }

    fn successors(&self, &dials: &Dials, mut emit: impl FnMut(Dials, Dials, C)) {
        for &(by, cost) in &self.moves {
            emit(by, turned(dials, by), cost);
        }
        if self.shortcut == Some(dials) {
            emit([9; 3], [0; 3], C::ZERO);
        }
    }

    fn abstractions(&self) -> Option<impl Abstractions<Dials>> {
        Some(forget(|&[a, b, _]: &Dials| [a, b, 0]).or(|&[_, b, c]| [0, b, c]))
    }

    fn reversal(&self) -> Option<impl Reversal<Dials, C>> {
        self.is_reversible.then_some(self)
    }

    fn indexing(&self) -> Option<impl Indexing<Dials>> {
        let index = |dials: &Dials| dials.iter().rfold(0, |sum, &it| sum * 8 + usize::from(it));
        self.is_indexed.then(|| indexed(512, index))
    }
}

impl<C: Cost> Reversal<Dials, C> for Lock<C> {
    fn goals(&self) -> impl IntoIterator<Item = Dials> {
        [[0; 3]]
    }

    fn predecessors(&self, &dials: &Dials, mut emit: impl FnMut(Dials, C)) {
        for &(by, cost) in &self.moves {
            emit(turned(dials, by.map(|it| 8 - it)), cost);
        }
    }
}

fn locks<C: Cost>(costs: impl Strategy<Value = C>) -> impl Strategy<Value = Lock<C>> {
    let dials = || [0..8_u8, 0..8_u8, 0..8_u8];
    let moves = prop::collection::vec((dials(), costs), 1..5);
    (moves, dials(), any::<[bool; 2]>()).prop_map(|(moves, start, [is_reversible, is_indexed])| {
        Lock {
            moves,
            start,
            shortcut: None,
            is_reversible,
            is_indexed,
        }
    })
}

fn assert_optimal<C: Cost>(lock: &Lock<C>) {
    let tables = Search::new(lock).build_tables().unwrap();
    let found = Search::new(lock)
        .tables(&tables)
        .run(&mut AStar::new())
        .unwrap();
    let blind = Search::new(lock).run(&mut Dijkstra::new()).unwrap();
    assert!(found.stop().is_none() && found.cost().is_some() == blind.cost().is_some());
    assert!(
        found
            .cost()
            .zip(blind.cost())
            .is_none_or(|(ours, best)| ours.is_close_to(best))
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn tables_keep_the_optimum_for_any_costs(
        small in locks(0..3_u32), large in locks(0..5000_u64), real in locks(0.0..2.0_f64),
    ) {
        assert_optimal(&small);
        assert_optimal(&large);
        assert_optimal(&real);
    }
}

fn plain(start: Dials) -> Lock {
    Lock {
        moves: vec![([1, 0, 0], 1), ([0, 1, 0], 1), ([0, 0, 1], 1)],
        start,
        shortcut: None,
        is_reversible: false,
        is_indexed: false,
    }
}

#[test]
fn the_estimate_is_the_highest_table_and_can_be_switched_off() {
    let lock = plain([7, 5, 1]);
    let tables = Search::new(&lock).build_tables().unwrap();
    assert_eq!(tables.estimate(&lock, &lock.start), 3 + 7);
    let expanded = |search: Search<'_, _>| search.run(&mut AStar::new()).unwrap().stats().expanded;
    let informed = || Search::new(&lock).tables(&tables);
    let blind = expanded(Search::new(&lock));
    assert_eq!(
        expanded(informed().without(Capability::Abstractions)),
        blind
    );
    assert!(expanded(informed()) < blind / 4);
    assert_eq!(
        Check::new(&lock)
            .run()
            .finding(Promise::Abstractions)
            .status(),
        Status::Holds
    );
}

#[test]
fn a_table_is_exact_however_far_and_unequal_the_costs_are() {
    let mut lock = plain([1, 5, 0]);
    lock.moves[0].1 = 1000;
    let tables = Search::new(&lock).build_tables().unwrap();
    assert_eq!(tables.estimate(&lock, &lock.start), 7 * 1000 + 3);
}

#[test]
fn distances_that_overflow_leave_a_table_that_still_serves() {
    let lock = Lock {
        moves: vec![([1, 0, 0], 100_u8), ([0, 1, 0], 1)],
        start: [7, 3, 0],
        shortcut: None,
        is_reversible: false,
        is_indexed: false,
    };
    assert_optimal(&lock);
}

#[test]
fn building_obeys_the_limits() {
    let (lock, limits) = (plain([1; 3]), Limits::new().memory(1000));
    let stop = Search::new(&lock)
        .limits(&limits)
        .build_tables()
        .unwrap_err();
    assert_eq!(stop, Unfinished::Stopped(StopReason::Memory));
}

#[test]
fn a_move_that_the_simpler_states_lack_is_found_by_search_and_by_check() {
    let mut lock = plain([1; 3]);
    let tables = Search::new(&lock).build_tables().unwrap();
    let is_disproved = |error| {
        matches!(
            error,
            Error::Disproved {
                capability: Capability::Abstractions,
                ..
            }
        )
    };
    lock.shortcut = Some(lock.start);
    let search = || Search::new(&lock).tables(&tables);
    assert!(is_disproved(search().run(&mut AStar::new()).unwrap_err()));
    assert!(is_disproved(search().run(&mut IdaStar::new()).unwrap_err()));
    assert!(
        matches!(search().build_tables(), Err(Unfinished::Failed(error)) if is_disproved(error.clone()))
    );

    lock.shortcut = Some([2, 3, 4]);
    let report = Check::new(&lock).run();
    let fault = report.finding(Promise::Abstractions).fault().unwrap();
    assert_eq!(
        fault.message(),
        "abstraction 1 takes [2, 3, 4] to [2, 3, 0], which has no move to [0, 0, 0] to match the move \
         [9, 9, 9] to [0, 0, 0] at cost 0"
    );
    assert_eq!(fault.actions().len(), 6);
}

/// Sliding tiles of any width, whose goal test knows nothing of forgotten tiles.
struct Sliding {
    start: [u8; 6],
    width: usize,
    names_goal: bool,
}

const GOAL: [u8; 6] = [1, 2, 3, 4, 5, 0];

impl Abstractions<[u8; 6]> for &Sliding {
    fn count(&self) -> usize {
        1
    }

    fn simplify(&self, _: usize, board: &[u8; 6]) -> [u8; 6] {
        board.map(|tile| tile.min(3))
    }

    fn goal(&self) -> Option<([u8; 6], u64)> {
        forget(Clone::clone)
            .towards(GOAL, self.width)
            .goal()
            .filter(|_| self.names_goal)
    }
}

impl SearchProblem for Sliding {
    type State = [u8; 6];
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = [u8; 6]> {
        [self.start]
    }

    fn is_goal(&self, board: &[u8; 6]) -> bool {
        *board == GOAL
    }

    fn successors(&self, board: &[u8; 6], mut emit: impl FnMut((), [u8; 6], u32)) {
        let (blank, width) = (board.iter().position(|&it| it == 0).unwrap(), self.width);
        for cell in 0..6_usize {
            if (cell / width).abs_diff(blank / width) + (cell % width).abs_diff(blank % width) == 1
            {
                let mut next = *board;
                next.swap(cell, blank);
                emit((), next, 1);
            }
        }
    }

    fn abstractions(&self) -> Option<impl Abstractions<[u8; 6]>> {
        Some(self)
    }
}

#[test]
fn tables_serve_only_cases_with_the_same_named_goal_and_board() {
    let case = |start, width, names_goal| Sliding {
        start,
        width,
        names_goal,
    };
    let tables = Search::new(&case([4, 1, 3, 0, 2, 5], 3, true))
        .build_tables()
        .unwrap();
    let other = case([0, 4, 5, 1, 2, 3], 3, true);
    assert!(tables.serve(&other));
    let cost = |search: Search<'_, _>| search.run(&mut AStar::new()).unwrap().cost();
    assert_eq!(
        cost(Search::new(&other).tables(&tables)),
        cost(Search::new(&other))
    );
    assert!(
        !tables.serve(&case(other.start, 2, true)) && !tables.serve(&case(other.start, 3, false))
    );

    let unnamed = case([4, 1, 3, 0, 2, 5], 3, false);
    let solved = Search::new(&unnamed).build_tables().and_then(|tables| {
        let report = Search::new(&unnamed)
            .tables(&tables)
            .run(&mut AStar::new())?;
        Ok(report.cost())
    });
    assert!(
        solved
            .unwrap_err()
            .to_string()
            .contains("`towards` can name the goal")
    );
    let report = Check::new(&unnamed).run();
    let fault = report.finding(Promise::Abstractions).fault().unwrap();
    assert!(
        fault.message().contains("`towards` can name the goal"),
        "{fault}"
    );
}
