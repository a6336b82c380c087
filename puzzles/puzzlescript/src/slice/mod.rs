//! Step 4: the part of a game that can matter in a level.
//!
//! It is found by working back from the win conditions and commands. A rule is kept if it can change
//! something that is told apart, and then its tests tell more apart. Objects that no kept rule tells
//! from an empty layer are left out, such as shadows. Those that it does not tell from each other
//! become one, such as a player's four sprites.
//!
//! What is left out still counts as a change, and changes drive loops and `again`. So where those
//! can notice, a rule is kept *exactly*, with all that it writes. A *loose* slice does not do so for
//! `again`, nor before a loop, and the machine must then watch for cases in which that may matter.

mod classes;
mod settling;

use std::mem::replace;
use std::sync::Arc;

use itertools::Itertools;

use classes::Classes;

use crate::cell::{Cell, Condition, settled};
use crate::game::{Game, Hidden, Phase, Rule};
use crate::limits::{Halt, Watch};
use crate::names::Plane;
use crate::reach::{Placed, Reach};
use crate::source::Commands;

struct Slicer<'a> {
    reach: &'a Reach,
    hidden: Hidden,
    classes: Classes<'a>,
    rules: &'a [Placed<'a>],
    /// For each of the `rules`.
    is_kept: Vec<bool>,
    is_exact: Vec<bool>,
}

pub(crate) fn slice(reach: &Reach, hidden: Hidden, watch: &Watch) -> Result<Arc<Game>, Halt> {
    let (game, rules) = (&reach.game, &reach.rules(watch)?);
    let mut slicer = Slicer {
        reach,
        hidden,
        classes: Classes::new(reach),
        rules,
        is_kept: vec![false; rules.len()],
        is_exact: vec![false; rules.len()],
    };
    // Any change at all lets an `again` turn follow.
    let has_again = rules
        .iter()
        .any(|it| it.whole.commands.contains(Commands::AGAIN));
    let drives_again = match hidden {
        Hidden::Settling if has_again => settling::restless_rules(game, rules),
        _ => vec![has_again && hidden == Hidden::Harmless; rules.len()],
    };
    for (index, Placed { whole: rule, .. }) in rules.iter().enumerate() {
        if rule.group.rigid_number > 0 || !rule.commands.is_empty() {
            slicer.keep(index);
        }
        if rule.group.rigid_number > 0 || drives_again[index] {
            slicer.keep_exactly(index);
        }
    }
    let conditions = game.conditions.iter().map(|it| &it.cell);
    for cell in conditions.chain(&game.departure) {
        slicer.classes.split_by_tests(cell);
    }
    loop {
        watch.test(0)?;
        let before = (slicer.is_kept.clone(), slicer.classes.count());
        slicer.keep_random_groups();
        slicer.keep_loops(Phase::Early);
        slicer.keep_loops(Phase::Late);
        slicer.keep_writers();
        slicer.keep_obstacles();
        if before.0 == slicer.is_kept && before.1 == slicer.classes.count() {
            return Ok(Arc::new(slicer.finish()));
        }
    }
}

