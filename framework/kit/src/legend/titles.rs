//! Finding cells in a line that is no row as it stands: one with a typo, a remark or a label.

use std::collections::BTreeSet;

use super::classifier::{Classifier, is_digits};
use super::symbols::Mark;

/// A long line is judged by this many bytes of it.
const ENOUGH: usize = 256;

/// Letters that get typed for 0 and 1.
const LOOKALIKES: [char; 4] = ['O', 'o', 'l', 'I'];

/// The headings over a pasted sample, and over its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Input,
    Output,
}

pub(super) const HEADINGS: &[Heading] = &[Heading::Input, Heading::Output];

impl Classifier {
    /// Whether a title or a comment could be a row of the board that it touches, with a typo, a
    /// remark or a label. That board's rows have `width` cells, packed or separated.
    pub fn could_be_row(&self, line: &str, width: usize, is_packed: bool) -> bool {
        let is_comment = self.without_comment(line).trim().is_empty();
        let hides_row = |cells: &String| {
            // A remark may begin with symbols, and where a space is one, rows have any length.
            let (mut row, mut more) = (cells.chars().take(width), cells.chars().skip(width));
            let runs_on =
                !row.all(char::is_alphabetic) && (!is_packed || more.all(char::is_alphabetic));
            let (length, plenty) = (cells.chars().count(), if self.has(' ') { 4 } else { 32 });
            length == width || (length > width && runs_on) || length >= plenty
        };
        self.has_shape_of_row(line, width, is_packed)
            || (!is_comment && self.runs_of_cells(line, is_packed).iter().any(hides_row))
    }

    /// Whether `line`, which is not all cells, is too much like a row to be skipped anywhere.
    pub(super) fn is_doubtful(&self, line: &str) -> bool {
        // A wide space or digit in a legacy encoding is two undecodable bytes.
        let line = head(line).replace("\u{fffd}\u{fffd}", "\u{fffd}");
        let tokens: Vec<_> = self.tokens(&line).collect();
        // Such as `Maze 2 [[2, 1], [1, 3]]`.
        let has_list = |opening| {
            let list = line.split_once(opening).map_or("", |it| it.1);
            list.contains(',') && list.starts_with(|it| self.has(it))
        };
        if self.hides_grid(&line) || ["[[", "[\"", "['"].into_iter().any(has_list) {
            return true;
        } else if self.has_word(&line) || line.trim_end().ends_with(':') || is_date(&line) {
            return false;
        }
        let characters = tokens.iter().flat_map(|token| token.chars());
        let characters = characters.filter(|it| !(self.spells_words && it.is_alphabetic()));
        let has_letters = line.contains(|it: char| it.is_alphabetic() && !LOOKALIKES.contains(&it));
        let is_digit = |it: &char| self.has_digits && !has_letters && LOOKALIKES.contains(it);
        let is_cell = |it: &char| self.has(*it) || is_digit(it);
        let (cells, strays): (Vec<_>, Vec<_>) = characters.partition(is_cell);
        // Such as a wall that is drawn with another symbol.
        let is_one_stray = tokens.len() == 1 && BTreeSet::from_iter(&strays).len() == 1;
        let is_lost = |token: &&&str| token.starts_with('\u{fffd}') && token.chars().count() < 3;
        (cells.len() > 1 && cells.len() >= 2 * strays.len())
            || (is_one_stray && cells.len() > strays.len())
            || tokens.iter().filter(is_lost).count() > 2
    }

    /// Whether `line` has a word in it, which a typo does not make.
    pub(super) fn has_word(&self, line: &str) -> bool {
        self.tokens(head(line)).any(|token| {
            let mut runs = token.split(|it: char| !it.is_alphabetic());
            let is_most = |run: &str| is_word(run) && run.len() * 2 > token.len();
            self.is_prose(token) || (self.spells_words && runs.any(is_most))
        })
    }

    /// Whether `token` has about three letters that are no symbols, or two from another script.
    fn is_prose(&self, token: &str) -> bool {
        let letters = || (token.chars()).filter(|&it| it.is_alphabetic() && !self.has(it));
        let weight = |letter: char| match letter {
            _ if LOOKALIKES.contains(&letter) => 1,
            _ if letter.is_ascii() => 2,
            _ => 3,
        };
        let is_varied = letters().any(|it| Some(it) != letters().next() || !it.is_ascii());
        is_varied && letters().map(weight).sum::<usize>() >= 5
    }

