//! The loops that an expert would write for those puzzles. They keep parents and walk the route, but
//! have no limits, counters or actions. Their grids have a border of walls, made off the clock.

#![expect(clippy::cast_possible_truncation, reason = "the spaces are small")]

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};

use statewalk_kit::{Grid, Position};

pub(crate) const NONE: u32 = u32::MAX;

/// What a search found: the cost, if there is a route, and else how many states there are.
pub(crate) type Found = Result<u32, usize>;

pub(crate) struct Walled {
    cells: Vec<u8>,
    width: usize,
    first: usize,
    last: usize,
}

impl Walled {
    /// Walls are zero.
    pub(crate) fn new<T: Copy>(grid: &Grid<T>, value: impl Fn(T) -> u8) -> Self {
        let width = grid.columns() as usize + 2;
        let index = |cell: Position| (cell.row as usize + 1) * width + cell.column as usize + 1;
        let mut cells = vec![0; width * (grid.rows() as usize + 2)];
        for (cell, &tile) in grid.iter() {
            cells[index(cell)] = value(tile);
        }
        let (first, last) = (width + 1, index(grid.bottom_right()));
        Self {
            cells,
            width,
            first,
            last,
        }
    }

    fn steps(&self) -> [usize; 4] {
        [self.width.wrapping_neg(), 1, self.width, usize::MAX]
    }
}

pub(crate) fn moves_to(end: usize, parent: impl Fn(usize) -> u32) -> u32 {
    let before = |&at: &usize| {
        Some(parent(at))
            .filter(|&it| it != NONE)
            .map(|it| it as usize)
    };
    let route: Vec<_> = std::iter::successors(Some(end), before).collect();
    std::hint::black_box(route).len() as u32 - 1
}

#[cfg_attr(
    target_arch = "x86_64",
    expect(unsafe_code, reason = "there is no safe prefetch")
)]
fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch cannot fault, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(item.cast());
    }
    _ = item;
}

/// Breadth-first search that hashes about 96 successors, prefetches their slots and then the nodes
/// whose tags match, and only then looks them up. A slot is a tag above a node's number plus one.
#[inline]
pub(crate) fn hashed_bfs<S: Clone + Eq + Hash>(
    start: S,
    is_goal: impl Fn(&S) -> bool,
    successors: impl Fn(&S, &mut Vec<(S, u32, u64)>, u32),
) -> Found {
    let hash_of = |state: &S| foldhash::fast::FixedState::default().hash_one(state);
    let tag = |hash: u64, mask: usize| (hash >> 32) as u32 & !(mask as u32);
    let (mut nodes, mut slots) = (Vec::<(S, u32)>::new(), vec![0_u32; 1024]);
    let (mut batch, mut next) = (vec![(start, NONE, 0)], 0);
    while !batch.is_empty() {
        if nodes.len() * 2 > slots.len() {
            slots = vec![0; slots.len() * 2];
            let mask = slots.len() - 1;
            for (number, (state, _)) in (1..).zip(&nodes) {
                let hash = hash_of(state);
                let mut at = hash as usize & mask;
                while slots[at] != 0 {
                    at = (at + 1) & mask;
                }
                slots[at] = tag(hash, mask) | number;
            }
        }
        let mask = slots.len() - 1;
        let node_in = |slot: u32, hash| (slot ^ tag(hash, mask)).wrapping_sub(1) as usize;
        for (state, _, hash) in &mut batch {
            *hash = hash_of(state);
            prefetch(&raw const slots[*hash as usize & mask]);
        }
        for &(_, _, hash) in &batch {
            let node = node_in(slots[hash as usize & mask], hash);
            prefetch(
                nodes
                    .as_ptr()
                    .wrapping_add(if node < mask { node } else { 0 }),
            );
        }
        'batch: for (state, parent, hash) in batch.drain(..) {
            let mut at = hash as usize & mask;
            while slots[at] != 0 {
                if nodes
                    .get(node_in(slots[at], hash))
                    .is_some_and(|it| it.0 == state)
                {
                    continue 'batch;
                }
                at = (at + 1) & mask;
            }
            let is_goal = is_goal(&state);
            nodes.push((state, parent));
            slots[at] = tag(hash, mask) | nodes.len() as u32;
            if is_goal {
                return Ok(moves_to(nodes.len() - 1, |at| nodes[at].1));
            }
        }
        while next < nodes.len() && batch.len() < 96 {
            successors(&nodes[next].0, &mut batch, next as u32);
            next += 1;
        }
    }
    Err(nodes.len())
}

