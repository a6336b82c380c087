//! What each name of a game stands for: its objects, its legend and its collision layers.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use statewalk_kit::nearest_name;

use crate::diagnostic::{Result, Warnings};
use crate::limits::Size;
use crate::syntax::{Definition, Kind, Script, Word};

/// An object, a property or an aggregate. An object's synonyms are the same `Name`.
///
/// Objects come first, in the order of their layers, so an object's `Name` is its number.
pub(crate) type Name = usize;

struct Meaning {
    word: Word,
    kind: Kind,
    /// The objects, in written order. An object is its own one member.
    members: Vec<Name>,
}

#[derive(Default)]
pub(crate) struct Names {
    by_text: HashMap<String, Name>,
    /// What levels are drawn with: the names of one character, but for properties.
    glyphs: BTreeMap<char, Name>,
    meanings: Vec<Meaning>,
    /// For each object.
    layer_of: Vec<usize>,
    /// The objects of each layer, from the back to the front.
    pub(crate) layers: Vec<Range<Name>>,
}

impl Names {
    pub(crate) fn new(script: &Script, size: &mut Size, warnings: &mut Warnings) -> Result<Self> {
        let mut names = Self::default();
        let objects = &script.objects.entries;
        for (number, object) in objects.iter().enumerate() {
            names.add(&object.name, Kind::Object, vec![number])?;
        }
        for (number, object) in objects.iter().enumerate() {
            for synonym in &object.synonyms {
                if names.get(&synonym.text) != Some(number) {
                    names.bind(synonym, number)?;
                }
            }
        }
        for definition in &script.legend {
            names.define(definition, size)?;
        }
        names.sort_into_layers(&script.layers, objects.len(), size, warnings)?;
        for Meaning { word, members, .. } in names.of_kind(Kind::Aggregate) {
            if let Some(both) = names.two_in_one_layer(members.iter().copied()) {
                let cause = names.cannot_share(both);
                return Err(word.says(format_args!("cannot exist: {cause}")));
            }
        }
        for (text, &name) in &names.by_text {
            if let (Ok(glyph), false) = (text.parse(), names.kind(name) == Kind::Property) {
                names.glyphs.insert(glyph, name);
            }
        }
        Ok(names)
    }

    pub(crate) fn glyph(&self, character: char) -> Option<Name> {
        self.glyphs.get(&character).copied()
    }

    pub(crate) fn glyphs(&self) -> impl Iterator<Item = (char, Name)> {
        self.glyphs.iter().map(|(&glyph, &name)| (glyph, name))
    }

    pub(crate) fn get(&self, text: &str) -> Option<Name> {
        self.by_text.get(text).copied()
    }

    pub(crate) fn find(&self, word: &Word) -> Result<Name> {
        self.get(&word.text).ok_or_else(|| {
            let known = self.meanings.iter().map(|it| it.word.text.as_str());
            let hint = nearest_name(&word.text, known.filter(|it| it.len() < 100));
            let hint = hint.map_or(String::new(), |name| format!("; did you mean {name}?"));
            word.says(format_args!(
                "is not an object, nor defined earlier in the legend{hint}"
            ))
        })
    }

    pub(crate) fn word(&self, name: Name) -> &Word {
        &self.meanings[name].word
    }

    pub(crate) fn kind(&self, name: Name) -> Kind {
        self.meanings[name].kind
    }

    pub(crate) fn members(&self, name: Name) -> &[Name] {
        &self.meanings[name].members
    }

    pub(crate) fn object_count(&self) -> usize {
        self.layer_of.len()
    }

    /// The layer of an object, or of the first member of anything else.
    pub(crate) fn layer(&self, name: Name) -> usize {
        self.layer_of[self.members(name)[0]]
    }

    pub(crate) fn is_in_one_layer(&self, name: Name) -> bool {
        let (mut members, layer) = (self.members(name).iter(), self.layer(name));
        members.all(|&member| self.layer_of[member] == layer)
    }

