//! The board during a turn.

use std::ops::Range;

use crate::planes::{Planes, WORD, has_bit, ones};
use crate::program::{Pattern, Program, Slot, SlotMask, slot_mask};

pub(crate) struct Board {
    pub(crate) planes: Planes,
    /// A bit for each rule, off only if it cannot match. Then one for each slot, off only if it is empty.
    flags: Vec<u64>,
    /// The bit of the first slot.
    first_slot: usize,
    /// The slots that may not be empty.
    pub(super) used: SlotMask,
    /// The objects that may have changed in this move.
    pub(crate) written: SlotMask,
    /// Which objects the last survey found, and the flags for those.
    found: Vec<u64>,
    surveyed: Snapshot,
    /// The rigid group, or 0, of each cell of each layer in turn.
    pub(super) marks: Vec<u8>,
    /// The indices of the `marks` that are not 0.
    pub(super) marked: Vec<usize>,
}

/// A board between turns.
#[derive(Default)]
pub(super) struct Snapshot {
    /// The words of the objects that can change.
    pub(super) objects: Vec<u64>,
    flags: Vec<u64>,
    used: SlotMask,
}

impl Board {
    pub(super) fn new(program: &Program) -> Self {
        let first_slot = program.rules.len().next_multiple_of(WORD);
        Self {
            planes: program.slots.start.clone(),
            flags: vec![0; (first_slot + program.sleepers.len()).div_ceil(WORD)],
            first_slot,
            used: 0,
            written: 0,
            found: vec![0; program.slots.changing.len().div_ceil(WORD)],
            surveyed: Snapshot::default(),
            marks: vec![0; program.mark_count],
            marked: Vec::new(),
        }
    }

    pub(super) fn put_objects(&mut self, program: &Program, objects: &[u64]) {
        program
            .slots
            .objects_mut(&mut self.planes)
            .copy_from_slice(objects);
        self.written = SlotMask::MAX;
        self.survey(program);
    }

    #[inline]
    pub(super) fn save(&self, program: &Program, snapshot: &mut Snapshot) {
        program
            .slots
            .objects(&self.planes)
            .clone_into(&mut snapshot.objects);
        snapshot.flags.clone_from(&self.flags);
        snapshot.used = self.used;
    }

    /// The board must have no movements, and `snapshot` must be of this move.
    #[inline]
    pub(super) fn restore(&mut self, program: &Program, snapshot: &Snapshot) {
        if self.written != 0 {
            program
                .slots
                .objects_mut(&mut self.planes)
                .copy_from_slice(&snapshot.objects);
        }
        self.flags.copy_from_slice(&snapshot.flags);
        self.used = snapshot.used;
    }

    /// Finds which slots are empty, and lets the rules that need them sleep.
    pub(super) fn survey(&mut self, program: &Program) {
        let (slots, mut is_new) = (&program.slots, self.surveyed.flags.is_empty());
        let mut planes = slots.objects(&self.planes).chunks_exact(slots.shape.words);
        for found in &mut self.found {
            let mut bits = 0;
            for (bit, plane) in (0..WORD).zip(planes.by_ref()) {
                bits |= u64::from(plane.iter().any(|&word| word != 0)) << bit;
            }
            is_new |= std::mem::replace(found, bits) != bits;
        }
        if !is_new {
            self.flags.copy_from_slice(&self.surveyed.flags);
            self.used = self.surveyed.used;
            return;
        }
        self.flags.fill(0);
        self.used = 0;
        let (found, constant) = (
            std::mem::take(&mut self.found),
            slots.fleeting.end..program.sleepers.len(),
        );
        for slot in ones(found.iter().copied()).chain(constant) {
            self.note_use(program, slot);
        }
        self.found = found;
        self.surveyed.flags.clone_from(&self.flags);
        self.surveyed.used = self.used;
    }

    /// To be called when `pattern` has been written.
    #[inline]
    pub(super) fn note_writes(&mut self, program: &Program, pattern: &Pattern) {
        for &slot in &pattern.fills {
            self.note_use(program, slot);
        }
    }

    #[inline]
    pub(super) fn is_used(&self, slot: Slot) -> bool {
        has_bit(&self.flags, self.first_slot + slot)
    }

    #[inline]
    fn note_use(&mut self, program: &Program, slot: Slot) {
        if !self.is_used(slot) {
            self.flags[(self.first_slot + slot) / WORD] |= slot_mask([slot]);
            self.used |= slot_mask([slot]);
            for &(index, rules) in &program.sleepers[slot] {
                self.flags[index] |= rules;
            }
        }
    }

    /// A bit for each rule that is awake, from `first` to the end of its word.
    #[inline]
    pub(super) fn awake_from(&self, first: usize) -> u64 {
        self.flags[first / WORD] >> (first % WORD)
    }

    /// Whether enough of the `count` rules from `first` on may be awake to be worth their guard.
    #[inline]
    pub(super) fn has_many_awake(&self, first: usize, count: usize) -> bool {
        first % WORD + count >= WORD || {
            let awake = self.awake_from(first) & ((1 << count) - 1);
            (0..3).fold(awake, |bits, _| bits & bits.wrapping_sub(1)) != 0
        }
    }

    /// Empties `slots`, which still count as used.
    #[inline]
    pub(super) fn erase(&mut self, program: &Program, slots: Range<Slot>) {
        self.planes.words[program.slots.shape.span(slots)].fill(0);
    }

    /// Erases all that a turn has only while it lasts, however far it came.
    pub(super) fn erase_fleeting(&mut self, program: &Program) {
        self.erase(program, program.slots.fleeting.clone());
        self.erase_marks();
    }

    /// Marks `layers` of `cell` for a rigid group, unless all are marked. Returns whether it did.
    pub(super) fn mark(
        &mut self,
        program: &Program,
        cell: usize,
        layers: &[usize],
        group: u8,
    ) -> bool {
        let indices = layers
            .iter()
            .map(|it| it * program.slots.shape.cells() + cell);
        if indices.clone().all(|index| self.marks[index] > 0) {
            return false;
        }
        for index in indices {
            // The reference blends a new number with an old one like this.
            self.marks[index] |= group;
            self.marked.push(index);
        }
        true
    }

    #[inline]
    pub(super) fn erase_marks(&mut self) {
        for index in self.marked.drain(..) {
            self.marks[index] = 0;
        }
    }
}
