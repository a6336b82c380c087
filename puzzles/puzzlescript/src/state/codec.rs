//! Between a board and its bytes.
//!
//! The first bit says whether the level is won. Then come fields, each for some bits of the board
//! of which only so many can be on at once. It holds their numbers, in order and padded with zeros.
//! Crates are one field, with a number for each crate; what can multiply has a field for each cell.
//! Both ways, only what differs from a known board is visited.

use std::collections::BTreeMap;

use super::State;
use super::population::Populations;
use super::transient::transient_planes;
use crate::game::Game;
use crate::layout::Layout;
use crate::planes::{CHUNK, Planes, Shape, WORD, is_empty, ones, ones_from, zip_words};
use crate::program::{Slot, SlotMask, Slots, slot_mask};
use crate::reach::Reach;

#[inline]
pub(crate) fn is_won(bytes: &[u8]) -> bool {
    bytes[0] & 1 != 0
}

#[inline]
pub(crate) fn mark_won(bytes: &mut [u8]) {
    bytes[0] |= 1;
}

struct Field {
    /// The index of its first bit.
    start: usize,
    /// How many numbers it has, and the bits of each.
    count: usize,
    width: usize,
    /// The addresses of its bits on the board, which have the numbers from 1.
    addresses: Vec<usize>,
    /// The slots that those are in.
    slots: Vec<Slot>,
    mask: SlotMask,
}

/// Which field a bit of the board is in, and its number there. That is 0 for a constant one.
#[derive(Clone, Copy, Default)]
struct Code {
    field: u32,
    number: u32,
}

pub(crate) struct Codec {
    shape: Shape,
    fields: Vec<Field>,
    /// By address on the board.
    codes: Vec<Code>,
    /// For each bit of a state after the first, the index of its field.
    owners: Vec<usize>,
}

impl Codec {
    pub(crate) fn new(game: &Game, start: &Layout, reach: &Reach, slots: &Slots) -> Self {
        let shape = slots.shape;
        let is_transient = transient_planes(game, |_| true);
        // The cells that have yet to get a field, for each slot.
        let mut cells: Vec<Vec<usize>> = Vec::new();
        for &plane in &slots.planes[slots.changing.clone()] {
            let lasts = |&cell: &usize| !is_transient[plane] || start.has(plane, cell);
            cells.push(ones(reach.varying(plane)).filter(lasts).collect());
        }
        let mut codec = Self {
            shape,
            fields: Vec::new(),
            codes: vec![Code::default(); shape.address(slots.changing.end)],
            owners: Vec::new(),
        };

        let populations = Populations::new(game, start);
        let sets = slots
            .changing
            .clone()
            .filter_map(|it| populations.around(slots.planes[it]));
        let mut sets: Vec<_> = sets.collect();
        sets.sort_by_key(|(objects, count)| (*count, usize::MAX - objects.len()));
        for (objects, count) in sets {
            let members = objects.iter().filter_map(|&it| slots.of[it]);
            let mut members: Vec<Slot> = members.filter(|it| slots.changing.contains(it)).collect();
            members.sort_unstable();
            let bits = members
                .iter()
                .flat_map(|&slot| cells[slot].iter().map(move |&it| (slot, it)));
            let bits: Vec<(Slot, usize)> = bits.collect();
            if count * width_for(bits.len()) < width_by_cell(&bits) {
                codec.add_field(&bits, count);
                for slot in members {
                    cells[slot].clear();
                }
            }
        }

        let mut places: BTreeMap<(usize, usize), Vec<(Slot, usize)>> = BTreeMap::new();
        for (slot, cells) in cells.iter().enumerate() {
            let layer = game.names.layer(slots.planes[slot]);
            for &cell in cells {
                places.entry((layer, cell)).or_default().push((slot, cell));
            }
        }
        for bits in places.values() {
            codec.add_field(bits, 1);
        }
        codec
    }

    /// The state of `board`, without any objects that it has no room for.
    pub(crate) fn encode(&self, board: &Planes) -> State {
        let mut state = State::zeroed((1 + self.owners.len()).div_ceil(8));
        for field in self.fields.iter().filter(|field| field.count > 1) {
            self.encode_list(field, board, &mut state);
        }
        let words = board.words.iter().copied().take(self.codes.len() / WORD);
        for code in ones(words)
            .map(|it| self.codes[it])
            .filter(|it| it.number > 0)
        {
            let field = &self.fields[code.field as usize];
            if field.count == 1 && read(&state, field.start, field.width) == 0 {
                toggle(&mut state, field.start, code.number as usize);
            }
        }
        state
    }

    /// Turns `bytes`, the state of a board whose changing objects were `old`, into that of `board`.
    /// Returns whether they differ.
    #[inline]
    pub(crate) fn encode_changes(&self, old: &[u64], board: &Planes, bytes: &mut [u8]) -> bool {
        let (first, mut last_list, mut differs) = (self.shape.words, None, false);
        let (new, mut next) = (&board.words[first..first + old.len()], 0);
        while let Some(index) = next_difference(old, new, next) {
            next = index + 1;
            for address in ones_from((first + index) * WORD, old[index] ^ new[index]) {
                let code = self.codes[address];
                assert!(code.number > 0, "a bit changed that was taken for constant");
                let field = &self.fields[code.field as usize];
                if field.count == 1 {
                    toggle(bytes, field.start, code.number as usize);
                } else if last_list.replace(code.field) != Some(code.field) {
                    let has_room = self.encode_list(field, board, bytes);
                    assert!(has_room, "objects multiplied that were taken not to");
                }
                differs = true;
            }
        }
        differs
    }

