//! The colour and the form that each kind of cell and piece gets.

use std::collections::BTreeMap;

use statewalk_kit::host::{Look, Piece};
use statewalk_kit::{Direction, Grid, Role, Sprite};

use crate::abridge::brief;

/// The colours, in the order of `picture.css`. A thing whose name has one of these words gets that one.
pub(crate) const TONES: [&str; 16] = [
    "yellow", "purple", "teal", "brown", "blue", "pink", "green", "orange", "grey", "lime", "red",
    "indigo", "cyan", "olive", "magenta", "white",
];

/// The backdrop takes turns among so many.
const GROUND_TONES: usize = 4;
/// The most cells of a rare kind.
const FEW_CELLS: usize = 32;

/// A [`Look`] whose text is fit to print, with its colour.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sign {
    pub(crate) role: Role,
    pub(crate) name: String,
    pub(crate) label: String,
    /// An index into [`TONES`], for the roles that have no colour of their own.
    pub(crate) tone: usize,
    pub(crate) sprite: Option<Sprite>,
}

impl Sign {
    pub(super) fn new(look: &Look, tone: usize) -> Self {
        Self {
            role: look.role,
            name: brief(&look.name),
            label: brief(&look.label),
            tone: named_tone(&look.name).unwrap_or(tone),
            sprite: look.sprite.clone(),
        }
    }

    /// For a state that is only a cell.
    pub(super) fn here() -> Self {
        Self::new(&Look::new(Role::Start, "here", "@"), 0)
    }
}

fn named_tone(name: &str) -> Option<usize> {
    let mut words = name.split(|it: char| !it.is_alphabetic());
    words.find_map(|word| TONES.iter().position(|it| it.eq_ignore_ascii_case(word)))
}

/// The colours of the pieces that a case begins with: one for each name, or each block's label.
pub(super) struct Tones(BTreeMap<(String, String), usize>);

impl Tones {
    pub(super) fn of(opening: &[Piece]) -> Self {
        let looks = || opening.iter().map(|piece| &piece.look);
        let taken: Vec<_> = looks().filter_map(|look| named_tone(&look.name)).collect();
        let is_toned = |look: &&Look| matches!(look.role, Role::Other | Role::Piece | Role::Block);
        let mut tones: BTreeMap<_, _> = looks().filter(is_toned).map(|it| (key(it), 0)).collect();
        let free = (0..TONES.len()).filter(|tone| !taken.contains(tone));
        for (tone, free) in tones.values_mut().zip(free.cycle()) {
            *tone = free;
        }
        Self(tones)
    }

    pub(super) fn of_piece(&self, look: &Look) -> usize {
        let key = key(look);
        let by_text = key.0.bytes().chain(key.1.bytes()).map(usize::from);
        match self.0.get(&key) {
            Some(&tone) => tone,
            // Where all began in their places, there are no others to tell them from.
            None if self.0.is_empty() && key.1.is_empty() => 0,
            None => by_text.sum::<usize>() % TONES.len(),
        }
    }
}

fn key(look: &Look) -> (String, String) {
    let label = (look.role == Role::Block).then(|| look.label.clone());
    (look.name.to_string(), label.unwrap_or_default())
}

/// A look of the backdrop, and how one layout shows it.
pub(crate) struct Kind {
    pub(crate) sign: Sign,
    /// Whether it is common or clumped enough to be drawn as ground, and not as a landmark.
    pub(crate) is_ground: bool,
    /// Whether it is rare enough to be marked even where squares are tiny.
    pub(crate) is_rare: bool,
    pub(crate) is_present: bool,
}

/// How the squares of one look, or of all the looks of one name, lie.
#[derive(Clone, Copy, Default)]
struct Census {
    squares: usize,
    /// The squares of the commonest look.
    commonest: usize,
    /// Pairs of them that share a side and a look.
    touching: usize,
}

pub(super) fn kinds(looks: &[Look], squares: &Grid<Option<u16>>) -> Vec<Kind> {
    let mut by_look = vec![Census::default(); looks.len()];
    for (square, look) in squares.iter() {
        if let Some(census) = look.map(|look| &mut by_look[usize::from(look)]) {
            let later = [Direction::Down, Direction::Right].map(|way| squares.get(square + way));
            census.squares += 1;
            census.touching += later.iter().filter(|&&next| next == Some(look)).count();
        }
    }
    let mut by_name = BTreeMap::<&str, Census>::new();
    for (look, census) in looks.iter().zip(&by_look) {
        if look.role == Role::Other && census.squares > 0 {
            let total = by_name.entry(&look.name).or_default();
            total.squares += census.squares;
            total.commonest = total.commonest.max(census.squares);
            total.touching += census.touching;
        }
    }
    let kind = |(look, census): (&Look, &Census)| {
        let total = (by_name.get(&*look.name)).filter(|_| look.role == Role::Other);
        let is_ground = total.is_some_and(|it| {
            it.commonest > 4 && (it.squares * 4 > squares.len() || it.touching >= it.squares)
        });
        // Landmarks begin with the warm tones, and ground with the cool ones.
        let first = if is_ground { GROUND_TONES / 2 } else { 0 };
        let earlier = by_name.range(..&*look.name).count();
        Kind {
            sign: Sign::new(look, (first + earlier) % GROUND_TONES),
            is_ground,
            is_rare: !is_ground && total.is_some_and(|it| it.squares <= FEW_CELLS),
            is_present: census.squares > 0,
        }
    };
    looks.iter().zip(&by_look).map(kind).collect()
}
