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
    /// Each with a title. That of the first is the file's.
    cards: Vec<(String, Canvas)>,
}

impl Sheet {
    /// How many it shows.
    pub fn cases(&self) -> u64 {
        self.cards.len() as u64
    }

    /// Whether another case may be added.
    pub fn has_room(&self) -> bool {
        let bytes: usize = self.cards.iter().map(|it| it.1.markup.len()).sum();
        self.cards.len() < MOST_CASES && bytes < ENOUGH_BYTES
    }

    /// Records the search, and draws its card.
    pub fn add<R: Rerun>(
        &mut self,
        picture: &Picture<'_>,
        searcher: &mut R,
    ) -> Result<(), R::Error> {
        let (run, card) = (picture.run, card::draw(picture, searcher)?);
        self.cards.push((title(run.entry, &run.verdict()), card));
        Ok(())
    }

    /// Draws a card with the region marked on the map.
    pub fn add_region(&mut self, region: Region<'_>) {
        let card = card::draw_region(region);
        self.cards.push((title(region.entry, region.verdict), card));
    }

    /// The file's text.
    pub fn document(&self) -> String {
        let title = self.cards.first().map_or("", |it| &it.0);
        document(title, self.cards.iter().map(|it| &it.1))
    }
}

fn title(entry: &Entry, verdict: &str) -> String {
    format!("{}: {}, {verdict}", file_name(entry.file), title_of(entry))
}

/// A whole file of `cards`, one below the other.
fn document<'a>(title: &str, cards: impl IntoIterator<Item = &'a Canvas>) -> String {
    let (mut all, mut top) = (Canvas::default(), MARGIN);
    for card in cards {
        all.place(card, MARGIN, top);
        top = all.height + 1.5 * GAP;
    }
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