    /// Calls `emit` with the address of each bit of the board that `bytes` has on.
    #[inline]
    pub(crate) fn for_each_object(&self, bytes: &[u8], mut emit: impl FnMut(usize)) {
        let mut bit = 1;
        while let Some(found) = next_one(bytes.len(), bit, |at| bits_from(bytes, at)) {
            let field = &self.fields[self.owners[found - 1]];
            bit = field.start;
            for _ in 0..field.count {
                if let number @ 1.. = read(bytes, bit, field.width) {
                    emit(field.addresses[number - 1]);
                }
                bit += field.width;
            }
        }
    }

    /// Turns `board`, whose state is `old`, into the board of the state `new`. Returns the slots
    /// that may have changed.
    #[inline]
    pub(crate) fn decode_changes(&self, old: &[u8], new: &[u8], board: &mut Planes) -> SlotMask {
        let (mut bit, mut changed) = (1, 0);
        let differences = |at| bits_from(old, at) ^ bits_from(new, at);
        while let Some(found) = next_one(old.len(), bit, differences) {
            let field = &self.fields[self.owners[found - 1]];
            (bit, changed) = (field.start, changed | field.mask);
            for _ in 0..field.count {
                let (old, new) = (read(old, bit, field.width), read(new, bit, field.width));
                if old > 0 {
                    board.flip(field.addresses[old - 1]);
                }
                if new > 0 {
                    board.flip(field.addresses[new - 1]);
                }
                bit += field.width;
            }
        }
        changed
    }

    /// Returns whether the field has room for all.
    fn encode_list(&self, field: &Field, board: &Planes, bytes: &mut [u8]) -> bool {
        let (mut start, end) = (field.start, field.start + field.count * field.width);
        let mut put =
            |start, number| toggle(bytes, start, read(bytes, start, field.width) ^ number);
        for &slot in &field.slots {
            for (index, &word) in board.plane(self.shape, slot).iter().enumerate() {
                for address in ones_from(self.shape.address(slot) + index * WORD, word) {
                    if let number @ 1.. = self.codes[address].number {
                        if start == end {
                            return false;
                        }
                        put(start, number as usize);
                        start += field.width;
                    }
                }
            }
        }
        (start..end).step_by(field.width).for_each(|it| put(it, 0));
        true
    }

    /// Adds a field for `bits`, given by slot and cell, of which at most `count` are on.
    #[expect(clippy::cast_possible_truncation, reason = "the limits on size")]
    fn add_field(&mut self, bits: &[(Slot, usize)], count: usize) {
        let addresses = bits
            .iter()
            .map(|&(slot, cell)| self.shape.address(slot) + cell);
        let mut field = Field {
            start: 1 + self.owners.len(),
            count,
            width: width_for(bits.len()),
            addresses: addresses.collect(),
            mask: slot_mask(bits.iter().map(|&(slot, _)| slot)),
            slots: bits.iter().map(|&(slot, _)| slot).collect(),
        };
        field.slots.dedup();
        for (&address, number) in field.addresses.iter().zip(1..) {
            let field = self.fields.len() as u32;
            self.codes[address] = Code { field, number };
        }
        let end = self.owners.len() + count * field.width;
        self.owners.resize(end, self.fields.len());
        self.fields.push(field);
    }
}

/// The bits of a number from 0 to `largest`.
fn width_for(largest: usize) -> usize {
    (usize::BITS - largest.leading_zeros()) as usize
}

/// What `bits` would take with a field for each cell.
fn width_by_cell(bits: &[(Slot, usize)]) -> usize {
    let mut cells: Vec<usize> = bits.iter().map(|&(_, cell)| cell).collect();
    cells.sort_unstable();
    cells
        .chunk_by(|a, b| a == b)
        .map(|it| width_for(it.len()))
        .sum()
}

/// The first word from `start` on in which two boards differ.
#[inline]
fn next_difference(old: &[u64], new: &[u64], start: usize) -> Option<usize> {
    let (old, new) = (&old[start..], &new[start..]);
    let chunks = old.as_chunks::<CHUNK>().0.iter().zip(new.as_chunks().0);
    let same = CHUNK
        * chunks
            .take_while(|(old, new)| is_empty(zip_words(**old, **new, |a, b| a ^ b)))
            .count();
    let mut words = old[same..].iter().zip(&new[same..]);
    Some(start + same + words.position(|(old, new)| old != new)?)
}

/// The first bit from `start` on that is on, in `len` bytes that are read like [`bits_from`].
#[inline]
fn next_one(len: usize, mut start: usize, bits_from: impl Fn(usize) -> u64) -> Option<usize> {
    while start / 8 < len {
        if let bits @ 1.. = bits_from(start) {
            return Some(start + bits.trailing_zeros() as usize);
        }
        start = start / 8 * 8 + WORD;
    }
    None
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the limits on size")]
fn read(bytes: &[u8], start: usize, width: usize) -> usize {
    bits_from(bytes, start) as usize & ((1 << width) - 1)
}

/// The bits from `start` to the end of the eighth byte.
#[inline]
fn bits_from(bytes: &[u8], start: usize) -> u64 {
    let bytes = &bytes[start / 8..];
    let word = match bytes.first_chunk() {
        Some(&chunk) => u64::from_le_bytes(chunk),
        None => bytes
            .iter()
            .rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    word >> (start % 8)
}

#[inline]
fn toggle(bytes: &mut [u8], start: usize, number: usize) {
    let (mut rest, mut index) = (number << (start % 8), start / 8);
    while rest != 0 {
        bytes[index] ^= rest.to_le_bytes()[0];
        (rest, index) = (rest >> 8, index + 1);
    }
}
