//! Step 5: the part of a game that can matter in a level.
//!
//! It is found by working back from the win conditions and commands. A rule is kept if it can change
//! something that is told apart, and then its tests tell more apart. Objects that no kept rule tells
//! from an empty layer are left out, such as shadows. Those that it does not tell from each other
//! become one, such as a player's four sprites.
//!
//! What is left out still counts as a change, and changes drive loops and `again`. So where those
//! can notice, a rule is kept *exactly*, with all that it writes. [`Hidden`] says how far that goes.

mod classes;
mod settling;

use classes::Classes;
use settling::restless_rules;

use crate::game::{
    Block, Cell, Condition, Game, Group, Hidden, Plane, Rule, Writes, movement_planes,
};
use crate::layout::Layout;
use crate::limits::{Halt, Watch};
use crate::planes::Planes;
use crate::reach::Reach;
use crate::syntax::Commands;

pub(crate) struct Slice {
    pub(crate) game: Game,
    pub(crate) view: View,
}

/// For each plane of the whole game, the one that stands for it in a slice.
#[derive(PartialEq, Eq)]
pub(crate) struct View(Vec<Option<Plane>>);

/// A rule that can match in the level.
struct Entry<'a> {
    rule: &'a Rule,
    /// With only the writes that can change something here.
    pruned: Rule,
    /// Its group's place among all groups, the inputs first, and its block's among all blocks.
    group: usize,
    block: Option<usize>,
    is_kept: bool,
    is_exact: bool,
}

struct Slicer<'a> {
    game: &'a Game,
    reach: &'a Reach,
    hidden: Hidden,
    entries: Vec<Entry<'a>>,
    classes: Classes<'a>,
}

impl Slice {
    /// The changes that it leaves out are at worst `hidden`.
    pub(crate) fn new(
        game: &Game,
        reach: &Reach,
        hidden: Hidden,
        watch: &Watch,
    ) -> Result<Self, Halt> {
        let mut slicer = Slicer {
            game,
            reach,
            hidden,
            entries: entries(game, reach, watch)?,
            classes: Classes::new(game, reach),
        };
        slicer.keep_for_again();
        let conditions = game.conditions.iter().map(|it| &it.cell);
        for cell in conditions.chain(&game.departure) {
            slicer.classes.split_by_tests(cell);
        }
        loop {
            watch.test(0)?;
            let before = slicer.progress();
            slicer.keep_for_groups_and_loops();
            slicer.keep_writers();
            slicer.keep_obstacles();
            if slicer.progress() == before {
                return Ok(slicer.finish());
            }
        }
    }
}

fn entries<'a>(game: &'a Game, reach: &Reach, watch: &Watch) -> Result<Vec<Entry<'a>>, Halt> {
    let inputs = game.inputs.iter().map(|rules| (None, rules));
    let blocks = game.early.iter().chain(&game.late).enumerate();
    let groups = blocks.flat_map(|(at, it)| it.groups.iter().map(move |it| (Some(at), &it.rules)));
    let (mut entries, mut bytes) = (Vec::new(), 0);
    for (group, (block, rules)) in inputs.chain(groups).enumerate() {
        for (index, rule) in rules.iter().enumerate() {
            if index % 64 == 0 {
                watch.test(bytes)?;
            }
            let Some((pruned, _)) = reach.pruned(rule) else {
                continue;
            };
            // Once here, and once in the slice.
            bytes += 2 * rule.cells().map(Cell::bytes).sum::<usize>();
            entries.push(Entry {
                rule,
                pruned,
                group,
                block,
                is_kept: false,
                is_exact: false,
            });
        }
    }
    Ok(entries)
}

impl Entry<'_> {
    fn keep(&mut self, classes: &mut Classes) {
        if !std::mem::replace(&mut self.is_kept, true) {
            self.rule.cells().for_each(|it| classes.split_by_tests(it));
        }
    }

    /// Keeps it so that it makes a change in the slice whenever it makes one in the game.
    fn keep_exactly(&mut self, classes: &mut Classes) {
        if !std::mem::replace(&mut self.is_exact, true) && self.pruned.cells().any(Cell::has_writes)
        {
            self.keep(classes);
            for plane in self
                .pruned
                .cells()
                .flat_map(|it| it.set().chain(it.cleared()))
            {
                classes.split([plane]);
            }
        }
    }

    fn shows(&self, classes: &Classes) -> bool {
        let mut cells = self.rule.cells().zip(self.pruned.cells());
        cells.any(|(cell, pruned)| pruned.writes.iter().any(|it| classes.shows(cell, it)))
    }
}

