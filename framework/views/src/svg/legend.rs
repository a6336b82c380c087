//! The key under a map.

use statewalk_kit::Role;

use super::canvas::{Canvas, real};
use super::marks;
use crate::layout::{Layout, Piece, Point, Sign, named_pieces};

/// From an entry's top to its middle, in pixels.
const MIDDLE: f64 = 10.0;
/// The most pieces of one name that are shown.
const MOST_SIGNS: usize = 4;

/// Entries that flow like words.
#[derive(Default)]
pub(crate) struct Legend(pub(crate) Vec<Canvas>);

impl Legend {
    /// The unit of `signs` is one square.
    fn add(&mut self, mut entry: Canvas, signs: &[String], name: &str) {
        for (index, sign) in signs.iter().enumerate() {
            entry.markup += &marks::placed(sign, Point(real(21 * index) + MIDDLE, MIDDLE), 20.0);
        }
        entry.text("", real(21 * signs.len() + 5), MIDDLE, name);
        self.0.push(entry);
    }

    fn add_sprite(&mut self, sign: &Sign) -> Option<()> {
        let mut entry = Canvas::default();
        let sprite = marks::sprite(&mut entry, sign, &[Point::default()])?;
        self.add(entry, &[swatch("behind", 1.0) + &sprite], &sign.name);
        Some(())
    }

    pub(crate) fn kinds(&mut self, layout: &Layout<'_>, has_pieces: bool, in_sprites: bool) {
        for kind in layout.named_kinds().iter().map(|group| group[0]) {
            let mark = marks::landmark(kind, has_pieces && kind.sign.role == Role::Goal);
            let sign = match kind.sign.role {
                _ if in_sprites && self.add_sprite(&kind.sign).is_some() => continue,
                Role::Wall => swatch("wall", 0.8),
                _ if kind.is_ground => swatch(&format!("tint tone{}", kind.sign.tone), 0.8),
                _ => marks::placed(&mark, Point::default(), 1.4),
            };
            self.add(Canvas::default(), &[sign], &kind.sign.name);
        }
    }

    pub(crate) fn pieces<'a>(&mut self, pieces: impl Iterator<Item = &'a Piece>) {
        for mut signs in named_pieces(pieces) {
            // Only blocks differ in more than their labels.
            if signs[0].role != Role::Block {
                signs.truncate(1);
            }
            let mark = |sign: &&Sign| marks::piece(sign, &[Point::default()], false, true);
            let marks: Vec<_> = signs.iter().take(MOST_SIGNS).map(mark).collect();
            let more = if signs.len() > MOST_SIGNS { "… " } else { "" };
            if self.add_sprite(signs[0]).is_none() {
                self.add(Canvas::default(), &marks, &[more, &signs[0].name].concat());
            }
        }
    }

    pub(super) fn region(&mut self, name: &str) {
        let outline = r#"<path class="outline" stroke-width=".1" d="M-.4-.4h.8v.8h-.8z"/>"#;
        self.add(Canvas::default(), &[swatch("reached", 0.8) + outline], name);
    }

    pub(super) fn route(&mut self, name: &str) {
        let sign = r#"<path class="route" stroke-width=".15" d="M-.45 0h.6"/><path class="arrows" d="M.55 0l-.5.25v-.5z"/>"#;
        self.add(Canvas::default(), &[sign.to_owned()], name);
    }

    /// Shades for the values from `lowest` to `highest`.
    pub(super) fn ramp(&mut self, name: &str, shades: &[u64], [lowest, highest]: [String; 2]) {
        let mut entry = Canvas::default();
        entry.text("", 0.0, MIDDLE, name);
        if shades.len() > 1 {
            entry.text("faint", entry.width + 4.0, MIDDLE, &lowest);
        }
        let mut left = (entry.width + 4.0).round();
        for shade in shades {
            let class = format!("runs heat{shade}");
            entry.path(&class, 16.0, &format!("M{left} {MIDDLE}h16"));
            left += 16.0;
        }
        entry.text("faint", left + 5.0, MIDDLE, &highest);
        self.0.push(entry);
    }

    pub(crate) fn notes(&mut self, notes: impl IntoIterator<Item = String>) {
        for note in notes {
            let mut entry = Canvas::default();
            entry.text("faint", 0.0, MIDDLE, &note);
            self.0.push(entry);
        }
    }

    pub(super) fn draw(&self, room: f64) -> Canvas {
        Canvas::flowing(&self.0, room, 6.0)
    }
}

fn swatch(class: &str, side: f64) -> String {
    let left = -side / 2.0;
    format!("<path class=\"runs {class}\" stroke-width=\"{side}\" d=\"M{left} 0h{side}\"/>")
}