pub(crate) fn pancakes<const COUNT: u32>() -> Found {
    hashed_bfs(
        0x98_7654_3210_u64,
        |&stack| stack == 0,
        |&stack, batch, parent| {
            let mut flipped = stack & 15;
            batch.extend((1..COUNT).map(|below| below + 1).map(|top| {
                flipped = flipped << 4 | stack >> (4 * (top - 1)) & 15;
                (stack >> (4 * top) << (4 * top) | flipped, parent, 0)
            }));
        },
    )
}

pub(crate) fn words(letters: &[u8]) -> Found {
    let mut start = [0; 16];
    start[..letters.len()].copy_from_slice(letters);
    hashed_bfs(
        start,
        |word| word[0] == b'z',
        |&word, batch, parent| {
            for at in (1..letters.len()).filter(|&at| word[at - 1] != word[at]) {
                let mut next = word;
                next.swap(at - 1, at);
                batch.push((next, parent, 0));
            }
        },
    )
}

pub(crate) fn robots(maze: &Walled) -> Found {
    let (first, last) = (maze.first as u32, maze.last as u32);
    hashed_bfs(
        (first, last),
        |&robots| robots == (last, first),
        |&(one, other), batch, parent| {
            for step in maze.steps() {
                let [moved, other_moved] = [one, other].map(|cell| cell.wrapping_add(step as u32));
                if maze.cells[moved as usize] != 0 && moved != other {
                    batch.push(((moved, other), parent, 0));
                }
                if maze.cells[other_moved as usize] != 0 && other_moved != one {
                    batch.push(((one, other_moved), parent, 0));
                }
            }
        },
    )
}

/// A cell is 64 for floor, with a lower bit for its coin.
pub(crate) fn coins(maze: &Walled) -> Found {
    let mut is_seen = vec![false; maze.cells.len() * 64];
    let (mut queue, mut next) = (vec![(maze.first as u32 * 64, NONE)], 0);
    is_seen[maze.first * 64] = true;
    while let Some(&(from, _)) = queue.get(next) {
        for step in maze.steps() {
            let cell = (from as usize / 64).wrapping_add(step);
            let to = cell * 64 + (from as usize | usize::from(maze.cells[cell])) % 64;
            if maze.cells[cell] != 0 && !std::mem::replace(&mut is_seen[to], true) {
                queue.push((to as u32, next as u32));
                if to % 64 == 63 {
                    return Ok(moves_to(queue.len() - 1, |at| queue[at].1));
                }
            }
        }
        next += 1;
    }
    Err(queue.len())
}

/// Dijkstra with a ring of buckets, and the cost and the parent at the state's own index.
pub(crate) fn runs(city: &Walled) -> Found {
    const RING: usize = 128;
    let mut best = vec![(NONE, NONE); city.cells.len() * 2];
    let mut ring: [Vec<u32>; RING] = std::array::from_fn(|_| Vec::new());
    for start in [city.first * 2, city.first * 2 + 1] {
        best[start].0 = 0;
        ring[0].push(start as u32);
    }
    for cost in 0..NONE {
        while let Some(from) = ring[cost as usize % RING].pop() {
            let (cell, axis) = (from as usize / 2, from as usize % 2);
            if best[from as usize].0 != cost {
                continue;
            }
            if cell == city.last {
                moves_to(from as usize, |at| best[at].1);
                return Ok(cost);
            }
            let step = [city.width, 1][axis];
            for step in [step.wrapping_neg(), step] {
                let (mut cell, mut total) = (cell, cost);
                for passed in 0..10 {
                    cell = cell.wrapping_add(step);
                    if city.cells[cell] == 0 {
                        break;
                    }
                    total += u32::from(city.cells[cell]);
                    let to = cell * 2 + 1 - axis;
                    if passed >= 3 && total < best[to].0 {
                        best[to] = (total, from);
                        ring[total as usize % RING].push(to as u32);
                    }
                }
            }
        }
    }
    Err(0)
}

