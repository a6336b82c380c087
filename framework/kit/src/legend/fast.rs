//! A short cut for cases as programs write them: `rows columns`, then a line a row, with one space
//! between cells or none.
//!
//! It only ever accepts or declines. What it declines is read again the general way, so every
//! error and warning comes from there.

use super::alphabet::Alphabet;
use super::marks::room_for;
use super::parser::Parser;
use super::{Board, Layout};
use crate::{Grid, MAX_CELLS, ReadError};

// Cells are checked without a branch by adding up their tallies. A tally is eight one-byte
// counters: starts, bytes that are no symbol, and then one for each mark.
const START: u64 = 1;
const INVALID: u64 = 1 << 8;
const MOST_MARKS: usize = 6;
/// The most cells that can be added up before a counter could overflow.
const BATCH: usize = 255;

#[derive(Debug)]
pub(super) struct FastTable<T> {
    values: [T; 256],
    tallies: [u64; 256],
    /// The counters, as masks, of the marks that may occur only once.
    single: u64,
    /// Likewise for each mark that should occur.
    expected: Vec<u64>,
}

/// A case so far.
struct Partial<T> {
    cells: Vec<T>,
    columns: usize,
    rows_left: usize,
    /// Bytes read, and those of them in the last line, without its end.
    length: usize,
    last_line: usize,
    /// A counter here is not zero if it was not in some batch.
    seen: u64,
    start: Option<usize>,
}

impl<T: Copy> FastTable<T> {
    /// `None` for a legend that the short cut cannot serve.
    pub(super) fn new(alphabet: &Alphabet<T>) -> Option<Box<Self>> {
        let filler = (b'!'..=b'~')
            .find_map(|byte| alphabet.get(byte.into()))?
            .value;
        if alphabet.marks.len() > MOST_MARKS || alphabet.has(' ') {
            return None;
        }
        let unit = |mark: usize| 1_u64 << (16 + 8 * mark);
        let marks = || {
            alphabet
                .marks
                .iter()
                .enumerate()
                .map(|(index, mark)| (mark, 0xff * unit(index)))
        };
        let mut table = Box::new(Self {
            values: [filler; 256],
            tallies: [INVALID; 256],
            single: marks()
                .filter(|(mark, _)| mark.is_single())
                .map(|(_, mask)| mask)
                .sum(),
            expected: marks()
                .filter(|(mark, _)| mark.is_expected())
                .map(|(_, mask)| mask)
                .collect(),
        });
        for byte in b'!'..=b'~' {
            if let Some(cell) = alphabet.get(byte.into()) {
                let tally =
                    |mark: usize| unit(mark) + START * u64::from(alphabet.marks[mark].is_start);
                table.values[usize::from(byte)] = cell.value;
                table.tallies[usize::from(byte)] = cell.mark.map_or(0, tally);
            }
        }
        Some(table)
    }

    /// Reads those rows of `case` that have arrived whole in `text`. A cell takes `STRIDE` bytes.
    #[inline]
    fn rows<const STRIDE: usize>(&self, case: &mut Partial<T>, text: &[u8]) -> Option<()> {
        let width = (case.columns - 1) * STRIDE + 1;
        while case.rows_left > 0 {
            let text = &text[case.length..];
            let padding = match text.get(width..) {
                Some([b'\n', ..]) => 0,
                Some([b' ', b'\n', ..]) => 1,
                Some([] | [b' ']) | None => break,
                Some(_) => return None,
            };
            // Where a line end stands in for a space, the cells of many rows are evenly spread.
            let is_even = STRIDE == 2 && padding == 0;
            let mut rows = 1;
            while is_even
                && rows < case.rows_left
                && text.get(rows * (width + 1) + width) == Some(&b'\n')
            {
                rows += 1;
            }
            let (cells, _) = text[..rows * case.columns * STRIDE].as_chunks::<STRIDE>();
            let mut line_ends = 0;
            for batch in cells.chunks(BATCH) {
                line_ends += self.batch(case, batch)?;
            }
            if line_ends != if is_even { rows } else { 0 } {
                return None;
            }
            case.last_line = width + padding;
            case.length += rows * (case.last_line + 1);
            case.rows_left -= rows;
        }
        Some(())
    }

