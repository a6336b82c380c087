//! Random levels, made by pulling boxes off their goals, so that every one can be solved.

use std::io::Write;

use statewalk_kit::{Direction, GenerateError, Generation, Grid, Position, Random, Setting};

use crate::read::{LONGEST_SIDE, MOST_BOXES};

pub(crate) const BOXES: Setting<usize> =
    Setting::whole("boxes", "boxes in each level", 3, 1..=MOST_BOXES as u64);

const WALL_CHANCE: f64 = 0.2;
/// Levels drawn for each one written. The one with the most boxes off goals is kept.
const ATTEMPTS: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Wall,
    Floor,
    Box,
}

struct Level {
    room: Grid<Tile>,
    goals: Grid<bool>,
    player: Position,
}

pub(crate) fn levels(
    request: &Generation,
    random: &mut Random,
    out: &mut dyn Write,
) -> Result<(), GenerateError> {
    let (rows, columns) = request.size().unwrap_or((8, 8));
    let boxes = request.options().get(&BOXES);
    if ![rows, columns]
        .iter()
        .all(|&side| (5..=LONGEST_SIDE).contains(&(side as usize)))
    {
        return Err(GenerateError::new(format_args!(
            "each side, with its walls, is from 5 to {LONGEST_SIDE}"
        )));
    }
    let most = (rows as usize - 2) * (columns as usize - 2) / 3;
    if boxes > most {
        return Err(GenerateError::new(format_args!(
            "this size has room for {most} boxes at most"
        )));
    }
    for number in 1..=request.count() {
        let mut attempts =
            std::iter::repeat_with(|| Level::random(rows, columns, boxes, random)).flatten();
        let mut best = attempts.next();
        for _ in 1..ATTEMPTS {
            if best.as_ref().is_some_and(|level| level.misplaced() < boxes) {
                best = best
                    .into_iter()
                    .chain(attempts.next())
                    .max_by_key(Level::misplaced);
            }
        }
        writeln!(
            out,
            "; {number}\n\n{}",
            best.map(|level| level.text()).unwrap_or_default()
        )?;
    }
    Ok(())
}

impl Level {
    /// `None` if the walls happen to leave too little room, which is seldom.
    fn random(rows: u32, columns: u32, boxes: usize, random: &mut Random) -> Option<Self> {
        let player = Position::new(1 + random.below(rows - 2), 1 + random.below(columns - 2));
        let is_open = Grid::from_fn(rows, columns, |at| {
            let is_within =
                (1..rows - 1).contains(&at.row) && (1..columns - 1).contains(&at.column);
            is_within && !random.chance(WALL_CHANCE)
        })?;
        let steps = is_open.distances([player], |&is_open| is_open);
        let mut room = steps.map(|steps| steps.map_or(Tile::Wall, |_| Tile::Floor));
        let mut free: Vec<_> = room
            .find_all(&Tile::Floor)
            .filter(|&at| at != player)
            .collect();
        random.shuffle(&mut free);
        for &goal in free.get(..boxes)? {
            room[goal] = Tile::Box;
        }
        let goals = room.map(|&tile| tile == Tile::Box);
        let mut level = Self {
            room,
            goals,
            player,
        };
        for _ in 0..(6 * boxes).min(300) {
            level.pull(random);
        }
        Some(level)
    }

    /// Walks to a box and pulls it a few cells, if there is room to pull any.
    fn pull(&mut self, random: &mut Random) -> Option<()> {
        let steps = self
            .room
            .distances([self.player], |&tile| tile == Tile::Floor);
        let pulls = self
            .room
            .find_all(&Tile::Box)
            .flat_map(|at| Direction::FOUR.map(|way| (at, way)));
        let is_possible = |&(at, way): &_| {
            self.ahead(at, way)
                .is_some_and(|(to, _)| steps[to].is_some())
        };
        let pulls: Vec<_> = pulls.filter(is_possible).collect();
        let &(mut at, way) = random.pick(&pulls)?;
        for _ in 0..=random.below(3) {
            let (to, player) = self.ahead(at, way)?;
            (self.room[at], self.room[to]) = (Tile::Floor, Tile::Box);
            (at, self.player) = (to, player);
        }
        Some(())
    }

    /// The next two cells that way, if both are empty.
    fn ahead(&self, from: Position, way: Direction) -> Option<(Position, Position)> {
        let mut empty = self
            .room
            .ray(from, way)
            .take_while(|&at| self.room[at] == Tile::Floor);
        empty.next().zip(empty.next())
    }

    fn misplaced(&self) -> usize {
        self.room
            .find_all(&Tile::Box)
            .filter(|&at| !self.goals[at])
            .count()
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (at, tile) in self.room.iter() {
            let symbols = match tile {
                Tile::Wall => ['#', '#'],
                Tile::Box => ['$', '*'],
                Tile::Floor if at == self.player => ['@', '+'],
                Tile::Floor => [' ', '.'],
            };
            text.push(symbols[usize::from(self.goals[at])]);
            text.extend((at.column + 1 == self.room.columns()).then_some('\n'));
        }
        text
    }
}
