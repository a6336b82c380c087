//! Colour, where the reader's terminal takes it.

use anstyle::Style;

/// Whether text gets escape codes for colour.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    /// False for a pipe, or under `NO_COLOR`.
    pub is_coloured: bool,
}

impl Palette {
    /// `text` in bold.
    pub fn heading(self, text: &str) -> String {
        self.paint(text, Style::new().bold())
    }

    pub(crate) fn paint(self, text: &str, style: Style) -> String {
        let style = Some(style).filter(|_| self.is_coloured).unwrap_or_default();
        format!("{style}{text}{style:#}")
    }
}
