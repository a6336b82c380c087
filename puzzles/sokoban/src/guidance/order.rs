//! The packing order: in which order the targets are filled, and where boxes are parked meanwhile.
//!
//! It comes from undoing the level: boxes are taken off their targets, and each vanishes when it
//! reaches a source that no other has used. Read backward, those boards are the order's *stages*.

use std::collections::HashSet;

use foldhash::fast::FixedState;
use statewalk::StopReason;
use statewalk::engines::FeatureSpace;

use super::macros::MacroGenerator;
use super::tables::{LimitTest, Tables};
use crate::cells::{Cell, FloorSet};
use crate::level::Level;
use crate::regions::Regions;

/// Undoing makes do with the best that it has found after this many boards, or moves.
const MOST_BOARDS: usize = 1500;
const MOST_MOVES: usize = 400_000;

#[derive(Debug)]
pub(crate) struct Stage {
    /// The cells that hold boxes from this stage.
    pub(crate) filled: FloorSet,
    /// The cells where a box is cut off by those that are packed for good.
    pub(crate) out_of_plan: FloorSet,
}

/// The stages of `tables`, from none filled to all. `reverse` is for the other direction.
pub(crate) fn stages(
    level: &Level,
    [tables, reverse]: [&Tables; 2],
    go_on: &mut LimitTest<'_>,
) -> Result<Vec<Stage>, StopReason> {
    let mut generator = MacroGenerator::new(&level.floor);
    let mut boards = undo(reverse, &mut generator, go_on)?;
    // What could not be undone is filled first, from the far end.
    let rank = |&cell: &Cell| {
        (
            tables.sources.contains(cell),
            reverse.nearest[usize::from(cell)],
        )
    };
    while let Some(mut board) = boards.last().cloned()
        && let Some(cell) = { board.iter().min_by_key(rank) }
    {
        board.toggle(cell);
        boards.push(board);
    }
    // The cells that are filled at this stage and ever after.
    let (mut stages, mut walls) = (Vec::new(), tables.targets.clone());
    for filled in boards {
        walls = level
            .floor
            .cells_where(|it| walls.contains(it) && filled.contains(it));
        let cut_off = tables.cut_off_by(&walls, &mut generator, go_on)?;
        let cut_off = cut_off.without(&filled);
        let out_of_plan = FloorSet::new(level.floor.len(), cut_off);
        stages.push(Stage {
            filled,
            out_of_plan,
        });
    }
    stages.reverse();
    Ok(stages)
}

struct Board {
    boxes: FloorSet,
    /// The cells where a box can still vanish.
    exits: FloorSet,
    parent: Option<u16>,
}

/// A macro move that waits. The fields are in the order by which a cell of the feature space sorts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    weight: u16,
    /// The boxes that are left, with those that are not where a box began counted twice.
    left: u16,
    regions: u16,
    awkwardness: i32,
    parent: Option<u16>,
    from: Cell,
    to: Cell,
    player: Cell,
    vanishes: bool,
}

/// The boards along the best way found of undoing the level, by feature-space search on `reverse`.
fn undo(
    reverse: &Tables,
    generator: &mut MacroGenerator<'_>,
    go_on: &mut LimitTest<'_>,
) -> Result<Vec<FloorSet>, StopReason> {
    let floor = generator.floor;
    let exits = FloorSet::new(floor.len(), reverse.targets.without(&reverse.sources));
    let is_home = |cell| reverse.targets.contains(cell) && reverse.sources.contains(cell);
    let burden = |cell| if is_home(cell) { 1 } else { 2 };
    let (mut space, mut seen) = (
        FeatureSpace::new(),
        HashSet::with_hasher(FixedState::default()),
    );
    for &player in &reverse.players {
        let first = Move {
            player,
            left: reverse.sources.iter().map(burden).sum(),
            ..Move::default()
        };
        space.push((u16::MAX, 0), first);
    }
    let (mut boards, mut moves) = (Vec::<Board>::new(), Vec::new());
    let mut best = (u16::MAX, 0, 0, 0);
    while boards.len() < MOST_BOARDS
        && space.len() < MOST_MOVES
        && let Some((_, last)) = space.pop()
    {
        let (boxes, unused) = match last.parent.map(|it| &boards[usize::from(it)]) {
            None => (reverse.sources.clone(), exits.clone()),
            Some(it) if last.vanishes => (it.boxes.toggled(last.from), it.exits.toggled(last.to)),
            Some(it) => (it.boxes.moved(last.from, last.to), it.exits.clone()),
        };
        let regions = Regions::new(floor, &boxes);
        let player = regions.of(last.player).unwrap_or(last.player);
        if !seen.insert((boxes.clone(), player)) {
            continue;
        }
        best = best.min((last.left, regions.count, last.weight, boards.len()));
        for from in boxes.iter() {
            go_on()?;
            let macros = generator.moves(reverse.rules(), &regions, player, from);
            let nearest = |cell: Cell| i32::from(reverse.nearest[usize::from(cell)]);
            let first = moves.len();
            moves.extend(macros.iter().map(|macro_move| Move {
                weight: last.weight + 1,
                left: last.left - burden(from) + burden(macro_move.to),
                regions: macro_move.regions,
                awkwardness: nearest(macro_move.to) - nearest(from) - i32::from(macro_move.room),
                parent: boards.len().try_into().ok(),
                from,
                to: macro_move.to,
                player: macro_move.player,
                vanishes: false,
            }));
            // The box that is nearest to the way out goes first, and so comes last.
            if let Some(way_out) = macros.iter().find(|it| exits.contains(it.to))
                && let Some(&macro_move) = moves[first..].iter().find(|it| unused.contains(it.to))
            {
                moves.push(Move {
                    left: last.left - burden(from),
                    regions: Regions::new(floor, &boxes.toggled(from)).count,
                    awkwardness: i32::from(way_out.steps) - i32::from(floor.len()),
                    vanishes: true,
                    ..macro_move
                });
            }
        }
        let is_done = boxes.iter().all(is_home) && unused.len() == 0;
        boards.push(Board {
            boxes,
            exits: unused,
            parent: last.parent,
        });
        if is_done {
            break;
        }
        if let Some(fewer) = moves.iter_mut().filter(|it| it.left < last.left).min() {
            fewer.weight = last.weight;
        }
        let joining =
            (moves.iter_mut()).filter(|it| it.regions < regions.count && it.left <= last.left);
        if let Some(joining) = joining.min_by_key(|it| (it.regions, it.left, it.awkwardness)) {
            joining.weight = last.weight;
        }
        space.extend((last.left, regions.count), moves.drain(..));
    }
    let back = std::iter::successors(boards.get(best.3), |it| boards.get(usize::from(it.parent?)));
    let mut path: Vec<_> = back.map(|it| it.boxes.clone()).collect();
    path.reverse();
    Ok(path)
}
