//! Step 3: from a written rule to concrete ones, each with one direction and no choices left.
//!
//! A group tries its rules in order, so the order of the copies is part of the language.

use std::cmp::Reverse;
use std::collections::HashSet;

use statewalk_kit::Direction;

use crate::diagnostic::Result;
use crate::limits::Size;
use crate::moves::Move;
use crate::names::{Name, Names};
use crate::syntax::{Head, Kind, MoveSet, Prefix, Rule, Side, Term};

/// The copies of a rule that point one way.
pub(crate) struct Copies<'a> {
    pub(crate) direction: Direction,
    terms: Vec<Term<Name>>,
    choices: Vec<Choice<'a>>,
}

/// A word on the left that stands for several, and the terms that share what is chosen for it.
struct Choice<'a> {
    /// Indices of terms. The first is the one on the left.
    terms: Vec<usize>,
    options: Options<'a>,
}

#[derive(Clone, Copy)]
enum Options<'a> {
    Moves(&'a [Move]),
    Objects(&'a [Name]),
}

impl Options<'_> {
    fn len(self) -> usize {
        match self {
            Self::Moves(moves) => moves.len(),
            Self::Objects(objects) => objects.len(),
        }
    }
}

impl Copies<'_> {
    pub(crate) fn count(&self) -> usize {
        let lengths = self.choices.iter().map(|choice| choice.options.len());
        lengths.fold(1, usize::saturating_mul)
    }

    /// The copy with this `number`, which has a digit for each choice. No prefix in it is relative
    /// or a set, and a plain property is within one layer and stays in its cell.
    pub(crate) fn nth(&self, mut number: usize) -> Vec<Term<Name>> {
        let mut terms = self.terms.clone();
        for choice in self.choices.iter().rev() {
            let digit = number % choice.options.len();
            number /= choice.options.len();
            for &index in &choice.terms {
                match choice.options {
                    Options::Moves(moves) => terms[index].prefix = Prefix::Move(moves[digit]),
                    Options::Objects(objects) => terms[index].name = objects[digit],
                }
            }
        }
        terms
    }
}

/// The copies for each direction. It fails only for a rule that [`check`] refuses.
pub(crate) fn expand<'a>(rule: &Rule<Name>, names: &'a Names) -> Result<Vec<Copies<'a>>> {
    let terms = without_repeated_no(&rule.terms);
    let copies = |&direction: &Direction| {
        let (scan, terms) = oriented(&rule.head, &terms, direction);
        let mut choices = move_choices(&terms, direction)?;
        choices.extend(object_choices(&terms, names)?);
        Ok(Copies {
            direction: scan,
            terms,
            choices,
        })
    };
    directions(&rule.head, &terms).iter().map(copies).collect()
}

/// Finds the mistakes of `rule` and counts its copies, without keeping any.
pub(crate) fn check(rule: &Rule<Name>, names: &Names, size: &mut Size) -> Result<usize> {
    let Rule { head, terms } = rule;
    let is_open = |it: &&Term<Name>| {
        matches!(it.prefix, Prefix::OneOf(_)) || names.kind(it.name) == Kind::Property
    };
    // In each direction, each open term on the right is compared with each on the left.
    let open = terms.iter().filter(is_open).count();
    let work = open.saturating_mul(open).saturating_add(terms.len());
    size.add_terms(work.saturating_mul(head.directions.len()), head.spot)?;
    let (all, cells) = (expand(rule, names)?, head.brackets.concat());
    for copies in &all {
        size.add_rules(copies.count(), head.spot)?;
        let (first, mut work) = (copies.nth(0), cells.iter().sum::<usize>());
        for cell in by_cell(&first) {
            let mentions: usize = cell.iter().map(|it| names.members(it.name).len()).sum();
            work = work.saturating_add(mentions.saturating_mul(draw_count(cell, names)));
        }
        size.add_terms(copies.count().saturating_mul(work), head.spot)?;
    }
    if by_cell(terms).any(|cell| may_clash(cell, names)) {
        let copies = all.iter().flat_map(|it| (0..it.count()).map(|n| it.nth(n)));
        refuse_clashes(copies, names)?;
    }
    Ok(all.iter().map(Copies::count).sum())
}

/// The objects of which a cell's `random` terms draw one, in the order of their numbers.
pub(crate) fn random_objects(cell: &[Term<Name>], names: &Names) -> Vec<Name> {
    let terms = cell.iter().filter(|it| it.prefix == Prefix::Random);
    let mut objects: Vec<Name> = terms
        .flat_map(|it| names.members(it.name))
        .copied()
        .collect();
    objects.sort_unstable();
    objects.dedup();
    objects
}

/// The ways in which a cell can be written.
fn draw_count(cell: &[Term<Name>], names: &Names) -> usize {
    let turning = cell
        .iter()
        .filter(|it| it.prefix == Prefix::RandomDirection);
    let objects = random_objects(cell, names).len().max(1);
    turning.fold(objects, |count, _| count.saturating_mul(4))
}

