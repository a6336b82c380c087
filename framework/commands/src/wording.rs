//! Numbers and names as people read them.

use statewalk_kit::{nearest_name, printable};

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 case` or `2 cases`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// A time to three figures, such as `1.25 ms`.
pub(crate) fn duration(seconds: f64) -> String {
    scaled(seconds * 1e9, 1000.0, &["ns", "µs", "ms", "s"])
}

/// A size to three figures, such as `1.25 MiB`.
pub(crate) fn bytes(count: u64) -> String {
    scaled(
        statewalk::Cost::to_f64(count),
        1024.0,
        &["B", "KiB", "MiB", "GiB", "TiB"],
    )
}

fn scaled(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    let decimals = match value {
        _ if unit == 0 => 0,
        ..9.995 => 2,
        ..99.95 => 1,
        _ => 0,
    };
    format!("{value:.decimals$} {}", units[unit])
}

/// Says that `typed` is none of `names`, and which was probably meant.
pub(crate) fn unknown(typed: &str, noun: &str, names: &[&str]) -> String {
    let hint = match nearest_name(typed, names.iter().copied()) {
        Some(nearest) => format!("did you mean {nearest}?"),
        None => format!("the choices are: {}", names.join(", ")),
    };
    format!("unknown {noun} \"{}\"; {hint}", printable(typed))
}