    /// Two of `names` that cannot be in one cell, if any.
    pub(crate) fn two_in_one_layer(&self, names: impl Iterator<Item = Name>) -> Option<[Name; 2]> {
        let mut names: Vec<Name> = names.collect();
        names.sort_by_key(|&name| self.layer(name));
        let mut pairs = names.windows(2).map(|pair| [pair[0], pair[1]]);
        pairs.find(|&[first, second]| self.layer(first) == self.layer(second))
    }

    pub(crate) fn cannot_share(&self, both: [Name; 2]) -> String {
        let [first, second] = both.map(|it| self.word(it));
        format!("{first} and {second} are in one collision layer, so no cell holds both")
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Meaning> {
        self.meanings.iter().filter(move |it| it.kind == kind)
    }

    fn bind(&mut self, word: &Word, name: Name) -> Result<()> {
        if self.by_text.contains_key(&word.text) {
            return Err(word.says("is already defined"));
        }
        self.by_text.insert(word.text.clone(), name);
        Ok(())
    }

    fn add(&mut self, word: &Word, kind: Kind, members: Vec<Name>) -> Result<()> {
        self.bind(word, self.meanings.len())?;
        self.meanings.push(Meaning {
            word: word.clone(),
            kind,
            members,
        });
        Ok(())
    }

    fn define(&mut self, definition: &Definition, size: &mut Size) -> Result<()> {
        let first = self.find(&definition.members[0])?;
        let kind = match (definition.kind, self.kind(first)) {
            (Some(kind), _) => kind,
            // Rules tell two names for one property apart, and games rely on that.
            (None, Kind::Property) => Kind::Property,
            (None, _) => return self.bind(&definition.name, first),
        };
        let mut members = Vec::new();
        for word in &definition.members {
            let member = self.find(word)?;
            if ![Kind::Object, kind].contains(&self.kind(member)) {
                return Err(word.says("cannot be used here: and does not mix with or"));
            }
            size.add_terms(self.members(member).len(), word.spot)?;
            members.extend(self.members(member));
        }
        self.add(&definition.name, kind, last_of_each(members))
    }

    /// Numbers the objects anew, in the order of `layers`.
    fn sort_into_layers(
        &mut self,
        layers: &[Vec<Word>],
        count: usize,
        size: &mut Size,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let (mut line_of, mut order) = (vec![None; count], Vec::new());
        for (line, words) in layers.iter().enumerate() {
            for word in words {
                let name = self.find(word)?;
                if self.kind(name) == Kind::Aggregate {
                    return Err(word.says("is made with and, so it cannot be in a layer"));
                }
                size.add_terms(self.members(name).len(), word.spot)?;
                let mut moved = None;
                for &object in self.members(name) {
                    if line_of[object].replace(line).is_some_and(|it| it != line) {
                        moved = Some(self.word(object));
                    }
                    order.push(object);
                }
                warnings.extend(moved.map(|object| {
                    let cause = format!("{object} is in an earlier layer too; the last one counts");
                    word.spot.says(cause)
                }));
            }
        }
        if let Some(object) = line_of.iter().position(Option::is_none) {
            return Err(self.word(object).says("is in no collision layer"));
        }
        let order = last_of_each(order);
        for objects in order.chunk_by(|&a, &b| line_of[a] == line_of[b]) {
            let start = self.layer_of.len();
            self.layer_of
                .resize(start + objects.len(), self.layers.len());
            self.layers.push(start..self.layer_of.len());
        }

        let mut numbers: Vec<Name> = (0..self.meanings.len()).collect();
        for (number, &object) in order.iter().enumerate() {
            numbers[object] = number;
        }
        let members = self.meanings.iter_mut().flat_map(|it| &mut it.members);
        for name in members.chain(self.by_text.values_mut()) {
            *name = numbers[*name];
        }
        self.meanings[..count].sort_by_key(|object| object.members[0]);
        Ok(())
    }
}

/// `names` without those that occur again later.
fn last_of_each(mut names: Vec<Name>) -> Vec<Name> {
    let mut seen = HashSet::new();
    names.reverse();
    names.retain(|&name| seen.insert(name));
    names.reverse();
    names
}
