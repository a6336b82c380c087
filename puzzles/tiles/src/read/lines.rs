//! What each line of a file holds.

use std::sync::LazyLock;

use statewalk_kit::{Classifier, Input, Legend, LineKind, Place, ReadError};

use super::labels::{Label, hints_at_goal, label};
use super::words::{Word, columns, count_tiles, words};
use crate::board::{Board, SIDES};

pub(super) type Result<T> = std::result::Result<T, ReadError>;

/// The headings of Burns's two lists.
pub(super) const LISTS: [&str; 2] = ["starting positions for each tile", "goal positions"];

const COMMENT: &str = "this comment could be the label of a goal; to make it one, remove the mark \
    before it, and otherwise reword it";
const TITLE: &str = "this line could be a title or the label of a goal; write \"goal\" for that, or \
    put the line \"start\" above the board below";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A blank line, a comment or a rule.
    Gap,
    Title,
    /// Tiles, be it with a slip.
    Tiles,
    /// These may have tiles after them. A list has its index in [`LISTS`].
    Labelled(Label),
    List(usize),
}

pub(super) struct Row {
    pub(super) place: Place,
    pub(super) kind: Kind,
    /// A word that is no tile stands as 255, and the first such is the fault.
    pub(super) tiles: Vec<(u8, Place)>,
    pub(super) fault: Option<ReadError>,
    /// The length of the rows, if it has several.
    pub(super) columns: Option<usize>,
    /// What stood before the tiles, as in Korf's list.
    pub(super) number: String,
}

/// A board as its file gives it.
pub(crate) struct Entry {
    pub(crate) board: Board,
    pub(super) goal: Option<Board>,
    /// `None` unless its tiles are a plain run on one line. Then what stood before them, if anything.
    pub(crate) number: Option<String>,
}

/// The next line, which stays in the input.
pub(super) fn peek(input: &mut Input) -> Result<Option<Row>> {
    let Some(line) = input.peek_line()? else {
        return Ok(None);
    };
    let (kind, mut words) = classify(line.text());
    let is_numbered =
        matches!(words.len(), 10 | 17 | 26) && !matches!(columns(&words), Ok(Some(_)));
    let number = is_numbered.then(|| words[0].text.trim_end_matches(['.', ':']));
    let number = number.filter(|it| it.parse::<u64>().is_ok());
    words.drain(..usize::from(number.is_some()));
    let place = |word: &Word<'_>| line.place_at(word.index(line.text()));
    let refuse = |word: &Word<'_>| Some(line.error_at(word.index(line.text()), word.tile().err()?));
    let tile = |word: &Word<'_>| (word.tile().unwrap_or(u8::MAX), place(word));
    let columns = columns(&words).map_err(|cause| line.error(cause));
    Ok(Some(Row {
        place: line.place(),
        kind,
        tiles: words.iter().map(tile).collect(),
        columns: columns.as_ref().ok().copied().flatten(),
        fault: words.iter().find_map(refuse).or(columns.err()),
        number: number.unwrap_or("").to_owned(),
    }))
}

/// The kind of `line`, and the words of it that should be tiles.
fn classify(line: &str) -> (Kind, Vec<Word<'_>>) {
    let (text, words) = (line.trim_start_matches([' ', '\t', '"']), words(line));
    let is_heading =
        |name: &&str| (text.get(..name.len())).is_some_and(|it| it.eq_ignore_ascii_case(name));
    if let Some(list) = LISTS.iter().position(is_heading) {
        let heading = LISTS[list].split(' ').count();
        (Kind::List(list), words.into_iter().skip(heading).collect())
    } else if words.is_empty() {
        (Kind::Gap, words)
    } else if let Some((label, rest)) = label(line) {
        (Kind::Labelled(label), rest)
    } else if count_tiles(&words) < words.len() && is_title(&words) {
        (Kind::Title, Vec::new())
    } else {
        (Kind::Tiles, words)
    }
}

/// Whether a line of these `words` is a title, and not a row with a slip, a label or a remark.
fn is_title<'a>(words: &[Word<'a>]) -> bool {
    static CLASSIFIER: LazyLock<Classifier> =
        LazyLock::new(|| Classifier::new(&Legend::new().symbols("0123456789_".chars(), "tile")));
    let digits = |it: &Word<'a>| if it.tile() == Ok(0) { "0" } else { it.text };
    let line = words.iter().map(digits).collect::<Vec<_>>().join(" ");
    let could_be_row = |width: u8| CLASSIFIER.could_be_row(&line, width.into(), false);
    CLASSIFIER.kind(&line) == LineKind::Title && !SIDES.into_iter().any(could_be_row)
}

/// Passes blank lines, comments and titles, and gives the line after them, which stays in the input.
pub(super) fn skip_notes(input: &mut Input) -> Result<Option<Row>> {
    let mut doubt = None;
    while let Some(line) = input.peek_line()? {
        let comment = label(line.text().trim_start_matches([' ', '\t', '#', '/']));
        match (classify(line.text()).0, comment) {
            (Kind::Gap, Some((Label::Goal, tiles))) if !tiles.is_empty() => {
                return Err(line.error(COMMENT));
            }
            (Kind::Gap, Some((Label::Goal, _))) => doubt = Some(line.error(COMMENT)),
            (Kind::Title, _) if hints_at_goal(line.text()) => doubt = Some(line.error(TITLE)),
            (Kind::Gap | Kind::Title, _) => {}
            (Kind::Tiles, _) => return doubt.map_or(peek(input), Err),
            _ => return peek(input),
        }
        input.line()?;
    }
    Ok(None)
}

impl Row {
    /// Its numbers as a size: one side, or two.
    pub(super) fn sides(&self) -> (usize, usize) {
        let side = |tile: Option<&(u8, Place)>| tile.map_or(0, |it| it.0.into());
        (side(self.tiles.first()), side(self.tiles.last()))
    }

    /// The error for a size that no board has.
    pub(super) fn refusal(&self, input: &Input) -> ReadError {
        input.error(self.place, "each side of a board is from 2 to 5")
    }
}
