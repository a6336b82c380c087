//! The sections LEGEND and COLLISIONLAYERS.

use itertools::Itertools;

use super::lines::Parser;
use crate::diagnostic::{Result, Spot, Word};
use crate::names::{Kind, Name};

const FORMS: &str = "a line of the legend is like a = b, a = b and c, or a = b or c";

impl Parser<'_> {
    pub(super) fn define(&mut self, words: &[Word]) -> Result<()> {
        if words.len() < 3 || words[0].text == "=" || words[1].text != "=" {
            return Err(words[0].spot.says(FORMS));
        }
        let mut kind = None;
        for word in words[3..].iter().step_by(2) {
            let joined = match word.text.as_str() {
                "and" => Kind::Aggregate,
                "or" => Kind::Property,
                _ => return Err(word.says(format_args!("is out of place; {FORMS}"))),
            };
            if *kind.get_or_insert(joined) != joined {
                let cause = "a line of the legend cannot mix and with or";
                return Err(word.spot.says(cause));
            }
        }
        if words.len().is_multiple_of(2) {
            return Err(words[words.len() - 1].says("needs a name after it"));
        }
        let first = self.names.find(&words[2])?;
        let kind = match (kind, self.names[first].kind) {
            (Some(kind), _) => kind,
            // Rules tell two names for one property apart, and games rely on that.
            (None, Kind::Property) => Kind::Property,
            (None, _) => return self.names.bind(&words[0], first),
        };
        let mut members = Vec::new();
        for word in words[2..].iter().step_by(2) {
            let member = self.mention(word)?;
            if ![Kind::Object, kind].contains(&self.names[member].kind) {
                return Err(word.says("cannot be used here: and does not mix with or"));
            }
            members.extend(&self.names[member].members);
        }
        self.names.add(&words[0], kind, last_of_each(members))
    }

    /// Finds a name, whose members count towards the size of the game.
    pub(super) fn mention(&mut self, word: &Word) -> Result<Name> {
        let name = self.names.find(word)?;
        let count = self.names[name].members.len();
        self.size.add_terms(count, word.spot).map(|()| name)
    }

    pub(super) fn layers(&mut self) -> Result<()> {
        let (mut line_of, mut order) = (vec![None; self.names.object_count], Vec::new());
        // The forks divide the layers with `--`, for drawing.
        let lines = self.statements(&[","])?;
        // Without their heading, the rules would be taken for layers.
        self.check_heading()?;
        let lines = lines.iter().filter(|it| !it[0].text.starts_with("--"));
        for word in lines.flatten().filter(|it| it.text != ",") {
            let (name, line) = (self.mention(word)?, word.spot.line);
            if self.names[name].kind == Kind::Aggregate {
                return Err(word.says("is made with and, so it cannot be in a layer"));
            }
            let members = self.names[name].members.iter().copied();
            order.extend(members.clone());
            let moved =
                members.filter(|&it| line_of[it].replace(line).is_some_and(|it| it != line));
            if let Some(object) = moved.last().map(|it| &self.names[it].word) {
                let cause = format!("{object} is in an earlier layer too; the last one counts");
                self.warn(word.spot.says(cause));
            }
        }
        if let Some(object) = line_of.iter().position(Option::is_none) {
            return Err(self.names[object].word.says("is in no collision layer"));
        }
        let order = last_of_each(order);
        let layers = order.chunk_by(|&a, &b| line_of[a] == line_of[b]);
        self.names.sort_into_layers(&layers.collect_vec());
        Ok(())
    }

    /// Finds the player and the background, for the lack of which `heading` takes the blame, and
    /// tests what depends on the layers.
    pub(super) fn check_names(&mut self, heading: Spot) -> Result<()> {
        let names = &mut self.names;
        let all = names.meanings.iter();
        for it in all.filter(|it| it.kind == Kind::Aggregate) {
            if let Some(both) = names.clash(it.members.iter().copied()) {
                let cause = names.cannot_share(both);
                return Err(it.word.says(format_args!("cannot exist: {cause}")));
            }
        }
        let required = |text: &str| {
            let cause = format!("a game needs an object or a legend entry named {text}");
            names.get(text).ok_or(heading.says(cause))
        };
        (names.player, names.background) = (required("player")?, required("background")?);
        let background = &names[names.background];
        if background.kind == Kind::Aggregate || !names.layers_of(names.background).all_equal() {
            let cause = "the background must be one object, or a choice of objects in one layer";
            return Err(background.word.spot.says(cause));
        }
        Ok(())
    }
}

/// `names` without those that occur again later.
fn last_of_each(names: Vec<Name>) -> Vec<Name> {
    let mut names = names.into_iter().rev().unique().collect_vec();
    names.reverse();
    names
}
