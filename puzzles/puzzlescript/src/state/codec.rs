//! Between a board and its bytes.
//!
//! The first bit is left for a flag. Then come fields, each for some bits of the board of which only
//! so many can be on at once. It holds their numbers, in order and padded with zeros. Crates are one
//! field, with a number for each crate; what can multiply has a field for each cell. Both ways, only
//! what differs from a known board is visited.

use std::cmp::Reverse;

use itertools::Itertools;
use statewalk::Compact;

use super::population::{populations, transient_planes};
use crate::planes::{Planes, WORD, has_bit, ones, ones_from};
use crate::program::Slots;
use crate::reach::Reach;

struct Field {
    /// The index of its first bit.
    start: usize,
    /// How many numbers it has, and the bits of each.
    count: usize,
    width: usize,
    /// The addresses of its bits on the board, which have the numbers from 1.
    addresses: Vec<usize>,
    /// The same as indices of words, each with a mask.
    words: Vec<(usize, u64)>,
}

pub(crate) struct Codec {
    fields: Vec<Field>,
    /// For each address on the board, the index of its field and its number there, or 0 if it is constant.
    codes: Vec<(u32, u32)>,
    /// For each bit of a state after the first, the index of its field.
    owners: Vec<usize>,
}

impl Codec {
    pub(crate) fn new(reach: &Reach, slots: &Slots) -> Self {
        let (shape, is_transient) = (reach.start.shape, transient_planes(&reach.game));
        // For each slot, the bits that have yet to get a field: a layer and a cell, and an address.
        let mut bits = Vec::new();
        for (slot, &plane) in slots.changing.iter().enumerate() {
            let lasts = |&cell: &usize| !is_transient[plane] || has_bit(&reach.start[plane], cell);
            let bit = |cell| {
                (
                    (reach.game.names[plane].layer, cell),
                    shape.address(slot) + cell,
                )
            };
            let varying = reach.varying(plane);
            bits.push(ones(&varying).filter(lasts).map(bit).collect_vec());
        }
        let mut codec = Self {
            fields: Vec::new(),
            codes: vec![(0, 0); slots.objects.end * WORD],
            owners: Vec::new(),
        };
        let sets = populations(reach, &slots.changing).into_iter();
        for (objects, count) in sets.sorted_by_key(|it| (it.1, Reverse(it.0.len()))) {
            let members = objects.iter().filter_map(|&it| slots.of_changing(it));
            let own = members.clone().flat_map(|slot| &bits[slot]).collect_vec();
            let cells = own
                .iter()
                .map(|it| it.0.1)
                .sorted_unstable()
                .dedup_with_count();
            if count * width_for(own.len()) < cells.map(|it| width_for(it.0)).sum() {
                codec.add_field(own.iter().map(|it| it.1).collect(), count);
                members.for_each(|slot| bits[slot].clear());
            }
        }
        let rest = bits.into_iter().flatten().sorted_unstable();
        for place in rest.as_slice().chunk_by(|a, b| a.0 == b.0) {
            codec.add_field(place.iter().map(|it| it.1).collect(), 1);
        }
        codec
    }

    /// The bytes of `board`, without any objects that they have no room for.
    pub(crate) fn encode(&self, board: &Planes) -> Compact {
        let mut bytes = Compact::zeroed((1 + self.owners.len()).div_ceil(8));
        for field in &self.fields {
            self.encode_field(field, board, &mut bytes);
        }
        bytes
    }

    /// Turns `bytes`, those of a board whose changing objects were `old`, into those of `board`.
    /// Returns whether they differ.
    pub(crate) fn encode_changes(&self, old: &[u64], board: &Planes, bytes: &mut [u8]) -> bool {
        let (first, mut last) = (board.shape.words, None);
        let (new, mut next) = (&board.words[first..first + old.len()], 0);
        while let Some(same) = old[next..]
            .iter()
            .zip(&new[next..])
            .position(|it| it.0 != it.1)
        {
            let index = next + same;
            next = index + 1;
            for address in ones_from((first + index) * WORD, old[index] ^ new[index]) {
                let (field, number) = self.codes[address];
                assert!(number > 0, "a bit changed that was taken for constant");
                let (is_new, field) = (
                    last.replace(field) != Some(field),
                    &self.fields[field as usize],
                );
                if field.count == 1 {
                    toggle(bytes, field.start, number as usize);
                } else if is_new {
                    let has_room = self.encode_field(field, board, bytes);
                    assert!(has_room, "objects multiplied that were taken not to");
                }
            }
        }
        last.is_some()
    }

