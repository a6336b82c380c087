//! Step 2: from the words of rules, win conditions and levels to what they name.

use std::sync::Arc;

use crate::art::Art;
use crate::diagnostic::{Result, Warnings};
use crate::drawing::Drawing;
use crate::expand;
use crate::limits::{
    MAX_CELLS, MAX_CELLS_TIMES_BRACKETS, MAX_CELLS_TIMES_OBJECTS, MAX_RIGID_GROUPS, Size,
};
use crate::names::{Name, Names};
use crate::syntax::{Commands, Condition, Kind, Loop, Prefix, Rule, Script, Switches, Term, Word};

/// A game that has no mistakes, and is within the limits.
pub(crate) struct Source {
    pub(crate) names: Arc<Names>,
    pub(crate) player: Name,
    pub(crate) background: Name,
    pub(crate) switches: Switches,
    pub(crate) art: Art,
    /// They name objects and properties, but no aggregates.
    pub(crate) rules: Vec<Rule<Name>>,
    pub(crate) loops: Vec<Loop>,
    pub(crate) conditions: Vec<Condition<Name>>,
}

/// The game and its levels. A mistake in one level leaves the others whole.
pub(crate) fn resolve(
    script: &Script,
    warnings: &mut Warnings,
) -> Result<(Source, Vec<Result<Drawing>>)> {
    let size = &mut Size::default();
    let names = Names::new(script, size, warnings)?;
    let required = |text: &str| {
        let cause = format!("a game needs an object or a legend entry named {text}");
        names.get(text).ok_or(script.objects.heading.says(cause))
    };
    let (player, background) = (required("player")?, required("background")?);
    if names.kind(background) == Kind::Aggregate || !names.is_in_one_layer(background) {
        let cause = "the background must be one object, or a choice of objects in one layer";
        return Err(names.word(background).spot.says(cause));
    }
    let rules = script.rules.iter().map(|it| rule(it, &names, size));
    let rules: Vec<_> = rules.collect::<Result<_>>()?;
    let conditions = script.conditions.entries.iter();
    let conditions = conditions.map(|it| condition(it, &names, size));
    let conditions: Vec<_> = conditions.collect::<Result<_>>()?;
    let says_win = |it: &Rule<Name>| it.head.commands.has_any(Commands::WIN);
    if conditions.is_empty() && !rules.iter().any(says_win) {
        let cause = "there is no way to win: the game has no win condition, and no rule says win";
        warnings.push(script.conditions.heading.says(cause));
    }
    count_rigid_groups(&rules)?;

    let mut brackets = conditions.len();
    for rule in &rules {
        brackets += expand::check(rule, &names, size)? * rule.head.brackets.concat().len();
    }
    let level = |rows: &Vec<Word>| {
        test_size(rows, names.object_count(), brackets)?;
        Drawing::new(rows, &names, warnings)
    };
    let drawings = script.levels.entries.iter().map(level).collect();
    let source = Source {
        art: Art::new(script, &names),
        names: Arc::new(names),
        player,
        background,
        switches: script.switches,
        rules,
        loops: script.loops.clone(),
        conditions,
    };
    Ok((source, drawings))
}

fn count_rigid_groups(rules: &[Rule<Name>]) -> Result<()> {
    let heads = rules.iter().map(|rule| &rule.head);
    let mut rigid: Vec<_> = heads.filter(|head| head.is_rigid).collect();
    rigid.dedup_by_key(|head| head.group);
    rigid
        .get(usize::from(MAX_RIGID_GROUPS))
        .map_or(Ok(()), |head| {
            Err(head.spot.says(format_args!(
                "this is over the limit of {MAX_RIGID_GROUPS} groups with a rigid rule"
            )))
        })
}

fn rule(rule: &Rule<Word>, names: &Names, size: &mut Size) -> Result<Rule<Name>> {
    let mut terms = Vec::new();
    for term in &rule.terms {
        let name = [names.find(&term.name)?];
        let parts = match names.kind(name[0]) {
            Kind::Aggregate if term.prefix == Prefix::No => {
                return Err(term.name.says("is made with and, so it cannot follow no"));
            }
            Kind::Aggregate => names.members(name[0]),
            Kind::Object | Kind::Property => &name,
        };
        size.add_terms(names.members(name[0]).len(), term.spot)?;
        terms.extend(parts.iter().map(|&name| Term {
            cell: term.cell,
            side: term.side,
            prefix: term.prefix,
            name,
            spot: term.spot,
        }));
    }
    let head = rule.head.clone();
    Ok(Rule { head, terms })
}

fn condition(
    condition: &Condition<Word>,
    names: &Names,
    size: &mut Size,
) -> Result<Condition<Name>> {
    let subject = names.find(&condition.subject)?;
    let ground = condition.ground.as_ref().map(|word| names.find(word));
    let ground = ground.transpose()?;
    let count = |name| names.members(name).len();
    size.add_terms(
        count(subject) * ground.map_or(1, count),
        condition.subject.spot,
    )?;
    Ok(Condition {
        quantifier: condition.quantifier,
        subject,
        ground,
    })
}

fn test_size(rows: &[Word], objects: usize, brackets: usize) -> Result<()> {
    let cells = rows[0].text.chars().count().saturating_mul(rows.len());
    let cause = if cells > MAX_CELLS {
        format!("this level is over the limit of {MAX_CELLS} cells")
    } else {
        let limits = [
            (objects, "objects", MAX_CELLS_TIMES_OBJECTS),
            (brackets, "brackets", MAX_CELLS_TIMES_BRACKETS),
        ];
        let Some((count, what, limit)) = limits.iter().find(|it| it.0 > it.2 / cells) else {
            return Ok(());
        };
        format!(
            "this level's {cells} cells times the game's {count} {what} are over the limit of {limit}"
        )
    };
    Err(rows[0].spot.says(cause))
}
