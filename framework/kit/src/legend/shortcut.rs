//! A short cut for cases as programs write them: `rows columns`, then the cells, with one space
//! between them or none.
//!
//! It only ever accepts or declines. What it declines is read again the general way, so every
//! error and warning comes from there.

use super::block::Block;
use super::classifier::{Classifier, by_byte};
use super::symbols::Mark;
use crate::text::Result;
use crate::{Input, MAX_CELLS, Place};

/// Nobody types a larger case, so it is safe to wait for all of it.
const MOST_TYPED_CELLS: usize = 4096;

/// What a byte of the file is, as bits. The lowest two lie so far apart that a sum over the largest
/// grid counts each: a start, and a mark that may occur only once. Each mark also has a bit of its own.
const START: u64 = 1;
const SINGLE: u64 = 1 << 27;
const INVALID: u64 = 1 << 54;
const FIRST_MARK: u64 = 1 << 55;
const MOST_MARKS: usize = 9;

/// A case's cells, the index of its first start, and its place.
type Plain<T> = (Vec<T>, Option<usize>, Place);

#[derive(Debug)]
pub(super) struct Shortcut<T> {
    values: [T; 256],
    bits: [u64; 256],
    /// The bits of the marks that may occur only once, and of those that should occur.
    single: u64,
    expected: u64,
}

impl<T: Copy> Shortcut<T> {
    /// `value` gives the cell that a symbol is read as.
    pub(super) fn new(classifier: &Classifier, value: impl Fn(char) -> Option<T>) -> Option<Self> {
        let marks = Some(&classifier.marks).filter(|it| it.len() <= MOST_MARKS)?;
        let cell = |byte: u8| classifier.get(byte.is_ascii_graphic().then_some(byte)?.into());
        let value = |byte| value(cell(byte)?.0);
        let filler = (0..128).find_map(value)?;
        let bit = |index: usize| {
            let [is_start, is_single] =
                [marks[index].is_start, marks[index].is_single()].map(u64::from);
            (FIRST_MARK << index) + START * is_start + SINGLE * is_single
        };
        let bits = |is_kept: fn(&Mark) -> bool| {
            let kept = (0..marks.len()).filter(|&index| is_kept(&marks[index]));
            kept.map(|index| FIRST_MARK << index).sum()
        };
        Some(Self {
            values: by_byte(|byte| value(byte).unwrap_or(filler)),
            bits: by_byte(|byte| cell(byte).map_or(INVALID, |(_, mark)| mark.map_or(0, bit))),
            single: bits(Mark::is_single),
            expected: bits(Mark::is_expected),
        })
    }

    /// Takes the next case of `block`, if it is plain.
    #[inline]
    pub(super) fn read(&self, input: &mut Input, block: &mut Block) -> Result<Option<Plain<T>>> {
        match block.expects_header() {
            true if block.flows => Ok(self.read_words(input, block)),
            true if input.place().column == 1 => self.read_rows(input, block),
            _ => Ok(None),
        }
    }

    /// A case with a line for its header and for each row.
    #[inline]
    fn read_rows(&self, input: &mut Input, block: &mut Block) -> Result<Option<Plain<T>>> {
        let text = input.rest().as_bytes();
        let blank = text.iter().take_while(|&&byte| byte == b'\n').count();
        let Some((rows, columns, body)) = header(&text[blank..], false) else {
            return Ok(None);
        };
        let is_spaced = body.get(1) == Some(&b' ');
        let width = if is_spaced { 2 * columns - 1 } else { columns };
        // With its end, and a space before that if the first line has one.
        let line = width + 1 + usize::from(body.get(width) == Some(&b' '));
        let (start, end) = (
            text.len() - body.len(),
            text.len() - body.len() + rows * line,
        );
        while input.rest().len() < end && rows * columns > MOST_TYPED_CELLS && input.fill()? {}
        let Some((body, rest)) = input.rest().as_bytes()[start..].split_at_checked(rows * line)
        else {
            return Ok(None);
        };
        let is_ended = |row: &[u8]| matches!(row[width..], [b'\n'] | [b' ', b'\n']);
        // No cell is a space, so counting them all shows that each gap is one.
        let is_plain =
            body.chunks_exact(line).all(is_ended) && spaces(body) == rows * (line - 1 - columns);
        // The general way looks below a case that may be skipped, for a row too many.
        let is_whole = || header(rest.trim_ascii_start(), false).is_some();
        if !is_plain || (input.may_skip_cases() && !is_whole()) {
            return Ok(None);
        }
        let (lines, area) = (body.chunks_exact(line), rows * columns);
        let cells = match (is_spaced, line - width) {
            // Where a line end stands in for a space, the cells of all rows are evenly spread.
            (true, 1) => self.cells::<2>([body].into_iter(), area),
            (true, _) => self.cells::<2>(lines, area),
            (false, _) => self.cells::<1>(lines.map(|it| &it[..width]), area),
        };
        Ok(cells.map(|(cells, start)| {
            let place = input.place().lines_later(blank as u64, blank);
            input.advance_to(place.lines_later(rows as u64 + 1, end - blank));
            (block.read, block.last) = (block.read + 1, (rows, columns, true));
            (cells, start, place)
        }))
    }

