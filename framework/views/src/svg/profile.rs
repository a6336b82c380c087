//! For a puzzle without a map: the cost of each expanded state, in the order of expansion.

use statewalk::wording::grouped;

use super::canvas::{Canvas, put, real};
use crate::abridge::spread;
use crate::recording::Recording;

const MOST_DOTS: usize = 2000;
// In pixels.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 200.0;

pub(super) fn draw(recording: &Recording<'_>) -> Canvas {
    let costs = recording.samples.iter().map(|(sample, _)| sample.cost);
    let (highest, mut chart) = (costs.fold(0.0, f64::max), Canvas::default());
    let title = format!("cost of each expanded state, from 0 to {highest}");
    chart.text("faint", 0.0, 7.0, &title);
    let size = format!("width=\"{WIDTH}\" height=\"{HEIGHT}\"");
    put!(chart, "<rect class=\"filled floor\" y=\"18\" {size}/>");
    put!(chart, "<path class=\"dots\" d=\"");
    for (sample, _) in spread(&recording.samples, MOST_DOTS) {
        let x = 6.0 + (WIDTH - 12.0) * (real(sample.order) - 0.5) / real(recording.expansions);
        let y = 12.0 + HEIGHT - (HEIGHT - 12.0) * sample.cost / highest.max(f64::MIN_POSITIVE);
        put!(chart, "M{x:.1} {y:.1}h.1");
    }
    put!(chart, "\"/>\n");
    chart.cover(WIDTH, HEIGHT + 18.0);
    let mut caption = format!("expansions 1 to {}", grouped(recording.expansions));
    caption.extend((recording.expansions > MOST_DOTS as u64).then_some(", evenly sampled"));
    chart.text("faint", 0.0, HEIGHT + 30.0, &caption);
    chart
}
