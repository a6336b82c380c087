//! A short cut for cases as programs write them: `rows columns`, then a line a row, with one space
//! between cells or none.
//!
//! It only ever accepts or declines. What it declines is read again the general way, so every
//! error and warning comes from there.

use super::classifier::{Classifier, by_byte};
use super::scanner::Result;
use super::symbols::Mark;
use crate::{Input, MAX_CELLS, Place};

/// The most cells that can be added up before a counter of their tally could overflow.
const BATCH: usize = 255;

/// Lets cells be checked without a branch, by adding up their tallies. A tally is eight one-byte
/// counters: starts, bytes that are no plain symbol, and then one for each mark.
#[derive(Debug)]
pub(super) struct Tables<T> {
    /// By a byte of the file.
    values: [T; 256],
    tallies: [u64; 256],
    /// The counters, as masks, of the marks that may occur only once.
    single: u64,
    /// Likewise for each mark that should occur.
    expected: Vec<u64>,
}

const START: u64 = 1;
const INVALID: u64 = 1 << 8;
const MOST_MARKS: usize = 6;

/// A case that was plain.
pub(super) struct Plain<T> {
    pub(super) place: Place,
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) cells: Vec<T>,
    pub(super) start: Option<usize>,
}

impl<T: Copy> Tables<T> {
    /// `value` gives the cell that a symbol is read as.
    pub(super) fn new(classifier: &Classifier, value: impl Fn(char) -> Option<T>) -> Option<Self> {
        let marks = Some(&classifier.marks).filter(|it| it.len() <= MOST_MARKS)?;
        let cell = |byte: u8| {
            classifier
                .get(byte.into())
                .filter(|_| byte.is_ascii_graphic())
        };
        let value = |byte| value(cell(byte)?.0);
        let filler = (0..128).find_map(value)?;
        let unit = |mark: usize| 1_u64 << (16 + 8 * mark);
        let tally = |mark: usize| unit(mark) + START * u64::from(marks[mark].is_start);
        let counters = |is_kept: fn(&Mark) -> bool| {
            let kept = (0..marks.len()).filter(move |&index| is_kept(&marks[index]));
            kept.map(move |index| 0xff * unit(index))
        };
        Some(Self {
            values: by_byte(|byte| value(byte).unwrap_or(filler)),
            tallies: by_byte(|byte| cell(byte).map_or(INVALID, |(_, mark)| mark.map_or(0, tally))),
            single: counters(Mark::is_single).sum(),
            expected: counters(Mark::is_expected).collect(),
        })
    }

    /// Takes the case whose header is here, or follows some line ends, if it is plain.
    #[inline]
    pub(super) fn read(&self, input: &mut Input) -> Result<Option<Plain<T>>> {
        let mut text = input.rest().as_bytes();
        let blank = text.iter().take_while(|&&byte| byte == b'\n').count();
        let Some((rows, (columns, body))) = header(&text[blank..]) else {
            return Ok(None);
        };
        let area = rows.saturating_mul(columns);
        if area > MAX_CELLS {
            return Ok(None);
        }
        let is_spaced = body.get(1) == Some(&b' ');
        let width = if is_spaced { 2 * columns - 1 } else { columns };
        // With its end, and a space before that if the first line has one.
        let line = width + 1 + usize::from(body.get(width) == Some(&b' '));
        let start = text.len() - body.len();
        let (mut end, mut searched) = (start, 0);
        while end < start + rows * line {
            match text.get(end + width..end + line) {
                Some([b'\n'] | [b' ', b'\n']) => end += line,
                // Wait only for the rest of a line, which the general way would wait for too.
                None if !text[end.max(searched)..].contains(&b'\n') => {
                    searched = text.len();
                    if !input.fill()? {
                        return Ok(None);
                    }
                    text = input.rest().as_bytes();
                }
                _ => return Ok(None),
            }
        }
        // The general way looks below a case that may be skipped, for a row too many.
        if input.may_skip_cases() && header(text[end..].trim_ascii_start()).is_none() {
            return Ok(None);
        }
        let mut case = Plain {
            place: input.place().lines_later(blank as u64, blank),
            rows,
            columns,
            cells: Vec::with_capacity(area),
            start: None,
        };
        let (body, mut seen) = (&text[start..end], 0);
        let is_valid = if is_spaced {
            // Where a line end stands in for a space, the cells of all rows are evenly spread.
            let mut add = |run| self.add::<2>(run, &mut case, &mut seen);
            // No cell is a space, so counting them all shows that each gap is one.
            spaces(body) == rows * (line - 1 - columns)
                && if line == width + 1 {
                    add(body)
                } else {
                    body.chunks(line).all(add)
                }
        } else {
            body.chunks(line)
                .all(|row| self.add::<1>(&row[..width], &mut case, &mut seen))
        };
        if !is_valid || self.expected.iter().any(|mask| seen & mask == 0) {
            return Ok(None);
        }
        input.advance_to(case.place.lines_later(rows as u64 + 1, end - blank));
        Ok(Some(case))
    }

    /// Adds a cell for every `STRIDE` bytes of `text`, and says whether all may be there. A counter
    /// in `seen` is not zero if it was not in some batch.
    #[inline]
    fn add<const STRIDE: usize>(&self, text: &[u8], case: &mut Plain<T>, seen: &mut u64) -> bool {
        for batch in text.as_chunks::<STRIDE>().0.chunks(BATCH) {
            let before = case.cells.len();
            case.cells.resize(before + batch.len(), self.values[0]);
            // After a lone start, the running sum of the tallies grows by one for each cell.
            let (mut tally, mut running) = (0_u64, 0_u64);
            for (value, cell) in case.cells[before..].iter_mut().zip(batch) {
                *value = self.values[usize::from(cell[0])];
                tally += self.tallies[usize::from(cell[0])];
                running = running.wrapping_add(tally);
            }
            let is_repeated = tally & self.single & (*seen | !0x0101_0101_0101_0101) != 0;
            if is_repeated || tally & (0xff * INVALID) != 0 {
                return false;
            }
            *seen |= tally;
            let is_start = |cell: &[u8; STRIDE]| self.tallies[usize::from(cell[0])] & START != 0;
            let start = || match tally & 0xff {
                0 => None,
                1 => Some(batch.len() - usize::from(running.to_le_bytes()[0])),
                _ => batch.iter().position(is_start),
            };
            case.start = case.start.or_else(|| Some(before + start()?));
        }
        true
    }
}

/// Counting in bytes lets the loop be vectorised.
#[inline]
fn spaces(text: &[u8]) -> usize {
    let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b' ')).sum::<u8>();
    text.chunks(128).map(count).map(usize::from).sum()
}

/// The `rows columns` at the head of `text`, and the text after their line.
#[inline]
fn header(text: &[u8]) -> Option<(usize, (usize, &[u8]))> {
    number(text, b' ').and_then(|(rows, rest)| Some((rows, number(rest, b'\n')?)))
}

/// The positive number at the head of `text`, which `end` must follow, and the text after that.
#[inline]
fn number(text: &[u8], end: u8) -> Option<(usize, &[u8])> {
    let mut number = 0;
    for (index, &byte) in text.iter().enumerate().take(9) {
        if !byte.is_ascii_digit() {
            return (byte == end && number > 0).then(|| (number, &text[index + 1..]));
        }
        number = number * 10 + usize::from(byte - b'0');
    }
    None
}