    /// Calls `flip` with each address whose bit must flip for the board of `old` to become that of
    /// `new`. Some may come twice, but not if `old` is empty, which stands for a board with nothing.
    #[inline]
    pub(crate) fn decode_changes(&self, old: &[u8], new: &[u8], mut flip: impl FnMut(usize)) {
        let mut bit = 1;
        while bit <= self.owners.len() {
            let differences = bits_from(old, bit) ^ bits_from(new, bit);
            if differences == 0 {
                bit = bit / 8 * 8 + WORD;
                continue;
            }
            let field = &self.fields[self.owners[bit + differences.trailing_zeros() as usize - 1]];
            bit = field.start;
            for _ in 0..field.count {
                for bytes in [old, new] {
                    if let number @ 1.. = read(bytes, bit, field.width) {
                        flip(field.addresses[number - 1]);
                    }
                }
                bit += field.width;
            }
        }
    }

    /// Returns whether the field has room for all.
    fn encode_field(&self, field: &Field, board: &Planes, bytes: &mut [u8]) -> bool {
        let (mut start, end) = (field.start, field.start + field.count * field.width);
        let mut put =
            |start, number| toggle(bytes, start, read(bytes, start, field.width) ^ number);
        for &(index, mask) in &field.words {
            for address in ones_from(index * WORD, board.words[index] & mask) {
                if start == end {
                    return false;
                }
                put(start, self.codes[address].1 as usize);
                start += field.width;
            }
        }
        (start..end).step_by(field.width).for_each(|it| put(it, 0));
        true
    }

    /// Adds a field for `addresses`, which are in order, and of which at most `count` are on.
    #[expect(clippy::cast_possible_truncation, reason = "the limits on size")]
    fn add_field(&mut self, addresses: Vec<usize>, count: usize) {
        for (&address, number) in addresses.iter().zip(1..) {
            self.codes[address] = (self.fields.len() as u32, number);
        }
        let (start, width) = (1 + self.owners.len(), width_for(addresses.len()));
        self.owners
            .resize(start - 1 + count * width, self.fields.len());
        let word = |it: &[usize]| (it[0] / WORD, it.iter().map(|it| 1_u64 << (it % WORD)).sum());
        let words = addresses.chunk_by(|a, b| a / WORD == b / WORD).map(word);
        self.fields.push(Field {
            start,
            count,
            width,
            words: words.collect(),
            addresses,
        });
    }
}

/// The bits of a number from 0 to `largest`.
fn width_for(largest: usize) -> usize {
    (usize::BITS - largest.leading_zeros()) as usize
}

/// The bits from `start` to the end of the eighth byte. Those past the end are 0.
#[inline]
fn bits_from(bytes: &[u8], start: usize) -> u64 {
    let bytes = bytes.get(start / 8..).unwrap_or_default();
    let word = match bytes.first_chunk() {
        Some(&chunk) => u64::from_le_bytes(chunk),
        None => bytes
            .iter()
            .rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    word >> (start % 8)
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the limits on size")]
fn read(bytes: &[u8], start: usize, width: usize) -> usize {
    bits_from(bytes, start) as usize & ((1 << width) - 1)
}

fn toggle(bytes: &mut [u8], start: usize, number: usize) {
    let (mut rest, mut index) = (number << (start % 8), start / 8);
    while rest != 0 {
        bytes[index] ^= rest.to_le_bytes()[0];
        (rest, index) = (rest >> 8, index + 1);
    }
}
