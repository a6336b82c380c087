//! For a puzzle without a map: the cost of each expanded state, in the order of expansion.

use super::canvas::{Canvas, put, real};
use crate::abridge::spread;
use crate::recording::Recording;
use statewalk::wording::grouped;

const MOST_DOTS: usize = 2000;

pub(super) fn draw(recording: &Recording<'_>) -> Canvas {
    let (width, height, mut chart) = (400.0, 200.0, Canvas::default());
    let highest = recording
        .samples
        .iter()
        .map(|(sample, _)| sample.cost)
        .fold(0.0, f64::max);
    chart.text(
        "faint",
        0.0,
        7.0,
        &format!("cost of each expanded state, from 0 to {highest}"),
    );
    put!(
        chart,
        "<rect class=\"filled floor\" y=\"18\" width=\"{width}\" height=\"{height}\"/><path class=\"dots\" d=\""
    );
    for (sample, _) in spread(&recording.samples, MOST_DOTS) {
        let x = 6.0 + (width - 12.0) * (real(sample.order) - 0.5) / real(recording.expansions);
        let y = 12.0 + height - (height - 12.0) * sample.cost / highest.max(f64::MIN_POSITIVE);
        put!(chart, "M{x:.1} {y:.1}h.1");
    }
    put!(chart, "\"/>\n");
    chart.cover(width, height + 18.0);
    let sampled = if recording.expansions > MOST_DOTS as u64 {
        ", evenly sampled"
    } else {
        ""
    };
    chart.text(
        "faint",
        0.0,
        height + 30.0,
        &format!("expansions 1 to {}{sampled}", grouped(recording.expansions)),
    );
    chart
}
