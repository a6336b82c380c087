//! Which planes a slice tells apart.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::cell::{Cell, Fact};
use crate::names::Plane;
use crate::reach::Reach;

/// A partition of each layer's objects, which only grows finer.
pub(super) struct Classes<'a> {
    reach: &'a Reach,
    /// By plane. At first all are `None`: as good as an empty layer, or as no movement. A plane that
    /// is never on stays so.
    of: Vec<Option<usize>>,
    /// No class has had this number yet.
    next: usize,
}

impl<'a> Classes<'a> {
    pub(super) fn new(reach: &'a Reach) -> Self {
        let of = vec![None; reach.game.view.len()];
        Self { reach, of, next: 0 }
    }

    pub(super) fn count(&self) -> usize {
        self.of.iter().flatten().unique().count()
    }

    pub(super) fn is_seen(&self, plane: Plane) -> bool {
        self.of[plane].is_some()
    }

    /// Tells `planes` apart from all others. Each movement gets a class of its own.
    pub(super) fn split(&mut self, planes: impl IntoIterator<Item = Plane>) {
        let (names, mut parts) = (&self.reach.game.names, BTreeMap::new());
        for plane in planes.into_iter().filter(|&it| self.reach.is_ever_on[it]) {
            let is_object = plane < names.object_count;
            let kind = if is_object {
                names.rivals(plane).start
            } else {
                plane
            };
            // A plane may be given twice.
            if self.of[plane] < Some(self.next) {
                let number = self.next + parts.len();
                self.of[plane] = Some(*parts.entry((self.of[plane], kind)).or_insert(number));
            }
        }
        self.next += parts.len();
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
            let seen = writes.iter().map(|it| it.0).filter(|&it| self.is_seen(it));
            self.split(seen.collect_vec());
        }
    }

    /// Whether `writes` can change the class of a layer in a cell that has passed `cell`'s tests.
    pub(super) fn shows(&self, cell: &Cell, writes: &[Fact]) -> bool {
        writes.iter().any(|&(plane, value)| {
            let is_like = |other: Plane| self.of[other] == self.of[plane];
            let is_as_good = |&it: &Plane| is_like(it) || !self.reach.is_ever_on[it];
            let was_there = || cell.present.iter().any(|it| it.iter().all(is_as_good));
            let is_replaced = || writes.iter().any(|it| it.1 && is_like(it.0));
            self.is_seen(plane) && !(if value { was_there() } else { is_replaced() })
        })
    }

    /// For each plane that is seen, the one that stands for its class: the first that can change.
    pub(super) fn representatives(&self) -> Vec<Option<Plane>> {
        let planes = (0..self.of.len()).filter_map(|plane| Some((self.of[plane]?, plane)));
        let first = planes
            .into_grouping_map()
            .min_by_key(|_, &it| !self.reach.varies(it));
        self.of.iter().map(|it| Some(first[&(*it)?])).collect()
    }
}
