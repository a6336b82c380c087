//! Sets of objects whose total number never grows, such as crates, or a player's several sprites.

use std::collections::BTreeSet;

use crate::game::{Cell, Game, Rule};
use crate::layout::Layout;
use crate::names::Name;

/// A larger set is not worth the search.
const MAX_MEMBERS: usize = 64;

/// What one application of a rule does to the numbers of objects.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Exchange {
    /// At most these appear.
    made: Vec<Name>,
    /// For each bracket, lists of which one member surely goes. Two brackets may take the same one.
    taken: Vec<Vec<Vec<Name>>>,
}

impl Exchange {
    fn new(rule: &Rule, game: &Game) -> Self {
        let is_object = |plane: &Name| *plane < game.names.object_count();
        let taken = rule.brackets().map(|bracket| {
            let lists = bracket.iter().flat_map(|cell| {
                let goes = |it: &Name| is_object(it) && cell.surely_clears(*it);
                cell.present.iter().filter(move |it| it.iter().all(goes))
            });
            lists.cloned().collect()
        });
        let made = rule.cells().flat_map(Cell::set);
        Self {
            made: made.filter(is_object).collect(),
            taken: taken.collect(),
        }
    }

    fn can_grow(&self, set: &[Name]) -> bool {
        let is_within = |list: &&Vec<Name>| list.iter().all(|it| set.contains(it));
        let taken = self
            .taken
            .iter()
            .map(|it| it.iter().filter(is_within).count());
        self.made.iter().filter(|it| set.contains(it)).count() > taken.max().unwrap_or(0)
    }
}

pub(super) struct Populations<'a> {
    game: &'a Game,
    start: &'a Layout,
    exchanges: Vec<Exchange>,
    /// For each object, the indices of the exchanges that make it.
    makers: Vec<Vec<usize>>,
}

impl<'a> Populations<'a> {
    pub(super) fn new(game: &'a Game, start: &'a Layout) -> Self {
        let rules = game.rules();
        let exchanges: BTreeSet<Exchange> = rules.map(|rule| Exchange::new(rule, game)).collect();
        let mut makers = vec![Vec::new(); game.names.object_count()];
        for (index, exchange) in exchanges.iter().enumerate() {
            exchange.made.iter().for_each(|&it| makers[it].push(index));
        }
        Self {
            game,
            start,
            exchanges: exchanges.into_iter().collect(),
            makers,
        }
    }

    /// A set with `object` and whatever it is made from, and the most of them that there can be.
    pub(super) fn around(&self, object: Name) -> Option<(Vec<Name>, usize)> {
        let names = &self.game.names;
        let (mut set, mut checked) = (vec![object], 0);
        while let Some(&member) = set.get(checked) {
            // An exchange that was in balance stays so, unless it makes a new member too.
            for exchange in self.makers[member].iter().map(|&it| &self.exchanges[it]) {
                while exchange.can_grow(&set) {
                    let sources = exchange.taken.iter().flatten();
                    let sources = sources.filter(|list| list.iter().any(|it| !set.contains(it)));
                    let source =
                        sources.min_by_key(|it| names.layer(it[0]) != names.layer(member))?;
                    set.extend(
                        source
                            .iter()
                            .filter(|it| !set.contains(it))
                            .collect::<Vec<_>>(),
                    );
                    if set.len() > MAX_MEMBERS {
                        return None;
                    }
                }
            }
            checked += 1;
        }
        let count = set.iter().map(|&it| self.start.count(it)).sum();
        Some((set, count))
    }
}
