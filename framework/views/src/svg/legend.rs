//! The key under a map.

use statewalk_erased::Look;
use statewalk_kit::{Position, Role};

use super::canvas::{Canvas, put};
use super::marks::{landmark, piece};
use crate::abridge::brief;
use crate::viewport::{Viewport, piece_tone};

const HEIGHT: f64 = 24.0;
const MIDDLE: f64 = 10.0;

/// Entries that flow like words.
#[derive(Default)]
pub(super) struct Legend(Vec<Canvas>);

impl Legend {
    fn add(&mut self, sign: String, name: &str) {
        let mut entry = Canvas {
            markup: sign,
            ..Canvas::default()
        };
        entry.text("", 26.0, MIDDLE, name);
        self.0.push(entry);
    }

    fn swatch(&mut self, class: &str, name: &str) {
        self.add(swatch(class, 2.0), name);
    }

    pub(super) fn kinds(&mut self, viewport: &Viewport, has_pieces: bool) {
        for kind in viewport.named_kinds() {
            match kind.role {
                Role::Wall => self.swatch("wall", &kind.name),
                _ if kind.is_ground => self.swatch(&format!("tint tone{}", kind.tone), &kind.name),
                _ => self.add(
                    landmark(kind, has_pieces, (MIDDLE, MIDDLE), 28.0),
                    &kind.name,
                ),
            }
        }
    }

    pub(super) fn pieces<'a>(&mut self, bodies: impl Iterator<Item = &'a [(Position, Look)]>) {
        let mut names = Vec::new();
        for body in bodies {
            let (look, tone) = (&body[0].1, piece_tone(body));
            if look.sprite.is_none() && !names.contains(&look.name) {
                names.push(look.name);
                let sign = piece(look.role, tone, &brief(&look.label), (MIDDLE, MIDDLE), 20.0);
                self.add(sign, &brief(look.name));
            }
        }
    }

    pub(super) fn reach(&mut self, name: &str) {
        let outline = r#"<path class="outline" stroke-width="2" d="M2 2h16v16H2z"/>"#;
        self.add(swatch("reached", 2.0) + outline, name);
    }

    pub(super) fn route(&mut self, name: &str) {
        let sign = r#"<path class="route" stroke-width="3" d="M1 10h12"/><path class="arrows" d="M21 10l-10 5v-10z"/>"#;
        self.add(sign.to_owned(), name);
    }

    /// Shades for the values from 1 to `highest`.
    pub(super) fn ramp(&mut self, name: &str, shades: &[u64], highest: &str) {
        let mut entry = Canvas::default();
        entry.text("", 0.0, MIDDLE, name);
        let mut left = entry.width + 4.0;
        if shades.len() > 1 {
            entry.text("faint", left, MIDDLE, "1");
            left += 12.0;
        }
        for shade in shades {
            put!(entry, "{}", swatch(&format!("heat{shade}"), left));
            left += 16.0;
        }
        entry.text("faint", left + 5.0, MIDDLE, highest);
        self.0.push(entry);
    }

    pub(super) fn note(&mut self, note: &str) {
        let mut entry = Canvas::default();
        entry.text("faint", 0.0, MIDDLE, note);
        self.0.push(entry);
    }

    pub(super) fn draw(&self, room: f64) -> Canvas {
        let (mut canvas, mut left, mut top) = (Canvas::default(), 0.0, 0.0);
        for entry in &self.0 {
            if left > 0.0 && left + entry.width > room {
                (left, top) = (0.0, top + HEIGHT);
            }
            canvas.place(entry, left, top);
            left += entry.width + 16.0;
        }
        canvas
    }
}

fn swatch(class: &str, left: f64) -> String {
    format!("<path class=\"runs {class}\" stroke-width=\"16\" d=\"M{left:.0} {MIDDLE}h16\"/>")
}
