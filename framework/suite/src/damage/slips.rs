//! What people do to files.

use statewalk_kit::Random;

/// Lines that people put above a case.
pub const TITLES: [&str; 10] = [
    "Map",
    "Maze",
    "Level",
    "Sample",
    "Example",
    "Level 2",
    "Case 1:",
    "The big one",
    "Day 18 part 2",
    "迷宫 3",
];

const REMARKS: [&str; 8] = [
    " top row",
    " <- the start is here",
    " (fixed)",
    "<-check this",
    " ok?",
    " minutes",
    " ; note 2",
    " # the last one",
];

const LABELS: [&str; 5] = ["Case 1: ", "size ", "row 2: ", "a) ", "Maze: "];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Slip {
    Typo,
    Remark,
    Label,
    Title,
    WrongSize,
    LostLine,
}

impl Slip {
    pub(crate) const ALL: [Self; 6] = [
        Self::Typo,
        Self::Remark,
        Self::Label,
        Self::Title,
        Self::WrongSize,
        Self::LostLine,
    ];

    pub(crate) fn damage(self, text: &str, random: &mut Random) -> String {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let at = below(lines.len(), random);
        match self {
            Self::Typo => typo(some_line(&mut lines, random), random),
            Self::Remark => some_line(&mut lines, random).push_str(pick(&REMARKS, random)),
            Self::Label => some_line(&mut lines, random).insert_str(0, pick(&LABELS, random)),
            Self::Title => lines.insert(at + below(2, random), pick(&TITLES, random).to_owned()),
            Self::WrongSize => wrong_size(&mut lines, random),
            Self::LostLine => drop(lines.remove(at)),
        }
        lines.join("\n") + "\n"
    }
}

pub(crate) fn below(bound: usize, random: &mut Random) -> usize {
    random.below(bound.try_into().unwrap_or(u32::MAX)) as usize
}

pub(crate) fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[below(items.len(), random)]
}

fn some_line<'a>(lines: &'a mut [String], random: &mut Random) -> &'a mut String {
    let filled: Vec<_> = (0..lines.len())
        .filter(|&it| !lines[it].is_empty())
        .collect();
    &mut lines[pick(&filled, random)]
}

/// Replaces, adds or drops one character.
fn typo(line: &mut String, random: &mut Random) {
    let mut characters: Vec<char> = line.chars().collect();
    let at = below(characters.len(), random);
    let stray = pick(
        &['x', 'O', 'l', '7', '1', '?', '-', ':', '!', ' ', 'é'],
        random,
    );
    match random.below(3) {
        0 => characters[at] = stray,
        1 => characters.insert(at + below(2, random), stray),
        _ => drop(characters.remove(at)),
    }
    *line = String::from_iter(characters);
}

/// Puts a number out by one, in a line of a few numbers.
fn wrong_size(lines: &mut [String], random: &mut Random) {
    let numbers = |line: &str| {
        line.split(' ')
            .map(|word| word.parse().ok())
            .collect::<Option<Vec<u64>>>()
    };
    let mut headers: Vec<_> = (lines.iter_mut())
        .filter_map(|line| Some((numbers(line).filter(|it| it.len() <= 3)?, line)))
        .collect();
    random.shuffle(&mut headers);
    if let Some((mut numbers, line)) = headers.pop() {
        let at = below(numbers.len(), random);
        numbers[at] = (numbers[at] + pick(&[0, 2], random)).saturating_sub(1);
        *line = numbers
            .iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
            .join(" ");
    }
}
