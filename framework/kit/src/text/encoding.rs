//! Telling a file's encoding from its first bytes, and decoding it.

use super::tidy::Tidy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// With a fallback for the bytes of legacy encodings, which agree with it on ASCII.
    Utf8,
    /// UTF-16 or UTF-32.
    Wide { width: usize, big_endian: bool },
}

/// Widest first, because UTF-32's little-endian mark begins with UTF-16's.
const WIDE: [(usize, bool); 4] = [(4, false), (4, true), (2, false), (2, true)];

impl Encoding {
    /// The encoding of a text that begins with `head`, or `None` if that needs more bytes.
    pub(super) fn detect(head: &[u8], ended: bool) -> Option<Self> {
        let head = &head[..head.len().min(1024)];
        let is_text = |code: u32| matches!(code, 9 | 10 | 13 | 32..127);
        let plain = &head[..head
            .iter()
            .take_while(|&&byte| is_text(byte.into()))
            .count()];
        // Someone may be typing, so a first line has to be enough.
        let is_typed = !head.contains(&0) && head.ends_with(b"\n");
        if is_typed || plain.len() >= 16 || plain.iter().skip(2).any(|&byte| byte == b'\n') {
            return Some(Self::Utf8);
        }
        if !ended && head.len() < 64 {
            return None;
        }
        let ascii_pairs = head.chunks_exact(2);
        let ascii_pairs = ascii_pairs.filter(|pair| pair.iter().all(|&byte| is_text(byte.into())));
        let ascii_pairs = ascii_pairs.count();
        let evidence = |&(width, big_endian): &(usize, bool)| {
            let mut units = head
                .chunks_exact(width)
                .map(|bytes| unit(bytes, big_endian));
            if units.clone().next() == Some(0xfeff) {
                return usize::MAX;
            }
            let ascii = units.by_ref().filter(|&code| is_text(code)).count();
            if ascii >= 2 && ascii * 2 > ascii_pairs {
                ascii * width
            } else {
                0
            }
        };
        let best = WIDE
            .into_iter()
            .rev()
            .max_by_key(evidence)
            .filter(|best| evidence(best) > 0);
        Some(best.map_or(Self::Utf8, |(width, big_endian)| Self::Wide {
            width,
            big_endian,
        }))
    }

    /// Decodes `bytes` through `tidy` onto `text`, and returns how many were used. The rest are
    /// the beginning of a character.
    pub(super) fn decode(
        self,
        bytes: &[u8],
        ended: bool,
        tidy: &mut Tidy,
        text: &mut String,
    ) -> usize {
        let mut rest = bytes;
        while !rest.is_empty() {
            let next = match self {
                Self::Utf8 => {
                    let valid = valid_prefix(rest);
                    tidy.push_str(valid, text);
                    rest = &rest[valid.len()..];
                    legacy_character(rest, ended)
                }
                Self::Wide { width, big_endian } => wide_character(rest, width, big_endian, ended),
            };
            let Some((character, length)) = next else {
                break;
            };
            tidy.push(character, text);
            rest = &rest[length..];
        }
        bytes.len() - rest.len()
    }
}

fn valid_prefix(bytes: &[u8]) -> &str {
    str::from_utf8(bytes)
        .or_else(|error| str::from_utf8(&bytes[..error.valid_up_to()]))
        .unwrap_or_default()
}

/// What the bytes at the head of `bytes`, which are not UTF-8, stand for. Only the spaces, digits
/// and marks of legacy encodings matter: anything else can only be part of a title.
fn legacy_character(bytes: &[u8], ended: bool) -> Option<(char, usize)> {
    if bytes.len() < 4 && !ended && !bytes.iter().any(|byte| matches!(byte, b'\n' | b'\r')) {
        return None;
    }
    Some(match *bytes {
        [] => return None,
        // The marks of a UTF-16 file appended to this one, and of GB 18030.
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => ('\u{feff}', 2),
        [0x84, 0x31, 0x95, 0x33, ..] => ('\u{feff}', 4),
        // Latin-1 and the Windows code pages.
        [0xa0, ..] => (' ', 1),
        // GBK and EUC, Big5, Shift JIS.
        [0xa1, 0xa1 | 0x40, ..] | [0x81, 0x40, ..] => (' ', 2),
        [0xa3, digit @ 0xb0..=0xb9, ..] => (char::from(digit - 0xb0 + b'0'), 2),
        [0xa3, 0xac, ..] => (',', 2),
        [0x82, digit @ 0x4f..=0x58, ..] => (char::from(digit - 0x4f + b'0'), 2),
        _ => (char::REPLACEMENT_CHARACTER, 1),
    })
}

fn wide_character(
    bytes: &[u8],
    width: usize,
    big_endian: bool,
    ended: bool,
) -> Option<(char, usize)> {
    let mut units = bytes
        .chunks_exact(width)
        .map(|bytes| unit(bytes, big_endian));
    let Some(first) = units.next() else {
        // A tool that took the file for 8-bit text may have added a line end or Ctrl-Z.
        return ended.then(|| (char::from(bytes[0]), 1));
    };
    let (code, length) = match (first, units.next()) {
        (0xd800..0xdc00, None) if !ended => return None,
        (0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) => (
            0x1_0000 + ((first - 0xd800) << 10) + (low - 0xdc00),
            2 * width,
        ),
        _ => (first, width),
    };
    Some((
        char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER),
        length,
    ))
}

fn unit(bytes: &[u8], big_endian: bool) -> u32 {
    let shift_in = |code: u32, byte: &u8| code << 8 | u32::from(*byte);
    if big_endian {
        bytes.iter().fold(0, shift_in)
    } else {
        bytes.iter().rev().fold(0, shift_in)
    }
}