    fn has_shape_of_row(&self, line: &str, width: usize, is_packed: bool) -> bool {
        let words: Vec<_> = self.words(line).take(width + 2).collect();
        let text = words.concat();
        let (length, has_word) = (text.chars().count(), self.has_word(line));
        let symbols = text.matches(|it| self.has(it)).count();
        let is_one_slip = (width..=width + 1).contains(&length)
            && length <= symbols + 1
            && words.len().abs_diff(if is_packed { 1 } else { width }) < 2;
        if is_one_slip && !line.trim_start().starts_with('#') && !has_word {
            true
        } else if is_packed {
            let is_lettered = text.chars().all(char::is_alphanumeric) && !has_word;
            let has_sign = text.contains(|it: char| self.has(it) && !it.is_alphanumeric());
            let has_most = symbols * 2 > width && !(self.spells_words && has_word);
            words.len() == 1 && length == width && (has_most || is_lettered || has_sign)
        } else {
            let cells = words.iter().filter_map(|it| self.spaced_cell(it)).count();
            // A spreadsheet's `A,B,C` has no letter twice, but `x x x` may be meant for walls.
            let repeats = words.windows(2).any(|pair| pair[0] == pair[1]);
            let is_delimiter = |it| it == ',' || it == ';' || (it == '\t' && has_word);
            let has_columns = line.matches(is_delimiter).count() + 1 >= width.max(2);
            let is_near = cells * 2 > width
                || (cells > 0 && has_columns)
                || (length == width && (cells > 0 || repeats));
            words.len() == width && is_near && (width > 2 || words[0] != "#")
        }
    }

    /// Whether `line` is a whole grid of one row, with a remark or a label.
    fn hides_grid(&self, line: &str) -> bool {
        let marks = || self.marks.iter().filter(|mark| mark.is_expected());
        let is_grid = |cells: &String, is_packed: bool| {
            let lacking = || marks().filter(|mark| !cells.contains(&mark.characters[..]));
            // The less that sets a grid apart from a number or dots, the longer it must be.
            let least = match (marks().count(), lacking().count()) {
                (0, _) if is_packed => 6,
                (1.., 0) => 2,
                _ => 4,
            };
            let is_text = self.has_word(cells) || (is_year(cells) && line.contains(cells));
            cells.len() >= least && !is_text && !lacking().any(Mark::is_required)
        };
        let has_grid = |is_packed| {
            let runs = self.runs_of_cells(line, is_packed);
            runs.iter().any(|cells| is_grid(cells, is_packed))
        };
        line.contains(char::is_alphabetic) && (has_grid(true) || has_grid(false))
    }

    /// Each run of cells that `line` begins with, or ends with after a label.
    fn runs_of_cells(&self, line: &str, is_packed: bool) -> Vec<String> {
        let line = head(line);
        let is_numbered = self.spells_words && line.contains(char::is_numeric);
        let run = |(start, mark): (usize, &str)| {
            let words: Vec<_> = self.words(&line[start + mark.len()..]).collect();
            let (cells, rest) = self.leading_cells(&words, is_packed);
            // Titles such as `Maze 12`, `2024-01-05`, `Level`, `SECOND` and `# note`.
            let is_number = is_digits(&cells) && mark == " " && words.len() == 1 && cells.len() < 5;
            let is_cut = is_packed && rest.starts_with(char::is_alphabetic);
            let is_text = cells.chars().all(char::is_alphabetic)
                && (is_numbered || is_cut || is_word(&cells));
            let after = rest.trim_start_matches(['-', '/', '.']);
            let is_minutes = mark == ":" && cells.len() == 2 && line[start + 1..] == cells;
            let is_time = (is_packed && after.starts_with(char::is_numeric))
                || (is_minutes && is_digits(&cells));
            let is_title = is_number || is_time || is_text || cells.trim() == "#";
            (!is_title && (mark.is_empty() || rest.is_empty())).then(|| cells.trim().to_owned())
        };
        let labels = line.match_indices([':', ')', ']', '>', ' ', ',', ';', '\t']);
        labels.chain([(0, "")]).filter_map(run).collect()
    }

    /// The cells that `words` begin with, and the text after them, which may touch the last.
    fn leading_cells(&self, words: &[&str], is_packed: bool) -> (String, String) {
        let spaced = |word: &&str| self.spaced_cell(word).filter(|_| !is_packed);
        let mut cells: String = words.iter().map_while(spaced).collect();
        let rest = words[cells.chars().count()..].join(" ");
        let takes_letters = is_packed || !rest.chars().nth(1).is_some_and(char::is_alphabetic);
        let is_cell = |it: char| self.has(it) && (takes_letters || !it.is_alphabetic());
        let end = rest.find(|it| !is_cell(it)).unwrap_or(rest.len());
        let (touching, rest) = rest.split_at(if is_packed || end == 1 { end } else { 0 });
        cells.extend(touching.chars().filter_map(|it| self.symbol(it)));
        (cells, rest.to_owned())
    }

