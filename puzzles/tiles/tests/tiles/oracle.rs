//! A plain breadth-first search over vectors, which shares nothing with the crate.

use std::collections::{HashMap, VecDeque};

/// The fewest moves between `from` and each board within `radius` of it.
pub(crate) fn distances(from: &[u8], columns: usize, radius: u32) -> HashMap<Vec<u8>, u32> {
    let mut distances = HashMap::from([(from.to_vec(), 0)]);
    let mut frontier = VecDeque::from([(from.to_vec(), 0)]);
    while let Some((board, distance)) = frontier.pop_front() {
        for way in ["up", "down", "left", "right"] {
            if let Some(next) = slide(&board, columns, way)
                && distance < radius
                && !distances.contains_key(&next)
            {
                distances.insert(next.clone(), distance + 1);
                frontier.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// The board after the blank moves that way.
pub(crate) fn slide(board: &[u8], columns: usize, way: &str) -> Option<Vec<u8>> {
    let blank = board.iter().position(|&tile| tile == 0)?;
    let to = match way {
        "up" if blank >= columns => blank - columns,
        "down" if blank + columns < board.len() => blank + columns,
        "left" if blank % columns > 0 => blank - 1,
        "right" if blank % columns < columns - 1 => blank + 1,
        _ => return None,
    };
    let mut next = board.to_vec();
    next.swap(blank, to);
    Some(next)
}
