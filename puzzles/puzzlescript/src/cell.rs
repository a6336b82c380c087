//! What a rule or a win condition asks of one cell, and what it does there.

use itertools::Itertools;

use crate::names::Plane;

/// A plane, and a value that it has in some cell.
pub(crate) type Fact = (Plane, bool);

#[derive(Clone, Default)]
pub(crate) struct Cell {
    /// Of each list, some plane must be on.
    pub(crate) present: Vec<Vec<Plane>>,
    pub(crate) absent: Vec<Plane>,
    /// Lists that [`settled`] has made. If there are several, one is drawn at random.
    pub(crate) writes: Vec<Vec<Fact>>,
    /// The layers that a rigid rule marks.
    pub(crate) marks: Vec<usize>,
}

/// `writes` in order, and one for each plane. All clearing comes before any setting.
pub(crate) fn settled(writes: impl Iterator<Item = Fact>) -> Vec<Fact> {
    let writes = writes.sorted_unstable_by_key(|&(plane, value)| (plane, !value));
    writes.dedup_by(|a, b| a.0 == b.0).collect()
}

impl Cell {
    /// One that writes nothing.
    pub(crate) fn test(present: Vec<Vec<Plane>>, absent: Vec<Plane>) -> Self {
        Self {
            present,
            absent,
            ..Self::default()
        }
    }

    /// All that can help it to match.
    pub(crate) fn tested(&self) -> impl Iterator<Item = Fact> {
        let present = self.present.iter().flatten().map(|&it| (it, true));
        present.chain(self.absent.iter().map(|&it| (it, false)))
    }

    /// All that it may write.
    pub(crate) fn written(&self) -> impl Iterator<Item = Fact> {
        self.writes.iter().flatten().copied()
    }

    pub(crate) fn has_writes(&self) -> bool {
        self.written().next().is_some()
    }

    pub(crate) fn surely_clears(&self, plane: Plane) -> bool {
        let clears = |it: &Vec<Fact>| it.binary_search(&(plane, false)).is_ok();
        !self.writes.is_empty() && self.writes.iter().all(clears)
    }

    /// About what it takes in memory, with the allocator's share.
    pub(crate) fn bytes(&self) -> usize {
        let facts = self.tested().count() + self.written().count();
        size_of::<Fact>() * facts + 64 * (4 + self.present.len() + self.writes.len())
    }
}

/// Every win condition comes down to a cell that must match somewhere, or nowhere.
#[derive(Clone)]
pub(crate) struct Condition {
    pub(crate) cell: Cell,
    pub(crate) must_match: bool,
}
