//! Expanding a rule the slow way: with queues of copies, duplicates and all.

use std::collections::VecDeque;

use super::game::{Game, LAYERS, Rule, Side, Term, Word};

pub(super) fn layer(object: Word) -> usize {
    LAYERS.iter().position(|it| it.contains(&object)).unwrap()
}

/// The layer of an object or a whole property.
pub(super) fn layer_of(game: &Game, name: Word) -> usize {
    layer(game.meaning(name).1[0])
}

pub(super) fn is_occupant(term: &Term) -> bool {
    !["no", "random"].contains(&term.0) && term.1 != "..."
}

/// A copy of a rule, and what has been chosen for the words on its left.
#[derive(Clone)]
struct Draft {
    direction: Word,
    left: Side,
    right: Side,
    chosen: Vec<(Term, Word)>,
}

fn cells(side: &Side) -> impl Iterator<Item = &Vec<Term>> {
    side.iter().flatten()
}

fn cells_mut(side: &mut Side) -> impl Iterator<Item = &mut Vec<Term>> {
    side.iter_mut().flatten()
}

/// The concrete rules, each with one direction last in its head. `None` if the rule is an error.
pub(super) fn expand(game: &Game, rule: &Rule) -> Option<Vec<Rule>> {
    let mut rules = Vec::new();
    for draft in directed(game, rule)? {
        for draft in with_movements(draft)? {
            for Draft {
                direction,
                left,
                mut right,
                ..
            } in with_objects(game, &draft)?
            {
                if !rule.head.contains(&"late") {
                    stop_new_objects(game, &left, &mut right);
                }
                let head = [rule.head.as_slice(), &[direction]].concat();
                let commands = rule.commands.clone();
                let concrete = Rule {
                    head,
                    left,
                    right,
                    commands,
                };
                rules.retain(|earlier| *earlier != concrete);
                rules.push(concrete);
            }
        }
    }
    let has_clash = |side: &Side| {
        cells(side).any(|cell| {
            let occupants = || cell.iter().filter(|it| is_occupant(it));
            (0..4).any(|layer| {
                occupants()
                    .filter(|it| layer_of(game, it.1) == layer)
                    .count()
                    > 1
            })
        })
    };
    rules.retain(|rule| !has_clash(&rule.left));
    let is_contradictory = |cell: &Vec<Term>| {
        let is_negated = |name| {
            cell.iter()
                .any(|it| it.0 == "no" && game.meaning(it.1).1.contains(&name))
        };
        cell.iter().any(|it| is_occupant(it) && is_negated(it.1))
    };
    let is_wrong = |rule: &Rule| has_clash(&rule.right) && !cells(&rule.left).any(is_contradictory);
    (!rules.is_empty() && !rules.iter().any(is_wrong)).then_some(rules)
}

fn directed(game: &Game, rule: &Rule) -> Option<Vec<Draft>> {
    const CLOCKWISE: [Word; 4] = ["up", "right", "down", "left"];
    const ARROWS: [Word; 4] = [">", "v", "<", "^"];
    let mut directions: Vec<Word> = Vec::new();
    for &word in &rule.head {
        directions.extend(
            CLOCKWISE
                .iter()
                .filter(|&&it| it == word)
                .chain(movements(word)),
        );
    }
    if directions.is_empty() {
        directions.extend(movements("orthogonal"));
    }
    let mut terms = cells(&rule.left).chain(cells(&rule.right)).flatten();
    let is_relative = terms.any(|it| ARROWS.contains(&it.0) || it.0.starts_with('p'));
    if !is_relative && rule.left.iter().all(|bracket| bracket.len() == 1) {
        directions.truncate(1);
    }

    let mut drafts = Vec::new();
    for mut direction in directions {
        let (mut left, mut right) = (rule.left.clone(), rule.right.clone());
        for (before, after) in cells(&left).zip(cells_mut(&mut right)) {
            after.retain(|term| term.0 != "no" || !before.contains(term));
        }
        let heading = CLOCKWISE.iter().position(|&it| it == direction).unwrap();
        for cell in cells_mut(&mut left).chain(cells_mut(&mut right)) {
            for (prefix, name) in std::mem::take(cell) {
                let prefix = match (prefix, ARROWS.iter().position(|&it| it == prefix)) {
                    (_, Some(quarters)) => CLOCKWISE[(heading + quarters) % 4],
                    ("parallel", _) => ["vertical'", "horizontal'"][heading % 2],
                    ("perpendicular", _) => ["horizontal'", "vertical'"][heading % 2],
                    _ => prefix,
                };
                match game.meaning(name) {
                    ("and", _) if prefix == "no" => return None,
                    ("or", members) if is_occupant(&(prefix, name)) && members.len() > 1 => {
                        cell.push((prefix, name));
                    }
                    (_, members) => cell.extend(members.iter().map(|&it| (prefix, it))),
                }
            }
        }
        if ["up", "left"].contains(&direction) && !cells(&left).any(|it| it.contains(&("", "...")))
        {
            direction = CLOCKWISE[(heading + 2) % 4];
            left.iter_mut()
                .chain(&mut right)
                .for_each(|it| it.reverse());
        }
        drafts.push(Draft {
            direction,
            left,
            right,
            chosen: Vec::new(),
        });
    }
    Some(drafts)
}

