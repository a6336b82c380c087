//! Random levels, made by pulling boxes off their goals, so that every one can be solved.

use std::io::Write;

use statewalk_kit::{Direction, GenerateError, Generation, Grid, Position, Random, Setting};

use crate::read::{LONGEST_SIDE, MOST_BOXES, Square};

pub(crate) const BOXES: Setting<usize> =
    Setting::whole("boxes", "boxes in each level", 3, 1..=MOST_BOXES as u64);

const WALL_CHANCE: f64 = 0.2;
/// Levels drawn for each one written. The one with the most boxes off goals is kept.
const ATTEMPTS: usize = 30;

struct Level {
    /// Walls, floor and boxes.
    room: Grid<Square>,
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
    if rows.min(columns) < 5 || rows.max(columns) as usize > LONGEST_SIDE {
        let cause = format!("each side, with its walls, is from 5 to {LONGEST_SIDE}");
        return Err(GenerateError::new(cause));
    }
    let most = (rows as usize - 2) * (columns as usize - 2) / 3;
    if boxes > most {
        let cause = format!("this size has room for {most} boxes at most");
        return Err(GenerateError::new(cause));
    }
    for number in 1..=request.count() {
        let attempts = std::iter::repeat_with(|| Level::random(rows, columns, boxes, random));
        let mut best = (0, String::new());
        for level in attempts.flatten().take(ATTEMPTS) {
            if level.misplaced() >= best.0 {
                best = (level.misplaced(), level.text());
            }
            if best.0 == boxes {
                break;
            }
        }
        writeln!(out, "; {number}\n\n{}", best.1)?;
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
        let mut room = steps.map(|steps| steps.map_or(Square::Wall, |_| Square::Floor));
        let mut free: Vec<_> = room.find_all(&Square::Floor).collect();
        free.retain(|&at| at != player);
        random.shuffle(&mut free);
        for &goal in free.get(..boxes)? {
            room[goal] = Square::Box;
        }
        let goals = room.map(|&tile| tile == Square::Box);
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
        let steps = (self.room).distances([self.player], |&it| it == Square::Floor);
        let boxes = self.room.find_all(&Square::Box);
        let pulls = boxes.flat_map(|at| Direction::FOUR.map(|way| (at, way)));
        let is_possible =
            |&(at, way): &_| self.ahead(at, way).is_some_and(|it| steps[it.0].is_some());
        let pulls: Vec<_> = pulls.filter(is_possible).collect();
        let &(mut at, way) = random.pick(&pulls)?;
        for _ in 0..=random.below(3) {
            let (to, player) = self.ahead(at, way)?;
            (self.room[at], self.room[to]) = (Square::Floor, Square::Box);
            (at, self.player) = (to, player);
        }
        Some(())
    }

    /// The next two cells that way, if both are empty.
    fn ahead(&self, from: Position, way: Direction) -> Option<(Position, Position)> {
        let mut empty = (self.room.ray(from, way)).take_while(|&at| self.room[at] == Square::Floor);
        empty.next().zip(empty.next())
    }

    fn misplaced(&self) -> usize {
        let boxes = self.room.find_all(&Square::Box);
        boxes.filter(|&at| !self.goals[at]).count()
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for (at, tile) in self.room.iter() {
            let symbols = match tile {
                Square::Wall => ['#', '#'],
                Square::Box => ['$', '*'],
                _ if at == self.player => ['@', '+'],
                _ => [' ', '.'],
            };
            text.push(symbols[usize::from(self.goals[at])]);
            text.extend((at.column + 1 == self.room.columns()).then_some('\n'));
        }
        text
    }
}