/// The terms of each cell that has any.
pub(crate) fn by_cell(terms: &[Term<Name>]) -> impl Iterator<Item = &[Term<Name>]> {
    terms.chunk_by(|a, b| a.cell == b.cell)
}

/// The terms that surely put something in a cell on one side.
pub(crate) fn occupants(cell: &[Term<Name>], side: Side) -> impl Iterator<Item = &Term<Name>> {
    cell.iter().filter(move |it| is_occupant(it, side))
}

fn is_occupant(term: &Term<Name>, side: Side) -> bool {
    term.side == side && !matches!(term.prefix, Prefix::No | Prefix::Random)
}

/// A `no x` on both sides of a cell is only a test.
fn without_repeated_no(terms: &[Term<Name>]) -> Vec<Term<Name>> {
    let mut tested = HashSet::new();
    let is_kept = |term: &Term<Name>| match (term.prefix, term.side) {
        (Prefix::No, Side::Left) => {
            tested.insert((term.cell, term.name));
            true
        }
        (Prefix::No, Side::Right) => !tested.contains(&(term.cell, term.name)),
        _ => true,
    };
    terms.iter().copied().filter(is_kept).collect()
}

/// A rule that is the same in every direction keeps only its first, which sets the scan order.
fn directions<'a>(head: &'a Head, terms: &[Term<Name>]) -> &'a [Direction] {
    let is_relative = |term: &Term<Name>| {
        matches!(
            term.prefix,
            Prefix::Relative(_) | Prefix::OneOf(MoveSet::Parallel | MoveSet::Perpendicular)
        )
    };
    if head.brackets.iter().all(|it| it == &[1]) && !terms.iter().any(is_relative) {
        &head.directions[..1]
    } else {
        &head.directions
    }
}

/// Makes the arrows absolute, and mirrors a rule that points up or left unless it has an ellipsis.
fn oriented(
    head: &Head,
    terms: &[Term<Name>],
    direction: Direction,
) -> (Direction, Vec<Term<Name>>) {
    let mut terms = terms.to_vec();
    for term in &mut terms {
        if let Prefix::Relative(quarters) = term.prefix {
            let turned = (0..quarters).fold(direction, |it, _| it.turn_right());
            term.prefix = Prefix::Move(Move::towards(turned));
        }
    }
    let has_ellipsis = head.brackets.iter().any(|bracket| bracket.len() > 1);
    if has_ellipsis || matches!(direction, Direction::Down | Direction::Right) {
        return (direction, terms);
    }
    let mut mirrored = Vec::new();
    for length in head.brackets.iter().flatten() {
        mirrored.extend((mirrored.len()..mirrored.len() + length).rev());
    }
    for term in &mut terms {
        term.cell = mirrored[term.cell];
    }
    terms.sort_by_key(|term| term.cell);
    (direction.opposite(), terms)
}

/// A choice for each word like `moving` on the left. That of the last cell varies slowest.
fn move_choices(terms: &[Term<Name>], direction: Direction) -> Result<Vec<Choice<'static>>> {
    let mut choices = Vec::new();
    let mut followers = Vec::new();
    for (index, term) in terms.iter().enumerate() {
        match (term.prefix, term.side) {
            (Prefix::OneOf(set), Side::Left) => choices.push(Choice {
                terms: vec![index],
                options: Options::Moves(moves(set, direction)),
            }),
            (Prefix::OneOf(_), Side::Right) => followers.push(index),
            _ => {}
        }
    }
    choices.sort_by_key(|choice| Reverse(terms[choice.terms[0]].cell));
    for index in followers {
        let term = &terms[index];
        let same_word = |left: &Term<Name>| left.prefix == term.prefix;
        let same_name = |left: &Term<Name>| same_word(left) && left.name == term.name;
        let same_cell = |left: &Term<Name>| same_name(left) && left.cell == term.cell;
        if !follow(
            &mut choices,
            terms,
            index,
            &[&same_cell, &same_name, &same_word],
        ) {
            return Err(term.spot.says(
                "it is unclear which movement this is: its word must be on the left once, \
                 or once before the same name",
            ));
        }
    }
    Ok(choices)
}

fn moves(set: MoveSet, direction: Direction) -> &'static [Move] {
    const VERTICAL: &[Move] = &[Move::Up, Move::Down];
    const HORIZONTAL: &[Move] = &[Move::Left, Move::Right];
    let is_vertical = matches!(direction, Direction::Up | Direction::Down);
    match (set, is_vertical) {
        (MoveSet::Moving, _) => &Move::INPUTS,
        (MoveSet::Orthogonal, _) => &Move::INPUTS[..4],
        (MoveSet::Vertical, _) | (MoveSet::Parallel, true) | (MoveSet::Perpendicular, false) => {
            VERTICAL
        }
        (MoveSet::Horizontal | MoveSet::Parallel | MoveSet::Perpendicular, _) => HORIZONTAL,
    }
}