fn movements(word: Word) -> &'static [Word] {
    match word.trim_end_matches('\'') {
        "moving" => &["up", "down", "left", "right", "action"],
        "orthogonal" => &["up", "down", "left", "right"],
        "horizontal" => &["left", "right"],
        "vertical" => &["up", "down"],
        _ => &[],
    }
}

impl Draft {
    /// A copy with `choose` applied to the cell `index` on both sides.
    fn branch(&self, index: usize, choice: (Term, Word), choose: impl Fn(&mut Term)) -> Self {
        let mut copy = self.clone();
        for side in [&mut copy.left, &mut copy.right] {
            cells_mut(side)
                .nth(index)
                .into_iter()
                .flatten()
                .for_each(&choose);
        }
        copy.chosen.push(choice);
        copy
    }
}

fn only(chosen: &[(Term, Word)], is_like: impl Fn(Term) -> bool) -> Option<Word> {
    let like: Vec<_> = chosen.iter().filter(|(term, _)| is_like(*term)).collect();
    (like.len() == 1).then(|| like[0].1)
}

fn with_movements(draft: Draft) -> Option<Vec<Draft>> {
    let (mut queue, mut done) = (VecDeque::from([draft]), Vec::new());
    while let Some(mut draft) = queue.pop_front() {
        let waiting = queue.len();
        for (index, cell) in cells(&draft.left).enumerate() {
            if let Some(&term) = cell.iter().find(|it| !movements(it.0).is_empty()) {
                queue.extend(movements(term.0).iter().map(|&movement| {
                    let choose = |it: &mut Term| it.0 = if *it == term { movement } else { it.0 };
                    draft.branch(index, (term, movement), choose)
                }));
            }
        }
        if queue.len() == waiting {
            let terms = cells_mut(&mut draft.right).flatten();
            for term in terms.filter(|it| !movements(it.0).is_empty()) {
                let by_name = only(&draft.chosen, |it| it == *term);
                term.0 = by_name.or(only(&draft.chosen, |it| it.0 == term.0))?;
            }
            done.push(draft);
        }
    }
    Some(done)
}

fn with_objects(game: &Game, draft: &Draft) -> Option<Vec<Draft>> {
    let has = |cell: &Vec<Term>, name| cell.iter().any(|it| it.1 == name);
    let is_split = |name: Word| {
        let members = game.meaning(name).1;
        let mut pairs = cells(&draft.left).zip(cells(&draft.right));
        let is_carried = pairs.any(|(before, after)| has(after, name) && !has(before, name));
        members.len() > 1
            && (is_carried || members.iter().any(|&it| layer(it) != layer(members[0])))
    };
    let (mut queue, mut done) = (VecDeque::from([draft.clone()]), Vec::new());
    queue[0].chosen.clear();
    while let Some(mut draft) = queue.pop_front() {
        let split = |(index, cell): (usize, &Vec<Term>)| {
            Some((index, *cell.iter().find(|term| is_split(term.1))?))
        };
        let first = cells(&draft.left).enumerate().find_map(split);
        if let Some((index, term)) = first {
            queue.extend(game.meaning(term.1).1.into_iter().map(|member| {
                let choose = |it: &mut Term| it.1 = if it.1 == term.1 { member } else { it.1 };
                draft.branch(index, (term, member), choose)
            }));
            continue;
        }
        for term in cells_mut(&mut draft.right)
            .flatten()
            .filter(|it| is_split(it.1))
        {
            term.1 = only(&draft.chosen, |it| it.1 == term.1)?;
        }
        done.push(draft);
    }
    Some(done)
}

fn stop_new_objects(game: &Game, left: &Side, right: &mut Side) {
    for (before, after) in cells(left).zip(cells_mut(right)) {
        for term in after
            .iter_mut()
            .filter(|it| it.0.is_empty() && it.1 != "...")
        {
            if !before
                .iter()
                .any(|it| layer_of(game, it.1) == layer_of(game, term.1))
            {
                term.0 = "stationary";
            }
        }
    }
}
