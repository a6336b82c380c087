//! Additive pattern databases: the tiles are split into groups, and each group's table counts
//! only the moves of its own tiles.

use std::iter::repeat_n;
use std::sync::Arc;

use statewalk::pattern::{Abstraction, BuildError, PatternDatabase};
use statewalk_kit::Preparation;

use super::group::Group;
use super::lookups::{Lookups, Tables};
use crate::{Board, Shape};

/// The group of each cell, row by row, where the blank belongs at the top left and the board is
/// no taller than wide. Groups are compact, and as large as a table of 2²⁴ entries allows.
fn partition(shorter: u8, longer: u8) -> &'static str {
    match (shorter, longer) {
        (2, 2) => "_a aa",
        (2, 3) => "_aa aaa",
        (2, 4) => "_abb aabb",
        (2, 5) => "_aabb aaabb",
        (3, 3) => "_aa baa bbb",
        (3, 4) => "_abb aabb aabb",
        (3, 5) => "_abbb aaabb acccc",
        (4, 4) => "_ccc aabb aabb aabb",
        (4, 5) => "_abbb aaabb cccdd ccddd",
        _ => "_aabb aabbb cceee ccdde cddde",
    }
}

/// A way to look at the board that keeps neighbours together.
type View = fn(Shape, u8) -> u8;

/// For each group, the abstraction to look it up in, and the view that leads there. A group that
/// is the left-to-right reflection of the one before it shares that one's table.
fn groups(goal: &Board) -> Vec<(Group, View)> {
    let (shape, blank) = (goal.shape, goal.cell_of(0));
    let Shape { rows, columns } = shape;
    let mut letters = partition(rows.min(columns), rows.max(columns))
        .replace(' ', "")
        .into_bytes();
    // The partition is laid with its corner nearest the blank, and that corner joins the group
    // whose cell the blank takes.
    let (row, column) = shape.row_and_column(blank);
    let (is_low, is_right) = (2 * row >= rows, 2 * column >= columns);
    let index = |cell: u8| {
        let cell = if is_low { shape.turn(cell) } else { cell };
        let cell = if is_low == is_right {
            cell
        } else {
            shape.flip(cell)
        };
        usize::from(if rows > columns {
            shape.transpose(cell)
        } else {
            cell
        })
    };
    letters.swap(0, index(blank));
    let letter = |cell| letters[index(cell)];
    let mut groups: Vec<(Group, View)> = Vec::new();
    for name in b'a'..=letters.iter().copied().max().unwrap_or(b'a') {
        let seen_in = |view: View| {
            let homes = (0..shape.cells()).filter(|&cell| letter(view(shape, cell)) == name);
            (Group::new(shape, homes.collect(), view(shape, blank)), view)
        };
        let flipped = seen_in(Shape::flip);
        let is_shared = groups.last().is_some_and(|last| last.0 == flipped.0);
        groups.push(if is_shared {
            flipped
        } else {
            seen_in(|_, cell| cell)
        });
    }
    groups
}

/// The most entries that [`tables`] fills, in all.
pub(crate) fn placements(goal: &Board) -> u64 {
    let mut groups = groups(goal);
    groups.dedup_by(|next, last| next.0 == last.0);
    groups.iter().map(|(group, _)| group.placements()).sum()
}

/// A table for each group, built beside `bytes` of others, to which it adds its own. They serve every
/// goal of this shape whose blank is in the same cell.
pub(crate) fn tables(
    goal: &Board,
    bytes: &mut usize,
    preparation: &Preparation<'_>,
) -> Result<Vec<Arc<PatternDatabase>>, BuildError> {
    let (mut tables, mut held, mut done, total) = (Vec::new(), *bytes, 0, placements(goal));
    let mut progress = |filled| {
        done += filled as u64;
        preparation.progress("building pattern tables", done, total);
    };
    for alike in groups(goal).chunk_by(|last, next| last.0 == next.0) {
        let limits = (preparation.limits()).memory(preparation.max_bytes().saturating_sub(held));
        let mut builder = PatternDatabase::builder()
            .limits(&limits)
            .progress(&mut progress);
        tables.extend(repeat_n(Arc::new(builder.build(&alike[0].0)?), alike.len()));
        held += alike[0].0.entries();
    }
    *bytes = held;
    Ok(tables)
}

pub(crate) fn patterns(goal: &Board, tables: Vec<Arc<PatternDatabase>>) -> Lookups {
    let (shape, blank, groups) = (goal.shape, goal.cell_of(0), groups(goal));
    // Mirror a board and its goal about a diagonal through the blank's home, and the same tables
    // serve. The distance is the same too, so the higher of the two estimates holds.
    let mirrors: [View; 2] = [Shape::transpose, |shape, cell| {
        shape.turn(shape.transpose(cell))
    }];
    let holds = |mirror: &View| shape.rows == shape.columns && mirror(shape, blank) == blank;
    let mirror = mirrors.into_iter().find(holds);
    Lookups::new(shape, Tables::Patterns(tables), |lane, cell, tile| {
        let Some((group, view)) = groups.get(lane / 2) else {
            return 0;
        };
        let mirror = mirror.filter(|_| lane % 2 == 1);
        let see = |cell| view(shape, mirror.map_or(cell, |mirror| mirror(shape, cell)));
        group.term(see(goal.cell_of(tile)), see(cell))
    })
}
