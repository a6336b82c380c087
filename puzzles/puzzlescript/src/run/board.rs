//! The board during a turn.

use crate::planes::{Planes, WORD, has_any_bit};
use crate::program::{Pattern, Program, Slot};

pub(crate) struct Board {
    pub(crate) planes: Planes,
    /// For each slot, false only if it is empty.
    pub(super) is_used: Vec<bool>,
    /// A bit for each rule, off only if the rule cannot match.
    awake: Vec<u64>,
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
    is_used: Vec<bool>,
    awake: Vec<u64>,
}

impl Board {
    pub(super) fn new(program: &Program) -> Self {
        Self {
            planes: program.slots.start.clone(),
            is_used: vec![false; program.sleepers.len()],
            awake: vec![0; program.rules.len().div_ceil(WORD)],
            marks: vec![0; program.mark_count],
            marked: Vec::new(),
        }
    }

    pub(super) fn put_objects(&mut self, program: &Program, objects: &[u64]) {
        program
            .slots
            .objects_mut(&mut self.planes)
            .copy_from_slice(objects);
        self.survey(program);
    }

    #[inline]
    pub(super) fn save(&self, program: &Program, snapshot: &mut Snapshot) {
        program
            .slots
            .objects(&self.planes)
            .clone_into(&mut snapshot.objects);
        snapshot.is_used.clone_from(&self.is_used);
        snapshot.awake.clone_from(&self.awake);
    }

    /// The board must have no movements.
    #[inline]
    pub(super) fn restore(&mut self, program: &Program, snapshot: &Snapshot) {
        program
            .slots
            .objects_mut(&mut self.planes)
            .copy_from_slice(&snapshot.objects);
        self.is_used.copy_from_slice(&snapshot.is_used);
        self.awake.copy_from_slice(&snapshot.awake);
    }

    /// Finds which slots are empty, and lets the rules that need them sleep.
    pub(super) fn survey(&mut self, program: &Program) {
        self.is_used.fill(false);
        self.awake.fill(0);
        let slots = &program.slots;
        for slot in slots
            .changing
            .clone()
            .chain(slots.fleeting.end..self.is_used.len())
        {
            if has_any_bit(self.planes.plane(slots.shape, slot)) {
                self.note_use(program, slot);
            }
        }
    }

    /// To be called when `pattern` has been written.
    #[inline]
    pub(super) fn note_writes(&mut self, program: &Program, pattern: &Pattern) {
        for &slot in &pattern.fills {
            self.note_use(program, slot);
        }
    }

    #[inline]
    fn note_use(&mut self, program: &Program, slot: Slot) {
        if !self.is_used[slot] {
            self.is_used[slot] = true;
            for &(index, rules) in &program.sleepers[slot] {
                self.awake[index] |= rules;
            }
        }
    }

    /// The first rule that is awake, from `first` on and before `end`.
    #[inline]
    pub(super) fn next_awake(&self, mut first: usize, end: usize) -> Option<usize> {
        while first < end {
            let ahead = self.awake[first / WORD] >> (first % WORD);
            if ahead != 0 {
                return Some(first + ahead.trailing_zeros() as usize).filter(|&it| it < end);
            }
            first = (first / WORD + 1) * WORD;
        }
        None
    }

    #[inline]
    pub(super) fn erase(&mut self, program: &Program, slots: impl IntoIterator<Item = Slot>) {
        for slot in slots {
            if self.is_used[slot] {
                self.is_used[slot] = false;
                self.planes.plane_mut(program.slots.shape, slot).fill(0);
            }
        }
    }

    /// Erases all that a turn has only while it lasts, however far it came.
    pub(super) fn erase_fleeting(&mut self, program: &Program) {
        let slots = &program.slots;
        self.planes.words[slots.shape.span(slots.fleeting.clone())].fill(0);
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
