//! The words of one line, and the tiles that they spell.

use statewalk::wording::truncated;

const COMMENTS: [&str; 3] = ["#", "//", "```"];
const SEPARATORS: &str = " \t,;\"'[({|";
/// What ends a row within a line.
const ROW_ENDS: &str = "])}/\n";
/// What a rule across the page, or between the rows of a frame, is drawn with.
const RULES: &str = "-=~+*|";
const TILES: &str =
    "tiles are 1 to 24 with spaces between, the blank is 0, _ or x, and # begins a note";
/// Enough to tell that a line has too many.
const MOST_WORDS: usize = 100;

#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub(super) text: &'a str,
    /// The ends of rows before it.
    row: usize,
}

/// The words before any comment. A rule has none. Nine packed digits are nine words.
pub(crate) fn words(line: &str) -> Vec<Word<'_>> {
    let comments = COMMENTS.iter().filter_map(|mark| line.find(mark));
    let line = &line[..comments.min().unwrap_or(line.len())];
    let drawn = line.trim();
    let mut words = Vec::new();
    if drawn.len() > 2 && drawn.chars().all(|it| RULES.contains(it)) {
        return words;
    }
    let is_gap = |it: char| SEPARATORS.contains(it) || ROW_ENDS.contains(it);
    let mut row = 0;
    for piece in line.split_inclusive(is_gap) {
        let text = piece.trim_end_matches(is_gap);
        let is_packed = text.len() == 9 && text.bytes().all(|it| b"012345678xX_".contains(&it));
        words.extend((text.split_inclusive(|_| is_packed)).map(|text| Word { text, row }));
        row += usize::from(piece.ends_with(|it| ROW_ENDS.contains(it)));
        if words.len() > MOST_WORDS {
            break;
        }
    }
    words
}

/// The length of each row, if brackets or slashes part `words` into several.
pub(crate) fn columns(words: &[Word<'_>]) -> Result<Option<usize>, &'static str> {
    let rows = words.chunk_by(|last, next| last.row == next.row);
    let mut rows = rows.map(<[_]>::len);
    let first = rows.next().unwrap_or(0);
    if rows.any(|length| length != first) {
        return Err("the rows on this line differ in length");
    }
    // Each tile may have brackets of its own.
    Ok((1 < first && first < words.len()).then_some(first))
}

impl Word<'_> {
    /// Its first byte in the `line` that it is from.
    pub(super) fn index(&self, line: &str) -> usize {
        self.text.as_ptr().addr() - line.as_ptr().addr()
    }

    /// A spreadsheet may have written 3 as `3.0`.
    pub(crate) fn tile(&self) -> Result<u8, String> {
        if self.text.eq_ignore_ascii_case("x") || self.text.bytes().all(|byte| byte == b'_') {
            return Ok(0);
        }
        let number = self.text.parse::<f64>().ok();
        let tile = number.and_then(|number| (0..=u8::MAX).find(|&it| f64::from(it).eq(&number)));
        let fault = match (tile, number.filter(|it| it.fract() == 0.0)) {
            (Some(tile), _) => return Ok(tile),
            (_, Some(..0.0)) => "is too small",
            (_, Some(_)) if self.text.len() == 8 => "is a digit short of a packed board",
            (_, Some(_)) => "is too large",
            (_, None) => "is not a whole number",
        };
        Err(format!("\"{}\" {fault}; {TILES}", truncated(self.text, 30)))
    }
}

/// How many of `words` are tiles.
pub(super) fn count_tiles(words: &[Word<'_>]) -> usize {
    words.iter().filter(|word| word.tile().is_ok()).count()
}