/// Dijkstra with one queue for steps and one for turns, each of which stays in order by itself.
pub(crate) fn turns(maze: &Walled) -> Found {
    let mut best = vec![(NONE, NONE); maze.cells.len() * 4];
    let start = maze.first * 4 + 1;
    best[start].0 = 0;
    let (mut stepped, mut turned) = (VecDeque::from([(0, start as u32)]), VecDeque::new());
    loop {
        let first = |queue: &VecDeque<(u32, u32)>| queue.front().map_or(NONE, |entry| entry.0);
        let queue = if first(&stepped) <= first(&turned) {
            &mut stepped
        } else {
            &mut turned
        };
        let (cost, from) = queue.pop_front().ok_or(0_usize)?;
        let (cell, facing) = (from as usize / 4, from as usize % 4);
        if best[from as usize].0 != cost {
            continue;
        }
        if cell == maze.last {
            moves_to(from as usize, |at| best[at].1);
            return Ok(cost);
        }
        let mut offer = |queue: &mut VecDeque<_>, to: usize, total| {
            if total < best[to].0 {
                best[to] = (total, from);
                queue.push_back((total, to as u32));
            }
        };
        let ahead = cell.wrapping_add(maze.steps()[facing]);
        if maze.cells[ahead] != 0 {
            offer(&mut stepped, ahead * 4 + facing, cost + 1);
        }
        for turn in [3, 1] {
            offer(&mut turned, cell * 4 + (facing + turn) % 4, cost + 1000);
        }
    }
}

/// What a step up, right, down or left adds to the Manhattan distance from the bottom right.
const DETOURS: [i32; 4] = [1, -1, -1, 1];

/// A* to the bottom right over `count` numbered states. It keeps totals in place of costs, in a ring
/// of buckets, and no move may add 16 to one.
#[inline]
fn dial(
    map: &Walled,
    count: usize,
    start: usize,
    is_goal: impl Fn(usize) -> bool,
    successors: impl Fn(usize, &mut Dial, u32),
) -> Found {
    let mut dial = Dial {
        best: vec![(NONE, NONE); count],
        ring: Default::default(),
    };
    let distance = ((map.last - map.first) / map.width + (map.last - map.first) % map.width) as u32;
    dial.offer(NONE as usize, start, distance);
    for cost in distance..NONE {
        while let Some(from) = dial.ring[cost as usize % 16].pop() {
            if dial.best[from as usize].0 != cost {
                continue;
            }
            if is_goal(from as usize) {
                moves_to(from as usize, |at| dial.best[at].1);
                return Ok(cost);
            }
            successors(from as usize, &mut dial, cost);
        }
    }
    Err(0)
}

struct Dial {
    best: Vec<(u32, u32)>,
    ring: [Vec<u32>; 16],
}

impl Dial {
    #[inline]
    fn offer(&mut self, from: usize, to: usize, total: u32) {
        if total < self.best[to].0 {
            self.best[to] = (total, from as u32);
            self.ring[total as usize % 16].push(to as u32);
        }
    }
}

pub(crate) fn terrain(city: &Walled) -> Found {
    dial(
        city,
        city.cells.len(),
        city.first,
        |cell| cell == city.last,
        |from, dial, cost| {
            for (step, detour) in city.steps().into_iter().zip(DETOURS) {
                let (to, cost) = (from.wrapping_add(step), cost.wrapping_add_signed(detour));
                if city.cells[to] != 0 {
                    dial.offer(from, to, cost + u32::from(city.cells[to]));
                }
            }
        },
    )
}

