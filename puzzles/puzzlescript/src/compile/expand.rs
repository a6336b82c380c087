//! From a written rule to concrete ones, each with one direction and no choices left.
//!
//! A group tries its rules in order, so the order of the copies is part of the language.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;
use statewalk_kit::Direction;

use crate::diagnostic::Result;
use crate::limits::Size;
use crate::moves::Move;
use crate::names::{Kind, Name, Names};
use crate::source::{Prefix, Rule, Side, Term};

/// The copies of a rule that point one way.
pub(super) struct Copies<'a> {
    direction: Direction,
    terms: Vec<Term>,
    moves: Vec<Choice<'a, Move>>,
    objects: Vec<Choice<'a, Name>>,
}

/// A word on the left that stands for several, and the terms that share what is chosen for it.
struct Choice<'a, T> {
    /// Indices of terms. The first is the one on the left.
    terms: Vec<usize>,
    options: &'a [T],
}

impl Copies<'_> {
    fn count(&self) -> usize {
        let moves = self.moves.iter().map(|it| it.options.len());
        let objects = self.objects.iter().map(|it| it.options.len());
        moves.chain(objects).fold(1, usize::saturating_mul)
    }

    /// The direction and the terms of each copy. No prefix in it is relative or a set, and a plain
    /// property is within one layer and stays in its cell.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (Direction, Vec<Term>)> {
        (0..self.count()).map(|mut number| {
            let mut terms = self.terms.clone();
            choose(&self.objects, &mut number, |at, it| terms[at].name = it);
            let set_move = |at: usize, it| terms[at].prefix = Prefix::Move(it);
            choose(&self.moves, &mut number, set_move);
            (self.direction, terms)
        })
    }
}

/// Takes a digit off `number` for each choice, and `set`s its terms to that option.
fn choose<T: Copy>(choices: &[Choice<T>], number: &mut usize, mut set: impl FnMut(usize, T)) {
    for Choice { terms, options } in choices.iter().rev() {
        let option = options[*number % options.len()];
        for &index in terms {
            set(index, option);
        }
        *number /= options.len();
    }
}

/// The copies for each direction. It fails only for a rule that [`check`] refuses.
pub(super) fn expand<'a>(rule: &Rule, names: &'a Names) -> Result<Vec<Copies<'a>>> {
    // A `no x` on both sides of a cell is only a test.
    let (mut terms, mut tested) = (rule.terms.clone(), HashSet::new());
    terms.retain(|term| match (term.prefix, term.side) {
        (Prefix::No, Side::Left) => {
            tested.insert((term.cell, term.name));
            true
        }
        (Prefix::No, Side::Right) => !tested.contains(&(term.cell, term.name)),
        _ => true,
    });
    // A rule that is the same in every direction keeps only its first, which sets the scan order.
    let is_relative = |it: &Term| matches!(it.prefix, Prefix::Relative(_) | Prefix::Along(_));
    let is_same = rule.brackets.iter().all(|it| it == &[1]) && !terms.iter().any(is_relative);
    let directions = if is_same {
        &rule.directions[..1]
    } else {
        &rule.directions
    };
    let copies = |&direction: &Direction| {
        let (direction, terms) = oriented(rule, terms.clone(), direction);
        Ok(Copies {
            direction,
            moves: move_choices(&terms, direction)?,
            objects: object_choices(&terms, names)?,
            terms,
        })
    };
    directions.iter().map(copies).collect()
}

