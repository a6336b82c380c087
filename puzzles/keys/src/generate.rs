//! Random mazes that can be solved.

use std::io::Write;

use statewalk_kit::MAX_CELLS;
use statewalk_kit::prelude::*;

use crate::letters::Keys;
use crate::reach::Reach;
use crate::tile::Tile;

const KEYS: Setting<u8> = Setting::whole("keys", "how many keys there are", 6, 0..=26);
const DOORS: Setting<u8> = Setting::whole("doors", "the most keys that have a door", 26, 0..=26);
const LOOPS: Setting<f64> = Setting::real(
    "loops",
    "the share of inner walls that are opened",
    0.0,
    0.0..=1.0,
);
const EXIT: Setting<bool> = Setting::switch("exit", "whether there is an exit", false);
const IN_DEAD_ENDS: Setting<bool> = Setting::choice(
    "place",
    "where the keys lie",
    &[("dead-ends", true), ("anywhere", false)],
);
const ROBOTS: Setting<usize> = Setting::choice(
    "robots",
    "how many robots there are, each in a vault of its own",
    &[("1", 1), ("2", 2), ("4", 4)],
);

pub(crate) const OPTIONS: &[Description] = &[
    KEYS.description(),
    DOORS.description(),
    LOOPS.description(),
    EXIT.description(),
    IN_DEAD_ENDS.description(),
    ROBOTS.description(),
];

pub(crate) fn generate(
    request: &Generation,
    random: &mut Random,
    out: &mut dyn Write,
) -> Result<(), GenerateError> {
    let (rows, columns) = request.size().unwrap_or((15, 15));
    let options = request.options();
    let walls = Grid::from_fn(rows, columns, |_| Tile::Wall).filter(|_| rows.min(columns) >= 3);
    let too_large = format!("a maze has sides of 3 or more, and {MAX_CELLS} cells at most");
    let walls = walls.ok_or_else(|| GenerateError::new(too_large))?;
    let starts = starts(rows, columns, options.get(&ROBOTS))
        .ok_or_else(|| GenerateError::new("a maze for several robots has sides of 5 or more"))?;
    // The walls between the vaults run between the starts.
    let vault = |cell| starts.iter().min_by_key(|start| start.manhattan(cell));
    for case in 0..request.count() {
        let mut tiles = walls.clone();
        for start in &starts {
            let is_inside = |cell| vault(cell) == Some(start);
            carve(&mut tiles, *start, is_inside, options.get(&LOOPS), random);
        }
        let cause = "the maze has too little floor; ask for a greater size or fewer keys";
        furnish(&mut tiles, &starts, options, random).ok_or_else(|| GenerateError::new(cause))?;
        let mut symbols = tiles.map(|tile| tile.symbol());
        for &start in &starts {
            symbols[start] = '@';
        }
        write!(out, "{}", if case > 0 { "\n" } else { "" })?;
        for row in symbols.cells().chunks(columns as usize) {
            writeln!(out, "{}", String::from_iter(row))?;
        }
    }
    Ok(())
}

/// The robots' cells around the middle, if the maze has room for them.
fn starts(rows: u32, columns: u32, robots: usize) -> Option<Vec<Position>> {
    let lines = |side: u32, count: u32| {
        let first = (side.checked_sub(3 * count - 1)? / 2) | 1;
        Some((0..count).map(move |it| first + 2 * it))
    };
    let rows = lines(rows, 1 + u32::from(robots > 2))?;
    let columns = lines(columns, 1 + u32::from(robots > 1))?;
    let row = |row| columns.clone().map(move |it| Position::new(row, it));
    Some(rows.flat_map(row).collect())
}

/// Joins the cells of odd row and column by a random depth-first walk, then opens some more walls.
fn carve(
    tiles: &mut Grid<Tile>,
    start: Position,
    is_inside: impl Fn(Position) -> bool,
    loops: f64,
    random: &mut Random,
) {
    // The wall and the cell beyond it, unless that is on the border or in another vault.
    let passage = |tiles: &Grid<Tile>, from, direction| {
        let mut ray = tiles.ray(from, direction);
        let (wall, beyond, _) = (ray.next()?, ray.next()?, ray.next()?);
        is_inside(beyond).then_some((wall, beyond))
    };
    tiles[start] = Tile::Floor;
    let mut path = vec![start];
    while let Some(&cell) = path.last() {
        let ways = Direction::FOUR.map(|it| passage(tiles, cell, it));
        let unseen = ways
            .into_iter()
            .flatten()
            .filter(|it| tiles[it.1] == Tile::Wall);
        if let Some(&(wall, beyond)) = random.pick(&unseen.collect::<Vec<_>>()) {
            (tiles[wall], tiles[beyond]) = (Tile::Floor, Tile::Floor);
            path.push(beyond);
            continue;
        }
        path.pop();
        let ways = [Direction::Right, Direction::Down].map(|it| passage(tiles, cell, it));
        for (wall, _) in ways.into_iter().flatten().filter(|_| random.chance(loops)) {
            tiles[wall] = Tile::Floor;
        }
    }
}

/// Adds each key where it can be reached, and then its door on the way to something older, where
/// that shuts no key in. `None` if the floor runs out.
fn furnish(
    tiles: &mut Grid<Tile>,
    starts: &[Position],
    options: &Options,
    random: &mut Random,
) -> Option<()> {
    let mut letters: Vec<u8> = (0..options.get(&KEYS)).collect();
    random.shuffle(&mut letters);
    let is_free = |tiles: &Grid<Tile>, cell| tiles[cell] == Tile::Floor && !starts.contains(&cell);
    let mut free: Vec<_> = tiles.positions().filter(|&it| is_free(tiles, it)).collect();
    random.shuffle(&mut free);
    if options.get(&IN_DEAD_ENDS) {
        let is_open = |(_, next): &(Direction, Position)| tiles[*next] != Tile::Wall;
        free.sort_by_key(|&cell| tiles.neighbors(cell).filter(is_open).count() == 1);
    }
    let (exit, mut placed) = (options.get(&EXIT).then_some(Tile::Exit), Vec::new());
    for tile in exit
        .into_iter()
        .chain(letters.iter().copied().map(Tile::Key))
    {
        placed.push(free.pop()?);
        tiles[placed[placed.len() - 1]] = tile;
    }

    let distances = tiles.distances(starts.iter().copied(), |&tile| tile != Tile::Wall);
    let all: Keys = letters.iter().copied().map(Keys::of).collect();
    letters.truncate(options.get(&DOORS).into());
    for (older, letter) in (usize::from(exit.is_some())..).zip(letters) {
        for _ in 0..DOOR_TRIES {
            let &target = random.pick(&placed[..older.max(1)])?;
            let nearer = |&cell: &Position| {
                let mut neighbors = tiles.neighbors(cell).map(|(_, next)| next);
                neighbors.find(|&it| distances[it].is_some() && distances[it] < distances[cell])
            };
            let way = std::iter::successors(Some(target), nearer);
            let way: Vec<Position> = way.filter(|&cell| is_free(tiles, cell)).collect();
            let Some(&door) = random.pick(&way) else {
                continue;
            };
            tiles[door] = Tile::Door(letter);
            let reach = Reach::new(tiles, starts, Keys::empty(), &Preparation::default());
            if reach.is_ok_and(|it| it.keys == all) {
                break;
            }
            tiles[door] = Tile::Floor;
        }
    }
    Some(())
}

/// A key whose door shuts something in this often goes without one.
const DOOR_TRIES: u32 = 20;