/// A cell has a bit for each tool that it allows.
pub(crate) fn tools(cave: &Walled) -> Found {
    let tool = (cave.cells[cave.first].trailing_ones() as usize + 1) % 3;
    dial(
        cave,
        cave.cells.len() * 4,
        cave.first * 4 + tool,
        |state| state / 4 == cave.last,
        |from, dial, cost| {
            let (cell, tool) = (from / 4, from % 4);
            for (step, detour) in cave.steps().into_iter().zip(DETOURS) {
                let to = cell.wrapping_add(step);
                if cave.cells[to] >> tool & 1 != 0 {
                    dial.offer(from, to * 4 + tool, (cost + 1).wrapping_add_signed(detour));
                }
            }
            let other = (cave.cells[cell] ^ 1 << tool).trailing_zeros() as usize;
            dial.offer(from, cell * 4 + other, cost + 7);
        },
    )
}

/// A piece is a byte, so the room with its border has at most 256 cells.
pub(crate) fn sliders(room: &Walled) -> Found {
    hashed_bfs(
        u32::from_le_bytes([0, 1, 2, 3].map(|column| room.first as u8 + column)),
        |&pieces| pieces == 0,
        |&pieces, batch, parent| {
            let cells = pieces.to_le_bytes();
            for (piece, from) in cells.into_iter().enumerate() {
                for step in room.steps() {
                    let mut to = from.wrapping_add(step as u8);
                    while room.cells[usize::from(to)] != 0 && !cells.contains(&to) {
                        to = to.wrapping_add(step as u8);
                    }
                    let moved = from ^ to.wrapping_sub(step as u8);
                    if moved != 0 {
                        batch.push((pieces ^ u32::from(moved) << (8 * piece), parent, 0));
                    }
                }
            }
        },
    )
}

/// A peg is a bit.
pub(crate) fn pegs(board: [u8; 30]) -> Found {
    hashed_bfs(
        (0..30)
            .map(|cell| u32::from(board[cell]) << cell)
            .sum::<u32>(),
        |&pegs| pegs == 0,
        |&pegs, batch, parent| {
            for (step, has_room) in [(1, 0o36_36_36_36_36), (6, 0o00_77_77_77_00)] {
                let mut jumped = pegs & has_room & (pegs << step ^ pegs >> step);
                while jumped != 0 {
                    let over = jumped & jumped.wrapping_neg();
                    batch.push((pegs ^ (over | over << step | over >> step), parent, 0));
                    jumped ^= over;
                }
            }
        },
    )
}

/// IDA* that moves tiles in place, and updates the heuristic by the one that moved.
pub(crate) fn eight(mut board: [u8; 9]) -> Found {
    fn distance(cell: usize, tile: u8) -> u32 {
        let tile = usize::from(tile);
        ((cell / 3).abs_diff(tile / 3) + (cell % 3).abs_diff(tile % 3)) as u32
    }
    fn descend(
        board: &mut [u8; 9],
        [last, gap]: [usize; 2],
        estimate: u32,
        left: u32,
        route: &mut Vec<usize>,
    ) -> bool {
        let sides = [
            (gap % 3 > 0, gap.wrapping_sub(1)),
            (gap < 6, gap + 3),
            (gap % 3 < 2, gap + 1),
            (gap >= 3, gap.wrapping_sub(3)),
        ];
        estimate == 0
            || sides.into_iter().any(|(is_inside, cell)| {
                if !is_inside || cell == last {
                    return false;
                }
                let tile = board[cell];
                let estimate = estimate + distance(gap, tile) - distance(cell, tile);
                if estimate >= left {
                    return false;
                }
                board[gap] = tile;
                let is_found = descend(board, [gap, cell], estimate, left - 1, route);
                board[cell] = tile;
                route.extend(is_found.then_some(cell));
                is_found
            })
    }
    let gap = board.iter().position(|&tile| tile == 0).ok_or(0_usize)?;
    let estimate = (0..9)
        .filter(|&cell| cell != gap)
        .map(|cell| distance(cell, board[cell]))
        .sum();
    let mut route = Vec::new();
    let is_enough = |&bound: &u32| descend(&mut board, [gap; 2], estimate, bound, &mut route);
    let cost = (estimate..NONE).step_by(2).find(is_enough);
    std::hint::black_box(route);
    cost.ok_or(0)
}
