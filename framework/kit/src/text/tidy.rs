//! Making text that looks the same be the same: one line end, one space, one kind of digit, and
//! nothing invisible.

use std::borrow::Cow;

use super::wording::is_invisible;

#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent fact")]
pub(super) struct Tidy {
    /// Carriage returns in a row. The first has ended its line. The second is held back: it is a
    /// blank line on an old Mac, but nothing in CR CR LF.
    returns: u8,
    /// A control character after a visible one. It is kept only if a visible one follows too,
    /// since dropping it there would join two words.
    control: Option<char>,
    after_visible: bool,
    /// ASCII in UTF-16 has single NULs, which mean nothing. A second is a control character.
    after_nul: bool,
    /// Whether a NUL or an undecodable byte has shown that the encoding may be another.
    pub(super) is_suspect: bool,
    /// Whether visible characters stay as they are.
    pub(super) keeps_symbols: bool,
}

/// What separates fields. Quotes count, since a spreadsheet may put them round a cell or a whole row.
#[inline]
pub(crate) const fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'"')
}

fn is_plain(byte: u8) -> bool {
    (byte.wrapping_sub(b' ') < 95) | (byte.wrapping_sub(b'\t') < 2)
}

/// `text` without its carriage returns, if it is all plain ASCII with Unix or Windows line ends. No
/// loop has a branch: the checks are vectorised, and the copy is never mispredicted.
#[expect(clippy::needless_bitwise_bool, reason = "a branch would stop that")]
fn plain(text: &str) -> Option<Cow<'_, str>> {
    let bytes = text.as_bytes();
    if bytes.iter().fold(true, |all, &byte| all & is_plain(byte)) {
        return Some(text.into());
    }
    let is_windows =
        |(&byte, &next): (&u8, &u8)| is_plain(byte) | (byte == b'\r') & (next == b'\n');
    let pairs = bytes.iter().zip(&bytes[1..]);
    if !pairs.fold(is_plain(*bytes.last()?), |all, pair| all & is_windows(pair)) {
        return None;
    }
    let (mut kept, mut length) = (vec![0; bytes.len()], 0);
    for &byte in bytes {
        kept[length] = byte;
        length += usize::from(byte != b'\r');
    }
    kept.truncate(length);
    String::from_utf8(kept).ok().map(Cow::Owned)
}

impl Tidy {
    /// The same as [`push`](Self::push) for each character, but copies plain ASCII in bulk.
    pub(super) fn push_str(&mut self, chunk: &str, text: &mut String) {
        // What a chunk's ends mean depends on the chunks beside it. A visible character settles that.
        let is_visible = |character: char| character.is_ascii_graphic();
        let first = chunk.find(is_visible).map_or(0, |index| index + 1);
        let last = chunk.rfind(is_visible).unwrap_or(0).max(first);
        chunk[..first].chars().for_each(|it| self.push(it, text));
        let middle = plain(&chunk[first..last]);
        text.push_str(middle.as_deref().unwrap_or(""));
        let rest = &chunk[middle.map_or(first, |_| last)..];
        rest.chars().for_each(|it| self.push(it, text));
    }

    #[inline]
    fn push(&mut self, character: char, text: &mut String) {
        let after_nul = std::mem::replace(&mut self.after_nul, character == '\0');
        let tidied = match character {
            '!'..='~' | ' ' | '\t' => character,
            '\n' if self.returns > 0 => {
                self.returns = 0;
                return;
            }
            '\r' => {
                if self.returns != 1 {
                    text.push('\n');
                }
                self.returns = (self.returns + 1).min(2);
                (self.control, self.after_visible) = (None, false);
                return;
            }
            '\n' => '\n',
            '\u{85}' | '\u{2028}' | '\u{2029}' if !self.keeps_symbols => '\n',
            '\0' if !after_nul => {
                self.is_suspect |= self.after_visible;
                return;
            }
            char::REPLACEMENT_CHARACTER => {
                self.is_suspect = true;
                character
            }
            _ if character.is_whitespace() => ' ',
            _ if is_invisible(character) => return,
            _ if character.is_control() => {
                self.control = self.after_visible.then_some(character);
                return;
            }
            _ if self.keeps_symbols => character,
            '\u{ff01}'..='\u{ff5e}' => {
                char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character)
            }
            '\u{2212}' => '-',
            '\u{3001}' => ',',
            // What a word processor makes of quotes and of three dots.
            '“' | '”' | '„' => '"',
            '…' => return "...".chars().for_each(|dot| self.push(dot, text)),
            _ => character,
        };
        if std::mem::take(&mut self.returns) > 1 {
            text.push('\n');
        }
        self.after_visible = tidied > ' ';
        text.extend(self.control.take().filter(|_| self.after_visible));
        text.push(tidied);
    }
}
