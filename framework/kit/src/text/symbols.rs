//! A file's own symbols, and those of the puzzle that they stand for.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::source::ParseError;
use super::wording::quoted;

/// What `--symbols` says: which of the puzzle's symbols each of a file's stands for.
///
/// ```
/// let symbols: statewalk_kit::Symbols = "X=# *=$".parse()?;
/// assert_eq!(['X', '*', '@'].map(|it| symbols.rename(it)), ['#', '$', '@']);
/// # Ok::<(), statewalk_kit::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols(pub(crate) BTreeMap<char, char>);

impl Symbols {
    /// The puzzle's symbol for the file's `character`.
    pub fn rename(&self, character: char) -> char {
        self.0.get(&character).copied().unwrap_or(character)
    }

    /// Whether the file draws with the puzzle's own symbols.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromStr for Symbols {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (characters, mut symbols) = (text.chars().collect::<Vec<_>>(), Self::default());
        let mut rest = &characters[..];
        // A space or a comma separates pairs, and may also be a symbol.
        loop {
            rest = match rest {
                [] => return Ok(symbols),
                [' ' | ',', own, '=', meant, rest @ ..] | [own, '=', meant, rest @ ..] => {
                    if *symbols.0.entry(*own).or_insert(*meant) != *meant {
                        let own = quoted(&own.to_string());
                        return Err(ParseError(format!("{own} is given two meanings")));
                    }
                    rest
                }
                [' ' | ',', rest @ ..] => rest,
                _ => {
                    let form = "write pairs of the file's symbol and the puzzle's, as in 'X=# *=$'";
                    return Err(ParseError(form.to_owned()));
                }
            };
        }
    }
}
