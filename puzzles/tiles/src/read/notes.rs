//! The lines round a board: titles, and the labels of a start and a goal.

use std::sync::LazyLock;

use statewalk_kit::{Classifier, Input, Legend, LineKind, ReadError};

use super::burns;
use super::words::{Word, count_tiles, words};
use crate::board::SIDES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Start,
    Goal,
}

const STARTS: [&str; 7] = [
    "start",
    "starting",
    "initial",
    "init",
    "source",
    "初始状态",
    "初始",
];
const GOALS: [&str; 5] = ["goal", "target", "desired", "目标状态", "目标"];
/// Alone, these may only say that a file ends.
const WEAK_GOALS: [&str; 2] = ["final", "end"];
/// A title with one of these may be meant as a goal's label.
const HINTS: [&str; 5] = ["solved", "solution", "finish", "finished", "destination"];
const NOUNS: &str = "state board configuration config position puzzle node matrix grid layout is";

/// The label that `line` begins with, such as `Goal state:`, and the words after it.
pub(super) fn label(line: &str) -> Option<(Label, Vec<Word<'_>>)> {
    let letter = line.find(char::is_alphabetic)?;
    if line[..letter].contains(char::is_numeric) {
        return None;
    }
    let end = line[letter..].find([':', '=']).map(|end| letter + end);
    let has_colon = end.is_some();
    let first_tile = || {
        words(line)
            .iter()
            .find(|it| it.tile().is_ok())
            .map(|it| it.index)
    };
    let end = end.or_else(first_tile).unwrap_or(line.len());
    let name = Some(&line[..end]).filter(|it| it.len() < 100 && !words(it).is_empty());
    let name = name?.to_lowercase();
    let mut parts = name.split(|it: char| !it.is_alphabetic());
    let first = parts.find(|&it| !it.is_empty() && it != "the")?;
    let nouns: Vec<_> = parts.filter(|it| !it.is_empty()).collect();
    let is_firm = has_colon || !nouns.is_empty();
    let label = match first {
        _ if !nouns
            .iter()
            .all(|&it| NOUNS.split(' ').any(|noun| noun == it)) =>
        {
            return None;
        }
        _ if STARTS.contains(&first) => Label::Start,
        _ if GOALS.contains(&first) || (is_firm && WEAK_GOALS.contains(&first)) => Label::Goal,
        _ => return None,
    };
    let start = line.len() - line[end..].trim_start_matches([':', '=', '*', '>']).len();
    let mut rest = words(&line[start..]);
    for word in &mut rest {
        word.index += start;
    }
    match count_tiles(&rest) {
        // The case's number, as in `Goal 2`.
        1 if rest.len() == 1 => rest.clear(),
        0 | 1 if !rest.is_empty() => return None,
        _ => {}
    }
    Some((label, rest))
}

/// Whether a line of these `words` is a title, and not a row with a slip, a label or a remark.
pub(super) fn is_title(words: &[Word<'_>]) -> bool {
    static CLASSIFIER: LazyLock<Classifier> =
        LazyLock::new(|| Classifier::new(&Legend::new().symbols(('0'..='9').chain(['_']), "tile")));
    // A board's own rows and brackets are already split into words.
    if count_tiles(words) == words.len() {
        return false;
    }
    let line = words
        .iter()
        .map(|word| if word.tile() == Ok(0) { "0" } else { word.text });
    let line = line.collect::<Vec<_>>().join(" ");
    let could_be_row = |width: u8| CLASSIFIER.could_be_row(&line, width.into(), false);
    CLASSIFIER.kind(&line) == LineKind::Title && !SIDES.into_iter().any(could_be_row)
}

/// Whether a short title says something like `goal`, or that with a typo.
fn hints_at_goal(title: &str) -> bool {
    let title = title.to_lowercase();
    let words = title.split(|it: char| !it.is_alphabetic());
    let words: Vec<_> = words.filter(|it| !it.is_empty()).collect();
    let is_near = |word: &str| {
        GOALS[..3]
            .iter()
            .any(|goal| strsim::osa_distance(word, goal) < 2)
    };
    let is_hint = |word: &&str| is_near(word) || HINTS.contains(word) || WEAK_GOALS.contains(word);
    words.len() < 5 && (words.iter().any(is_hint) || is_near(&words.concat()))
}

/// Passes blank lines, comments and titles, and says whether any text remains.
pub(super) fn skip_notes(input: &mut Input) -> Result<bool, ReadError> {
    let mut doubt = None;
    while let Some(line) = input.peek_line()? {
        let (text, words) = (line.text(), words(line.text()));
        let is_labelled = label(text).is_some() || burns::begins(text);
        if words.is_empty() {
            match label(text.trim_start_matches([' ', '\t', '#', '/'])) {
                Some((Label::Goal, tiles)) if !tiles.is_empty() => return Err(line.error(COMMENT)),
                Some((Label::Goal, _)) => doubt = Some(line.error(COMMENT)),
                _ => {}
            }
        } else if is_labelled || !is_title(&words) {
            return doubt.filter(|_| !is_labelled).map_or(Ok(true), Err);
        } else if hints_at_goal(text) {
            doubt = Some(line.error(TITLE));
        }
        input.line()?;
    }
    Ok(false)
}

const COMMENT: &str = "this comment could be the label of a goal; to make it one, remove the mark \
    before it, and otherwise reword it";
const TITLE: &str = "this line could be a title or the label of a goal; write \"goal\" for that, or \
    put the line \"start\" above the board below";
