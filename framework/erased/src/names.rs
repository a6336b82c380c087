//! What the name of a move says: a direction, and perhaps the piece that takes it.

/// Each direction, with the other words for it and its letters.
const DIRECTIONS: [(&str, [&str; 2], &str); 10] = [
    ("up", ["north", ""], "un^↑"),
    ("right", ["east", ""], "re>→"),
    ("down", ["south", ""], "dsv↓"),
    ("left", ["west", ""], "lw<←"),
    ("up-right", ["north-east", "ne"], "↗"),
    ("down-right", ["south-east", "se"], "↘"),
    ("down-left", ["south-west", "sw"], "↙"),
    ("up-left", ["north-west", "nw"], "↖"),
    ("upstairs", ["", ""], ""),
    ("downstairs", ["", ""], ""),
];

/// The direction that `word` names, in either case, as [`Heading`](statewalk_kit::Heading) spells it.
pub fn direction(word: &str) -> Option<&'static str> {
    let mut characters = word.chars().map(|it| it.to_ascii_lowercase());
    let letter = characters.next().filter(|_| characters.next().is_none());
    let is_it = |other: &&str| !other.is_empty() && plain(other).eq(plain(word));
    let found = DIRECTIONS.iter().find(|(name, others, letters)| {
        letter.map_or_else(
            || is_it(name) || others.iter().any(is_it),
            |it| letters.contains(it),
        )
    });
    found.map(|&(name, ..)| name)
}

/// The letters of `word` in lower case, so that `up-right`, `up_right` and `UpRight` are one.
fn plain(word: &str) -> impl Iterator<Item = u8> {
    let letters = word.bytes().filter(|it| !b"-_".contains(it));
    letters.map(|it| it.to_ascii_lowercase())
}

/// The piece and the direction of a move that is named as in `A right` or `A right 2`.
pub(crate) fn piece_move(name: &str) -> Option<(&str, &'static str)> {
    let mut words = name.lines().next()?.split_whitespace();
    Some((words.next()?, direction(words.next()?)?))
}

/// The ways to write the four directions as letters: up, right, down and left.
pub(crate) const ALPHABETS: [[char; 4]; 4] = [
    ['u', 'r', 'd', 'l'],
    ['n', 'e', 's', 'w'],
    ['^', '>', 'v', '<'],
    ['↑', '→', '↓', '←'],
];

/// The letter of `alphabet` for the move `name`, if that is one of the four directions.
pub(crate) fn letter(name: &str, alphabet: [char; 4]) -> Option<char> {
    let way = direction(name)?;
    let index = DIRECTIONS.iter().position(|it| it.0 == way)?;
    alphabet.get(index).copied()
}
