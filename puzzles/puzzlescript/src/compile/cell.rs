//! From the terms of one cell of a concrete rule to the planes that it tests and writes.

use std::ops::Range;

use itertools::Itertools;

use super::expand::{occupants, random_objects};
use crate::cell::{Cell, Fact, settled};
use crate::names::{Kind, Names, Plane};
use crate::source::{Prefix, Rule, Side, Term};

/// `earlier` is what the brackets before this cell's may write, in order.
pub(super) fn compile(terms: &[Term], rule: &Rule, earlier: &[Fact], names: &Names) -> Cell {
    let mut cell = tests(terms, names);
    let (fixed, marks) = fixed_writes(terms, rule.is_late, names);
    if rule.is_rigid && rule.has_right_side {
        cell.marks = marks;
    }

    // What the tests prove need not be written.
    let mut known = cell.absent.iter().map(|&it| (it, false)).collect_vec();
    for planes in &cell.present {
        let rivals = names.rivals(planes[0]);
        known.extend(cleared(rivals).filter(|it| lacks(planes, &it.0)));
        known.extend((planes.len() == 1).then(|| (planes[0], true)));
    }
    known.retain(|&(plane, value)| lacks(earlier, &(plane, !value)));
    known.sort_unstable();
    for writes in with_draws(fixed, terms, names) {
        let mut writes = settled(writes.into_iter());
        // No movement lasts until the late rules.
        writes.retain(|it| lacks(&known, it) && (!rule.is_late || it.0 < names.object_count));
        writes.shrink_to_fit();
        cell.writes.push(writes);
    }
    cell
}

fn lacks<T: Ord>(sorted: &[T], item: &T) -> bool {
    sorted.binary_search(item).is_err()
}

fn cleared(planes: Range<Plane>) -> impl Iterator<Item = Fact> {
    planes.map(|plane| (plane, false))
}

/// The writes that take a layer's object and its movement.
fn emptied(layer: usize, names: &Names) -> impl Iterator<Item = Fact> {
    cleared(names.layers[layer].clone()).chain(cleared(names.movements(layer)))
}

fn tests(terms: &[Term], names: &Names) -> Cell {
    let mut cell = Cell::default();
    for term in terms.iter().filter(|term| term.side == Side::Left) {
        let members = names[term.name].members.iter().copied().sorted_unstable();
        let layer = names[term.name].layer;
        match term.prefix {
            Prefix::No => cell.absent.extend(members.clone()),
            Prefix::Move(it) => cell.present.push(vec![names.movement(layer, it)]),
            Prefix::Stationary => cell.absent.extend(names.movements(layer)),
            _ => {}
        }
        if term.prefix != Prefix::No {
            cell.present.push(members.collect());
        }
    }
    cell
}

/// What is written whatever is drawn, and the layers whose movement that replaces.
fn fixed_writes(terms: &[Term], is_late: bool, names: &Names) -> (Vec<Fact>, Vec<usize>) {
    let (left, right) = terms.split_at(terms.partition_point(|it| it.side == Side::Left));
    let on_left = left.iter().flat_map(|it| names.layers_of(it.name)).sorted();
    let (mut writes, mut marks) = (Vec::new(), Vec::new());
    for &Term { prefix, name, .. } in right {
        let layer = names[name].layer;
        if prefix == Prefix::No {
            writes.extend(names[name].members.iter().map(|&it| (it, false)));
        } else if prefix != Prefix::Random && names[name].kind == Kind::Object {
            writes.extend(cleared(names.rivals(name)).chain([(name, true)]));
        }
        // An object that appears in a layer of which the left side says nothing is stationary.
        let is_new = prefix == Prefix::None && !is_late && lacks(on_left.as_slice(), &layer);
        if is_new || !matches!(prefix, Prefix::None | Prefix::No | Prefix::Random) {
            writes.extend(cleared(names.movements(layer)));
            marks.push(layer);
        }
        if let Prefix::Move(movement) = prefix {
            writes.push((names.movement(layer, movement), true));
        }
    }
    let kept = occupants(right, Side::Right)
        .map(|it| names[it.name].layer)
        .sorted();
    for term in occupants(left, Side::Left) {
        let layer = names[term.name].layer;
        if lacks(kept.as_slice(), &layer) {
            writes.extend(emptied(layer, names));
            marks.push(layer);
        } else if let Prefix::Move(movement) = term.prefix {
            writes.push((names.movement(layer, movement), false));
        }
    }
    (writes, marks)
}

/// `fixed`, with each way in which the cell's `random` and `randomdir` can fall.
fn with_draws(fixed: Vec<Fact>, terms: &[Term], names: &Names) -> Vec<Vec<Fact>> {
    let with_object = |object: Plane| {
        let drawn = emptied(names[object].layer, names).chain([(object, true)]);
        fixed.iter().copied().chain(drawn).collect_vec()
    };
    let objects = random_objects(terms, names).into_iter();
    let mut all = objects.map(with_object).collect_vec();
    if all.is_empty() {
        all.push(fixed);
    }
    let turns = |term: &&Term| term.prefix == Prefix::RandomDirection;
    for term in terms.iter().filter(turns) {
        let directions = names.movements(names[term.name].layer).take(4);
        let turned = all.iter().cartesian_product(directions);
        all = turned
            .map(|(it, plane)| [&it[..], &[(plane, true)]].concat())
            .collect();
    }
    all
}