impl Slicer<'_> {
    fn progress(&self) -> (usize, usize) {
        let kept = self.entries.iter().filter(|it| it.is_kept);
        (kept.count(), self.classes.count())
    }

    /// Any change at all lets an `again` turn follow.
    fn keep_for_again(&mut self) {
        let has_again = |it: &Entry| it.rule.commands.has_any(Commands::AGAIN);
        if self.hidden == Hidden::Restless || !self.entries.iter().any(has_again) {
            return;
        }
        let inputs = self.entries.partition_point(|it| it.block.is_none());
        let mut is_exact = vec![self.hidden == Hidden::Harmless; self.entries.len()];
        if self.hidden == Hidden::Settling {
            let rules: Vec<&Rule> = self.entries[inputs..].iter().map(|it| it.rule).collect();
            is_exact[inputs..].copy_from_slice(&restless_rules(self.game, self.reach, &rules));
        }
        for (entry, _) in self.entries.iter_mut().zip(is_exact).filter(|it| it.1) {
            entry.keep_exactly(&mut self.classes);
        }
    }

    fn keep_for_groups_and_loops(&mut self) {
        let (game, classes) = (self.game, &mut self.classes);
        let groups: Vec<&Group> = game.groups().collect();
        for entries in self.entries.chunk_by_mut(|a, b| a.group == b.group) {
            let Some(index) = entries[0].group.checked_sub(game.inputs.len()) else {
                continue;
            };
            // Any match of a random group can take the place of one that matters.
            let is_drawn = groups[index].is_random && entries.iter().any(|it| it.is_kept);
            for entry in entries {
                if is_drawn || groups[index].rigid_number > 0 {
                    entry.keep(classes);
                }
                if groups[index].rigid_number > 0 {
                    entry.keep_exactly(classes);
                }
            }
        }
        // A loop that goes round too often skips the rest of its phase. The count is shared, and
        // any change before a loop adds one to it.
        for (first, blocks) in [(0, &game.early), (game.early.len(), &game.late)] {
            let index = |entry: &Entry| {
                let index = entry.block?.checked_sub(first)?;
                (index < blocks.len()).then_some(index)
            };
            let kept = self.entries.iter().filter(|it| it.is_kept);
            let end = kept.filter_map(index).max().map_or(0, |last| last + 1);
            let loops: Vec<usize> = (0..end).filter(|&it| blocks[it].is_loop).collect();
            let counted = match loops[..] {
                [_, .., last] if self.hidden == Hidden::Harmless => last,
                _ => 0,
            };
            for entry in &mut self.entries {
                if index(entry).is_some_and(|it| it < counted || it < end && blocks[it].is_loop) {
                    entry.keep_exactly(classes);
                }
            }
        }
    }

    fn keep_writers(&mut self) {
        // Most rules depend on earlier ones.
        for entry in self.entries.iter_mut().rev() {
            if entry.is_kept || entry.rule.commands != Commands::NONE || entry.shows(&self.classes)
            {
                entry.keep(&mut self.classes);
                entry
                    .rule
                    .cells()
                    .for_each(|it| self.classes.split_by_writes(it));
            }
        }
    }

    /// Where something that is seen may move, or a rigid rule asks whether it did, every object of
    /// the layer can be in the way.
    fn keep_obstacles(&mut self) {
        let names = &self.game.names;
        let mut is_marked = vec![false; names.layers.len()];
        for cell in self.entries.iter().flat_map(|it| it.rule.cells()) {
            cell.marks.iter().for_each(|&layer| is_marked[layer] = true);
        }
        for (layer, objects) in names.layers.iter().enumerate() {
            let moves = |it| self.classes.is_seen(it) && self.reach.may_move(self.game, it);
            if is_marked[layer] || objects.clone().any(moves) {
                self.classes.split(objects.clone());
                self.classes.split(movement_planes(names, layer).take(4));
            }
        }
    }

    fn finish(self) -> Slice {
        let (game, view) = (self.game, View(self.classes.representatives()));
        let mut groups = vec![Vec::new(); game.inputs.len() + game.groups().count()];
        for entry in self.entries.iter().filter(|it| it.is_kept) {
            groups[entry.group].push(view.rule(entry.rule));
        }
        let mut groups = groups.into_iter();
        let inputs = [(); 5].map(|()| groups.next().unwrap_or_default());
        let mut block = |block: &Block| {
            let groups = block.groups.iter().zip(groups.by_ref());
            let groups = groups.filter(|(_, rules)| !rules.is_empty());
            Block {
                is_loop: block.is_loop,
                groups: groups.map(|(it, rules)| Group { rules, ..*it }).collect(),
            }
        };
        let condition = |it: &Condition| Condition {
            cell: view.cell(&it.cell, true),
            must_match: it.must_match,
        };
        let game = Game {
            names: game.names.clone(),
            inputs,
            early: game.early.iter().map(&mut block).collect(),
            late: game.late.iter().map(&mut block).collect(),
            departure: game.departure.as_ref().map(|it| view.cell(it, true)),
            conditions: game.conditions.iter().map(condition).collect(),
            hidden: game.hidden.max(self.hidden),
            ..*game
        };
        Slice { game, view }
    }
}

