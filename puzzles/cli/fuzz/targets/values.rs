//! Each line as every kind of value on the command line. These readers are private to their crate,
//! so they are compiled here from their own file.

#![no_main]

#[path = "../../../../framework/commands/src/running/values.rs"]
mod values;

use libfuzzer_sys::fuzz_target;
use statewalk::Cost;
use statewalk_erased::AnyCost;
use statewalk_fuzz::assert_printable;

fuzz_target!(|text: &str| text.lines().take(20).for_each(try_value));

fn try_value(text: &str) {
    let count = accepted(values::count(text));
    let bytes = accepted(values::bytes(text));
    let time = accepted(values::duration(text));
    let cost = accepted(values::cost(text)).map(AnyCost::to_f64);
    assert_ne!(bytes, Some(0));
    assert!(cost.is_none_or(|cost| cost.is_finite() && cost >= 0.0));
    if let Ok(number @ 1..) = text.parse::<u32>() {
        assert_eq!((count, bytes), (Some(number.into()), Some(number as usize)));
        assert_eq!(time.map(|time| time.as_secs()), Some(number.into()));
        assert_eq!(cost, Some(number.to_f64()));
    }
    if let Some((rows, columns)) = accepted(values::size(text)) {
        assert_eq!(
            values::size(&format!("{rows}x{columns}")),
            Ok((rows, columns))
        );
    }
    if let Some(capability) = accepted(values::capability(text)) {
        assert_eq!(capability.name(), text.trim());
    }
    if let Some((key, value)) = accepted(values::setting(text)) {
        assert_eq!(format!("{key}={value}"), text);
    }
    if let Ok(range) = values::cases(text) {
        assert!(!range.is_empty() && !range.contains(&0));
    }
}

fn accepted<T>(value: Result<T, String>) -> Option<T> {
    value.inspect_err(|message| assert_printable(message)).ok()
}
