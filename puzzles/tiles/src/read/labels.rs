//! The labels of a start and a goal.

use super::words::{Word, count_tiles, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Start,
    Goal,
}

const STARTS: &str = "start starting initial init source 初始状态 初始";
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
    let first_tile = words(line).into_iter().find(|it| it.tile().is_ok());
    let end = end.or(first_tile.map(|it| it.index)).unwrap_or(line.len());
    let name = Some(&line[..end]).filter(|it| it.len() < 100 && !words(it).is_empty());
    let name = name?.to_lowercase();
    let mut parts = name.split(|it: char| !it.is_alphabetic());
    let first = parts.find(|&it| !it.is_empty() && it != "the")?;
    let nouns: Vec<_> = parts.filter(|it| !it.is_empty()).collect();
    let is_firm = has_colon || !nouns.is_empty();
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let label = match first {
        _ if !nouns.iter().all(|noun| is_in(NOUNS, noun)) => return None,
        _ if is_in(STARTS, first) => Label::Start,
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

/// Whether a short title says something like `goal`, or that with a typo.
pub(super) fn hints_at_goal(title: &str) -> bool {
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
