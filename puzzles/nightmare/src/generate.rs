//! Seeded random mazes.

use std::io::Write;

use statewalk::engines::Bfs;
use statewalk_kit::MAX_CELLS;
use statewalk_kit::prelude::*;

use crate::{Nightmare, TIMER, Tile};

const WALLS: Setting<f64> = Setting::real("walls", "the share of walls", 0.15, 0.0..=1.0);
const RESETS: Setting<f64> = Setting::real("resets", "the share of resets", 0.15, 0.0..=1.0);
const SOLVABLE: Setting<bool> = Setting::switch("solvable", "only mazes with a way out", false);
const ENDS: Setting<Ends> = Setting::choice(
    "ends",
    "where the start and the exit are",
    &[("random", Ends::Random), ("corners", Ends::Corners)],
);

pub(crate) const OPTIONS: &[Description] = &[
    WALLS.description(),
    RESETS.description(),
    SOLVABLE.description(),
    ENDS.description(),
];

#[derive(Clone, Copy, Debug)]
enum Ends {
    Random,
    Corners,
}

struct Recipe {
    rows: u32,
    columns: u32,
    cells: u32,
    walls: f64,
    resets: f64,
    is_solvable: bool,
    ends: Ends,
    timer: u32,
}

/// A solvable maze from the top left to the bottom right, with 15% walls, 15% resets and the
/// usual timer: the kind that the benchmarks use.
///
/// ```
/// let maze = nightmare::corner_to_corner(20, 30, &mut statewalk_kit::Random::new(7))?;
/// assert_eq!(maze.maze().columns(), 30);
/// # Ok::<(), statewalk_kit::GenerateError>(())
/// ```
///
/// # Errors
///
/// If the size is out of range, or so narrow that walls always cut the way.
pub fn corner_to_corner(
    rows: u32,
    columns: u32,
    random: &mut Random,
) -> Result<Nightmare, GenerateError> {
    let usual = Recipe::new(rows, columns, &Options::default())?;
    Recipe {
        is_solvable: true,
        ends: Ends::Corners,
        ..usual
    }
    .maze(random)
}

/// Writes mazes in the judge's layout.
pub(crate) fn write(
    request: &Generation,
    random: &mut Random,
    out: &mut dyn Write,
) -> Result<(), GenerateError> {
    let (rows, columns) = request.size().unwrap_or((8, 8));
    let recipe = Recipe::new(rows, columns, request.options())?;
    for index in 0..request.count() {
        let case = recipe.maze(random)?;
        // Only now, so that a recipe that never works writes nothing.
        if index == 0 {
            writeln!(out, "{}", request.count())?;
        }
        writeln!(out, "{rows} {columns}")?;
        for (cell, tile) in case.maze.iter() {
            let digit = match tile {
                _ if cell == case.start => b'2',
                Tile::Wall => b'0',
                Tile::Floor => b'1',
                Tile::Exit => b'3',
                Tile::Reset => b'4',
            };
            out.write_all(&[
                digit,
                if cell.column + 1 == columns {
                    b'\n'
                } else {
                    b' '
                },
            ])?;
        }
    }
    Ok(())
}

impl Recipe {
    fn new(rows: u32, columns: u32, options: &Options) -> Result<Self, GenerateError> {
        let cells = rows
            .checked_mul(columns)
            .filter(|&cells| (2..=MAX_CELLS).contains(&(cells as usize)));
        let cells = cells.ok_or_else(|| {
            GenerateError::new(format_args!(
                "a maze has from 2 to {MAX_CELLS} cells, so it cannot be {rows}x{columns}"
            ))
        })?;
        let (walls, resets) = (options.get(&WALLS), options.get(&RESETS));
        if walls + resets > 1.0 + f64::EPSILON {
            let cause = format!("walls={walls} and resets={resets} add up to more than 1");
            return Err(GenerateError::new(cause));
        }
        let (is_solvable, ends) = (options.get(&SOLVABLE), options.get(&ENDS));
        Ok(Self {
            rows,
            columns,
            cells,
            walls,
            resets,
            is_solvable,
            ends,
            timer: options.get(&TIMER),
        })
    }

    fn maze(&self, random: &mut Random) -> Result<Nightmare, GenerateError> {
        let tries = ((1 << 25) / self.cells).clamp(20, 20_000);
        let mut engine = Bfs::new();
        let mut has_way_out =
            |case: &Nightmare| engine.solve(case).is_ok_and(|it| it.cost().is_some());
        let mut attempts = (0..tries).filter_map(|_| self.attempt(random));
        attempts.find(|case| !self.is_solvable || has_way_out(case)).ok_or_else(|| {
            GenerateError::new(format_args!(
                "no solvable maze came up in {tries} tries: ask for fewer walls, more resets or a longer timer"
            ))
        })
    }

    fn attempt(&self, random: &mut Random) -> Option<Nightmare> {
        let resets_of_the_rest = self.resets / (1.0 - self.walls);
        let mut maze = Grid::from_fn(self.rows, self.columns, |_| {
            if random.chance(self.walls) {
                Tile::Wall
            } else if random.chance(resets_of_the_rest) {
                Tile::Reset
            } else {
                Tile::Floor
            }
        })?;
        let (start, exit) = match self.ends {
            Ends::Corners => (0, self.cells - 1),
            Ends::Random => {
                let start = random.below(self.cells);
                (
                    start,
                    (start + 1 + random.below(self.cells - 1)) % self.cells,
                )
            }
        };
        let [start, exit] = [start, exit].map(|index| maze.position_at(index as usize));
        (maze[start], maze[exit]) = (Tile::Floor, Tile::Exit);
        Some(Nightmare::new(maze, start, self.timer))
    }
}
