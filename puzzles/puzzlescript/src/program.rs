//! A game fitted to one level: only the planes and rules that can matter there, with every test and
//! write turned into an address.

use std::ops::Range;

use statewalk_kit::Direction;

use crate::game::{Hidden, Plane};
use crate::layout::Layout;
use crate::planes::{Chunk, Planes, Shape, WORD};
use crate::syntax::Commands;

/// The place of a plane on a level's board.
pub(crate) type Slot = usize;

/// A set of slots in one word, so slots that are 64 apart stand for each other.
pub(crate) type SlotMask = u64;

#[inline]
pub(crate) fn slot_mask(slots: impl IntoIterator<Item = Slot>) -> SlotMask {
    slots
        .into_iter()
        .fold(0, |mask, slot| mask | 1 << (slot % WORD))
}

pub(crate) struct Program {
    pub(crate) slots: Slots,
    pub(crate) has_start_turn: bool,
    pub(crate) hidden: Hidden,
    pub(crate) rules: Vec<Rule>,
    /// Indices of `rules`, for each move.
    pub(crate) inputs: [Range<usize>; 5],
    pub(crate) groups: Vec<Group>,
    pub(crate) early: Vec<Block>,
    pub(crate) late: Vec<Stretch>,
    /// For each slot, the rules that sleep while it is empty: words of a set, with their indices.
    pub(crate) sleepers: Vec<Vec<(usize, u64)>>,
    /// The layers in which something can have a direction.
    pub(crate) layers: Vec<Layer>,
    /// One for each layer of each cell if any rule is rigid, and otherwise 0.
    pub(crate) mark_count: usize,
    /// If a player must move: the slot of the players' origins, and what matches where one has left.
    pub(crate) departure: Option<(Slot, Pattern)>,
    /// What must match somewhere for a win, or nowhere.
    pub(crate) conditions: Vec<(Pattern, bool)>,
}

/// Where the planes are. The objects that can change come first, so they are copied in one piece.
pub(crate) struct Slots {
    pub(crate) shape: Shape,
    /// By slot. One more slot, the last, is on in every cell.
    pub(crate) planes: Vec<Plane>,
    /// By plane. One that is never on has none.
    pub(crate) of: Vec<Option<Slot>>,
    pub(crate) changing: Range<Slot>,
    /// The movements and the origins, which are empty between turns.
    pub(crate) fleeting: Range<Slot>,
    pub(crate) movements: Range<Slot>,
    /// The board that the level was fitted to.
    pub(crate) start: Planes,
}

impl Slots {
    pub(crate) fn everywhere(&self) -> Slot {
        self.planes.len()
    }

    /// The planes of `layout`, in their slots.
    pub(crate) fn board(&self, layout: &Layout) -> Planes {
        let (shape, mut board) = (self.shape, Planes::new(self.shape, self.planes.len() + 1));
        for (slot, &plane) in self.planes.iter().enumerate() {
            board
                .plane_mut(shape, slot)
                .copy_from_slice(layout.planes.plane(shape, plane));
        }
        board.plane_mut(shape, self.everywhere()).fill(u64::MAX);
        board
    }

    /// The part of `planes` that differs between positions.
    #[inline]
    pub(crate) fn objects<'a>(&self, planes: &'a Planes) -> &'a [u64] {
        &planes.words[self.shape.span(self.changing.clone())]
    }

    #[inline]
    pub(crate) fn objects_mut<'a>(&self, planes: &'a mut Planes) -> &'a mut [u64] {
        &mut planes.words[self.shape.span(self.changing.clone())]
    }

    /// The board with these [`objects`](Self::objects).
    pub(crate) fn with_objects(&self, objects: &[u64]) -> Planes {
        let mut planes = self.start.clone();
        self.objects_mut(&mut planes).copy_from_slice(objects);
        planes
    }

    /// `planes`, which are in slots, under the game's numbers.
    pub(crate) fn layout(&self, planes: &Planes) -> Layout {
        let shape = self.shape;
        let mut layout = Planes::new(shape, self.of.len());
        for (slot, &plane) in self.planes.iter().enumerate() {
            layout
                .plane_mut(shape, plane)
                .copy_from_slice(planes.plane(shape, slot));
        }
        Layout {
            shape,
            planes: layout,
        }
    }
}

