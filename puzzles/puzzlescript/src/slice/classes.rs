//! Which planes a slice tells apart.

use std::collections::BTreeMap;

use crate::game::{Cell, Game, Plane, Writes, rivals};
use crate::reach::Reach;

/// The class of the objects that are as good as an empty layer, and of the movements that are as
/// good as none.
const NOTHING: usize = 0;

/// A partition of each layer's objects. It begins with all planes in [`NOTHING`], and only grows
/// finer. A plane that is never on stays there.
pub(super) struct Classes<'a> {
    game: &'a Game,
    reach: &'a Reach,
    /// By plane.
    of: Vec<usize>,
    /// By class.
    sizes: Vec<usize>,
}

impl<'a> Classes<'a> {
    pub(super) fn new(game: &'a Game, reach: &'a Reach) -> Self {
        Self {
            game,
            reach,
            of: vec![NOTHING; game.plane_count()],
            sizes: vec![0],
        }
    }

    /// It grows with each split.
    pub(super) fn count(&self) -> usize {
        self.sizes.len()
    }

    pub(super) fn is_seen(&self, plane: Plane) -> bool {
        self.of[plane] != NOTHING
    }

    /// Tells `planes` apart from all others. Each movement gets a class of its own.
    pub(super) fn split(&mut self, planes: impl IntoIterator<Item = Plane>) {
        let (names, mut parts) = (&self.game.names, BTreeMap::<_, Vec<Plane>>::new());
        for plane in planes.into_iter().filter(|&it| self.reach.is_ever_on(it)) {
            if self.is_seen(plane) && self.sizes[self.of[plane]] == 1 {
                continue;
            }
            let is_object = plane < names.object_count();
            let kind = if is_object {
                rivals(names, plane).start
            } else {
                plane
            };
            parts.entry((self.of[plane], kind)).or_default().push(plane);
        }
        for ((class, _), mut part) in parts {
            part.sort_unstable();
            part.dedup();
            if class == NOTHING || part.len() < self.sizes[class] {
                self.sizes[class] = self.sizes[class].saturating_sub(part.len());
                for &plane in &part {
                    self.of[plane] = self.sizes.len();
                }
                self.sizes.push(part.len());
            }
        }
    }

    /// Makes the result of each of `cell`'s tests depend on the classes alone.
    pub(super) fn split_by_tests(&mut self, cell: &Cell) {
        for planes in cell.present.iter().chain([&cell.absent]) {
            self.split(planes.iter().copied());
        }
    }

    /// Makes the classes after `cell`'s writes depend on the classes before them.
    pub(super) fn split_by_writes(&mut self, cell: &Cell) {
        for writes in &cell.writes {
            let written = writes.set.iter().chain(&writes.clear).copied();
            let seen: Vec<Plane> = written.filter(|&it| self.is_seen(it)).collect();
            self.split(seen);
        }
    }

    /// Whether `writes` can change the class of a layer in a cell that has passed `cell`'s tests.
    pub(super) fn shows(&self, cell: &Cell, writes: &Writes) -> bool {
        let is_like = |plane: Plane, other: Plane| self.of[other] == self.of[plane];
        let was_there = |plane| {
            let is_like = |&it: &Plane| is_like(plane, it) || !self.reach.is_ever_on(it);
            cell.present.iter().any(|planes| planes.iter().all(is_like))
        };
        let is_replaced = |plane| writes.set.iter().any(|&it| is_like(plane, it));
        writes
            .set
            .iter()
            .any(|&it| self.is_seen(it) && !was_there(it))
            || writes
                .clear
                .iter()
                .any(|&it| self.is_seen(it) && !is_replaced(it))
    }

    /// For each plane that is seen, the one that stands for its class: the first that can change.
    pub(super) fn representatives(&self) -> Vec<Option<Plane>> {
        let mut planes: Vec<Plane> = (0..self.of.len()).filter(|&it| self.is_seen(it)).collect();
        planes.sort_by_cached_key(|&plane| !self.reach.varies(plane));
        let mut first = vec![None; self.count()];
        for plane in planes {
            first[self.of[plane]].get_or_insert(plane);
        }
        self.of.iter().map(|&class| first[class]).collect()
    }
}
