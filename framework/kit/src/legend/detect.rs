//! Choosing how to read a file, by trying each way on its first cases.

use super::Layout;
use super::between::Next;
use super::parser::{Parser, Progress, Reading};
use crate::ReadError;
use crate::text::whole_number;

/// A trial ends after this many cases, or with the first case that takes it past this many bytes.
const MOST_CASES: u64 = 16;
const MOST_BYTES: u64 = 1 << 16;

/// How one reading fared.
#[derive(Clone, Copy)]
struct Attempt {
    start: Progress,
    reached: Progress,
    is_sound: bool,
    /// Whether allowing more cases would change nothing.
    is_final: bool,
}

impl Attempt {
    fn reading(&self) -> Reading {
        self.start.reading
    }

    /// Any run of cells passes for one row or one column, so that proves little.
    fn is_thin(&self) -> bool {
        let (rows, columns) = self.reached.size;
        self.reading() == Reading::Bare && self.reached.cases == 1 && rows.min(columns) == 1
    }
}

/// The first words of a line of data.
#[derive(Default)]
struct Head {
    words: Vec<String>,
    /// Its cells, if it is a row.
    width: usize,
    blank_lines_before: u64,
}

impl<T: Copy> Parser<'_, T> {
    /// Sets the reading, with the scanner at the first line of data.
    pub(super) fn detect(&mut self) -> Result<(), ReadError> {
        use Reading::{Bare, Counted, Sized};
        if self.skip_titles()? != Next::Data {
            return Ok(());
        }
        let [first, second] = self.heads()?;
        let is_number = first
            .words
            .first()
            .is_some_and(|word| whole_number(word).is_some());
        let header_length = 2 + self.format.extras.len();
        let has_count_line = is_number && first.words.len() == 1;
        let readings: &[Reading] = match self.layout() {
            _ if self.alphabet.has(' ') => &[Bare],
            Layout::Counted => &[Counted],
            Layout::Sized => &[Sized],
            Layout::Bare => &[Bare],
            _ if !self.alphabet.has_digits => {
                if has_count_line {
                    &[Counted]
                } else {
                    &[Sized]
                }
            }
            _ if has_count_line && second.words.len() == header_length => &[Counted],
            Layout::Flow | Layout::ColumnsFirst => &[Counted, Sized],
            Layout::Auto => &[Counted, Sized, Bare],
        };
        let mut candidates: Vec<_> = readings
            .iter()
            .map(|&reading| Progress::new(reading, 0))
            .collect();
        let last = candidates[candidates.len() - 1];
        if last.reading == Bare && has_count_line && second.width > first.width {
            // A count is likelier than a grid of one cell, but not than a grid of more.
            let rank = candidates.len() - usize::from(first.width == 1);
            candidates.insert(
                rank,
                Progress {
                    has_count: true,
                    ..last
                },
            );
        }
        let may_be_bare = last.reading == Bare || !(self.alphabet.has_digits || is_number);
        if may_be_bare && second.blank_lines_before > 0 && second.width == first.width {
            candidates.push(Progress::new(last.reading, second.blank_lines_before));
        }
        self.progress = match candidates[..] {
            [only] => only,
            _ => self.choose(&candidates)?,
        };
        Ok(())
    }

    /// The next lines of data, left in place.
    fn heads<const N: usize>(&mut self) -> Result<[Head; N], ReadError> {
        let mut heads = std::array::from_fn(|_| Head::default());
        self.trial(|parser| {
            heads
                .iter_mut()
                .try_for_each(|head| parser.head().map(|read| *head = read))
        })?;
        Ok(heads)
    }

    fn head(&mut self) -> Result<Head, ReadError> {
        let line_before = self.scanner.place.line;
        if self.scanner.place.column > 1 || self.skip_titles()? != Next::Data {
            return Ok(Head::default());
        }
        let blank_lines_before = self.scanner.place.line - line_before;
        self.scanner.skip_separators()?;
        let line = self.alphabet.without_comment(self.scanner.line_head()?);
        let words = self.alphabet.words(line).map(str::to_owned).collect();
        let width = self.row_width(1 << 14)?;
        // A line that goes on and on may hold every case, and must not be held whole.
        if self.scanner.at_line_end()? {
            self.scanner.next_line()?;
        }
        Ok(Head {
            words,
            width,
            blank_lines_before,
        })
    }

    fn attempt(&mut self, start: Progress, cases: u64) -> Result<Attempt, ReadError> {
        let limit = self.scanner.place.offset + MOST_BYTES;
        let (verdict, reached) = self.trial(|parser| {
            parser.progress = start;
            // Whatever the judge would accept is judge input, however its lines look.
            if start.reading == Reading::Counted && parser.layout() == Layout::Auto {
                parser.format.layout = Some(Layout::Flow);
            }
            while parser.progress.cases < cases
                && parser.scanner.place.offset < limit
                && parser.case()?.is_some()
            {}
            Ok(parser.scanner.place.offset >= limit)
        })?;
        Ok(Attempt {
            start,
            reached,
            is_sound: verdict.is_some() && !reached.has_leftovers,
            is_final: verdict != Some(false),
        })
    }

    fn choose(&mut self, candidates: &[Progress]) -> Result<Progress, ReadError> {
        // One case settles most files, which matters to someone who is typing them.
        let mut attempts = Vec::new();
        for &candidate in candidates {
            attempts.push(self.attempt(candidate, 1)?);
        }
        if let [only] = sound(&attempts)[..]
            && (only.reached.was_tidy
                || only.reading() == Reading::Bare
                    && !only.is_thin()
                    && only.start.row_gap == 0
                    && !only.start.has_count)
        {
            return Ok(only.start);
        }
        for attempt in attempts.iter_mut().filter(|attempt| !attempt.is_final) {
            *attempt = self.attempt(attempt.start, MOST_CASES)?;
        }
        let place = self.scanner.place;
        let sound = sound(&attempts);
        let Some(best) = sound.first() else {
            return self.likeliest(&attempts);
        };
        let mut rivals = sound
            .iter()
            .filter(|other| other.reading() != best.reading());
        match best.reading() {
            Reading::Counted => {
                if let Some(rival) = rivals.find(|rival| !rival.is_thin()) {
                    self.warnings
                        .push((place, self.two_ways(best.reading(), rival.reading(), true)));
                    return Ok(Progress {
                        has_flowed: true,
                        ..best.start
                    });
                }
            }
            Reading::Sized => {
                if let Some(rival) = rivals.next() {
                    return Err(
                        self.error(place, self.two_ways(best.reading(), rival.reading(), false))
                    );
                }
            }
            Reading::Bare => {
                let has_header = |other: &&Attempt| {
                    let (rows, columns) = other.reached.size;
                    other.reading() != Reading::Bare && rows.min(columns) > 2
                };
                // A flowing case that was cut short is still a fine row or column.
                if let Some(other) = attempts.iter().find(has_header).filter(|_| best.is_thin()) {
                    return Err(
                        self.error(place, self.two_ways(Reading::Bare, other.reading(), false))
                    );
                }
            }
        }
        Ok(best.start)
    }

    /// Of readings that all fail, the one that the author meant, whose error will make sense.
    fn likeliest(&mut self, attempts: &[Attempt]) -> Result<Progress, ReadError> {
        let heads = self.heads()?;
        let (expected, is_certain) = self.reading_by_shape(&heads);
        let merit = |attempt: &&Attempt| {
            let is_expected = attempt.reading() == expected
                && attempt.start.has_count == (expected == Reading::Counted);
            // Another reading may have found a case by chance.
            let cases = if is_expected || !is_certain && attempt.reading() != Reading::Bare {
                attempt.reached.cases
            } else {
                0
            };
            (cases, is_expected)
        };
        Ok(attempts
            .iter()
            .rev()
            .max_by_key(merit)
            .map_or(self.progress, |attempt| attempt.start))
    }

    /// The reading that the first lines suggest, and whether they leave little doubt.
    fn reading_by_shape(&self, [first, second, third]: &[Head; 3]) -> (Reading, bool) {
        let header_length = 2 + self.format.extras.len();
        let number = |index: usize| first.words.get(index).and_then(|word| whole_number(word));
        let fits_below = |index| number(index) == i128::try_from(second.width).ok();
        let is_cell =
            |word: &String| whole_number(word).is_none() || self.alphabet.single(word).is_some();
        let is_row = first.words.iter().all(is_cell);
        let is_block = first.width > 1 && first.width == second.width;
        let is_even_below =
            third.width == second.width || third.width == 0 || third.blank_lines_before > 0;
        let length = first.words.len();
        if length == 1 {
            let is_packed = first.width > 2
                || (first.width > 1
                    && second.width > 1
                    && second.words.len() == 1
                    && third.width > 1)
                || is_block
                || number(0).is_none();
            return (
                if is_packed {
                    Reading::Bare
                } else {
                    Reading::Counted
                },
                is_block,
            );
        }
        let is_swapped = fits_below(0) && !is_block;
        if length == header_length && (!is_row || is_swapped || fits_below(1) || !is_even_below) {
            return (Reading::Sized, fits_below(1));
        }
        if length == header_length + 1 && !is_block && (!is_row || fits_below(2)) {
            return (Reading::Counted, fits_below(2));
        }
        if second.width == 0 && !is_row && first.width > 8 {
            return (Reading::Counted, false);
        }
        (
            Reading::Bare,
            is_block || (is_row && is_even_below && second.width > 0),
        )
    }

    fn two_ways(&self, one: Reading, other: Reading, is_taken: bool) -> String {
        let words = |reading| match reading {
            Reading::Counted => ("a count and cases with headers", "counted"),
            Reading::Sized => ("cases with headers", "sized"),
            Reading::Bare => ("rows without a header", "bare"),
        };
        let ((one, one_name), (other, other_name)) = (words(one), words(other));
        let taken = if is_taken {
            "; the first was taken"
        } else {
            ""
        };
        let advice = self.advice(format_args!(
            "--set layout={one_name} or --set layout={other_name} settles it"
        ));
        format!("the input can be read two ways, as {one} or as {other}{taken}{advice}")
    }
}

fn sound(attempts: &[Attempt]) -> Vec<Attempt> {
    attempts
        .iter()
        .filter(|attempt| attempt.is_sound)
        .copied()
        .collect()
}
