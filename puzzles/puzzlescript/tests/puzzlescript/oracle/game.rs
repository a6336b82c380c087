//! Random games over a fixed cast of objects, and their text.

use std::fmt::Write;

use statewalk_kit::Random;

pub(super) type Word = &'static str;
/// A prefix, which may be empty, and a name. An ellipsis is the name `...`.
pub(super) type Term = (Word, Word);
/// Brackets of cells of terms.
pub(super) type Side = Vec<Vec<Vec<Term>>>;

pub(super) const LAYERS: [&[Word]; 4] = [
    &["background"],
    &["t", "u"],
    &["p", "q", "a", "b", "w"],
    &["m", "n"],
];
const LEGEND: [(Word, Word, &[Word]); 5] = [
    ("block", "or", &["b", "a"]),
    ("solid", "or", &["a", "b", "w", "p"]),
    ("mark", "or", &["m", "n"]),
    ("mixed", "or", &["m", "a", "t"]),
    ("pair", "and", &["a", "m"]),
];
const PLAYERS: [(Word, &[Word]); 5] = [
    ("or", &["p"]),
    ("or", &["p"]),
    ("or", &["p", "q"]),
    ("or", &["p", "n"]),
    ("and", &["p", "n"]),
];
const NAMES: &str =
    "player player player p q a a a b b w t u m m n block block solid mark mixed pair";
const MOVEMENTS: &str = "> > > > > < ^ v up right action stationary moving orthogonal horizontal \
                         vertical parallel perpendicular";
const GLYPHS: [(char, &[Word]); 12] = [
    ('.', &["background"]),
    ('w', &["w"]),
    ('a', &["a"]),
    ('b', &["b"]),
    ('t', &["t"]),
    ('u', &["u"]),
    ('m', &["m"]),
    ('q', &["q"]),
    ('p', &["p"]),
    ('1', &["a", "m"]),
    ('2', &["b", "t"]),
    ('3', &["p", "n"]),
];

#[derive(Clone, Default, PartialEq)]
pub(super) struct Rule {
    /// `+`, `late`, `rigid` and directions, or else only `startloop` or `endloop`.
    pub(super) head: Vec<Word>,
    pub(super) left: Side,
    pub(super) right: Side,
    pub(super) commands: Vec<Word>,
}

pub(super) struct Game {
    pub(super) prelude: Vec<Word>,
    player: (Word, &'static [Word]),
    pub(super) rules: Vec<Rule>,
    pub(super) conditions: Vec<(Word, Word, Option<Word>)>,
    pub(super) rows: Vec<String>,
}

fn pick(random: &mut Random, words: Word) -> Word {
    let words: Vec<Word> = words.split(' ').collect();
    random.pick(&words).unwrap()
}

fn some(random: &mut Random, chances: &[(Word, f64)]) -> Vec<Word> {
    let chosen = chances.iter().filter(|(_, chance)| random.chance(*chance));
    chosen.map(|&(word, _)| word).collect()
}

impl Game {
    /// A game with no rules yet, whose level is at least `size` cells each way.
    pub(super) fn random(random: &mut Random, size: u32) -> Self {
        let (width, height) = (size + random.below(4), size + random.below(3));
        let glyphs = pick(
            random,
            "..........wwaabtumq123p ......wwwaat ............abmp 3a.m",
        );
        let glyphs: Vec<char> = glyphs.chars().collect();
        let mut row = |_| (0..width).map(|_| random.pick(&glyphs).unwrap()).collect();
        let mut rows: Vec<String> = (0..height).map(&mut row).collect();
        rows[1].replace_range(1..2, "3");
        let condition = |random: &mut Random| {
            let (quantifier, subject) = (pick(random, "no some all"), pick(random, NAMES));
            (
                quantifier,
                subject,
                random.chance(0.8).then(|| pick(random, NAMES)),
            )
        };
        let switches = [
            ("run_rules_on_level_start", 0.3),
            ("require_player_movement", 0.2),
            ("noaction", 0.2),
        ];
        Self {
            prelude: some(random, &switches),
            player: *random.pick(&PLAYERS).unwrap(),
            rules: Vec::new(),
            conditions: (0..random.below(4)).map(|_| condition(random)).collect(),
            rows,
        }
    }

    /// `or` or `and`, and the objects.
    pub(super) fn meaning(&self, name: Word) -> (Word, Vec<Word>) {
        match LEGEND.iter().find(|entry| entry.0 == name) {
            Some(&(_, joint, members)) => (joint, members.to_vec()),
            None if name == "player" => (self.player.0, self.player.1.to_vec()),
            None => ("or", vec![name]),
        }
    }

    pub(super) fn level(&self) -> Vec<Vec<&'static [Word]>> {
        let objects = |glyph| GLYPHS.iter().find(|it| it.0 == glyph).unwrap().1;
        self.rows
            .iter()
            .map(|row| row.chars().map(objects).collect())
            .collect()
    }

