//! Moves that are written as letters, with counts: `3r2(uL)`, or `r3u1L1`.

use std::iter::{self, Peekable};

use statewalk::wording::grouped;

/// The most bytes that typed moves may take, with their counts spelt out.
pub const MOST_MOVE_BYTES: usize = 16_000_000;

/// Where a count stands, beside what it repeats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Counts {
    Before,
    After,
}

/// `text` with its counts spelt out, and without gaps and the marks of a `.sok` solution.
pub(crate) fn spell_out(text: &str, counts: Counts) -> Result<String, String> {
    // Long solutions are wrapped anywhere, even within a number.
    let is_filler = |it: &char| it.is_whitespace() || "*[],".contains(*it);
    let mut symbols = text.chars().filter(|it| !is_filler(it)).peekable();
    let (mut letters, mut groups) = (String::new(), Vec::new());
    while symbols.peek().is_some() {
        let before = count(&mut symbols, counts == Counts::Before);
        let (first, before) = match symbols.next() {
            Some('(') => {
                groups.push((letters.len(), before));
                continue;
            }
            Some(')') if before.is_none() => groups.pop().ok_or("a bracket was never opened")?,
            None | Some(')' | '0'..='9') => return Err("a count has nothing to repeat".to_owned()),
            Some(letter) => {
                letters.push(letter);
                (letters.len() - letter.len_utf8(), before)
            }
        };
        let after = count(&mut symbols, counts == Counts::After);
        let (times, end) = (before.or(after).unwrap_or(1), letters.len());
        if times == 0 {
            return Err("a count is 0".to_owned());
        } else if (end - first).saturating_mul(times) > MOST_MOVE_BYTES.saturating_sub(first) {
            let most = grouped(MOST_MOVE_BYTES);
            return Err(format!("they take more than {most} characters"));
        } else if end > first {
            (1..times).for_each(|_| letters.extend_from_within(first..end));
        }
    }
    if groups.is_empty() {
        Ok(letters)
    } else {
        Err("a bracket is not closed".to_owned())
    }
}

/// Takes the number that comes next, if one does and `may_stand` here.
fn count(symbols: &mut Peekable<impl Iterator<Item = char>>, may_stand: bool) -> Option<usize> {
    let is_digit = |it: &char| may_stand && it.is_ascii_digit();
    let digit = || Some(symbols.next_if(is_digit)?.to_digit(10)? as usize);
    iter::from_fn(digit).reduce(|tens, digit| tens.saturating_mul(10).saturating_add(digit))
}