    /// A case whose words each have one space or line end after them, and which is not the last.
    fn read_words(&self, input: &mut Input, block: &mut Block) -> Option<Plain<T>> {
        let (text, place) = (input.rest(), input.place());
        let (rows, columns, body) = header(text.as_bytes(), true)?;
        let (body, rest) = body.split_at_checked(2 * rows * columns)?;
        let is_plain = body[1..].iter().step_by(2).all(|&it| is_gap(it));
        rest.first().filter(|it| is_plain && it.is_ascii_digit())?;
        let (cells, start) = self.cells::<2>([body].into_iter(), rows * columns)?;
        input.advance_to(place.after(&text[..text.len() - rest.len()]));
        (block.read, block.last) = (block.read + 1, (rows, columns, false));
        Some((cells, start, place))
    }

    /// A cell for every `STRIDE` bytes of `runs`, and the index of the first start, if all is sound.
    #[inline]
    fn cells<'a, const STRIDE: usize>(
        &self,
        runs: impl Iterator<Item = &'a [u8]>,
        area: usize,
    ) -> Option<(Vec<T>, Option<usize>)> {
        let mut cells = Vec::with_capacity(area);
        let (mut seen, mut sum, mut from_start) = (0, 0_u64, 0_u64);
        // No branch depends on a cell, so none is mispredicted.
        for run in runs {
            cells.extend(run.as_chunks::<STRIDE>().0.iter().map(|bytes| {
                let byte = usize::from(bytes[0]);
                (seen, sum) = (seen | self.bits[byte], sum.wrapping_add(self.bits[byte]));
                from_start = from_start.wrapping_add(seen);
                self.values[byte]
            }));
        }
        let has_marks = seen & (INVALID | self.expected) == self.expected;
        let is_sound =
            has_marks && sum % INVALID / SINGLE == (seen & self.single).count_ones().into();
        let from_start = usize::try_from(from_start % SINGLE)
            .ok()
            .filter(|&it| it > 0);
        is_sound.then_some((cells, from_start.map(|it| area - it)))
    }
}

/// Counting in bytes lets the loop be vectorised.
#[inline]
fn spaces(text: &[u8]) -> usize {
    let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b' ')).sum::<u8>();
    text.chunks(128).map(count).map(usize::from).sum()
}

#[inline]
fn is_gap(byte: u8) -> bool {
    byte == b' ' || byte == b'\n'
}

/// The `rows columns` at the head of `text`, and the text after them. They are a line, unless it `flows`.
#[inline]
fn header(text: &[u8], flows: bool) -> Option<(usize, usize, &[u8])> {
    let (rows, rest) = number(text, |it| it == b' ' || (flows && is_gap(it)))?;
    let (columns, rest) = number(rest, |it| it == b'\n' || (flows && is_gap(it)))?;
    (rows.saturating_mul(columns) <= MAX_CELLS).then_some((rows, columns, rest))
}

/// The positive number at the head of `text`, if it has an end, and the text after that.
#[inline]
fn number(text: &[u8], is_end: impl Fn(u8) -> bool) -> Option<(usize, &[u8])> {
    let mut number = 0;
    for (index, &byte) in text.iter().enumerate().take(9) {
        if !byte.is_ascii_digit() {
            return (is_end(byte) && number > 0).then(|| (number, &text[index + 1..]));
        }
        number = number * 10 + usize::from(byte - b'0');
    }
    None
}