impl View {
    /// The view of a slice of this one's slice.
    pub(crate) fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|&plane| next.0[plane?]).collect())
    }

    pub(crate) fn sees(&self, plane: Plane) -> bool {
        self.0[plane].is_some()
    }

    /// What the slice sees of `whole`.
    pub(crate) fn project(&self, whole: &Layout) -> Layout {
        let mut seen = Layout {
            shape: whole.shape,
            planes: Planes::new(whole.shape, self.0.len()),
        };
        for (plane, representative) in self.0.iter().enumerate() {
            if let Some(representative) = *representative {
                let words = seen.plane_mut(representative).iter_mut();
                words
                    .zip(whole.plane(plane))
                    .for_each(|(to, from)| *to |= from);
            }
        }
        seen
    }

    /// Changes `whole` as little as it takes for the slice to see it as `seen`.
    pub(crate) fn impose(&self, game: &Game, seen: &Layout, whole: &mut Layout) {
        let before = self.project(whole);
        for objects in &game.names.layers {
            for index in 0..whole.shape.words {
                let difference = |it| before.plane(it)[index] ^ seen.plane(it)[index];
                let wrong = objects.clone().fold(0, |all, it| all | difference(it));
                for object in objects.clone() {
                    let word = &mut whole.plane_mut(object)[index];
                    *word = *word & !wrong | seen.plane(object)[index] & wrong;
                }
            }
        }
    }

    fn planes(&self, planes: &[Plane]) -> Vec<Plane> {
        let mut seen: Vec<Plane> = planes.iter().filter_map(|&it| self.0[it]).collect();
        seen.sort_unstable();
        seen.dedup();
        seen
    }

    fn rule(&self, rule: &Rule) -> Rule {
        let (mut cells, mut is_untouched) = (Vec::new(), true);
        for bracket in rule.brackets() {
            cells.extend(bracket.iter().map(|it| self.cell(it, is_untouched)));
            is_untouched = !cells.iter().any(Cell::has_writes);
        }
        rule.with_cells(cells)
    }

    /// A cell `is_untouched` if no earlier bracket can write it after its tests.
    fn cell(&self, cell: &Cell, is_untouched: bool) -> Cell {
        let present: Vec<_> = cell.present.iter().map(|it| self.planes(it)).collect();
        let seen = |writes: &Writes| {
            let (mut set, mut clear) = (self.planes(&writes.set), self.planes(&writes.clear));
            clear.retain(|it| !set.contains(it));
            set.retain(|&it| !(is_untouched && present.iter().any(|planes| *planes == [it])));
            Writes { set, clear }
        };
        let mut writes: Vec<Writes> = cell.writes.iter().map(seen).collect();
        writes.sort_unstable();
        writes.dedup();
        Cell {
            absent: self.planes(&cell.absent),
            present,
            writes,
            marks: cell.marks.clone(),
        }
    }
}