    pub(super) fn text(&self) -> String {
        let mut text = self.prelude.join("\n") + "\nOBJECTS\n";
        for object in LAYERS.concat().iter().rev() {
            writeln!(text, "{object}\nred").unwrap();
        }
        text += "LEGEND\n";
        let player = ("player", self.player.0, self.player.1);
        for (name, joint, members) in LEGEND.iter().chain([&player]) {
            writeln!(text, "{name} = {}", members.join(&format!(" {joint} "))).unwrap();
        }
        for (glyph, objects) in GLYPHS.iter().filter(|it| !it.0.is_alphabetic()) {
            writeln!(text, "{glyph} = {}", objects.join(" and ")).unwrap();
        }
        let layers = LAYERS.map(|layer| layer.join(", ")).join("\n");
        writeln!(text, "SOUNDS\nCOLLISIONLAYERS\n{layers}\nRULES").unwrap();
        for rule in &self.rules {
            writeln!(text, "{}", rule.text()).unwrap();
        }
        text += "WINCONDITIONS\n";
        for (quantifier, subject, ground) in &self.conditions {
            let ground = ground.map_or(String::new(), |it| format!(" on {it}"));
            writeln!(text, "{quantifier} {subject}{ground}").unwrap();
        }
        text + "LEVELS\n" + &self.rows.join("\n")
    }
}

impl Rule {
    /// It may be one that the language forbids.
    pub(super) fn random(random: &mut Random) -> Self {
        let mut head = some(random, &[("late", 0.3), ("rigid", 0.2)]);
        head.truncate(1);
        let directions = "up down left right horizontal vertical";
        head.extend((0..random.below(4).saturating_sub(1)).map(|_| pick(random, directions)));
        let movements = if head.contains(&"late") {
            ""
        } else {
            MOVEMENTS
        };
        let term = |random: &mut Random| match random.below(7) {
            0 => ("no", pick(random, NAMES)),
            1 | 2 => (pick(random, movements), pick(random, NAMES)),
            _ => ("", pick(random, NAMES)),
        };

        let mut left = Side::new();
        for _ in 0..=random.below(9).saturating_sub(6) {
            let mut bracket = Vec::new();
            for index in 0..=random.below(5).div_ceil(2) {
                if index > 0 && random.chance(0.15) {
                    bracket.push(vec![("", "...")]);
                }
                bracket.push(
                    (0..random.below(6).div_ceil(4))
                        .map(|_| term(random))
                        .collect(),
                );
            }
            left.push(bracket);
        }
        // The oracle's expansion takes factorial time in the words like `moving`.
        let terms = left.iter_mut().flatten().flatten();
        terms
            .filter(|it| it.0.len() > 5)
            .skip(2)
            .for_each(|it| it.0 = "");
        let mut right = left.clone();
        for _ in 0..=random.below(3) {
            let cells = right
                .iter_mut()
                .flatten()
                .filter(|it| !it.contains(&("", "...")));
            let mut cells: Vec<&mut Vec<Term>> = cells.collect();
            random.shuffle(&mut cells);
            match (random.below(5), cells[0].pop()) {
                (0, Some(_)) => {}
                (1, Some(moved)) => cells.last_mut().unwrap().push(moved),
                (2 | 3, Some((_, name))) => cells[0].push((pick(random, movements), name)),
                (_, kept) => {
                    cells[0].extend(kept.filter(|_| random.chance(0.5)));
                    cells[0].push(term(random));
                }
            }
        }
        let commands = [
            ("again", 0.2),
            ("cancel", 0.03),
            ("restart", 0.02),
            ("win", 0.02),
            ("checkpoint", 0.05),
        ];
        let commands = some(random, &commands);
        right.retain(|_| commands.is_empty() || left.len() > 1 || random.chance(0.7));
        Self {
            head,
            left,
            right,
            commands,
        }
    }

    /// Makes its group random, or one of the cells that it writes.
    pub(super) fn add_chance(&mut self, random: &mut Random) {
        let cells = self.right.iter_mut().flatten();
        let mut cells: Vec<_> = cells.filter(|it| !it.contains(&("", "..."))).collect();
        random.shuffle(&mut cells);
        match (random.below(3), cells.pop()) {
            (0, Some(cell)) => cell.push(("random", pick(random, "mark mark block mixed"))),
            (1, Some(cell)) if !self.head.contains(&"late") => {
                cell.iter_mut().take(1).for_each(|it| it.0 = "randomdir");
            }
            _ => self.head.insert(0, "random"),
        }
    }

    fn text(&self) -> String {
        if self.left.is_empty() {
            return self.head.concat();
        }
        let side = |side: &Side| -> String {
            let cell =
                |cell: &Vec<Term>| cell.iter().flat_map(|it| [it.0, " ", it.1, " "]).collect();
            let cells =
                |bracket: &Vec<Vec<Term>>| bracket.iter().map(cell).collect::<Vec<String>>();
            side.iter()
                .map(|it| "[".to_owned() + &cells(it).join("|") + "]")
                .collect()
        };
        let (head, commands) = (self.head.join(" "), self.commands.join(" "));
        format!(
            "{head} {} -> {} {commands}",
            side(&self.left),
            side(&self.right)
        )
    }
}
