//! Pruning: who uses it, and what the checker makes of it.

use statewalk::check::{Check, Promise, Status};
use statewalk::engines::{AStar, Bfs, IdaStar};
use statewalk::{Capability, Engine, Pruning, Search, SearchProblem};

/// Four switches to turn on in any order, or all at once for `at_once`.
struct Switches {
    at_once: u32,
    /// Which moves are kept, given the switches that are on and those that the move turns on.
    keeps: fn(u8, u8) -> bool,
}

impl SearchProblem for Switches {
    type State = u8;
    type Action = u8;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u8> {
        [0]
    }

    fn is_goal(&self, &on: &u8) -> bool {
        on == 15
    }

    fn successors(&self, &on: &u8, mut emit: impl FnMut(u8, u8, u32)) {
        for (switches, cost) in [(1, 1), (2, 1), (4, 1), (8, 1), (15, self.at_once)] {
            if on & switches == 0 {
                emit(switches, on | switches, cost);
            }
        }
    }

    fn pruning(&self) -> Option<impl Pruning<u8, u8, u32>> {
        Some(self)
    }
}

impl Pruning<u8, u8, u32> for Switches {
    fn kept_successors(&self, &on: &u8, mut emit: impl FnMut(u8, u8, u32)) {
        self.successors(&on, |switches, next, cost| {
            if (self.keeps)(on, switches) {
                emit(switches, next, cost);
            }
        });
    }
}

const IN_ORDER: Switches = Switches {
    at_once: 9,
    keeps: |on, switches| switches == 15 || switches == (on + 1) & !on,
};

#[test]
fn forward_engines_try_only_the_kept_moves_unless_pruning_is_off() {
    let engines: [&mut dyn Engine<Switches>; 3] =
        [&mut AStar::new(), &mut IdaStar::new(), &mut Bfs::new()];
    for engine in engines {
        let pruned = Search::new(&IN_ORDER).run(engine).unwrap();
        let full = Search::new(&IN_ORDER)
            .without(Capability::Pruning)
            .run(engine)
            .unwrap();
        assert_eq!(pruned.cost(), full.cost());
        assert!(pruned.stats().generated < full.stats().generated);
    }
}

#[test]
fn the_checker_passes_sound_pruning_and_names_the_route_that_unsound_pruning_loses() {
    let report = Check::new(&IN_ORDER).run();
    assert_eq!(
        report.finding(Promise::Pruning).status(),
        Status::Holds,
        "{report}"
    );

    for (at_once, lost) in [
        (2, "no cheapest route"),
        (9, "no route of the fewest moves"),
    ] {
        let keeps = |_, switches| switches != 15;
        let report = Check::new(&Switches { at_once, keeps }).run();
        let fault = report.finding(Promise::Pruning).fault().unwrap();
        assert!(fault.message().contains(lost), "{report}");
        assert_eq!(fault.state(), Some("0"));
    }
}
