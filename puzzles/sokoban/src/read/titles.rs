//! Which of the notes between two levels name the one above, and which the one below.

use statewalk_kit::Input;

use super::line::Written;

/// The most notes that are kept between two levels. Only the first and the last few matter.
const MOST_NOTES: usize = 256;

/// Properties that never name a level, even alone on the line before it.
const PROPERTIES: &str = "author collection comment copyright date title";

const EITHER: &str = "each Title: between two levels could be for either, and went to the second; \
    put it straight under its level";

#[derive(Default)]
pub(super) struct Titles {
    /// The notes above the latest level that the one before has left, and those since.
    above: Vec<Written>,
    pub(super) below: Vec<Written>,
    /// Whether this file puts each level's name under it. The first level decides.
    are_names_below: Option<bool>,
    /// Whether a level's title has come after a blank line.
    pub(super) come_late: bool,
}

impl Titles {
    pub(super) fn add(&mut self, note: Written) {
        if self.below.len() == MOST_NOTES {
            self.below.remove(MOST_NOTES / 2);
        }
        self.below.push(note);
    }

    pub(super) fn begin_level(&mut self) {
        self.above = std::mem::take(&mut self.below);
    }

    /// The title of the latest level. `has_next` says that the notes end at another level.
    pub(super) fn end_level(&mut self, input: &Input, has_next: bool) -> String {
        // The nearest paragraph with a name begins the level's heading.
        let mut paragraphs = self.above.rsplit(is_blank);
        let heading = paragraphs
            .find_map(|it| title(it).or(name(it)).map(|_| it))
            .unwrap_or(&[]);
        let (title_above, name_above) = (title(heading), name(heading));

        let paragraphs: Vec<_> = self.below.split(is_blank).collect();
        let (under, last) = (paragraphs[0], paragraphs.len() - 1);
        let touches = !self.above.last().is_none_or(is_blank);
        let is_own = |index, paragraph| match index {
            _ if !has_next => true,
            0 => last > 0 || title_above.is_none() || !touches,
            _ => title_above.is_none() && index < last && name(paragraph).is_none(),
        };
        let own =
            (0..=last).find(|&it| title(paragraphs[it]).is_some() && is_own(it, paragraphs[it]));
        if let Some(index @ 1..) = own {
            self.come_late = true;
            if title_above.is_some() && self.are_names_below.is_some() {
                input.warn(paragraphs[index][0].place, EITHER);
            }
        }
        let is_named = touches || name_above.and_then(number).is_some();
        let is_below = *(self.are_names_below)
            .get_or_insert_with(|| !is_named && is_name_below(&paragraphs, name_above, has_next));
        let name_below = name(under).filter(|_| is_below);
        let chosen = own
            .and_then(|it| title(paragraphs[it]))
            .or(title_above)
            .or(name_below)
            .or(name_above);
        let chosen = chosen.unwrap_or("").to_owned();

        // What this level has used is not left for the next, nor are its own lines of prose.
        let is_note = |line: &Written| is_moves(bare(&line.text)) || property(&line.text).is_some();
        let is_prose =
            last > 0 && (under.iter().any(is_note) || (under.len() > 1 && !is_comment(under)));
        let used = own
            .or((is_below || is_prose).then_some(0))
            .map_or(0, |it| it + 1);
        let lines: usize = paragraphs[..used].iter().map(|it| it.len() + 1).sum();
        self.below.drain(..lines.min(self.below.len()));
        chosen
    }
}

/// By the `.sok` specification a lone line between two levels names the second. It names the first
/// if its number says so, or if it is a comment that the first has more need of.
fn is_name_below(paragraphs: &[&[Written]], name_above: Option<&str>, has_next: bool) -> bool {
    let (under, is_alone) = (
        paragraphs[0],
        paragraphs[1..].iter().all(|it| name(it).is_none()),
    );
    let has_need = name_above.is_none() || (under.len() > 1 && has_next);
    match name(under)
        .filter(|&it| is_alone && property(it).is_none())
        .map(number)
    {
        None => false,
        Some(Some(number @ (1 | 2))) => number == 1,
        _ => is_comment(under) && has_need && (paragraphs.len() > 1 || !has_next),
    }
}

fn is_blank(note: &Written) -> bool {
    bare(&note.text).is_empty() || note.text.trim_start().starts_with("::")
}

fn is_comment(paragraph: &[Written]) -> bool {
    paragraph[0].text.trim_start().starts_with(';')
}

/// What a `Title:` line of `paragraph` says.
fn title(paragraph: &[Written]) -> Option<&str> {
    let mut properties = paragraph.iter().filter_map(|it| property(&it.text));
    Some(properties.find(|(key, _)| key == "title")?.1)
}

/// The first line of `paragraph`, if that could be a name. The line above some moves names a solution.
fn name(paragraph: &[Written]) -> Option<&str> {
    let (first, rest) = paragraph.split_first()?;
    let is_known =
        |key: String| !rest.is_empty() || PROPERTIES.split(' ').any(|it| key.starts_with(it));
    let is_property = property(&first.text).is_some_and(|(key, _)| is_known(key));
    (!is_property && !rest.iter().any(|it| is_moves(bare(&it.text)))).then(|| bare(&first.text))
}

fn number(name: &str) -> Option<u32> {
    name.rsplit([' ', '#']).next()?.parse().ok()
}

/// A line without the marks round a comment or a title.
pub(super) fn bare(line: &str) -> &str {
    line.trim_matches([' ', '\t', ';', '#', '\'', '"', ',', '-', '=', '*', '/'])
}

/// The parts of a line such as `Author: A. Name`, with the key in lower case.
pub(super) fn property(line: &str) -> Option<(String, &str)> {
    let (key, value) = bare(line).split_once(':')?;
    let key = key.trim_end().to_ascii_lowercase();
    let is_word = key.chars().all(|it| it.is_ascii_alphabetic() || it == '-');
    (is_word || key.starts_with("date ")).then(|| (key, value.trim()))
}

fn is_moves(text: &str) -> bool {
    let is_move = |it: char| "lurdLURD".contains(it);
    let is_mark = |it: char| it.is_ascii_digit() || " ()[]{}*".contains(it);
    text.contains(is_move) && text.chars().all(|it| is_move(it) || is_mark(it))
}
