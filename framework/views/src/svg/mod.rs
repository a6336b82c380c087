//! An SVG picture: a card for each case, with its map, its route, a heat map and a legend.

mod animation;
mod board;
mod canvas;
mod card;
mod heat;
mod legend;
mod marks;
mod moves;
mod profile;
mod route;

use statewalk_erased::Entry;

pub use animation::animation;
pub(crate) use board::Board;
use canvas::GAP;
pub(crate) use canvas::{Canvas, escaped, text_width};
pub(crate) use legend::Legend;

use crate::picture::{Picture, Region};
use crate::run::{Rerun, file_name, title_of};

const MOST_CASES: usize = 12;
/// No case is added to a sheet of this size.
const ENOUGH_BYTES: usize = 4 << 20;

/// In pixels.
const MARGIN: f64 = 20.0;

/// A picture that grows case by case.
#[derive(Default)]
pub struct Sheet {
    cards: Vec<Canvas>,
    title: String,
}

impl Sheet {
    /// How many it shows.
    pub fn cases(&self) -> u64 {
        self.cards.len() as u64
    }

    /// Whether another case may be added.
    pub fn has_room(&self) -> bool {
        let bytes: usize = self.cards.iter().map(|card| card.markup.len()).sum();
        self.cards.len() < MOST_CASES && bytes < ENOUGH_BYTES
    }

    /// Records the search, and draws its card.
    pub fn add<R: Rerun>(
        &mut self,
        picture: &Picture<'_>,
        searcher: &mut R,
    ) -> Result<(), R::Error> {
        let run = picture.run;
        self.push(run.entry, &run.verdict(), card::draw(picture, searcher)?);
        Ok(())
    }

    /// Draws a card with the region marked on the map.
    pub fn add_region(&mut self, region: Region<'_>) {
        let title = format!("{}: {}", title_of(region.entry), region.verdict);
        self.push(
            region.entry,
            region.verdict,
            card::draw_region(&title, region),
        );
    }

    fn push(&mut self, entry: &Entry, verdict: &str, card: Canvas) {
        if self.cards.is_empty() {
            self.title = format!("{}: {}, {verdict}", file_name(entry.file), title_of(entry));
        }
        self.cards.push(card);
    }

    /// The file's text.
    pub fn document(&self) -> String {
        let mut all = Canvas::default();
        for card in &self.cards {
            let top = if all.height > 0.0 {
                all.height + 1.5 * GAP
            } else {
                MARGIN
            };
            all.place(card, MARGIN, top);
        }
        document(&self.title, &all)
    }
}

/// A whole file of `all`, which has its margin at the left and the top.
fn document(title: &str, all: &Canvas) -> String {
    let (width, height) = ((all.width + MARGIN).ceil(), (all.height + MARGIN).ceil());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{}</title>\n<style>\n{}</style>\n\
             <rect class=\"card\" x=\".5\" y=\".5\" width=\"{}\" height=\"{}\" rx=\"10\"/>\n{}</svg>\n",
        escaped(title),
        include_str!("../../page/picture.css").replace('\r', ""),
        width - 1.0,
        height - 1.0,
        all.definitions() + &all.markup,
    )
}