/// Finds the mistakes of `rule` and counts its copies, without keeping any.
pub(crate) fn check(rule: &Rule, names: &Names, size: &mut Size) -> Result<usize> {
    let is_open = |it: &&Term| {
        matches!(it.prefix, Prefix::OneOf(_) | Prefix::Along(_))
            || names[it.name].kind == Kind::Property
    };
    // In each direction, each open term on the right is compared with each on the left.
    let open = rule.terms.iter().filter(is_open).count();
    let work = open.saturating_mul(open).saturating_add(rule.terms.len());
    size.add_terms(work.saturating_mul(rule.directions.len()), rule.spot)?;
    let all = expand(rule, names)?;
    for copies in &all {
        size.add_rules(copies.count(), rule.spot)?;
        let mut work: usize = rule.brackets.iter().flatten().sum();
        for cell in by_cell(&copies.iter().next().map_or(Vec::new(), |it| it.1)) {
            let mentions: usize = cell.iter().map(|it| names[it.name].members.len()).sum();
            let objects = random_objects(cell, names).len().max(1);
            let turning = cell
                .iter()
                .filter(|it| it.prefix == Prefix::RandomDirection);
            let draws = turning.fold(objects, |count, _| count.saturating_mul(4));
            work = work.saturating_add(mentions.saturating_mul(draws));
        }
        size.add_terms(copies.count().saturating_mul(work), rule.spot)?;
    }
    // Going through the copies is slow, and needless unless two terms can be in one layer.
    let terms = rule.terms.iter().filter(|it| it.prefix != Prefix::No);
    let places = |it: &Term| {
        let Term {
            cell, side, name, ..
        } = *it;
        names
            .layers_of(name)
            .unique()
            .map(move |layer| (cell, side, layer))
    };
    if !terms.flat_map(places).all_unique() {
        refuse_clashes(all.iter().flat_map(Copies::iter).map(|it| it.1), names)?;
    }
    Ok(all.iter().map(Copies::count).sum())
}

/// The objects of which a cell's `random` terms draw one, in the order of their numbers.
pub(super) fn random_objects(cell: &[Term], names: &Names) -> Vec<Name> {
    let terms = cell.iter().filter(|it| it.prefix == Prefix::Random);
    let objects = terms.flat_map(|it| &names[it.name].members);
    objects.copied().sorted_unstable().dedup().collect()
}

/// The terms of each cell that has any.
pub(super) fn by_cell(terms: &[Term]) -> impl Iterator<Item = &[Term]> {
    terms.chunk_by(|a, b| a.cell == b.cell)
}

/// The terms that surely put something in a cell on one side.
pub(super) fn occupants(cell: &[Term], side: Side) -> impl Iterator<Item = &Term> {
    cell.iter().filter(move |it| is_occupant(it, side))
}

fn is_occupant(term: &Term, side: Side) -> bool {
    term.side == side && !matches!(term.prefix, Prefix::No | Prefix::Random)
}

/// Makes the arrows absolute, and mirrors a rule that points up or left unless it has an ellipsis.
fn oriented(rule: &Rule, mut terms: Vec<Term>, direction: Direction) -> (Direction, Vec<Term>) {
    for term in &mut terms {
        if let Prefix::Relative(quarters) = term.prefix {
            let turned = (0..quarters).fold(direction, |it, _| it.turn_right());
            term.prefix = Prefix::Move(turned.into());
        }
    }
    let has_ellipsis = rule.brackets.iter().any(|bracket| bracket.len() > 1);
    if has_ellipsis || matches!(direction, Direction::Down | Direction::Right) {
        return (direction, terms);
    }
    let mut mirrored = Vec::new();
    for length in rule.brackets.iter().flatten() {
        mirrored.extend((mirrored.len()..mirrored.len() + length).rev());
    }
    for term in &mut terms {
        term.cell = mirrored[term.cell];
    }
    terms.sort_by_key(|term| term.cell);
    (direction.opposite(), terms)
}

/// A choice for each word like `moving` on the left. That of the last cell varies slowest.
fn move_choices(terms: &[Term], direction: Direction) -> Result<Vec<Choice<'static, Move>>> {
    let is_vertical = matches!(direction, Direction::Up | Direction::Down);
    let (mut choices, mut followers) = (Vec::new(), Vec::new());
    for (index, term) in terms.iter().enumerate() {
        let options = match term.prefix {
            Prefix::OneOf(moves) => moves,
            Prefix::Along(is_parallel) if is_parallel == is_vertical => &[Move::Up, Move::Down],
            Prefix::Along(_) => &[Move::Left, Move::Right],
            _ => continue,
        };
        let terms = vec![index];
        match term.side {
            Side::Left => choices.push(Choice { terms, options }),
            Side::Right => followers.push((index, term)),
        }
    }
    choices.sort_by_key(|choice| Reverse(terms[choice.terms[0]].cell));
    for (index, term) in followers {
        if !follow(&mut choices, terms, index, |it| it.prefix == term.prefix) {
            return Err(term.spot.says(
                "it is unclear which movement this is: its word must be on the left once, \
                 or once before the same name",
            ));
        }
    }
    Ok(choices)
}

