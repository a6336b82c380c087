//! Telling titles and notes from rows, so that a row with a typo is never skipped.

use super::alphabet::Alphabet;
use crate::text::whole_number;

impl<T: Copy> Alphabet<T> {
    pub(super) fn words<'a>(&self, line: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        let parts = |character| {
            u8::try_from(character).is_ok_and(|byte| self.separators[usize::from(byte)])
        };
        line.split(parts).filter(|word| !word.is_empty())
    }

    /// Whether `line` reads as prose or decoration rather than cells or numbers, right or wrong.
    pub(super) fn is_title(&self, line: &str) -> bool {
        let line = self.without_comment(line);
        let words = self.words(line);
        let is_one_word = words.clone().nth(1).is_none();
        if words.clone().all(|word| whole_number(word).is_some()) {
            return false;
        }
        if words.clone().all(|word| self.single(word).is_some()) {
            return false;
        }
        let characters = words.clone().flat_map(str::chars);
        // Where letters are cells, a word is made of cells too, so they alone prove nothing.
        let letters_count = self.has_only_letters
            || characters
                .clone()
                .any(|character| self.has(character) && !character.is_alphabetic());
        let is_plausible = |character: char| match character {
            _ if self.has(character) => {
                !character.is_alphabetic() || (letters_count && is_one_word)
            }
            'O' | 'o' | 'l' | 'I' => self.has_digits,
            _ => character.is_numeric(),
        };
        let total = characters.clone().count();
        let plausible = characters
            .clone()
            .filter(|&character| is_plausible(character))
            .count();
        if plausible == total {
            return false;
        }
        let is_label = line
            .trim_end_matches([' ', '\t', ',', ';', '"'])
            .ends_with(':');
        // Such as a date or `P2802`.
        let is_code = is_one_word
            && total - plausible < plausible
            && characters
                .clone()
                .any(|character| character.is_numeric() && !self.has(character))
            && self.has_digits
            && line.trim().parse::<f64>().is_err();
        let has_prose = words.clone().any(|word| self.is_prose(word));
        let cells = words
            .clone()
            .filter(|word| self.single(word).is_some())
            .count();
        let is_spaced_row = cells >= 3 && cells * 3 >= words.count() * 2;
        !is_spaced_row && (is_label || is_code || has_prose || plausible * 2 <= total)
    }

    /// Whether a line that passes for a title is the same shape as a row of `columns` cells, and
    /// near enough to one to be a slip.
    pub(super) fn resembles_row(&self, line: &str, columns: usize, is_packed: bool) -> bool {
        let words: Vec<&str> = self.words(line).collect();
        // Such as `# 1` above a header.
        if columns < 3 && words.first() == Some(&"#") {
            return false;
        }
        let (total, valid) = match words[..] {
            [word] if is_packed => (
                word.chars().count(),
                word.chars()
                    .filter(|&character| self.has(character))
                    .count(),
            ),
            _ if is_packed => return false,
            _ => (
                words.len(),
                words
                    .iter()
                    .filter(|word| self.single(word).is_some())
                    .count(),
            ),
        };
        let is_short = |word: &&str| word.chars().nth(1).is_none();
        // A spreadsheet's `A,B,C` has no letter twice; `x x x` may be meant for walls.
        let is_symbolic = !is_packed
            && words.iter().all(is_short)
            && (valid > 0 || words.windows(2).any(|pair| pair[0] == pair[1]));
        let is_lettered = is_packed
            && words
                .iter()
                .all(|word| word.chars().all(char::is_alphanumeric) && !self.is_prose(word));
        total == columns && (valid * 2 > total || is_symbolic || (is_lettered && valid > 0))
    }

    /// Whether `word` has three letters that are no symbols, or fewer from another script.
    fn is_prose(&self, word: &str) -> bool {
        let weight = |character: char| match character {
            _ if self.has(character) => 0,
            'O' | 'o' | 'l' | 'I' => 1,
            _ if character.is_ascii_alphabetic() => 2,
            _ if character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER => 3,
            _ => 0,
        };
        let mut characters = word.chars().filter(|&character| weight(character) > 0);
        let first = characters.next();
        word.chars().map(weight).sum::<usize>() >= 5
            && characters.any(|other| Some(other) != first || !other.is_ascii())
    }

    pub(super) fn without_comment<'a>(&self, line: &'a str) -> &'a str {
        let start = |(marker, character): (&str, char)| {
            let index = line.find(marker).filter(|_| !self.has(character))?;
            line[index..].contains(char::is_alphabetic).then_some(index)
        };
        let first = [("#", '#'), ("//", '/')]
            .into_iter()
            .filter_map(start)
            .min();
        &line[..first.unwrap_or(line.len())]
    }
}

/// Whether `line` is the heading over a problem statement's expected answers.
pub(super) fn is_output_heading(line: &str) -> bool {
    const HEADINGS: [&str; 14] = [
        "output",
        "outputs",
        "sampleoutput",
        "exampleoutput",
        "expectedoutput",
        "outputforsampleinput",
        "outputforthesampleinput",
        "answers",
        "输出",
        "样例输出",
        "输出样例",
        "範例輸出",
        "出力例",
        "예제출력",
    ];
    let letters: String = line
        .chars()
        .filter(|character| character.is_alphabetic())
        .collect();
    HEADINGS.contains(&letters.to_lowercase().as_str())
}
