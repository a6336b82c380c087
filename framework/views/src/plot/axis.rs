//! Scales, and round numbers to mark them with.

use statewalk::Cost;
use statewalk::wording::grouped;

/// About how many gaps there are between ticks.
const GAPS: f64 = 5.0;

/// What an axis measures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    /// Logarithmic. Zero is drawn as a nanosecond.
    Seconds,
    /// Logarithmic. Zero is drawn as one.
    Expansions,
    /// Whole numbers, from zero.
    Cases,
    /// From this number.
    Ratio(u8),
}

impl Scale {
    /// Where `value` lies, so that equal steps are equally long.
    fn place(self, value: f64) -> f64 {
        match self {
            Self::Seconds => value.max(1e-9).log10(),
            Self::Expansions => value.max(1.0).log10(),
            Self::Cases | Self::Ratio(_) => value,
        }
    }

    fn label(self, place: f64) -> String {
        const TIMES: &[(f64, &str)] = &[(1.0, " s"), (1e-3, " ms"), (1e-6, " µs"), (1e-9, " ns")];
        const COUNTS: &[(f64, &str)] = &[(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
        let (value, units) = match self {
            Self::Seconds => (10_f64.powf(place), TIMES),
            Self::Expansions => (10_f64.powf(place), COUNTS),
            Self::Cases => (place, COUNTS),
            Self::Ratio(_) => (place, &[][..]),
        };
        let fitting = units.iter().find(|(unit, _)| value >= unit * 0.999);
        let (unit, suffix) = fitting.copied().unwrap_or((1.0, ""));
        match (value / unit * 100.0).round() / 100.0 {
            large @ 1000.0.. => format!("{}{suffix}", grouped(u64::from_f64(large))),
            small => format!("{small}{suffix}"),
        }
    }
}

pub(super) struct Axis {
    pub(super) title: String,
    scale: Scale,
    /// The [places](Scale::place) of the ends, and the gap between ticks.
    ticks: [f64; 3],
}

impl Axis {
    /// An axis that holds all `values` between round numbers.
    pub(super) fn new(title: &str, scale: Scale, values: impl IntoIterator<Item = f64>) -> Self {
        let places = values.into_iter().map(|it| scale.place(it));
        let ranges = places.filter(|it| it.is_finite()).map(|it| (it, it));
        let range = ranges.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
        let (least, most) = range.unwrap_or_default();
        let ticks = match scale {
            Scale::Cases => linear(0.0, most, 1.0),
            Scale::Ratio(low) => linear(low.into(), most, 0.01),
            Scale::Seconds | Scale::Expansions => {
                let (low, high) = (least.floor(), most.ceil().max(least.floor() + 1.0));
                [low, high, ((high - low) / (GAPS + 1.0)).ceil()]
            }
        };
        let title = title.to_owned();
        Self {
            title,
            scale,
            ticks,
        }
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        let [low, high, _] = self.ticks;
        ((self.scale.place(value) - low) / (high - low)).clamp(0.0, 1.0)
    }

    /// The [share](Self::share) and the label of each tick.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let [low, high, step] = self.ticks;
        let ticks = (0..12).map(move |index| low + f64::from(index) * step);
        let ticks = ticks.take_while(move |&at| at <= high + step / 100.0);
        ticks.map(move |at| (((at - low) / (high - low)).min(1.0), self.scale.label(at)))
    }
}

/// Ticks from `low` to past `most`, in steps of 1, 2 or 5 times a power of ten.
fn linear(low: f64, most: f64, least_step: f64) -> [f64; 3] {
    let span = (most - low).max(least_step);
    let rough = (span / GAPS).max(least_step);
    let power = 10_f64.powf(rough.log10().floor());
    let mut factors = [1.0, 2.0, 5.0].into_iter();
    let step = power * (factors.find(|it| it * power >= rough * 0.999)).unwrap_or(10.0);
    [low, low + (span / step - 1e-6).ceil() * step, step]
}
