//! The key under a map.

use statewalk_kit::Role;

use super::canvas::{Canvas, put, real};
use super::marks;
use crate::layout::{Layout, Piece, Point, Sign, named_pieces};

/// Of a sign, in pixels.
const MIDDLE: Point = (10.0, 10.0);
/// The most pieces of one name that are shown.
const MOST_SIGNS: usize = 4;

/// Entries that flow like words.
#[derive(Default)]
pub(crate) struct Legend {
    pub(crate) entries: Vec<Canvas>,
    names: Vec<String>,
}

impl Legend {
    /// `signs` are 20 pixels a side.
    fn add(&mut self, mut entry: Canvas, signs: &[String], name: &str) {
        for (index, sign) in signs.iter().enumerate() {
            put!(
                entry,
                "<g transform=\"translate({} 0)\">{sign}</g>",
                21 * index
            );
        }
        entry.text("", 5.0 + 21.0 * real(signs.len()), MIDDLE.1, name);
        self.entries.push(entry);
    }

    fn add_sprite(&mut self, sign: &Sign) -> Option<()> {
        let mut entry = Canvas::default();
        let sprite = marks::sprite(&mut entry, sign.sprite.as_ref()?, (0.5, 0.5));
        let sprite = format!(
            "<path class=\"behind\" d=\"M0 0h20v20H0z\"/><g transform=\"scale(20)\">{sprite}</g>"
        );
        if !self.names.contains(&sign.name) {
            self.names.push(sign.name.clone());
            self.add(entry, &[sprite], &sign.name);
        }
        Some(())
    }

    pub(crate) fn kinds(&mut self, layout: &Layout<'_>, has_pieces: bool, in_sprites: bool) {
        for kind in layout.named_kinds().iter().map(|group| group[0]) {
            let sign = match kind.sign.role {
                _ if in_sprites && self.add_sprite(&kind.sign).is_some() => continue,
                Role::Wall => swatch("wall", 2.0),
                _ if kind.is_ground => swatch(&format!("tint tone{}", kind.sign.tone), 2.0),
                _ => marks::landmark(kind, has_pieces, false, MIDDLE, 28.0),
            };
            self.add(Canvas::default(), &[sign], &kind.sign.name);
        }
    }

    pub(crate) fn pieces<'a>(&mut self, pieces: impl Iterator<Item = &'a Piece>) {
        for mut signs in named_pieces(pieces) {
            if self.add_sprite(signs[0]).is_none() {
                let is_cut = signs.len() > MOST_SIGNS && signs[0].role == Role::Block;
                let name = format!("{}{}", if is_cut { "… " } else { "" }, signs[0].name);
                // Only blocks differ in more than their labels.
                signs.truncate(if signs[0].role == Role::Block {
                    MOST_SIGNS
                } else {
                    1
                });
                let mark = |sign: &&Sign| marks::piece(sign, &[MIDDLE], false, true, 20.0);
                self.add(
                    Canvas::default(),
                    &signs.iter().map(mark).collect::<Vec<_>>(),
                    &name,
                );
            }
        }
    }

    pub(super) fn region(&mut self, name: &str) {
        let outline = r#"<path class="outline" stroke-width="2" d="M2 2h16v16H2z"/>"#;
        self.add(Canvas::default(), &[swatch("reached", 2.0) + outline], name);
    }

    pub(super) fn route(&mut self, name: &str) {
        let sign = r#"<path class="route" stroke-width="3" d="M1 10h12"/><path class="arrows" d="M21 10l-10 5v-10z"/>"#;
        self.add(Canvas::default(), &[sign.to_owned()], name);
    }

    /// Shades for the values from `lowest` to `highest`.
    pub(super) fn ramp(&mut self, name: &str, shades: &[u64], [lowest, highest]: [String; 2]) {
        let mut entry = Canvas::default();
        entry.text("", 0.0, MIDDLE.1, name);
        if shades.len() > 1 {
            entry.text("faint", entry.width + 4.0, MIDDLE.1, &lowest);
        }
        let mut left = entry.width + 4.0;
        for shade in shades {
            put!(entry, "{}", swatch(&format!("heat{shade}"), left));
            left += 16.0;
        }
        entry.text("faint", left + 5.0, MIDDLE.1, &highest);
        self.entries.push(entry);
    }

    pub(crate) fn notes(&mut self, notes: impl IntoIterator<Item = String>) {
        for note in notes {
            let mut entry = Canvas::default();
            entry.text("faint", 0.0, MIDDLE.1, &note);
            self.entries.push(entry);
        }
    }

    pub(super) fn draw(&self, room: f64) -> Canvas {
        Canvas::flowing(&self.entries, room, 6.0)
    }
}

fn swatch(class: &str, left: f64) -> String {
    format!("<path class=\"runs {class}\" stroke-width=\"16\" d=\"M{left:.0} 10h16\"/>")
}
