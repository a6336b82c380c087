//! What the page's script plots. It does so itself, since the reader chooses the rows.

use serde_json::{Value, json};
use statewalk_kit::printable;

use crate::abridge::spread;
use crate::plot::{self, Series, Sign};
use crate::units::duration;

/// In all the rows together.
const MOST_POINTS: usize = 20_000;

pub(super) fn rows(all: &[Series]) -> Value {
    let places = plot::places(all);
    let most = (MOST_POINTS / all.len().max(1)).max(2);
    let profiles = plot::anytime_profiles(all).unwrap_or_default();
    let row = |(index, series): (usize, &Series)| {
        let seconds: f64 = series.points.iter().map(|it| it.seconds).sum();
        let point = |&place| {
            let it = series.at(place)?;
            let is_decided = u8::from(it.is_decided);
            Some((it.case, it.seconds, it.expanded, is_decided, it.costs))
        };
        json!({
            "name": printable(&series.name),
            "rank": series.style,
            "sign": Sign::of(series.style),
            "tried": series.points.len(),
            "decided": series.points.iter().filter(|it| it.is_decided).count(),
            "seconds": seconds,
            "time": duration(seconds),
            "points": spread(&places, most).map(point).collect::<Vec<_>>(),
            "solved": plot::solved_profile(series),
            "anytime": profiles.get(index),
        })
    };
    all.iter().enumerate().map(row).collect()
}
