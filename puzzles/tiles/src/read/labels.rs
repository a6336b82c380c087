//! The labels of a start and a goal.

use super::words::{Word, count_tiles, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Start,
    Goal,
}

const STARTS: &str = "start starting initial init source 初始状态 初始";
const GOALS: &str = "goal target desired 目标状态 目标";
/// Alone, these may only say that a file ends.
const WEAK_GOALS: &str = "final end";
/// A title with one of these may be meant as a goal's label.
const HINTS: &str = "final end solved solution finish finished destination";
const NOUNS: &str = "state board configuration config position puzzle node matrix grid layout is";

/// The label that `line` begins with, such as `Goal state:`, and the words after it.
pub(super) fn label(line: &str) -> Option<(Label, Vec<Word<'_>>)> {
    let end = line
        .find([':', '='])
        .filter(|&end| line[..end].contains(char::is_alphabetic));
    let is_tile = |word: &Word<'_>| word.tile().is_ok();
    let first_tile = || Some(words(line).into_iter().find(is_tile)?.index(line));
    let (name, rest) = line.split_at(end.or_else(first_tile).unwrap_or(line.len()));
    let begins_with_number = name
        .trim_start_matches(|it: char| !it.is_alphanumeric())
        .starts_with(char::is_numeric);
    if begins_with_number || words(name).is_empty() {
        return None;
    }
    let name = lower_words(name);
    let (first, nouns) = name
        .strip_prefix(&["the".to_owned()])
        .unwrap_or(&name)
        .split_first()?;
    let is_firm = end.is_some() || !nouns.is_empty();
    let label = match first {
        _ if !nouns.iter().all(|noun| is_in(NOUNS, noun)) => return None,
        _ if is_in(STARTS, first) => Label::Start,
        _ if is_in(GOALS, first) || (is_firm && is_in(WEAK_GOALS, first)) => Label::Goal,
        _ => return None,
    };
    let rest = words(rest.trim_start_matches([':', '=', '*', '>']));
    match (count_tiles(&rest), rest.len()) {
        // A lone number is the case's, as in `Goal 2`.
        (0, 0) | (1, 1) => Some((label, Vec::new())),
        (0 | 1, _) => None,
        _ => Some((label, rest)),
    }
}

/// Whether a short title says something like `goal`, or that with a typo.
pub(super) fn hints_at_goal(title: &str) -> bool {
    let words = lower_words(title);
    let is_near =
        |word: &str| (GOALS.split(' ').take(3)).any(|goal| strsim::osa_distance(word, goal) < 2);
    let is_hint = |word: &String| is_near(word) || is_in(HINTS, word);
    words.len() < 5 && (words.iter().any(is_hint) || is_near(&words.concat()))
}

/// The first few runs of letters in `text`.
fn lower_words(text: &str) -> Vec<String> {
    let words = text.split(|it: char| !it.is_alphabetic());
    let words = words.filter(|it| !it.is_empty()).take(10);
    words.map(str::to_lowercase).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}
