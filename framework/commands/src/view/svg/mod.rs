//! `--svg`: a card for each case, with its map, its route, a heat map and a legend.

mod board;
mod canvas;
mod card;
mod film;
mod heat;
mod legend;
mod marks;
mod moves;
mod profile;

use std::path::PathBuf;

use canvas::{Canvas, escaped};

use super::Story;
use super::abridge::brief;
use crate::failure::Failure;
use crate::searcher::Searcher;

const MOST_CASES: usize = 12;
/// No case is added to a sheet of this size.
const ENOUGH_BYTES: usize = 4 << 20;

// In pixels.
const MARGIN: f64 = 20.0;
const GAP: f64 = 24.0;
const WIDEST: f64 = 760.0;

/// A picture that grows case by case.
pub(super) struct Sheet {
    pub(super) path: PathBuf,
    cards: Vec<Canvas>,
    title: String,
}

impl Sheet {
    pub(super) fn new(path: PathBuf) -> Self {
        Self {
            path,
            cards: Vec::new(),
            title: String::new(),
        }
    }

    pub(super) fn cases(&self) -> u64 {
        self.cards.len() as u64
    }

    pub(super) fn has_room(&self) -> bool {
        let bytes: usize = self.cards.iter().map(|card| card.markup.len()).sum();
        self.cards.len() < MOST_CASES && bytes < ENOUGH_BYTES
    }

    pub(super) fn add(
        &mut self,
        story: &Story<'_>,
        searcher: &mut Searcher,
    ) -> Result<(), Failure> {
        let take = story.take;
        if self.cards.is_empty() {
            self.title = format!(
                "{}: {}, {}",
                brief(take.entry.file),
                take.title(),
                take.verdict()
            );
        }
        self.cards.push(card::draw(story, searcher)?);
        Ok(())
    }

    pub(super) fn document(&self) -> String {
        let mut all = Canvas::default();
        for card in &self.cards {
            let top = if all.height > 0.0 {
                all.height + 1.5 * GAP
            } else {
                MARGIN
            };
            all.place(card, MARGIN, top);
        }
        let (width, height) = ((all.width + MARGIN).ceil(), (all.height + MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{}</title>\n<style>\n{}</style>\n\
             <rect class=\"card\" x=\".5\" y=\".5\" width=\"{}\" height=\"{}\" rx=\"10\"/>\n{}</svg>\n",
            escaped(&self.title),
            include_str!("../../../page/picture.css").replace('\r', ""),
            width - 1.0,
            height - 1.0,
            all.markup,
        )
    }
}
