//! How many there can be of an object between turns.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::game::{Game, Rule};
use crate::names::Name;
use crate::planes::count_bits;
use crate::reach::Reach;

/// A larger set is not worth the search.
const MAX_MEMBERS: usize = 64;

/// For each plane, whether every turn that is not cancelled ends with it empty, as it does for a
/// marker that `late [ marker ] -> [ ]` removes.
pub(crate) fn transient_planes(game: &Game) -> Vec<bool> {
    let mut is_empty = vec![false; game.view.len()];
    for rules in game.rules.chunk_by(|a, b| a.group.phase == b.group.phase) {
        // A loop that goes round too often skips the rest of its phase.
        let sure_until = game
            .loops(rules[0].group.phase)
            .next()
            .map_or(usize::MAX, |it| it.end);
        for rule @ Rule { group, cells, .. } in rules {
            if let ([cell], 0, false) = (&cells[..], group.rigid_number, group.is_random)
                && let ([planes], [], true) =
                    (&cell.present[..], &cell.absent[..], group.line < sure_until)
            {
                for &it in planes {
                    is_empty[it] |= cell.surely_clears(it);
                }
            }
            rule.gives(true).for_each(|plane| is_empty[plane] = false);
        }
    }
    is_empty
}

/// What one application of a rule does to the numbers of objects.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Exchange {
    /// At most these appear.
    made: Vec<Name>,
    /// For each bracket, lists of which one member surely goes. Two brackets may take the same one.
    taken: Vec<Vec<Vec<Name>>>,
}

impl Exchange {
    fn new(rule: &Rule, object_count: usize) -> Self {
        let taken = rule.brackets().map(|bracket| {
            let lists = bracket.iter().flat_map(|cell| {
                let goes = move |&it: &Name| it < object_count && cell.surely_clears(it);
                cell.present.iter().filter(move |it| it.iter().all(goes))
            });
            lists.cloned().collect()
        });
        Self {
            made: rule.gives(true).filter(|&it| it < object_count).collect(),
            taken: taken.collect(),
        }
    }

    fn can_grow(&self, set: &BTreeSet<Name>) -> bool {
        let is_within = |list: &&Vec<Name>| list.iter().all(|it| set.contains(it));
        let taken = self
            .taken
            .iter()
            .map(|it| it.iter().filter(is_within).count());
        self.made.iter().filter(|it| set.contains(it)).count() > taken.max().unwrap_or(0)
    }
}

/// Sets whose total number never grows, such as crates or a player's several sprites, and that
/// number. Each has one of `objects`, and whatever that is made from.
pub(super) fn populations(reach: &Reach, objects: &[Name]) -> Vec<(BTreeSet<Name>, usize)> {
    let (names, rules) = (&reach.game.names, reach.game.rules.iter());
    let exchanges = rules.map(|rule| Exchange::new(rule, names.object_count));
    let exchanges: BTreeSet<Exchange> = exchanges.collect();
    let makers = exchanges
        .iter()
        .flat_map(|it| it.made.iter().map(move |&made| (made, it)));
    let makers = makers.into_group_map();
    let around = |&object: &Name| {
        let (mut set, mut unchecked) = (BTreeSet::from([object]), vec![object]);
        while let Some(member) = unchecked.pop() {
            // An exchange that was in balance stays so, unless it makes a new member too.
            for exchange in makers.get(&member).into_iter().flatten() {
                while exchange.can_grow(&set) {
                    let sources = exchange.taken.iter().flatten();
                    let sources = sources.filter(|list| list.iter().any(|it| !set.contains(it)));
                    let source = sources.min_by_key(|it| names[it[0]].layer != names[member].layer);
                    unchecked.extend(source?.iter().filter(|&&it| set.insert(it)));
                    (set.len() <= MAX_MEMBERS).then_some(())?;
                }
            }
        }
        let count = set.iter().map(|&it| count_bits(&reach.start[it])).sum();
        Some((set, count))
    };
    objects.iter().filter_map(around).collect()
}