    /// Where all ten digits are symbols, a cell may be any number, even `inf`.
    fn spaced_cell(&self, word: &str) -> Option<char> {
        let number = || (word.parse::<f64>().is_ok() && self.spells("0123456789")).then_some('0');
        self.single(word).map(|(symbol, _)| symbol).or_else(number)
    }
}

/// The heading that `line` is, if any.
pub(super) fn heading(line: &str) -> Option<Heading> {
    const FILLERS: &str = "sample example expected for the copy 样例 範例 例 예제 复制";
    let text = Some(line).filter(|it| (1..100).contains(&it.len()))?;
    let letters = (text.to_lowercase()).replace(|it: char| !it.is_alphabetic(), "");
    let word = (FILLERS.split(' ')).fold(letters, |word, filler| word.replace(filler, ""));
    match word.as_str() {
        "input" | "inputs" | "输入" | "輸入" | "入力" | "입력" => Some(Heading::Input),
        "output" | "outputs" | "outputinput" | "answers" | "输出" | "輸出" | "出力" | "출력" => {
            Some(Heading::Output)
        }
        _ => None,
    }
}

/// Whether a `title` above a grid of this `size` could be its header, with a label or a typo.
pub(super) fn could_be_header(title: &str, size: [usize; 2], has_extras: bool) -> bool {
    let numbers = head(title).split(|it: char| !it.is_ascii_digit());
    let numbers: Vec<usize> = numbers.filter_map(|it| it.parse().ok()).collect();
    let words = head(title).split_whitespace();
    let (count, of_digits) = (
        words.clone().count(),
        words.clone().filter(|it| is_digits(it)).count(),
    );
    let is_numeric =
        of_digits >= 2 && words.filter(|it| it.contains(char::is_numeric)).count() * 2 > count;
    let is_named = title.split(' ').next().is_some_and(is_word);
    match numbers.windows(2).position(|pair| pair == size) {
        // The size agrees, so only what follows it could be lost.
        Some(at) => has_extras && (at + 2 < numbers.len() || (of_digits >= 2 && !is_named)),
        None => is_numeric && size.iter().any(|side| numbers.contains(side)),
    }
}

/// Whether two numbers stand side by side in `title`, as they do in a header.
pub(super) fn has_two_numbers(title: &str) -> bool {
    let words = head(title).split_whitespace();
    let mut pairs = words.clone().zip(words.skip(1));
    pairs.any(|(left, right)| is_digits(left) && right.starts_with(char::is_numeric))
}

/// Whether `letters` look like a word, unlike most runs of keys and doors.
pub(super) fn is_word(letters: &str) -> bool {
    let lower = letters.to_lowercase();
    let in_order = lower.chars().is_sorted() || lower.chars().rev().is_sorted();
    let is_one_case = letters == lower || letters == letters.to_uppercase();
    lower.chars().collect::<BTreeSet<_>>().len() > 2
        && lower.contains(['a', 'e', 'i', 'o', 'u', 'y'])
        && (is_name(letters) || (is_one_case && !in_order))
}

/// Whether a row of `letters` is enough like a word to doubt it. Three letters often are by chance.
pub(super) fn could_be_title(letters: &str) -> bool {
    const SHORT: &str = "map day set big new old one two six end key top";
    let is_short_title = SHORT.split(' ').any(|it| it.eq_ignore_ascii_case(letters));
    is_word(letters) && (letters.len() > 3 || is_short_title)
}

/// Whether `letters` are cased as `Maze` or `MyMaze` is.
pub(crate) fn is_name(letters: &str) -> bool {
    let mut parts = letters.split(char::is_uppercase);
    parts.next() == Some("")
        && parts.clone().all(|it| !it.is_empty())
        && parts.any(|it| it.len() > 1)
}

fn is_year(digits: &str) -> bool {
    matches!(digits.parse(), Ok(1900..2100_u16)) && digits.len() == 4
}

fn is_date(line: &str) -> bool {
    let numbers = line.split(|it: char| !it.is_ascii_digit());
    let numbers: Vec<_> = numbers.filter(|it| !it.is_empty()).collect();
    numbers.len() > 2 && numbers.into_iter().any(is_year)
}

fn head(line: &str) -> &str {
    let mut ends = (0..=ENOUGH.min(line.len())).rev();
    ends.find_map(|end| line.get(..end)).unwrap_or("")
}
