//! A short cut for cases as programs write them: `rows columns`, then a line a row, with one space
//! between cells or none.
//!
//! It only ever accepts or declines. What it declines is read again the general way, so every
//! error and warning comes from there.

use super::alphabet::Alphabet;
use super::marks::room_for;
use super::parser::Parser;
use super::{Board, Layout};
use crate::{Grid, MAX_CELLS, Position, ReadError};

/// In a set of flags, the bit for a byte that is no symbol. Each lower bit is a mark.
const INVALID: u32 = 1 << 31;

#[derive(Debug)]
pub(super) struct FastTable<T> {
    values: [T; 256],
    flags: [u32; 256],
    single: u32,
    start: u32,
    expected: u32,
}

/// A case so far.
struct Partial<T> {
    rows: u32,
    columns: usize,
    cells: Vec<T>,
    rows_read: u32,
    /// Bytes read.
    length: usize,
    seen: u32,
    start: Option<Position>,
}

impl<T: Copy> FastTable<T> {
    /// `None` for a legend that the short cut cannot serve.
    pub(super) fn new(alphabet: &Alphabet<T>) -> Option<Box<Self>> {
        let filler = (b'!'..=b'~')
            .find_map(|byte| alphabet.get(byte.into()))?
            .value;
        if alphabet.marks.len() > 31 || alphabet.has(' ') {
            return None;
        }
        let mut table = Box::new(Self {
            values: [filler; 256],
            flags: [INVALID; 256],
            single: 0,
            start: 0,
            expected: 0,
        });
        for byte in b'!'..=b'~' {
            if let Some(cell) = alphabet.get(byte.into()) {
                table.values[usize::from(byte)] = cell.value;
                table.flags[usize::from(byte)] = cell.mark.map_or(0, |index| 1 << index);
            }
        }
        for (index, mark) in alphabet.marks.iter().enumerate() {
            table.single |= u32::from(mark.is_single()) << index;
            table.start |= u32::from(mark.is_start) << index;
            table.expected |= u32::from(mark.is_expected()) << index;
        }
        Some(table)
    }

    /// Reads those rows of `case` that have arrived whole in `text`. Each cell takes `STRIDE` bytes.
    #[inline]
    fn rows<const STRIDE: usize>(&self, case: &mut Partial<T>, text: &[u8]) -> Option<()> {
        let width = (case.columns - 1) * STRIDE + 1;
        while case.rows_read < case.rows {
            let line = &text[case.length..];
            let padding = match line.get(width..) {
                Some([b'\n', ..]) => 0,
                Some([b' ', b'\n', ..]) => 1,
                Some([] | [b' ']) | None => break,
                Some(_) => return None,
            };
            case.length += width + padding + 1;
            let row = &line[..case.columns * STRIDE];
            let (mut flags, mut odd_gaps) = (0, 0);
            case.cells.extend(row.chunks_exact(STRIDE).map(|cell| {
                flags |= self.flags[usize::from(cell[0])];
                if STRIDE == 2 {
                    odd_gaps += u32::from(cell[1] != b' ');
                }
                self.values[usize::from(cell[0])]
            }));
            if flags & INVALID != 0 || odd_gaps != u32::from(STRIDE == 2 && padding == 0) {
                return None;
            }
            if flags & (self.single | self.start) != 0 {
                for (column, cell) in (0..).zip(row.chunks_exact(STRIDE)) {
                    let flags = self.flags[usize::from(cell[0])];
                    if flags & self.single & case.seen != 0 {
                        return None;
                    }
                    if flags & self.start != 0 && case.start.is_none() {
                        case.start = Some(Position::new(case.rows_read, column));
                    }
                    case.seen |= flags;
                }
            }
            case.seen |= flags;
            case.rows_read += 1;
        }
        Some(())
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
    /// Reads the case whose header is here, or begins the next line of data, if it is plain.
    /// Like the general way, it stops before the last line end.
    #[inline]
    pub(super) fn fast_case(&mut self) -> Result<Option<Board<T>>, ReadError> {
        let Some(table) = self.fast.filter(|_| self.layout() != Layout::ColumnsFirst) else {
            return Ok(None);
        };
        let text = self.scanner.rest().as_bytes();
        let blank = text.iter().take_while(|&&byte| byte == b'\n').count();
        let header = number(&text[blank..], b' ')
            .and_then(|(rows, rest)| Some((rows, number(rest, b'\n')?)));
        let Some((rows, (columns, body))) = header else {
            return Ok(None);
        };
        let area = (rows as usize).saturating_mul(columns as usize);
        let (true, Some(&second)) = (area <= MAX_CELLS, body.get(1)) else {
            return Ok(None);
        };
        let mut case = Partial {
            rows,
            columns: columns as usize,
            cells: room_for(area),
            rows_read: 0,
            length: text.len() - body.len(),
            seen: 0,
            start: None,
        };
        let mut searched = 0;
        loop {
            let text = self.scanner.rest().as_bytes();
            let read = if second == b' ' {
                table.rows::<2>(&mut case, text)
            } else {
                table.rows::<1>(&mut case, text)
            };
            if read.is_some() && case.rows_read == rows {
                break;
            }
            // Wait only for the rest of a line, which the general way would wait for too.
            let is_short = text[case.length.max(searched)..].contains(&b'\n');
            searched = text.len();
            if read.is_none() || is_short || !self.scanner.fill()? {
                return Ok(None);
            }
        }
        let grid =
            Grid::new(rows, columns, case.cells).filter(|_| table.expected & !case.seen == 0);
        let Some(grid) = grid else { return Ok(None) };
        let place = if blank == 0 {
            self.scanner.place
        } else {
            self.scanner.place.lines_later(blank as u64, blank)
        };
        let text = &self.scanner.rest().as_bytes()[..case.length - 1];
        let last_row = (case.columns - 1) * (1 + usize::from(second == b' '))
            + 1
            + usize::from(text.ends_with(b" "));
        self.scanner.place = place.lines_later(rows.into(), text.len() - blank);
        self.scanner.place.column += last_row as u64;
        self.progress.size = (rows as usize, case.columns);
        self.progress.was_tidy = true;
        Ok(Some(Board {
            grid,
            start: case.start.unwrap_or_default(),
            place,
            extras: Vec::new(),
        }))
    }
}
