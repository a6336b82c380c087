//! What the shared classifier's kinds mean among Sokoban's run lengths, ornaments and dialects.

use statewalk_kit::{Classifier, Input, LineKind, Place, ReadError, Symbols};

use super::square::legend;

pub(super) const PLAYERS: [char; 5] = ['@', '+', 'p', 'P', '&'];
pub(super) const BOXES: [char; 5] = ['$', '*', 'b', 'B', 'X'];

/// What a line is, judged by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    /// A row by the `.sok` specification, with boxes on goals for walls, but maybe an ornament.
    Boxes,
    /// Floor alone: an empty row inside a level, and a rule anywhere else.
    Floor,
    /// It looks like a row with a slip in it, or with a remark beside it.
    Doubt,
    Note,
}

/// A line that is kept while others are read.
pub(super) struct Written {
    pub(super) text: String,
    /// The same in the puzzle's symbols.
    pub(super) row: String,
    pub(super) place: Place,
    pub(super) kind: Kind,
}

pub(super) struct Kinds {
    classifier: Classifier,
    symbols: Symbols,
}

impl Kinds {
    pub(super) fn new(input: &mut Input) -> Result<Self, ReadError> {
        let legend = legend().symbols(" _pPbB&X".chars(), "other");
        Ok(Self {
            classifier: Classifier::for_input(&legend, input)?.with_comments(&[";"]),
            symbols: input.take_symbols(),
        })
    }

    pub(super) fn classify(&self, text: String, place: Place) -> Written {
        let row: String = text.chars().map(|it| self.symbols.rename(it)).collect();
        Written {
            kind: self.kind(&text, body(&row).trim_start()),
            text,
            row,
            place,
        }
    }

    fn kind(&self, text: &str, body: &str) -> Kind {
        if body.starts_with("::") || is_heading(body) {
            return Kind::Note;
        }
        let squares = text.replace(|it| is_run_length(self.symbols.rename(it)), "");
        let kind = self.classifier.kind(&squares);
        let drawn = body.trim_matches(|it| is_run_length(it) || " -_".contains(it));
        let is_between = |ends: &[char]| drawn.starts_with(ends) && drawn.ends_with(ends);
        // `Box 1` and `*** 1 ***` are titles.
        let ends_in_number = (body.trim_end_matches(['.', ')'])).ends_with(char::is_numeric);
        let is_numbered = body.split(' ').any(|it| it.parse::<u32>().is_ok());
        if kind == LineKind::Row && (!ends_in_number || body.contains('|')) {
            let is_spelt = is_between(&['#', '*']) || !body.contains(char::is_alphabetic);
            if body.contains(['#', '@', '$']) && (is_spelt || body.contains('|')) {
                return Kind::Row;
            } else if drawn != "B" && body != "*" && is_between(&['#', '*', 'B']) && !is_numbered {
                return Kind::Boxes;
            } else if drawn.is_empty() && body.contains(['-', '_']) && !is_numbered {
                return Kind::Floor;
            }
        }
        let is_like_row = match kind {
            LineKind::Row | LineKind::Doubt => body.len() > 3,
            LineKind::Title => self.classifier.could_be_row(&squares, 4, true),
            _ => false,
        };
        // A wall may be drawn with some other symbol.
        let is_walled = body.chars().next() == body.chars().next_back() && body.contains('@');
        if is_like_row && (body.contains('#') || is_walled || has_player_and_box(body)) {
            Kind::Doubt
        } else {
            Kind::Note
        }
    }
}

impl Written {
    /// Whether any of `squares` stands in its rows, outside words.
    pub(super) fn shows(&self, squares: &[char]) -> bool {
        without_words(body(&self.row)).any(|signs| signs.contains(squares))
    }

    /// Whether the part of it that is skipped has pieces and no words, as a row has.
    pub(super) fn hides_pieces(&self) -> bool {
        let comment = self.row.split_once(';').map_or("", |(_, comment)| comment);
        let is_note = self.kind == Kind::Note;
        let skipped = if is_note { &self.row } else { comment };
        let is_drawn = without_words(skipped).count() == pieces(skipped).count()
            && skipped.contains(['@', '+', '$', '.'])
            && self.row.matches(['@', '+', '$', '*', '.']).count() > 1
            && self.row.contains(['@', '+', '$']);
        is_drawn || has_player_and_box(skipped)
    }
}

/// The part of a line that may be rows, without a comment or a spreadsheet's quotes and empty cells.
pub(super) fn body(line: &str) -> &str {
    let body = line.trim_start_matches('"').split(';').next();
    body.unwrap_or("").trim_end_matches([' ', '\t', ',', '"'])
}

fn has_player_and_box(text: &str) -> bool {
    text.contains(['@', '+']) && text.contains('$') && text.contains(['.', '+'])
}

/// `#12`, `## 12.` and `# b` name a level.
fn is_heading(body: &str) -> bool {
    let name = body.trim_start_matches('#');
    let marks = body.len() - name.len();
    let name = name.strip_prefix(' ').unwrap_or(name);
    let name = name.strip_suffix(['.', ')', ':']).unwrap_or(name);
    (1..=3).contains(&marks) && !name.is_empty() && name.chars().all(char::is_alphanumeric)
}

/// `text` cut after each character that is no letter.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|it: char| !it.is_alphabetic())
}

/// One stray letter among squares is a slip, and more are a word.
fn without_words(text: &str) -> impl Iterator<Item = &str> {
    let is_stray = |it: char| it.is_alphabetic() && !PLAYERS.contains(&it) && !BOXES.contains(&it);
    pieces(text).filter(move |piece| piece.matches(is_stray).count() < 2)
}

fn is_run_length(symbol: char) -> bool {
    symbol.is_ascii_digit() || "|()\t".contains(symbol)
}
