//! The rules written a second time, on a maze's text and with nothing clever.

use std::collections::{HashSet, VecDeque};

type State = (usize, usize, u32);

pub(crate) struct Plain<'a> {
    text: &'a str,
    rows: Vec<&'a [u8]>,
}

impl<'a> Plain<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self {
            text,
            rows: text.lines().map(str::as_bytes).collect(),
        }
    }

    fn start(&self) -> State {
        let column = |row: &[u8]| row.iter().position(|&cell| cell == b'@');
        (0..)
            .find_map(|row| Some((row, column(self.rows[row])?, 0)))
            .unwrap()
    }

    fn is_goal(&self, (row, column, keys): State) -> bool {
        if self.text.contains('^') {
            return self.rows[row][column] == b'^';
        }
        self.text
            .bytes()
            .filter(u8::is_ascii_lowercase)
            .all(|key| keys >> (key - b'a') & 1 == 1)
    }

    fn step(&self, (row, column, keys): State, name: &str) -> Option<State> {
        let (row, column) = match name {
            "up" => (row.checked_sub(1)?, column),
            "down" => (row + 1, column),
            "left" => (row, column.checked_sub(1)?),
            "right" => (row, column + 1),
            _ => return None,
        };
        match *self.rows.get(row)?.get(column)? {
            b'#' => None,
            key @ b'a'..=b'z' => Some((row, column, keys | 1 << (key - b'a'))),
            door @ b'A'..=b'Z' if keys >> (door - b'A') & 1 == 0 => None,
            _ => Some((row, column, keys)),
        }
    }

    pub(crate) fn fewest_steps(&self) -> Option<u32> {
        let mut seen = HashSet::from([self.start()]);
        let mut queue = VecDeque::from([(self.start(), 0)]);
        while let Some((state, steps)) = queue.pop_front() {
            if self.is_goal(state) {
                return Some(steps);
            }
            let next = ["up", "down", "left", "right"].map(|name| self.step(state, name));
            queue.extend(
                next.into_iter()
                    .flatten()
                    .filter(|&it| seen.insert(it))
                    .map(|it| (it, steps + 1)),
            );
        }
        None
    }

    pub(crate) fn is_solved_by(&self, moves: &[String]) -> bool {
        let end = moves
            .iter()
            .try_fold(self.start(), |state, name| self.step(state, name));
        end.is_some_and(|end| self.is_goal(end))
    }
}