/// Some of the late rules. If they leave a board as it was, they do so for as long as the objects that
/// they touch stay as they are.
pub(crate) struct Stretch {
    pub(crate) blocks: Vec<Block>,
    pub(crate) touches: SlotMask,
    pub(crate) writes: Vec<Slot>,
}

/// The rules of one loop, or some that are in no loop.
pub(crate) struct Block {
    pub(crate) is_loop: bool,
    pub(crate) rules: Range<usize>,
}

pub(crate) struct Group {
    pub(crate) rules: Range<usize>,
    /// Counts the groups that have a rigid rule, from 1. It is 0 for the others.
    pub(crate) rigid_number: u8,
    pub(crate) is_random: bool,
    /// It is random, or some rule of it has `random` or `randomdir` in a cell.
    pub(crate) has_chance: bool,
}

/// It is among the `causes` of every rule, and stands for the start of its group.
pub(crate) const FIRST_PASS: u64 = 1 << 63;

pub(crate) struct Rule {
    /// Slots that must not be empty.
    pub(crate) needs: SlotMask,
    /// What is looked for first. Most rules have no more.
    pub(crate) pattern: Pattern,
    /// If it is a guard: how many of the next rules cannot match unless its pattern does.
    pub(crate) guarded: usize,
    pub(crate) method: Method,
    /// Each has a pattern for each of its segments.
    pub(crate) brackets: Vec<Vec<Pattern>>,
    /// The objects that it writes.
    pub(crate) writes: SlotMask,
    /// Once it has been applied, it can do more only after a rule of its group has made a change,
    /// and only if that rule's `effects` share a bit with its `causes`.
    pub(crate) causes: u64,
    pub(crate) effects: u64,
    pub(crate) group: usize,
    pub(crate) rigid_number: u8,
    pub(crate) direction: Direction,
    pub(crate) commands: Commands,
    /// The most work that it takes to test or write one match, and to look for all.
    pub(crate) steps_per_match: usize,
    pub(crate) steps: usize,
}

/// How the matches of a rule are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// All at once, as none can affect another. Its `brackets` are the others, which only test.
    Bulk,
    /// One by one. Its `pattern` is all that it has.
    InOrder,
    /// Each combination of the matches of its `brackets`, among which is its `pattern`.
    Combined,
}

/// Cells side by side. A match is known by the cell of its *anchor*: the one with the rarest test.
#[derive(Clone)]
pub(crate) struct Pattern {
    /// One of these must be on at the anchor.
    pub(crate) anchor: Test,
    /// Where the anchor may be, as the edges and all that is constant allow: each chunk that has such
    /// cells, after the index of its first word.
    pub(crate) sites: Vec<(u32, Chunk)>,
    /// A guess at how many cells have its anchor.
    pub(crate) frequency: usize,
    pub(crate) tests: Vec<Test>,
    pub(crate) writes: Vec<Write>,
    /// For each cell that is written at random, the writes of which one list is drawn.
    pub(crate) draws: Vec<Vec<Vec<Write>>>,
    /// The slots in which those may set bits.
    pub(crate) fills: Vec<Slot>,
    /// For each cell that a rigid rule marks, its offset from the anchor and the layers.
    pub(crate) marks: Vec<(isize, Vec<usize>)>,
    /// How many of its cells come before the anchor, and how many there are.
    pub(crate) lead: usize,
    pub(crate) length: usize,
}

/// Asks that one of some planes is on in a cell, or that none is.
#[derive(Clone)]
pub(crate) struct Test {
    /// The word of each plane's bit, if the anchor is in cell 0, and the bit's place in that word.
    pub(crate) first: u32,
    pub(crate) others: Vec<u32>,
    pub(crate) shift: u8,
    /// All ones if none must be on.
    pub(crate) negation: u64,
}

#[derive(Clone)]
pub(crate) struct Write {
    /// Of the bit, if the anchor is in cell 0.
    pub(crate) address: usize,
    pub(crate) value: bool,
}

pub(crate) struct Layer {
    pub(crate) number: usize,
    /// The address and the slot of each of its objects that can change.
    pub(crate) objects: Vec<(usize, SlotMask)>,
    pub(crate) lane_mask: SlotMask,
    pub(crate) lanes: Vec<Lane>,
}

/// The movement of one layer in one direction.
pub(crate) struct Lane {
    pub(crate) slot: Slot,
    pub(crate) step: isize,
    /// The cells from which neither the edge nor a constant object is in the way.
    pub(crate) open: Vec<u64>,
}
