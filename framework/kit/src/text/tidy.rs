//! Making text that looks the same be the same: one line end, one space, one kind of digit, and
//! nothing invisible.

use super::wording::is_invisible;

#[derive(Debug, Default)]
pub(super) struct Tidy {
    /// Carriage returns in a row. The first has ended its line. The second is held back: it is a
    /// blank line on an old Mac, but nothing in CR CR LF.
    returns: u8,
    /// A control character after a visible one. It is kept only if a visible one follows too,
    /// since dropping it there would join two words.
    control: Option<char>,
    after_visible: bool,
}

fn is_plain(byte: u8) -> bool {
    (byte.wrapping_sub(b' ') < 95) | (byte.wrapping_sub(b'\t') < 2)
}

impl Tidy {
    /// The same as [`push`](Self::push) for each character, but copies plain ASCII in bulk.
    pub(super) fn push_str(&mut self, mut rest: &str, text: &mut String) {
        // Without an early exit this loop is vectorised.
        let all_plain = rest
            .bytes()
            .fold(true, |plain, byte| plain & is_plain(byte));
        let mut characters = rest.chars();
        while let Some(character) = characters.next() {
            self.push(character, text);
            if self.returns > 0 || self.control.is_some() {
                continue;
            }
            rest = characters.as_str();
            let odd = if all_plain {
                None
            } else {
                rest.bytes().position(|byte| !is_plain(byte))
            };
            let (plain, after) = rest.split_at(odd.unwrap_or(rest.len()));
            if let Some(last) = plain.bytes().last() {
                text.push_str(plain);
                self.after_visible = last > b' ';
            }
            characters = after.chars();
        }
    }

    #[inline]
    pub(super) fn push(&mut self, character: char, text: &mut String) {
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
                *self = Self {
                    returns: (self.returns + 1).min(2),
                    ..Self::default()
                };
                return;
            }
            '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '\0' => return,
            '\u{ff01}'..='\u{ff5e}' => {
                char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character)
            }
            '\u{2212}' => '-',
            '\u{3001}' => ',',
            _ if character.is_whitespace() => ' ',
            _ if is_invisible(character) => return,
            _ if character.is_control() => {
                self.control = self.after_visible.then_some(character);
                return;
            }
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
