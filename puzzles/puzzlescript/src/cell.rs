//! From the terms of one cell of a concrete rule to the planes that it tests and writes.

use crate::expand::{occupants, random_objects};
use crate::game::{Cell, Plane, Writes, movement_plane, movement_planes, rivals};
use crate::moves::Move;
use crate::names::{Name, Names};
use crate::syntax::{Head, Kind, Prefix, Side, Term};

/// `earlier` is what the brackets before this cell's may write. Brackets can overlap, so that may
/// undo what this cell has tested.
pub(crate) fn compile(terms: &[Term<Name>], head: &Head, earlier: &Writes, names: &Names) -> Cell {
    let (mut cell, mut terms) = (Cell::default(), terms.to_vec());
    if !head.is_late {
        stop_new_objects(&mut terms, names);
    }
    add_tests(&mut cell, &terms, names);
    let (fixed, marks) = fixed_writes(&terms, names);
    if head.is_rigid && head.has_right_side {
        cell.marks = marks;
    }

    // The planes that the tests prove to be on, and off.
    let mut known = Writes {
        set: Vec::new(),
        clear: cell.absent.clone(),
    };
    for planes in &cell.present {
        let rivals = rivals(names, planes[0]);
        known.clear.extend(rivals.filter(|&it| lacks(planes, it)));
        known
            .set
            .extend(planes.first().filter(|_| planes.len() == 1));
    }
    known.sort();
    known.set.retain(|&it| lacks(&earlier.clear, it));
    known.clear.retain(|&it| lacks(&earlier.set, it));

    cell.writes = with_draws(fixed, &terms, names);
    for writes in &mut cell.writes {
        writes.sort();
        let Writes { set, clear } = writes;
        clear.retain(|&it| lacks(set, it) && lacks(&known.clear, it));
        set.retain(|&it| lacks(&known.set, it));
        // No movement lasts until the late rules.
        clear.retain(|&it| !head.is_late || it < names.object_count());
        clear.shrink_to_fit();
    }
    cell
}

fn lacks(sorted: &[Plane], plane: Plane) -> bool {
    sorted.binary_search(&plane).is_err()
}

/// An object that appears in a layer of which the left side says nothing is stationary.
fn stop_new_objects(cell: &mut [Term<Name>], names: &Names) {
    let (left, right) = cell.split_at_mut(cell.partition_point(|it| it.side == Side::Left));
    let objects = left.iter().flat_map(|term| names.members(term.name));
    let mut layers: Vec<usize> = objects.map(|&object| names.layer(object)).collect();
    layers.sort_unstable();
    for term in right.iter_mut().filter(|it| it.prefix == Prefix::None) {
        if lacks(&layers, names.layer(term.name)) {
            term.prefix = Prefix::Stationary;
        }
    }
}

fn add_tests(cell: &mut Cell, terms: &[Term<Name>], names: &Names) {
    for term in terms.iter().filter(|term| term.side == Side::Left) {
        let (mut members, layer) = (names.members(term.name).to_vec(), names.layer(term.name));
        members.sort_unstable();
        match term.prefix {
            Prefix::No => cell.absent.extend(members),
            Prefix::Move(movement) => {
                let movement = vec![movement_plane(names, layer, movement)];
                cell.present.extend([movement, members]);
            }
            Prefix::Stationary => {
                cell.present.push(members);
                cell.absent.extend(movement_planes(names, layer));
            }
            _ => cell.present.push(members),
        }
    }
}

/// What is written whatever is drawn, and the layers whose movement that replaces. All clearing
/// comes before any setting.
fn fixed_writes(terms: &[Term<Name>], names: &Names) -> (Writes, Vec<usize>) {
    let (mut writes, mut marks) = (Writes::default(), Vec::new());
    for term in terms.iter().filter(|term| term.side == Side::Right) {
        let layer = names.layer(term.name);
        if term.prefix == Prefix::No {
            writes.clear.extend(names.members(term.name));
        } else if term.prefix != Prefix::Random && names.kind(term.name) == Kind::Object {
            writes.clear.extend(names.layers[layer].clone());
            writes.set.push(term.name);
        }
        if let Prefix::Move(_) | Prefix::Stationary | Prefix::RandomDirection = term.prefix {
            writes.clear.extend(movement_planes(names, layer));
            marks.push(layer);
        }
        if let Prefix::Move(movement) = term.prefix {
            writes.set.push(movement_plane(names, layer, movement));
        }
    }
    let kept = occupants(terms, Side::Right).map(|term| names.layer(term.name));
    let mut kept: Vec<usize> = kept.collect();
    kept.sort_unstable();
    for term in occupants(terms, Side::Left) {
        let layer = names.layer(term.name);
        if lacks(&kept, layer) {
            writes.clear.extend(names.layers[layer].clone());
            writes.clear.extend(movement_planes(names, layer));
            marks.push(layer);
        } else if let Prefix::Move(movement) = term.prefix {
            writes.clear.push(movement_plane(names, layer, movement));
        }
    }
    (writes, marks)
}

/// `fixed`, with each way in which the cell's `random` and `randomdir` can fall.
fn with_draws(fixed: Writes, terms: &[Term<Name>], names: &Names) -> Vec<Writes> {
    let with_object = |object: Name| {
        let (mut writes, layer) = (fixed.clone(), names.layer(object));
        writes.clear.extend(names.layers[layer].clone());
        writes.clear.extend(movement_planes(names, layer));
        writes.set.push(object);
        writes
    };
    let objects = random_objects(terms, names).into_iter();
    let mut all: Vec<Writes> = objects.map(with_object).collect();
    if all.is_empty() {
        all.push(fixed);
    }
    for term in terms
        .iter()
        .filter(|it| it.prefix == Prefix::RandomDirection)
    {
        let turned = |writes: Writes| {
            Move::INPUTS[..4].iter().map(move |&movement| {
                let mut writes = writes.clone();
                let layer = names.layer(term.name);
                writes.set.push(movement_plane(names, layer, movement));
                writes
            })
        };
        all = all.into_iter().flat_map(turned).collect();
    }
    all
}
