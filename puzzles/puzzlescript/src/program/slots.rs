//! Where the planes of a level are on the machine's board.

use std::ops::Range;

use itertools::Itertools;

use crate::names::Plane;
use crate::planes::Planes;
use crate::reach::Reach;

/// The place of a plane on the board.
pub(crate) type Slot = usize;

/// A set of slots, in which those that are 128 apart stand for each other.
pub(crate) type SlotMask = u128;

pub(crate) fn slot_mask(slots: impl IntoIterator<Item = Slot>) -> SlotMask {
    slots
        .into_iter()
        .fold(0, |mask, slot| mask | 1 << (slot % 128))
}

pub(crate) fn slots_in(mut mask: SlotMask) -> impl Iterator<Item = Slot> {
    std::iter::from_fn(move || {
        let slot = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(slot)
    })
}

/// The words of the objects that can change.
pub(crate) type Objects = Vec<u64>;

/// First come the objects that can change, so that they are copied in one piece. Then come the
/// movements and the origins, which are empty between turns, and last the constant objects.
pub(crate) struct Slots {
    /// For each plane of the whole game. One that is left out or never on has none.
    pub(crate) of: Vec<Option<Slot>>,
    /// For each slot.
    planes: Vec<Option<Plane>>,
    /// The planes of the first slots.
    pub(crate) changing: Vec<Plane>,
    /// The words of those, and of the next.
    pub(crate) objects: Range<usize>,
    pub(crate) fleeting: Range<usize>,

    /// The slots of the constant objects.
    pub(crate) constant: SlotMask,
    /// The board that the level was fitted to.
    pub(crate) start: Planes,
}

impl Slots {
    pub(super) fn new(reach: &Reach) -> Self {
        let (view, objects) = (&reach.game.view, reach.game.names.object_count);
        let used = (0..view.len()).filter(|&it| reach.is_ever_on[it]);
        let planes = used.sorted_by_key(|&it| !reach.varies(it)).collect_vec();
        let varying = planes.partition_point(|&it| reach.varies(it));
        let changing = planes[..varying].partition_point(|&it| it < objects);
        let mut of = vec![None; view.len()];
        for (slot, &plane) in planes.iter().enumerate() {
            of[plane] = Some(slot);
        }
        Self {
            start: reach.start.renumbered(&of, planes.len()),
            of: view.iter().map(|&plane| of[plane?]).collect(),
            objects: reach.start.shape.span(0..changing),
            fleeting: reach.start.shape.span(changing..varying),

            constant: slot_mask(varying..planes.len()),
            changing: planes[..changing].to_vec(),
            planes: planes.into_iter().map(Some).collect(),
        }
    }

    /// The slot of `plane`, if it is an object that can change.
    pub(crate) fn of_changing(&self, plane: Plane) -> Option<Slot> {
        self.changing.binary_search(&plane).ok()
    }

    pub(super) fn mask(&self, planes: impl Iterator<Item = Plane>) -> SlotMask {
        slot_mask(planes.filter_map(|plane| self.of[plane]))
    }

    /// A board that has the game's numbers, in slots.
    pub(crate) fn pack(&self, whole: &Planes) -> Planes {
        whole.renumbered(&self.of, self.planes.len())
    }

    pub(crate) fn unpack(&self, board: &Planes) -> Planes {
        board.renumbered(&self.planes, self.of.len())
    }

    pub(crate) fn objects<'a>(&self, board: &'a Planes) -> &'a [u64] {
        &board.words[self.objects.clone()]
    }

    /// The board with these [`objects`](Self::objects).
    pub(crate) fn board(&self, objects: &[u64]) -> Planes {
        let mut board = self.start.clone();
        board.words[self.objects.clone()].copy_from_slice(objects);
        board
    }
}
