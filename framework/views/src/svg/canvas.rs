//! A piece of SVG that knows its size.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use statewalk::Cost;
use unicode_width::UnicodeWidthStr;

// In pixels.
pub(super) const GAP: f64 = 24.0;
pub(super) const WIDEST: f64 = 760.0;
pub(super) const LETTER: f64 = 7.3;

/// Adds formatted markup to a canvas. Users' text must go through [`escaped`].
macro_rules! put {
    ($canvas:expr, $($format:tt)*) => {
        $canvas.markup.push_str(&format!($($format)*))
    };
}
pub(super) use put;

/// Markup whose top left corner is the origin.
#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) markup: String,
    pub(crate) width: f64,
    pub(super) height: f64,
    /// The shapes that the markup refers to, by their ids.
    pub(super) shapes: BTreeMap<String, String>,
}

impl Canvas {
    /// Grows to include this point.
    pub(super) fn cover(&mut self, x: f64, y: f64) {
        (self.width, self.height) = (self.width.max(x), self.height.max(y));
    }

    pub(super) fn place(&mut self, other: &Self, x: f64, y: f64) {
        if !other.markup.is_empty() {
            let (x, y, markup) = (x.round(), y.round(), &other.markup);
            put!(self, "<g transform=\"translate({x} {y})\">{markup}</g>\n");
            self.shapes.extend(other.shapes.clone());
            self.cover(x + other.width, y + other.height);
        }
    }

    /// The id of the shape that `key` stands for, which a file holds once however often it is used.
    pub(super) fn define(&mut self, key: impl Hash, shape: impl FnOnce() -> String) -> String {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(key);
        let id = format!("s{hash:x}");
        self.shapes.entry(id.clone()).or_insert_with(shape);
        id
    }

    pub(crate) fn definitions(&self) -> String {
        let definition = |(id, shape)| format!("<defs><g id=\"{id}\">{shape}</g></defs>\n");
        self.shapes.iter().map(definition).collect()
    }

    /// `parts` in lines of at most `room`, like words.
    pub(super) fn flowing(parts: &[Self], room: f64, gap: f64) -> Self {
        let (mut canvas, mut left, mut top) = (Self::default(), 0.0, 0.0);
        for part in parts {
            if left > 0.0 && left + part.width > room {
                (left, top) = (0.0, canvas.height + gap);
            }
            canvas.place(part, left, top);
            left += part.width + 16.0;
        }
        canvas
    }

    pub(super) fn place_below(&mut self, other: &Self) {
        self.place(other, 0.0, self.height + 14.0);
    }

    /// Nothing, if `path` is empty.
    pub(super) fn path(&mut self, class: &str, width: f64, path: &str) {
        let width = (width * 1e3).round() / 1e3;
        let markup = format!("<path class=\"{class}\" stroke-width=\"{width}\" d=\"{path}\"/>\n");
        self.markup.extend((!path.is_empty()).then_some(markup));
    }

    /// One line, whose middle is at the height `y`.
    pub(super) fn text(&mut self, class: &str, x: f64, y: f64, text: &str) {
        if !text.is_empty() {
            let place = format!("x=\"{x:.1}\" y=\"{y}\" dy=\".35em\"");
            let content = escaped(text);
            put!(self, "<text class=\"{class}\" {place}>{content}</text>\n");
            let size = if class == "title" { 1.4 } else { 1.0 };
            self.cover(x + text_width(text) * size, y + 8.0);
        }
    }
}

/// A generous guess, as the reader's fonts are unknown.
pub(crate) fn text_width(text: &str) -> f64 {
    real(text.width()) * LETTER
}

pub(super) fn real(number: impl Cost) -> f64 {
    number.to_f64()
}

/// `text`, which is free of control characters, as the content of an element.
pub(crate) fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    let text = text.replace('>', "&gt;");
    // XML forbids these two even when escaped.
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
