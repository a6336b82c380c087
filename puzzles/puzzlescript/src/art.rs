//! What a game's objects look like.

use statewalk_kit::Sprite;

use crate::names::Names;
use crate::syntax::{Script, Word};

pub(crate) struct Art {
    /// The colour behind all sprites.
    pub(crate) background: Sprite,
    /// For each object, unless it cannot be seen.
    pub(crate) sprites: Vec<Option<Sprite>>,
    /// For each object, where there is no colour: its glyph in levels, or else its initial.
    pub(crate) labels: Vec<char>,
}

impl Art {
    pub(crate) fn new(script: &Script, names: &Names) -> Self {
        let written = &script.objects.entries;
        let sprite = |name: &Word| {
            let sprite = &written[written.partition_point(|it| it.name.spot < name.spot)].sprite;
            let is_seen = sprite.pixels().iter().any(|pixel| pixel[3] > 0);
            is_seen.then(|| sprite.clone())
        };
        let objects = (0..names.object_count()).map(|object| names.word(object));
        let initial = |word: &Word| word.text.chars().next().unwrap_or('?');
        let mut labels: Vec<char> = objects.clone().map(initial).collect();
        let synonyms = written.iter().flat_map(|object| &object.synonyms);
        let words = synonyms.chain(script.legend.iter().map(|it| &it.name));
        for glyph in words.filter(|word| word.text.chars().count() == 1).rev() {
            if let Some(label) = names.get(&glyph.text).and_then(|it| labels.get_mut(it)) {
                *label = initial(glyph);
            }
        }
        Self {
            background: Sprite::new([[script.background_color]]),
            sprites: objects.map(sprite).collect(),
            labels,
        }
    }
}
