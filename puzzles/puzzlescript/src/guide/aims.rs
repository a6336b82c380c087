//! What the win conditions ask to be brought together, traced back through the rules.

use crate::game::{Cell, Condition, Game, Plane, Rule, Writes};
use crate::layout::Layout;
use crate::names::Name;
use crate::syntax::Commands;

/// Each costs a flood of the board for every state.
const MAX_AIMS: usize = 8;
/// What is further from a win condition says little about it.
const MAX_TRACED: usize = 32;

/// Any one of some objects.
type Objects = Vec<Name>;

/// Two kinds of cell that should meet.
pub(super) struct Aim<C> {
    pub(super) sought: C,
    pub(super) means: C,
    pub(super) need: Need,
}

/// Which of the sought cells the means must come to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Some,
    Each,
    /// Each in its turn, so only the nearest counts.
    Next,
}

pub(super) fn aims(game: &Game, start: &Layout) -> Vec<Aim<Cell>> {
    let tracer = Tracer {
        game,
        start,
        rules: game.rules().collect(),
    };
    let mut rules = tracer.rules.iter();
    let winning = rules.find(|rule| rule.commands.has_any(Commands::WIN));
    let by_command = winning.map_or(Vec::new(), |it| tracer.meeting(tracer.needs(it).collect()));
    let conditions = game.conditions.iter().take(MAX_TRACED);
    let by_condition = conditions.flat_map(|it| tracer.aims(it));
    by_condition.chain(by_command).take(MAX_AIMS).collect()
}

struct Tracer<'a> {
    game: &'a Game,
    start: &'a Layout,
    /// Those that can match in this level.
    rules: Vec<&'a Rule>,
}

impl Tracer<'_> {
    fn aims(&self, Condition { cell, must_match }: &Condition) -> Vec<Aim<Cell>> {
        let Some(subject) = cell.present.first() else {
            return Vec::new();
        };
        if *must_match {
            return self.meeting(cell.present.clone());
        }
        let means = if cell.absent.is_empty() {
            // Whatever else a rule needs to remove it.
            let remover = self.rule_that(subject, |it| &it.clear);
            let mut others = remover.into_iter().flat_map(|it| self.needs(it));
            others.find(|it| !overlap(it, subject))
        } else {
            Some(cell.absent.clone())
        };
        let means = means.and_then(|it| self.sources(vec![it]).into_iter().next());
        let means = means.unwrap_or_else(|| self.player());
        let is_tour = cell.absent.is_empty() && overlap(&means, &self.player());
        vec![Aim {
            sought: cell.clone(),
            need: if is_tour { Need::Next } else { Need::Each },
            means: Cell {
                absent: subject.clone(),
                ..Cell::holding(means)
            },
        }]
    }

    /// Brings the first of `wanted` to each of the others, or the player to it if it is alone.
    fn meeting(&self, wanted: Vec<Objects>) -> Vec<Aim<Cell>> {
        let mut wanted = self.sources(wanted);
        if wanted.len() == 1 && !overlap(&wanted[0], &self.player()) {
            wanted.push(self.player());
        }
        let aim = |other: &Objects| Aim {
            sought: Cell::holding(other.clone()),
            means: Cell::holding(wanted[0].clone()),
            need: Need::Some,
        };
        wanted.iter().skip(1).map(aim).collect()
    }

    /// `wanted`, with what the level does not start with replaced by what a rule makes it from.
    fn sources(&self, mut wanted: Vec<Objects>) -> Vec<Objects> {
        let (mut next, mut sources) = (0, Vec::new());
        while let Some(objects) = wanted.get(next).filter(|_| next < MAX_TRACED).cloned() {
            next += 1;
            if wanted[..next - 1].contains(&objects) {
                continue;
            }
            if objects.iter().any(|&it| self.start.count(it) > 0) {
                sources.push(objects);
            } else if let Some(maker) = self.rule_that(&objects, |it| &it.set) {
                wanted.extend(self.needs(maker));
            }
        }
        sources
    }

    /// The first rule that has one of `objects` among the `planes` that it writes, and needs something else.
    fn rule_that(&self, objects: &[Name], planes: fn(&Writes) -> &Vec<Plane>) -> Option<&Rule> {
        self.rules.iter().copied().find(|rule| {
            let mut writes = rule.cells().flat_map(|cell| &cell.writes);
            writes.any(|it| overlap(planes(it), objects))
                && self.needs(rule).any(|it| !overlap(&it, objects))
        })
    }

    /// The objects that `rule` asks for, but for the background.
    fn needs(&self, rule: &Rule) -> impl Iterator<Item = Objects> {
        let Game {
            names, background, ..
        } = self.game;
        let lists = rule.cells().flat_map(|cell| &cell.present);
        let lists = lists.filter(|list| list[0] < names.object_count());
        lists
            .filter(|it| !overlap(it, names.members(*background)))
            .cloned()
    }

    fn player(&self) -> Objects {
        self.game.names.members(self.game.player).to_vec()
    }
}

fn overlap(some: &[Name], others: &[Name]) -> bool {
    some.iter().any(|it| others.contains(it))
}