impl<'a> Slicer<'a> {
    fn kept(&self) -> impl DoubleEndedIterator<Item = &'a Rule> {
        let rules = self.rules.iter().zip(&self.is_kept);
        rules.filter_map(|(rule, is_kept)| is_kept.then_some(rule.whole))
    }

    fn keep(&mut self, index: usize) {
        if !replace(&mut self.is_kept[index], true) {
            let cells = self.rules[index].whole.cells.iter();
            cells.for_each(|it| self.classes.split_by_tests(it));
        }
    }

    /// Keeps a rule so that it makes a change in the slice whenever it makes one in the game.
    fn keep_exactly(&mut self, index: usize) {
        if !replace(&mut self.is_exact[index], true) {
            for (plane, _) in self.rules[index].pruned.written() {
                self.keep(index);
                self.classes.split([plane]);
            }
        }
    }

    /// Any match of a random group can take the place of one that matters.
    fn keep_random_groups(&mut self) {
        let mut end = 0;
        for group in self.rules.chunk_by(|a, b| a.whole.group == b.whole.group) {
            let indices = end..end + group.len();
            end = indices.end;
            if group[0].whole.group.is_random && self.is_kept[indices.clone()].contains(&true) {
                indices.for_each(|it| self.keep(it));
            }
        }
    }

    /// A loop that goes round too often skips the rest of its phase. The count is shared, and any
    /// change before a loop adds one to it.
    fn keep_loops(&mut self, phase: Phase) {
        let last = self.kept().rfind(|it| it.group.phase == phase);
        let loops = self.reach.game.loops(phase);
        let loops = loops.filter(|it| last.is_some_and(|last| it.start < last.group.line));
        let (end, counts_all) = match loops.collect_vec()[..] {
            [] => return,
            [only] => (only.end, false),
            [.., last] => (last.end, self.hidden == Hidden::Harmless),
        };
        for (index, rule) in self.rules.iter().enumerate() {
            let group = rule.whole.group;
            if group.phase == phase && group.line < end && (group.is_in_loop || counts_all) {
                self.keep_exactly(index);
            }
        }
    }

    fn keep_writers(&mut self) {
        // Most rules depend on earlier ones.
        for (index, Placed { whole, pruned, .. }) in self.rules.iter().enumerate().rev() {
            let mut cells = whole.cells.iter().zip(&pruned.cells);
            let shows = |(cell, pruned): (&Arc<Cell>, &Arc<Cell>)| {
                pruned
                    .writes
                    .iter()
                    .any(|writes| self.classes.shows(cell, writes))
            };
            if self.is_kept[index] || cells.any(shows) {
                self.keep(index);
                for cell in &whole.cells {
                    self.classes.split_by_writes(cell);
                }
            }
        }
    }

    /// Where something that is seen may move, or a rigid rule asks whether it did, every object of
    /// the layer can be in the way.
    fn keep_obstacles(&mut self) {
        let (names, cells) = (&self.reach.game.names, self.kept().flat_map(|it| &it.cells));
        let marked = cells.flat_map(|it| &it.marks).unique().collect_vec();
        for (layer, objects) in names.layers.iter().enumerate() {
            let moves = |it| self.classes.is_seen(it) && self.reach.may_move(it);
            if marked.contains(&&layer) || objects.clone().any(moves) {
                self.classes.split(objects.clone());
                self.classes.split(names.movements(layer).take(4));
            }
        }
    }

    fn finish(&self) -> Game {
        let (game, view) = (&self.reach.game, &self.classes.representatives());
        let rule = |rule: &Rule| {
            let mut cells = Vec::new();
            for bracket in rule.brackets() {
                let is_untouched = !cells.iter().any(Cell::has_writes);
                cells.extend(bracket.iter().map(|it| seen(it, view, is_untouched)));
            }
            rule.with_cells(cells)
        };
        let condition = |it: &Condition| Condition {
            cell: seen(&it.cell, view, true),
            must_match: it.must_match,
        };
        Game {
            names: Arc::clone(&game.names),
            switches: game.switches,
            rules: self.kept().map(rule).collect(),
            loops: game.loops.clone(),
            departure: game.departure.as_ref().map(|it| seen(it, view, true)),
            conditions: game.conditions.iter().map(condition).collect(),
            view: game.view.iter().map(|&plane| view[plane?]).collect(),
            hidden: self.hidden,
        }
    }
}

/// `cell` as `view` sees it. It `is_untouched` if no earlier bracket can write it after its tests.
fn seen(cell: &Cell, view: &[Option<Plane>], is_untouched: bool) -> Cell {
    let planes = |planes: &Vec<Plane>| {
        let seen = planes.iter().filter_map(|&it| view[it]);
        seen.sorted_unstable().dedup().collect_vec()
    };
    let present = cell.present.iter().map(planes).collect_vec();
    let writes = cell.writes.iter().map(|writes| {
        let mut seen = settled(writes.iter().filter_map(|it| Some((view[it.0]?, it.1))));
        seen.retain(|it| !(is_untouched && it.1 && present.iter().any(|list| *list == [it.0])));
        seen
    });
    Cell {
        writes: writes.unique().collect(),
        absent: planes(&cell.absent),
        marks: cell.marks.clone(),
        present,
    }
}