    /// Adds `batch` to `case`, and returns how many of its cells are not followed by a space.
    #[inline]
    fn batch<const STRIDE: usize>(
        &self,
        case: &mut Partial<T>,
        batch: &[[u8; STRIDE]],
    ) -> Option<usize> {
        let before = case.cells.len();
        case.cells.resize(before + batch.len(), self.values[0]);
        // After a lone start, the running sum of the tallies grows by one for each cell.
        let (mut tally, mut running) = (0_u64, 0_u64);
        for (value, cell) in case.cells[before..].iter_mut().zip(batch) {
            *value = self.values[usize::from(cell[0])];
            tally += self.tallies[usize::from(cell[0])];
            running = running.wrapping_add(tally);
        }
        let is_repeated = tally & self.single & (case.seen | !0x0101_0101_0101_0101) != 0;
        if is_repeated || tally & (0xff * INVALID) != 0 {
            return None;
        }
        case.seen |= tally;
        if case.start.is_none() {
            let is_start = |cell: &[u8; STRIDE]| self.tallies[usize::from(cell[0])] & START != 0;
            let start = match tally & 0xff {
                0 => None,
                1 => Some(batch.len() - usize::from(running.to_le_bytes()[0])),
                _ => batch.iter().position(is_start),
            };
            case.start = start.map(|index| before + index);
        }
        if STRIDE == 1 {
            return Some(0);
        }
        // No cell is a space, so counting over every byte is as good, and is vectorised.
        let count = |spaces: u8, &byte: &u8| spaces.wrapping_add(u8::from(byte == b' '));
        Some(batch.len() - usize::from(batch.as_flattened().iter().fold(0, count)))
    }
}

/// The positive number at the head of `text`, which `end` must follow, and the text after that.
#[inline]
fn number(text: &[u8], end: u8) -> Option<(u32, &[u8])> {
    let mut number = 0;
    for (index, &byte) in text.iter().enumerate().take(9) {
        if !byte.is_ascii_digit() {
            return (byte == end && number > 0).then(|| (number, &text[index + 1..]));
        }
        number = number * 10 + u32::from(byte - b'0');
    }
    None
}

impl<T: Copy> Parser<'_, T> {
    /// Reads the case whose header is here, or follows some line ends, if it is plain. Like the
    /// general way, it stops before the last line end.
    #[inline]
    pub(super) fn fast_case(&mut self) -> Result<Option<Board<T>>, ReadError> {
        let Some(table) = self.fast.filter(|_| self.layout() != Layout::ColumnsFirst) else {
            return Ok(None);
        };
        let mut text = self.scanner.rest().as_bytes();
        let blank = text.iter().take_while(|&&byte| byte == b'\n').count();
        let header = number(&text[blank..], b' ')
            .and_then(|(rows, rest)| Some((rows, number(rest, b'\n')?)));
        let Some((rows, (columns, body))) = header else {
            return Ok(None);
        };
        let area = (rows as usize).saturating_mul(columns as usize);
        if area > MAX_CELLS {
            return Ok(None);
        }
        let is_spaced = body.get(1) == Some(&b' ');
        let mut case = Partial {
            cells: room_for(area),
            columns: columns as usize,
            rows_left: rows as usize,
            length: text.len() - body.len(),
            last_line: 0,
            seen: 0,
            start: None,
        };
        let mut searched = 0;
        loop {
            let read = if is_spaced {
                table.rows::<2>(&mut case, text)
            } else {
                table.rows::<1>(&mut case, text)
            };
            if case.rows_left == 0 {
                break;
            }
            // Wait only for the rest of a line, which the general way would wait for too.
            let is_declined = read.is_none() || text[case.length.max(searched)..].contains(&b'\n');
            searched = text.len();
            if is_declined || !self.scanner.fill()? {
                return Ok(None);
            }
            text = self.scanner.rest().as_bytes();
        }
        let is_complete = table.expected.iter().all(|mask| case.seen & mask != 0);
        let Some(grid) = Grid::new(rows, columns, case.cells).filter(|_| is_complete) else {
            return Ok(None);
        };
        let mut place = self.scanner.place;
        if blank > 0 {
            place = place.lines_later(blank as u64, blank);
        }
        self.scanner.place = place.lines_later(rows.into(), case.length - 1 - blank);
        self.scanner.place.column += case.last_line as u64;
        self.progress.size = (rows as usize, case.columns);
        self.progress.was_tidy = true;
        let start = grid.position_at(case.start.unwrap_or(0));
        Ok(Some(Board {
            grid,
            start,
            place,
            extras: Vec::new(),
        }))
    }
}
