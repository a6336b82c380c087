//! Files damaged as a person might damage them.

use sokoban::{Sokoban, Square};
use statewalk::Engine;
use statewalk::engines::AStar;
use statewalk_kit::{Generation, Input, Random, ReadError, read_input};
use statewalk_suite::damage::{Format, assert_every_line_counts};

/// One to three levels. Some have all their pieces in one row, and so vanish most easily.
fn levels(random: &mut Random) -> Vec<Vec<String>> {
    let level = |_| {
        let text = if random.chance(0.4) {
            let floor = " ".repeat(random.below(3) as usize);
            let wall = "#".repeat(5 + floor.len());
            format!("{wall}\n#@${floor}.#\n{wall}")
        } else {
            let request = Generation::new(1).with_size(6, 6);
            let seed = random.below(1000).into();
            request.text::<Sokoban>(seed, &[("boxes", "1")]).unwrap()
        };
        let rows = text.lines().filter(|it| it.trim_start().starts_with('#'));
        rows.map(str::to_owned).collect()
    };
    let mut levels: Vec<_> = (0..3).map(level).collect();
    levels.truncate(1 + random.below(3) as usize);
    levels
}

fn is_row(line: &str) -> bool {
    line.contains('#') && line.chars().all(|it| "#@+$*. -|17".contains(it))
}

/// The levels as plain text, if each has one player.
fn plain_form<'a>(levels: impl Iterator<Item = &'a [&'a str]>) -> Vec<String> {
    let levels: Vec<_> = levels.map(|rows| rows.join("\n")).collect();
    let has_player = |level: &String| level.matches(['@', '+']).count() == 1;
    Vec::from_iter(levels.iter().all(has_player).then(|| levels.join("\n\n")))
}

struct Text;

impl Format for Text {
    fn write(&self, random: &mut Random) -> String {
        let (style, floor) = (random.below(6), if random.chance(0.3) { "-" } else { " " });
        let level = |(number, rows): (u32, Vec<String>)| {
            let rows = rows
                .join(if style == 0 { "|" } else { "\n" })
                .replace(' ', floor);
            match style {
                0 | 1 => format!("; {number}\n\n{rows}\n\n"),
                2 => format!("Level {number}\n{rows}\n"),
                3 => format!("{rows}\nTitle: Room {number}\nAuthor: A. Name\n\n"),
                4 => format!("{rows}\nComment:\nA hint\nComment-End:\n\n"),
                _ => format!("{rows}\n\n"),
            }
        };
        (1..).zip(levels(random)).map(level).collect()
    }

    fn plain_forms(&self, text: &str) -> Vec<String> {
        let lines: Vec<_> = text
            .lines()
            .map(|it| it.split(';').next().unwrap())
            .collect();
        if lines.iter().any(|line| line.contains('#') && !is_row(line)) {
            return Vec::new();
        }
        plain_form(
            lines
                .split(|line| !is_row(line))
                .filter(|it| !it.is_empty()),
        )
    }
}

struct Xml;

impl Format for Xml {
    fn write(&self, random: &mut Random) -> String {
        let mut lines =
            vec!["<?xml version=\"1.0\"?>\n<SokobanLevels>\n<LevelCollection>".to_owned()];
        for rows in levels(random) {
            lines.push(format!("<Level Id=\"a\" Height=\"{}\">", rows.len()));
            lines.extend(rows.iter().map(|row| format!("<L>{row}</L>")));
            lines.push("</Level>".to_owned());
        }
        lines.join("\n") + "\n</LevelCollection>\n</SokobanLevels>\n"
    }

    fn plain_forms(&self, text: &str) -> Vec<String> {
        let rows = text
            .lines()
            .filter(|it| it.contains('#') || *it == "</Level>");
        let rows: Vec<_> = rows
            .map(|it| it.trim_start_matches("<L>").trim_end_matches("</L>"))
            .collect();
        plain_form(
            rows.split(|&it| it == "</Level>")
                .filter(|it| !it.is_empty()),
        )
    }
}

/// A level without its walls, of which a spare row may go unnoticed, and its fewest moves.
type Summary = (Vec<Square>, Option<u32>);

fn read(input: &mut Input) -> Result<Vec<Summary>, ReadError> {
    let levels = read_input::<Sokoban>(input, &[("metric", "moves")])?;
    let summary = |level: &Sokoban| {
        let squares = level.squares().cells().iter().copied();
        let cost = AStar::new().solve(level).unwrap().cost();
        (squares.filter(|&it| it != Square::Wall).collect(), cost)
    };
    Ok(levels.iter().map(summary).collect())
}

#[test]
fn a_damaged_collection_gives_the_same_levels_or_a_message() {
    assert_every_line_counts(&Text, 600, read);
}

#[test]
fn a_damaged_xml_collection_gives_the_same_levels_or_a_message() {
    assert_every_line_counts(&Xml, 300, read);
}
