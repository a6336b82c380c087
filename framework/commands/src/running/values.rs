//! Reading the values of arguments. Each error finishes clap's "invalid value" message.

use std::ops::RangeInclusive;
use std::time::Duration;

use statewalk::{Capability, Cost};
use statewalk_erased::AnyCost;
use statewalk_kit::unknown;

/// `2s`, `500ms`, `1.5m`; a bare number is seconds.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let seconds = with_unit(text, |unit| match unit {
        "ns" => Some(1e-9),
        "us" | "µs" => Some(1e-6),
        "ms" => Some(1e-3),
        "" | "s" | "sec" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    });
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "write a time such as 500ms, 2s, 1.5m or 1h".to_owned())
}

/// `500M`, `2GiB`; the units are powers of 1,024, and a bare number is bytes.
pub(crate) fn bytes(text: &str) -> Result<usize, String> {
    let count = with_unit(text, |unit| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b'));
        power(1024.0, prefix.unwrap_or(unit))
    });
    let count = count.map(usize::from_f64).filter(|&count| count > 0);
    count.ok_or_else(|| "write a size such as 500M or 2G".to_owned())
}

/// `5000`, `5_000`, `5k`, `1e6`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let text = text.replace('_', "");
    let scaled = with_unit(&text, |unit| power(1000.0, unit));
    let whole = scaled.filter(|it| (it - it.round()).abs() < 1e-6);
    let count = (text.parse().ok()).or(whole.map(|it| u64::from_f64(it.round())));
    count.ok_or_else(|| "write a whole number such as 5000, 5k or 2M".to_owned())
}

pub(crate) fn cost(text: &str) -> Result<AnyCost, String> {
    let real = || with_unit(text, |unit| unit.is_empty().then_some(1.0)).map(AnyCost::Double);
    let cost = text.parse().ok().map(AnyCost::Whole).or_else(real);
    cost.ok_or_else(|| "write a number that is not negative".to_owned())
}

pub(crate) fn capability(text: &str) -> Result<Capability, String> {
    let all = || Capability::ALL.iter().copied();
    let known = all().find(|known| known.name() == text.trim());
    known.ok_or_else(|| unknown("capability", text, all().map(Capability::name)))
}

/// `key=value`.
pub(crate) fn setting(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write it as key=value")?;
    Ok((key.to_owned(), value.to_owned()))
}

/// `2`, `5-9`, or `20-`, which ends at `u64::MAX`.
pub(crate) fn range(text: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = Some(last.trim()).filter(|it| !it.is_empty());
    Some(first.trim().parse().ok()?..=last.map_or(Ok(u64::MAX), str::parse).ok()?)
}

pub(crate) fn cases(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    match range(text).ok_or("write numbers and ranges such as 2,5-9 or 20-")? {
        range if *range.start() == 0 => Err("cases are counted from 1"),
        range if range.is_empty() => Err("the range runs backward"),
        range => Ok(range),
    }
}

/// `N` or `ROWSxCOLUMNS`.
pub(crate) fn size(text: &str) -> Result<(u32, u32), String> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let both = side(rows).zip(side(columns));
    both.ok_or_else(|| "write N or ROWSxCOLUMNS, each at least 1, such as 8 or 20x30".to_owned())
}

/// A number that is not negative, times the worth of the letters after it.
fn with_unit(text: &str, worth: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let value = number.trim().parse::<f64>().ok()? * worth(&text[number.len()..])?;
    (value.is_finite() && value >= 0.0).then_some(value)
}

/// What a prefix such as `k` is worth, in powers of `base`.
fn power(base: f64, prefix: &str) -> Option<f64> {
    let mut powers = ["", "k", "m", "g", "t"].into_iter().zip(0..);
    Some(base.powi(powers.find(|it| it.0 == prefix)?.1))
}
