//! A bound for the keys that any of several robots could fetch.
//!
//! The robots' ways join those keys into trees, each with a robot at its root. So they are no
//! shorter than the cheapest such forest.

use super::network::{FAR, Lengths, lower};
use super::robot::Robot;
use crate::letters::{Keys, LETTERS};

pub(super) struct Forest {
    /// The needed keys that no robot with keys of its own can reach. Their steps count nowhere else.
    shared: Keys,
    /// For each robot, and each of its points.
    from_point: Vec<Vec<Lengths>>,
    from_key: [Lengths; LETTERS],
}

impl Forest {
    /// `None` if there are no such keys.
    pub(super) fn new(robots: &[Robot], needed: Keys) -> Option<Self> {
        let busy = robots.iter().filter(|robot| !robot.own.is_empty());
        let shared = Some(needed - busy.map(|it| it.keys).collect()).filter(|it| !it.is_empty())?;
        let (mut from_point, mut from_key) = (Vec::new(), [FAR; LETTERS]);
        for [points, keys] in robots.iter().map(|it| it.network.lengths(|_, _| 0)) {
            from_point.push(points);
            (0..LETTERS).for_each(|key| lower(&mut from_key[key], &keys[key]));
        }
        Some(Self {
            shared,
            from_point,
            from_key,
        })
    }

    /// The steps of the cheapest forest over the missing keys (Prim's), from each robot's point.
    pub(super) fn lower_bound(&self, points: &[usize], keys: Keys) -> u32 {
        let (mut missing, mut links, mut total) = (self.shared - keys, FAR, 0);
        for (lengths, &point) in self.from_point.iter().zip(points) {
            lower(&mut links, &lengths[point]);
        }
        while let Some(key) = missing.letters().min_by_key(|&key| links[key]) {
            total = links[key].saturating_add(total);
            missing -= Keys::of(key);
            lower(&mut links, &self.from_key[key]);
        }
        total
    }
}
