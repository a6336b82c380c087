//! The files that a legend reads, written and judged without it.

use statewalk_kit::Random;

use super::Format;
use super::slips::{TITLES, below, pick};

/// Files of grids, with and without a count, headers, titles and spaces between cells.
#[derive(Debug)]
pub struct Grids {
    /// Whether a character is a cell.
    pub is_cell: fn(char) -> bool,
    /// What grids are filled with, each as often as it stands here.
    pub filling: &'static str,
    /// What every grid has, such as its start and its exit.
    pub marks: &'static str,
    /// The numbers after `rows columns` in a header.
    pub extras: usize,
}

impl Format for Grids {
    fn write(&self, random: &mut Random) -> String {
        let (count, has_headers) = (1 + random.below(3), random.chance(0.6));
        let (gap, has_titles) = (pick(&["", " "], random), random.chance(0.3));
        let mut lines =
            Vec::from_iter((has_headers && random.chance(0.5)).then(|| count.to_string()));
        for case in 0..count {
            if case > 0 && (!has_headers || has_titles || random.chance(0.3)) {
                lines.push(String::new());
            }
            if has_titles {
                lines.push(format!("Case {case}:"));
            }
            // A lone row of digits may spell a case with a header.
            let rows = 1 + usize::from(!has_headers) + below(4, random);
            let columns = 2 + below(6, random);
            if has_headers {
                let extras = (0..self.extras).map(|_| format!(" {}", 1 + random.below(12)));
                lines.push(format!("{rows} {columns}") + &extras.collect::<String>());
            }
            let filling: Vec<char> = self.filling.chars().collect();
            let fill = std::iter::repeat_with(|| pick(&filling, random));
            let cells = self.marks.chars().chain(fill).take(rows * columns);
            let mut cells: Vec<_> = cells.map(String::from).collect();
            random.shuffle(&mut cells);
            lines.extend(cells.chunks(columns).map(|row| row.join(gap)));
        }
        lines.join("\n") + "\n"
    }

    fn plain_forms(&self, text: &str) -> Vec<String> {
        let is_title = |line: &str| {
            let name = line.trim_end_matches(|it: char| it.is_ascii_digit() || it == ':');
            TITLES.contains(&line) || ["Case ", "size "].contains(&name)
        };
        let mut lines: Vec<_> = text.lines().map(str::trim).collect();
        for at in 0..lines.len() {
            // A word between two rows as wide as itself can only be a row.
            let is_as_wide = |other: usize| {
                lines
                    .get(other)
                    .and_then(|it| self.row(it))
                    .is_some_and(|it| it.len() == lines[at].len())
            };
            let is_inner = is_as_wide(at.wrapping_sub(1)) && is_as_wide(at) && is_as_wide(at + 1);
            if is_title(lines[at]) && !is_inner {
                lines[at] = "";
            }
        }
        let first = lines.iter().position(|line| !line.is_empty()).unwrap_or(0);
        let counted = |has_headers| {
            let cases = self.cases(lines.get(first + 1..)?, has_headers);
            cases.filter(|cases| lines[first] == cases.len().to_string())
        };
        let forms = [true, false].map(|headers| [counted(headers), self.cases(&lines, headers)]);
        let form = |cases: Vec<String>| format!("{}\n{}", cases.len(), cases.concat());
        let mut forms: Vec<_> = forms.into_iter().flatten().flatten().map(form).collect();
        // What a judge's `scanf` accepts is valid, however its lines look.
        let words: Vec<_> = lines
            .iter()
            .flat_map(|line| line.split_whitespace())
            .collect();
        let flows = (0..words.len().min(2)).filter_map(|start| self.flowing(&words[start..]));
        forms.extend(flows.map(form));
        forms
    }
}

impl Grids {
    /// Each case with a header. Where no cell is a digit, any case may lack one.
    fn cases(&self, mut lines: &[&str], has_headers: bool) -> Option<Vec<String>> {
        let mut cases = Vec::new();
        while let Some(start) = lines.iter().position(|line| !line.is_empty()) {
            lines = &lines[start..];
            let words = lines[0].split_whitespace();
            let header: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
            let header =
                header.filter(|it| has_headers && (2..=2 + self.extras).contains(&it.len()));
            if has_headers && header.is_none() && (self.is_cell)('1') {
                return None;
            }
            lines = &lines[usize::from(header.is_some())..];
            let most = header.as_ref().map_or(usize::MAX, |header| header[0]);
            let rows = lines.iter().take(most).map_while(|line| self.row(line));
            let rows: Vec<String> = rows.take_while(|row| !row.is_empty()).collect();
            let header = header.unwrap_or(vec![rows.len(), rows.first()?.len()]);
            if rows.len() != header[0] || rows.iter().any(|row| row.len() != header[1]) {
                return None;
            }
            lines = &lines[rows.len()..];
            let header: Vec<_> = header.iter().map(usize::to_string).collect();
            cases.push(format!("{}\n{}\n", header.join(" "), rows.join("\n")));
        }
        Some(cases)
    }

    /// Each case in `words`, up to any zeros that end them.
    fn flowing(&self, mut words: &[&str]) -> Option<Vec<String>> {
        let mut cases = Vec::new();
        while words.iter().any(|&word| word != "0") {
            let numbers: Vec<i64> = words
                .iter()
                .take(2 + self.extras)
                .map_while(|it| it.parse().ok())
                .collect();
            let area = numbers.first()?.checked_mul(*numbers.get(1)?)?;
            let (header, cells) = words.split_at(numbers.len());
            let (cells, rest) = cells.split_at_checked(area.try_into().ok()?)?;
            let cells = self.row(&cells.join(" "))?;
            let rows = cells.as_bytes().chunks(numbers[1].max(1).try_into().ok()?);
            let rows: Vec<_> = rows.map(String::from_utf8_lossy).collect();
            cases.push(format!("{}\n{}\n", header.join(" "), rows.join("\n")));
            words = rest;
        }
        Some(cases)
    }

    /// The cells of `line`, if they are all packed or all spaced.
    fn row(&self, line: &str) -> Option<String> {
        let mut words: Vec<_> = line.split_whitespace().collect();
        if words.len() > 1 {
            // `01` is the number 1.
            words
                .iter_mut()
                .filter(|word| word.len() == 2)
                .for_each(|word| *word = word.strip_prefix('0').unwrap_or(word));
        }
        let row = words.concat();
        let is_even = words.len() == 1 || words.len() == row.len();
        (is_even && row.chars().all(self.is_cell)).then_some(row)
    }
}
