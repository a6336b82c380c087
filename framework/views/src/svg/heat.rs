//! Shading squares by what the search did there.

use std::collections::HashSet;

use statewalk::wording::grouped;
use statewalk_kit::{Grid, Role};

use super::board::Board;
use super::legend::Legend;
use crate::abridge::brief;
use crate::layout::Layout;
use crate::recording::Recording;

const SHADES: u64 = 6;

/// Shades `board`, and says in `legend` what the shades count.
pub(super) fn draw(board: &mut Board<'_>, recording: &Recording<'_>, legend: &mut Legend) {
    let layout = board.layout;
    let by_cells = by_cells(layout, recording);
    let (name, values) = by_cells.unwrap_or_else(|| by_pieces(layout, recording));
    let counted = values.cells().iter().filter(|&&value| value > 0);
    let Some((&lowest, &highest)) = counted.clone().min().zip(counted.max()) else {
        return;
    };
    // A few values are spread over the whole ramp.
    let shade = |value: u64| match highest - lowest {
        0 => 1,
        span if span < SHADES - 1 => 1 + (value - lowest) * (SHADES - 2) / span,
        span => (value - lowest) * SHADES / (span + 1),
    };
    let shades: Vec<_> = match highest - lowest {
        ..SHADES => (lowest..=highest).map(shade).collect(),
        _ => (0..SHADES).collect(),
    };
    for &own in &shades {
        let has_it = |square| values[square] > 0 && shade(values[square]) == own;
        board.fill(&format!("heat{own}"), has_it);
    }
    legend.ramp(&name, &shades, [lowest, highest].map(grouped));
}

/// The expansions in each square or, where that says nothing, their order.
fn by_cells(layout: &Layout<'_>, recording: &Recording<'_>) -> Option<(String, Grid<u64>)> {
    let heat = recording.heat.as_ref()?;
    let counts = heat.map(|it| it.expansions);
    let over = |least| counts.cells().iter().filter(|&&it| it > least).count();
    // The two halves of a search may both expand the cells where they meet.
    if layout.scale > 1 || over(1) * 20 <= over(0) {
        let order = heat.map(|it| it.first.map_or(0, |first| first.order));
        return (over(0) > 0).then(|| ("order of expansion".to_owned(), order));
    }
    let start = recording.samples.first().and_then(|(_, scene)| scene.cell);
    let mut pieces = layout.stage.opening().iter();
    let name = match pieces.rfind(|it| Some(it.cells[0]) == start) {
        Some(piece) => format!("expansions with {} here", brief(&piece.look.label)),
        None => "expansions in the cell".to_owned(),
    };
    Some((name, counts))
}

/// For states that are on no cell: where their pieces stand or, on a crowded board, their gaps.
fn by_pieces(layout: &Layout<'_>, recording: &Recording<'_>) -> (String, Grid<u64>) {
    let is_thing = |role| !matches!(role, Role::Start | Role::Wall | Role::Floor);
    let has_things = (layout.stage.opening().iter()).any(|it| is_thing(it.look.role));
    let mut values = layout.squares.map(|_| 0);
    for (_, scene) in &recording.samples {
        let mut pieces = layout.pieces(scene);
        pieces.retain(|it| is_thing(it.sign.role) || (!has_things && it.sign.role == Role::Start));
        let squares: HashSet<_> = pieces.into_iter().flat_map(|it| it.squares).collect();
        for square in squares {
            values[square] += 1;
        }
    }
    let open = || layout.squares.positions().filter(|&it| layout.is_open(it));
    let (samples, mut what) = (recording.samples.len() as u64, "piece");
    if 2 * values.cells().iter().sum::<u64>() > samples * open().count() as u64 {
        what = "gap";
        open().for_each(|square| values[square] = samples - values[square]);
    }
    // A map of one colour tells nothing.
    let counts = || values.cells().iter().filter(|&&it| it > 0);
    if counts().min() == counts().max() {
        values = values.map(|_| 0);
    }
    let name = format!("expansions with a {what} here");
    match recording.stride {
        1 => (name, values),
        stride => (format!("{name}, sampling 1 in {}", grouped(stride)), values),
    }
}
