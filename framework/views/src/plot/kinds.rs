//! What each plot shows.

use statewalk::Cost;
use statewalk::wording::counted;

use super::axis::{Axis, Scale};
use super::figure::Figure;
use super::series::{Measure, Point, Series, places};
use crate::abridge::spread;

const MOST_MARKS: usize = 1000;
const MOST_CORNERS: usize = 400;

/// Those that `series` has something for.
pub fn overviews(series: &[Series]) -> Vec<Figure> {
    let all = [Some(solved(series)), cost(series), anytime(series)];
    all.into_iter().flatten().collect()
}

fn solved(series: &[Series]) -> Figure {
    let times = series.iter().flat_map(|it| &it.points).map(|it| it.seconds);
    let x = Axis::new("time for one case", Scale::Seconds, times);
    let y = Axis::new(
        "cases solved",
        Scale::Cases,
        [places(series).len().to_f64()],
    );
    let caption =
        "How many cases a row solves, or proves unsolvable, if each search may take this long.";
    let mut figure = Figure::new("solved", "Cases solved against time", caption, [x, y]);
    for series in series {
        figure.add_steps(series, &solved_profile(series));
    }
    figure
}

/// How many cases `series` decides within each time.
pub(crate) fn solved_profile(series: &Series) -> Vec<(f64, f64)> {
    let decided = series.points.iter().filter(|it| it.is_decided);
    running_sum(decided.map(|it| (it.seconds, 1.0)))
}

/// Means are only comparable on the same cases, so a row that solved few is left out.
fn cost(series: &[Series]) -> Option<Figure> {
    let solved = |series: &Series| series.points.iter().filter(|it| it.costs.is_some()).count();
    let most = series.iter().map(solved).max()?;
    let shown: Vec<_> = series.iter().filter(|it| solved(it) * 2 > most).collect();
    let mut common = places(series);
    common.retain(|&place| shown.iter().all(|it| it.solves(place)));
    let mean = |series: &&Series| {
        let points = || common.iter().filter_map(|&place| series.at(place));
        let costs = points().filter_map(|it| it.costs);
        let (cost, best) = costs.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let expanded = points().map(|it| it.expanded).sum::<f64>() / common.len().to_f64();
        (expanded, if cost > best { cost / best } else { 1.0 })
    };
    let means: Vec<_> = shown.iter().map(mean).collect();
    let cases = counted(common.len(), "case");
    let mut caption = format!("On the {cases} that all these rows solved.");
    caption.extend((shown.len() < series.len()).then_some(" Rows that solved few are left out."));
    let across = format!("mean expansions, on {cases}");
    let x = Axis::new(&across, Scale::Expansions, means.iter().map(|it| it.0));
    let y = Axis::new("cost / best", Scale::Ratio(1), means.iter().map(|it| it.1));
    let mut figure = Figure::new("cost", "Cost against expansions", &caption, [x, y]);
    for (series, mean) in shown.iter().zip(means) {
        figure.add_marks(series, &[(mean, false)]);
    }
    (!shown.is_empty() && !common.is_empty()).then_some(figure)
}

/// The mean quality that each row has reached by each time, if any row is of an anytime engine.
pub(crate) fn anytime_profiles(series: &[Series]) -> Option<Vec<Vec<(f64, f64)>>> {
    (series.iter().flat_map(|it| &it.points)).find(|it| !it.improvements.is_empty())?;
    let mut solved = places(series);
    solved.retain(|&place| series.iter().any(|it| it.solves(place)));
    let gains = |series: &Series| {
        let gains = series.points.iter().flat_map(quality_gains);
        running_sum(gains.map(|(seconds, gain)| (seconds, gain / solved.len().to_f64())))
    };
    Some(series.iter().map(gains).collect())
}

fn anytime(series: &[Series]) -> Option<Figure> {
    let profiles = anytime_profiles(series)?;
    let times = profiles.iter().flatten().map(|it| it.0);
    let x = Axis::new("time for one case", Scale::Seconds, times);
    let y = Axis::new("mean quality", Scale::Ratio(0), [1.0]);
    let caption = "Quality is the best known cost over that of the route in hand, and 0 without one. It is averaged over the cases that any row solved.";
    let mut figure = Figure::new("anytime", "Anytime profiles", caption, [x, y]);
    for (series, profile) in series.iter().zip(&profiles) {
        figure.add_steps(series, profile);
    }
    Some(figure)
}

/// When each of a search's routes was found, and how much it raised the quality.
fn quality_gains(point: &Point) -> impl Iterator<Item = (f64, f64)> {
    let (last, best) = point.costs.unzip();
    let routes = point.improvements.iter().copied();
    let routes = routes.chain(last.map(|cost| (point.seconds, cost)));
    routes.scan(0.0, move |before, (seconds, cost)| {
        let quality = if cost > best? { best? / cost } else { 1.0 };
        Some((seconds, quality - std::mem::replace(before, quality)))
    })
}

/// Each moment in order, with the sum of the amounts up to it.
fn running_sum(amounts: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let (mut sums, mut sum) = (amounts.collect::<Vec<_>>(), 0.0);
    sums.sort_by(|first, second| first.0.total_cmp(&second.0));
    for (_, amount) in &mut sums {
        sum += *amount;
        *amount = sum;
    }
    spread(&sums, MOST_CORNERS).copied().collect()
}

/// One row against another, case by case. `first` is on the left, and `second` below.
pub fn versus(first: &Series, second: &Series, measure: Measure) -> Figure {
    let (name, scale, of): (_, _, fn(&Point) -> f64) = match measure {
        Measure::Time => ("time", Scale::Seconds, |it| it.seconds),
        Measure::Expansions => ("expansions", Scale::Expansions, |it| it.expanded),
    };
    let mark = |one: &Point| {
        let other = second.at(one.place)?;
        Some(((of(other), of(one)), !(one.is_decided && other.is_decided)))
    };
    let marks: Vec<_> = first.points.iter().filter_map(mark).collect();
    let marks: Vec<_> = spread(&marks, MOST_MARKS).copied().collect();
    let values = || first.points.iter().chain(&second.points).map(of);
    let axes =
        [second, first].map(|it| Axis::new(&format!("{}: {name}", it.name), scale, values()));
    let caption = "Each mark is a case. Below the diagonal, the row on the left took less. A hollow mark is a case on which a limit stopped either.";
    let name = format!("versus-{name}");
    let mut figure = Figure::new(&name, "One row against another", caption, axes);
    figure.add_diagonal();
    figure.add_marks(&Series::default(), &marks);
    figure
}
