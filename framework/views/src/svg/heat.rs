//! Shading squares by what the search did there.

use statewalk::wording::grouped;
use statewalk_kit::Role;

use super::board::Board;
use super::legend::Legend;
use crate::layout::{Layout, Piece};
use crate::recording::Recording;

const SHADES: u64 = 6;

/// A number for each square, which is 0 where there is nothing to show.
pub(super) struct Shading {
    values: Vec<u64>,
    name: String,
    lowest: u64,
    highest: u64,
}

impl Shading {
    /// Counts the expansions in each square. Where that says nothing, it gives their order.
    pub(super) fn new(layout: &Layout<'_>, recording: &Recording<'_>) -> Self {
        let heat = || recording.heat.iter();
        let over = |least: u64| heat().filter(|it| it.expansions > least).count();
        let (mut lowest, touched) = (1, over(0));
        // The two halves of a search may both expand the cells where they meet.
        let (name, values) = if touched > 0 && (layout.scale > 1 || over(1) * 20 <= touched) {
            let order = heat().map(|it| it.first.map_or(0, |first| first.order));
            ("order of expansion".to_owned(), order.collect())
        } else if touched > 0 {
            let start = recording.samples.first().and_then(|(_, scene)| scene.cell);
            let mut pieces = layout.stage.opening().iter();
            let name = match pieces.rfind(|it| Some(it.cells[0]) == start) {
                Some(piece) => format!(
                    "expansions with {} here",
                    crate::abridge::brief(&piece.look.label)
                ),
                None => "expansions in the cell".to_owned(),
            };
            (name, heat().map(|it| it.expansions).collect())
        } else {
            let (name, values) = by_pieces(layout, recording);
            lowest = values
                .iter()
                .copied()
                .filter(|&it| it > 0)
                .min()
                .unwrap_or(1);
            (name, values)
        };
        let highest = values.iter().copied().max().unwrap_or(0);
        Self {
            values,
            name,
            lowest,
            highest,
        }
    }

    /// A few values are spread over the whole ramp.
    fn shade(&self, value: u64) -> u64 {
        match self.highest - self.lowest {
            0 => 1,
            span if span < SHADES - 1 => 1 + (value - self.lowest) * (SHADES - 2) / span,
            span => (value - self.lowest) * SHADES / (span + 1),
        }
    }

    pub(super) fn draw(&self, layout: &Layout<'_>, board: &mut Board<'_>) {
        for shade in 0..SHADES {
            board.fill(&format!("heat{shade}"), |square| {
                let value = self.values[layout.squares.index_of(square)];
                value > 0 && self.shade(value) == shade
            });
        }
    }

    pub(super) fn explain(&self, legend: &mut Legend) {
        let shades: Vec<_> = match self.highest.checked_sub(self.lowest) {
            None => return,
            Some(..SHADES) => (self.lowest..=self.highest)
                .map(|it| self.shade(it))
                .collect(),
            Some(_) => (0..SHADES).collect(),
        };
        legend.ramp(
            &self.name,
            &shades,
            [self.lowest, self.highest].map(grouped),
        );
    }
}

/// For states that are on no cell: where their pieces stand or, on a crowded board, their gaps.
fn by_pieces(layout: &Layout<'_>, recording: &Recording<'_>) -> (String, Vec<u64>) {
    let is_thing = |role| !matches!(role, Role::Start | Role::Wall | Role::Floor);
    let has_things = layout
        .stage
        .opening()
        .iter()
        .any(|it| is_thing(it.look.role));
    let counts =
        |it: &Piece| is_thing(it.sign.role) || (!has_things && it.sign.role == Role::Start);
    let mut values = vec![0; layout.squares.len()];
    for (_, scene) in &recording.samples {
        let pieces = layout.pieces(scene).into_iter().filter(counts);
        let mut squares: Vec<_> = pieces.flat_map(|piece| piece.squares).collect();
        squares.sort_unstable();
        squares.dedup();
        for square in squares {
            values[layout.squares.index_of(square)] += 1;
        }
    }
    let is_open = |square| {
        layout
            .kind(square)
            .is_some_and(|it| it.sign.role != Role::Wall)
    };
    let open: Vec<_> = layout.squares.positions().map(is_open).collect();
    let (samples, room) = (
        recording.samples.len() as u64,
        open.iter().filter(|it| **it).count(),
    );
    let mut name = "expansions with a piece here";
    if 2 * values.iter().sum::<u64>() > samples * room as u64 {
        name = "expansions with a gap here";
        for (value, is_open) in values.iter_mut().zip(open) {
            *value = if is_open { samples - *value } else { 0 };
        }
    }
    // A map of one colour tells nothing.
    let highest = values.iter().copied().max();
    if values.iter().all(|&it| it == 0 || Some(it) == highest) {
        values.fill(0);
    }
    match recording.stride {
        1 => (name.to_owned(), values),
        stride => (format!("{name}, sampling 1 in {}", grouped(stride)), values),
    }
}
