//! What each name of a game stands for, and the planes of its board.

use std::collections::BTreeMap;
use std::ops::{Index, Range};

use itertools::Itertools;
use statewalk_kit::Sprite;

use crate::diagnostic::{Result, Word};
use crate::moves::Move;

/// An object, a property or an aggregate. An object's synonyms are the same `Name`.
///
/// Objects come first, in the order of their layers, so an object's `Name` is its number.
pub(crate) type Name = usize;

/// A plane has a bit for each cell. An object's plane is its [`Name`]. Those of the movements follow,
/// since a movement belongs to a layer of a cell and not to the object there.
pub(crate) type Plane = usize;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Object,
    /// Any one of its members: `a or b`.
    Property,
    /// All of its members: `a and b`.
    Aggregate,
}

#[derive(Default)]
pub(crate) struct Meaning {
    pub(crate) word: Word,
    pub(crate) kind: Kind,
    /// The objects, in written order. An object is its own one member.
    pub(crate) members: Vec<Name>,
    /// That of the first member.
    pub(crate) layer: usize,
    /// `None` if it cannot be seen.
    pub(crate) sprite: Option<Sprite>,
    /// Its first synonym of one character.
    pub(crate) label: Option<char>,
}

#[derive(Default)]
pub(crate) struct Names {
    by_text: BTreeMap<String, Name>,
    pub(crate) meanings: Vec<Meaning>,
    pub(crate) object_count: usize,
    /// The objects of each layer, from the back to the front.
    pub(crate) layers: Vec<Range<Name>>,
    pub(crate) player: Name,
    pub(crate) background: Name,
}

impl Index<Name> for Names {
    type Output = Meaning;

    fn index(&self, name: Name) -> &Meaning {
        &self.meanings[name]
    }
}

impl Names {
    pub(crate) fn add(&mut self, word: &Word, kind: Kind, members: Vec<Name>) -> Result<()> {
        self.meanings.push(Meaning {
            word: word.clone(),
            kind,
            members,
            ..Meaning::default()
        });
        self.bind(word, self.meanings.len() - 1)
    }

    /// Makes `word` one more way to write `name`.
    pub(crate) fn bind(&mut self, word: &Word, name: Name) -> Result<()> {
        if self.by_text.insert(word.text.clone(), name).is_some() {
            return Err(word.says("is already defined"));
        }
        let meaning = &mut self.meanings[name];
        if word.text != meaning.word.text {
            meaning.label = meaning.label.or(word.text.parse().ok());
        }
        Ok(())
    }

    /// Numbers the objects anew, in the order of `layers`, which has each once.
    pub(crate) fn sort_into_layers(&mut self, layers: &[&[Name]]) {
        let (mut numbers, mut layer_of) = ((0..self.meanings.len()).collect_vec(), Vec::new());
        for (layer, objects) in layers.iter().enumerate() {
            self.layers
                .push(layer_of.len()..layer_of.len() + objects.len());
            for &object in *objects {
                numbers[object] = layer_of.len();
                layer_of.push(layer);
            }
        }
        self.by_text.values_mut().for_each(|it| *it = numbers[*it]);
        for meaning in &mut self.meanings {
            meaning.members.iter_mut().for_each(|it| *it = numbers[*it]);
            meaning.layer = layer_of[meaning.members[0]];
        }
        self.meanings[..self.object_count].sort_by_key(|object| object.members[0]);
    }

    pub(crate) fn get(&self, text: &str) -> Option<Name> {
        self.by_text.get(text).copied()
    }

    pub(crate) fn find(&self, word: &Word) -> Result<Name> {
        let known = self.meanings.iter().map(|it| it.word.text.as_str());
        let predicate = "is not an object, nor defined earlier in the legend";
        self.get(&word.text)
            .ok_or_else(|| word.unknown(predicate, known))
    }

    /// What levels are drawn with: the names of one character, but for properties.
    pub(crate) fn glyphs(&self) -> BTreeMap<char, &[Name]> {
        let named = self.by_text.iter().map(|(text, &name)| (text, &self[name]));
        let drawn = named.filter(|(_, it)| it.kind != Kind::Property);
        let glyphs = drawn.filter_map(|(text, it)| Some((text.parse().ok()?, &it.members[..])));
        glyphs.collect()
    }

    pub(crate) fn is_among(&self, object: Name, name: Name) -> bool {
        self[name].members.contains(&object)
    }

    /// The layer of each member.
    pub(crate) fn layers_of(&self, name: Name) -> impl Iterator<Item = usize> {
        self[name].members.iter().map(|&it| self[it].layer)
    }

    /// Two of `names` that cannot be in one cell, if any.
    pub(crate) fn clash(&self, names: impl Iterator<Item = Name>) -> Option<(Name, Name)> {
        let mut pairs = names.sorted_by_key(|&it| self[it].layer).tuple_windows();
        pairs.find(|&(first, second)| self[first].layer == self[second].layer)
    }

    pub(crate) fn cannot_share(&self, (first, second): (Name, Name)) -> String {
        let (first, second) = (&self[first].word, &self[second].word);
        format!("{first} and {second} are in one collision layer, so no cell holds both")
    }

    /// For a cell that holds `name`: lists of which it has one object each.
    pub(crate) fn holding(&self, name: Name) -> Vec<Vec<Plane>> {
        match self[name].kind {
            Kind::Aggregate => self[name].members.iter().map(|&it| vec![it]).collect(),
            Kind::Object | Kind::Property => vec![self[name].members.clone()],
        }
    }

    /// The planes of a layer's movements, in the order of [`Move::INPUTS`].
    pub(crate) fn movements(&self, layer: usize) -> Range<Plane> {
        let start = self.object_count + layer * Move::INPUTS.len();
        start..start + Move::INPUTS.len()
    }

    pub(crate) fn movement(&self, layer: usize, movement: impl Into<Move>) -> Plane {
        self.movements(layer).start + movement.into() as usize
    }

    /// The objects of a layer, or its movements, whichever `plane` is among. A cell has at most one.
    pub(crate) fn rivals(&self, plane: Plane) -> Range<Plane> {
        match plane.checked_sub(self.object_count) {
            None => self.layers[self[plane].layer].clone(),
            Some(movement) => self.movements(movement / Move::INPUTS.len()),
        }
    }

    /// The last plane: where players stood when the turn began, for `require_player_movement`.
    pub(crate) fn origins(&self) -> Plane {
        self.movements(self.layers.len()).start
    }
}