/// A choice for each property on the left that cannot stay whole, because its members are in
/// several layers or because the right side puts it in another cell. The first varies slowest.
fn object_choices<'a>(terms: &[Term<Name>], names: &'a Names) -> Result<Vec<Choice<'a>>> {
    let properties = |side| {
        let is_wanted = move |(_, term): &(usize, &Term<Name>)| {
            is_occupant(term, side) && names.kind(term.name) == Kind::Property
        };
        terms.iter().enumerate().filter(is_wanted)
    };
    let on_left: HashSet<_> = properties(Side::Left)
        .map(|(_, it)| (it.cell, it.name))
        .collect();
    let carried = properties(Side::Right).filter(|(_, it)| !on_left.contains(&(it.cell, it.name)));
    let carried: HashSet<Name> = carried.map(|(_, term)| term.name).collect();
    let is_split = |(_, term): &(usize, &Term<Name>)| {
        carried.contains(&term.name) || !names.is_in_one_layer(term.name)
    };
    let choices = properties(Side::Left)
        .filter(is_split)
        .map(|(index, term)| Choice {
            terms: vec![index],
            options: Options::Objects(names.members(term.name)),
        });
    let mut choices: Vec<Choice> = choices.collect();
    for (index, term) in properties(Side::Right).filter(is_split) {
        let same_name = |left: &Term<Name>| left.name == term.name;
        let same_cell = |left: &Term<Name>| same_name(left) && left.cell == term.cell;
        if !follow(&mut choices, terms, index, &[&same_cell, &same_name]) {
            return Err(term.spot.says(format_args!(
                "it is unclear which member of {} this is: it must be on the left once, \
                 or in the same cell",
                names.word(term.name)
            )));
        }
    }
    Ok(choices)
}

type Likeness<'a> = &'a dyn Fn(&Term<Name>) -> bool;

/// Adds the term at `index` to a choice: by the first of `likenesses` that singles one out.
fn follow(
    choices: &mut [Choice],
    terms: &[Term<Name>],
    index: usize,
    likenesses: &[Likeness],
) -> bool {
    likenesses.iter().any(|is_like| {
        let mut like = choices.iter_mut().filter(|it| is_like(&terms[it.terms[0]]));
        let (Some(only), None) = (like.next(), like.next()) else {
            return false;
        };
        only.terms.push(index);
        true
    })
}

/// Whether some choice of members puts two of a cell's objects in one layer.
fn may_clash(cell: &[Term<Name>], names: &Names) -> bool {
    let mut taken = HashSet::new();
    let mut terms = cell.iter().filter(|it| it.prefix != Prefix::No);
    terms.any(|term| {
        let members = names.members(term.name).iter();
        let layers: HashSet<usize> = members.map(|&it| names.layer(it)).collect();
        !layers.into_iter().all(|it| taken.insert((term.side, it)))
    })
}

/// Some copy must be able to match, and each that can must be able to write.
fn refuse_clashes(copies: impl Iterator<Item = Vec<Term<Name>>>, names: &Names) -> Result<()> {
    let (mut first_clash, mut can_match) = (None, false);
    for copy in copies {
        let clash =
            |side| by_cell(&copy).find_map(|it| Some((it[0].cell, clash(it, side, names)?)));
        let says = |side, cause, (cell, both): (usize, [Name; 2])| {
            let mut terms = occupants(&copy, side).filter(|it| it.cell == cell);
            let spot = terms.next().map_or(copy[0].spot, |it| it.spot);
            spot.says(format_args!("{cause}: {}", names.cannot_share(both)))
        };
        if let Some(clash) = clash(Side::Left) {
            first_clash.get_or_insert_with(|| says(Side::Left, "this rule can never match", clash));
            continue;
        }
        can_match = true;
        if let Some(clash) = clash(Side::Right)
            && by_cell(&copy).all(|cell| is_possible(cell, names))
        {
            return Err(says(Side::Right, "this cell cannot be made", clash));
        }
    }
    first_clash.filter(|_| !can_match).map_or(Ok(()), Err)
}

/// Two of a cell's objects on one side that are in one layer.
fn clash(cell: &[Term<Name>], side: Side, names: &Names) -> Option<[Name; 2]> {
    let fixed = || occupants(cell, side).map(|it| it.name);
    names.two_in_one_layer(fixed()).or_else(|| {
        // A drawn object evicts a property's member, but the editor puts it beside a named object.
        let drawn = random_objects(cell, names).into_iter();
        let mut drawn = drawn.filter(|_| side == Side::Right);
        let objects = || fixed().filter(|&it| names.kind(it) == Kind::Object);
        drawn.find_map(|object| {
            let is_rival = |&it: &Name| it != object && names.layer(it) == names.layer(object);
            Some([objects().find(is_rival)?, object])
        })
    })
}

/// False for a cell that asks for two objects of one layer, for `x no x`, or for `randomdir`.
pub(crate) fn is_possible(cell: &[Term<Name>], names: &Names) -> bool {
    let is_negated = |name| {
        let mut left = cell.iter().filter(|it| it.side == Side::Left);
        left.any(|it| it.prefix == Prefix::No && names.members(it.name).contains(&name))
    };
    let is_never = |it: &Term<Name>| it.prefix == Prefix::RandomDirection || is_negated(it.name);
    clash(cell, Side::Left, names).is_none() && !occupants(cell, Side::Left).any(is_never)
}