/// A choice for each property on the left that cannot stay whole, because its members are in
/// several layers or because the right side puts it in another cell. The first varies slowest.
fn object_choices<'a>(terms: &[Term], names: &'a Names) -> Result<Vec<Choice<'a, Name>>> {
    let properties = |side| {
        let terms = terms.iter().enumerate();
        terms.filter(move |(_, it)| is_occupant(it, side) && names[it.name].kind == Kind::Property)
    };
    let on_left = properties(Side::Left).map(|(_, it)| (it.cell, it.name));
    let on_left: HashSet<_> = on_left.collect();
    let carried = properties(Side::Right).filter(|(_, it)| !on_left.contains(&(it.cell, it.name)));
    let carried: HashSet<Name> = carried.map(|(_, term)| term.name).collect();
    let is_split = |(_, term): &(usize, &Term)| {
        carried.contains(&term.name) || !names.layers_of(term.name).all_equal()
    };
    let mut choices = Vec::new();
    for (index, term) in properties(Side::Left).filter(is_split) {
        let (terms, options) = (vec![index], &names[term.name].members[..]);
        choices.push(Choice { terms, options });
    }
    for (index, term) in properties(Side::Right).filter(is_split) {
        if !follow(&mut choices, terms, index, |it| it.name == term.name) {
            return Err(term.spot.says(format_args!(
                "it is unclear which member of {} this is: it must be on the left once, \
                 or in the same cell",
                names[term.name].word
            )));
        }
    }
    Ok(choices)
}

/// Adds the term at `index` to the choice whose term `is_like` it. That must be the only such one
/// with its name in its cell, or else with its name, or else at all.
fn follow<T>(
    choices: &mut [Choice<T>],
    terms: &[Term],
    index: usize,
    is_like: impl Fn(&Term) -> bool,
) -> bool {
    let Term { name, cell, .. } = terms[index];
    [(true, true), (true, false), (false, false)]
        .into_iter()
        .any(|(by_name, by_cell)| {
            let fits = |it: &Term| (!by_name || it.name == name) && (!by_cell || it.cell == cell);
            let like = choices.iter_mut().filter(|it| is_like(&terms[it.terms[0]]));
            let only = like.filter(|it| fits(&terms[it.terms[0]])).exactly_one();
            only.map(|choice| choice.terms.push(index)).is_ok()
        })
}

/// Some copy must be able to match, and each that can must be able to write.
fn refuse_clashes(copies: impl Iterator<Item = Vec<Term>>, names: &Names) -> Result<()> {
    let (mut first_clash, mut can_match) = (None, false);
    for copy in copies {
        let clash = |side| by_cell(&copy).find_map(|it| Some((it, clash(it, side, names)?)));
        let says = |side, cause, (cell, both): (&[Term], _)| {
            let spot = occupants(cell, side).next().unwrap_or(&cell[0]).spot;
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
fn clash(cell: &[Term], side: Side, names: &Names) -> Option<(Name, Name)> {
    let fixed = || occupants(cell, side).map(|it| it.name);
    // A drawn object evicts a property's member, but the editor puts it beside a named object.
    let with_rival = |drawn: Name| {
        let rival = fixed().find(|it| *it != drawn && names.rivals(drawn).contains(it));
        Some((rival.filter(|_| side == Side::Right)?, drawn))
    };
    let drawn = || random_objects(cell, names).into_iter().find_map(with_rival);
    names.clash(fixed()).or_else(drawn)
}

/// False for a cell that asks for two objects of one layer, for `x no x`, or for `randomdir`.
pub(super) fn is_possible(cell: &[Term], names: &Names) -> bool {
    let is_negated = |name| {
        let mut left = cell.iter().filter(|it| it.side == Side::Left);
        left.any(|it| it.prefix == Prefix::No && names.is_among(name, it.name))
    };
    let is_never = |it: &Term| it.prefix == Prefix::RandomDirection || is_negated(it.name);
    clash(cell, Side::Left, names).is_none() && !occupants(cell, Side::Left).any(is_never)
}
