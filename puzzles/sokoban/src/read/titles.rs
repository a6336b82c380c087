//! Which of the notes between two levels name the one above, and which the one below.

use statewalk_kit::{Input, Place};

use super::kind::Written;

/// The most that are kept between two levels. Only the first and the last few matter.
const MOST_PARAGRAPHS: usize = 64;

/// Properties that never name a level, even alone on the line before it.
const PROPERTIES: [&str; 6] = [
    "author",
    "collection",
    "comment",
    "copyright",
    "date",
    "title",
];

#[derive(Default)]
struct Paragraph {
    lines: usize,
    /// Its first line, if that could be a name.
    name: String,
    /// Whether that line has the form `Key: value`.
    is_property: bool,
    /// Whether that line begins with `;`.
    is_comment: bool,
    /// From a `Title:` line.
    title: Option<(String, Place)>,
}

/// What stood above a level.
#[derive(Default)]
struct Heading {
    title: Option<String>,
    name: String,
    touches: bool,
}

pub(super) struct Titles {
    /// Since the latest level. The first touches it and the last the next, so either may be empty.
    paragraphs: Vec<Paragraph>,
    heading: Heading,
    levels: u64,
    /// Whether this file puts each level's name under it. The first level decides.
    are_names_below: bool,
    come_late: bool,
    /// A `Title:` under the last level, though the others were taken to stand above theirs.
    left_over: Option<Place>,
}

impl Titles {
    pub(super) fn new() -> Self {
        Self {
            paragraphs: vec![Paragraph::default()],
            heading: Heading::default(),
            levels: 0,
            are_names_below: false,
            come_late: false,
            left_over: None,
        }
    }

    /// Whether a level's title has come after a blank line.
    pub(super) fn come_late(&self) -> bool {
        self.come_late
    }

    pub(super) fn note(&mut self, line: &Written) {
        let (text, count) = (bare(&line.text), self.paragraphs.len());
        let paragraph = &mut self.paragraphs[count - 1];
        if text.is_empty() || text.starts_with("::") {
            if paragraph.lines > 0 || count == 1 {
                self.paragraphs.push(Paragraph::default());
            }
            if count > MOST_PARAGRAPHS {
                self.paragraphs.remove(MOST_PARAGRAPHS / 2);
            }
            return;
        }
        let property = property(text);
        paragraph.lines += 1;
        match &property {
            Some((key, title)) if key == "title" => {
                paragraph.title = Some(((*title).to_owned(), line.place));
            }
            Some((key, _)) if PROPERTIES.iter().any(|it| key.starts_with(it)) => {}
            _ if paragraph.lines == 1 => {
                text.clone_into(&mut paragraph.name);
                paragraph.is_property = property.is_some();
                paragraph.is_comment = line.text.trim_start().starts_with(';');
            }
            _ => {}
        }
        // The line above some moves names a solution.
        let is_solution = is_moves(text) && (count == 1 || paragraph.lines > 1);
        if is_solution || (paragraph.is_property && paragraph.lines > 1) {
            paragraph.name.clear();
        }
    }

    /// Takes what is left of the notes as the heading of the level that begins.
    pub(super) fn begin_level(&mut self) {
        let mut paragraphs = std::mem::replace(&mut self.paragraphs, vec![Paragraph::default()]);
        if self.levels > 0
            && let [under, _, ..] = &mut paragraphs[..]
            && (under.is_property || (under.lines > 1 && !under.is_comment))
        {
            under.name.clear();
        }
        self.levels += 1;
        self.heading = Heading {
            touches: paragraphs.last().is_some_and(|it| it.lines > 0),
            ..Heading::default()
        };
        for paragraph in paragraphs.into_iter().rev() {
            let title = paragraph.title.map(|(title, _)| title);
            self.heading.title = self.heading.title.take().or(title);
            if !paragraph.name.is_empty() {
                self.heading.name = paragraph.name;
                break;
            }
        }
    }

    /// The title of the latest level. `has_next` says that the notes end at another level.
    pub(super) fn end_level(&mut self, has_next: bool) -> String {
        if self.levels == 1 {
            self.are_names_below = self.is_name_below(has_next);
        }
        let Heading {
            title,
            name,
            touches,
        } = std::mem::take(&mut self.heading);
        let count = self.paragraphs.len();
        let is_own = |index: usize, paragraph: &Paragraph| match index {
            _ if !has_next => true,
            0 => count > 1 || title.is_none() || !touches,
            _ => title.is_none() && index + 1 < count && paragraph.name.is_empty(),
        };
        let mut paragraphs = self.paragraphs.iter_mut().enumerate();
        let own = paragraphs.find(|(index, it)| it.title.is_some() && is_own(*index, it));
        if let Some((index, paragraph)) = own
            && let Some((own, place)) = paragraph.title.take()
        {
            self.come_late |= index > 0;
            self.left_over = (index > 0 && title.is_some() && self.levels > 1).then_some(place);
            return own;
        }
        let below = self.are_names_below.then(|| &mut self.paragraphs[0].name);
        let below = below.map(std::mem::take).filter(|it| !it.is_empty());
        title.or(below).unwrap_or(name)
    }

    /// By the `.sok` specification a lone line between two levels names the second. It names the
    /// first if its number says so, or if it is a comment that the first has more need of.
    fn is_name_below(&self, has_next: bool) -> bool {
        let (under, heading) = (&self.paragraphs[0], &self.heading);
        let number = |name: &str| name.rsplit([' ', '#']).next()?.parse::<u32>().ok();
        let is_alone = self.paragraphs[1..].iter().all(|it| it.name.is_empty());
        let is_named = heading.touches || number(&heading.name).is_some();
        if under.name.is_empty() || under.is_property || !is_alone || is_named {
            return false;
        }
        let has_need = heading.name.is_empty() || (under.lines > 1 && has_next);
        match number(&under.name) {
            Some(number @ (1 | 2)) => number == 1,
            _ => under.is_comment && has_need && (self.paragraphs.len() > 1 || !has_next),
        }
    }

    pub(super) fn finish(&self, input: &Input) {
        if let Some(place) = self.left_over {
            let cause = "each Title: between two levels could be for either, and went to the \
                second; put it straight under its level";
            input.warn(place, cause);
        }
    }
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
