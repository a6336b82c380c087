//! What the win conditions ask to be brought together, traced back through the rules.

use crate::cell::{Cell, Condition};
use crate::game::Rule;
use crate::names::Name;
use crate::planes::has_any_bit;
use crate::reach::Reach;
use crate::source::Commands;

/// Each costs a flood of the board for every state.
const MAX_AIMS: usize = 8;
/// What is further from a win condition says little about it.
const MAX_TRACED: usize = 32;

/// Any one of some objects.
type Objects = Vec<Name>;

/// Two kinds of cell that should meet, the sought and the means.
pub(super) type Aim<C> = ([C; 2], Need);

/// Which of the sought cells the means must come to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Some,
    Each,
    /// Each in its turn, so only the nearest counts.
    Next,
}

pub(super) fn aims(reach: &Reach) -> Vec<Aim<Cell>> {
    let winning = reach
        .game
        .rules
        .iter()
        .find(|it| it.commands.contains(Commands::WIN));
    let by_command = winning.map_or(Vec::new(), |it| meeting(reach, needs(reach, it)));
    let conditions = reach.game.conditions.iter().take(MAX_TRACED);
    let by_condition = conditions.flat_map(|it| aims_of(reach, it));
    by_condition.chain(by_command).take(MAX_AIMS).collect()
}

fn aims_of(reach: &Reach, Condition { cell, must_match }: &Condition) -> Vec<Aim<Cell>> {
    if *must_match {
        return meeting(reach, cell.present.clone());
    }
    let subject = &cell.present[0];
    let means = if cell.absent.is_empty() {
        // Whatever else a rule needs to remove it.
        let others = rule_that(reach, subject, false).unwrap_or_default();
        others.into_iter().find(|it| !overlap(it, subject))
    } else {
        Some(cell.absent.clone())
    };
    let means = sources(reach, Vec::from_iter(means)).into_iter().next();
    let means = means.unwrap_or_else(|| players(reach).clone());
    let is_tour = cell.absent.is_empty() && overlap(&means, players(reach));
    let need = if is_tour { Need::Next } else { Need::Each };
    vec![(
        [cell.clone(), Cell::test(vec![means], subject.clone())],
        need,
    )]
}

/// Brings the first of `wanted` to each of the others, or the player to it if it is alone.
fn meeting(reach: &Reach, wanted: Vec<Objects>) -> Vec<Aim<Cell>> {
    let mut wanted = sources(reach, wanted);
    if wanted.len() == 1 && !overlap(&wanted[0], players(reach)) {
        wanted.push(players(reach).clone());
    }
    let holding = |objects: &Objects| Cell::test(vec![objects.clone()], Vec::new());
    let aim = |other| ([other, &wanted[0]].map(holding), Need::Some);
    wanted.iter().skip(1).map(aim).collect()
}

/// `wanted`, with what the level does not start with replaced by what a rule makes it from.
fn sources(reach: &Reach, mut wanted: Vec<Objects>) -> Vec<Objects> {
    let mut sources = Vec::new();
    for index in 0..MAX_TRACED {
        let Some(objects) = wanted.get(index).filter(|it| !wanted[..index].contains(it)) else {
            continue;
        };
        if objects.iter().any(|&it| has_any_bit(&reach.start[it])) {
            sources.push(objects.clone());
        } else {
            wanted.extend(rule_that(reach, objects, true).unwrap_or_default());
        }
    }
    sources
}

/// The needs of the first rule that gives `value` to one of `objects`, and needs something else.
fn rule_that(reach: &Reach, objects: &[Name], value: bool) -> Option<Vec<Objects>> {
    let gives = |rule: &&Rule| rule.gives(value).any(|it| objects.contains(&it));
    let mut needs = reach
        .game
        .rules
        .iter()
        .filter(gives)
        .map(|it| needs(reach, it));
    needs.find(|needs| needs.iter().any(|it| !overlap(it, objects)))
}

/// The objects that `rule` asks for, but for the background.
fn needs(reach: &Reach, rule: &Rule) -> Vec<Objects> {
    let names = &reach.game.names;
    let lists = rule.present().filter(|list| list[0] < names.object_count);
    let lists = lists.filter(|it| !overlap(it, &names[names.background].members));
    lists.cloned().collect()
}

pub(super) fn players(reach: &Reach) -> &Objects {
    &reach.game.names[reach.game.names.player].members
}

pub(super) fn overlap(some: &[Name], others: &[Name]) -> bool {
    some.iter().any(|it| others.contains(it))
}
