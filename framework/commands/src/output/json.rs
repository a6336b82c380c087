//! JSON lines.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use statewalk_erased::Entry;

/// The version of every line's shape.
pub(crate) const VERSION: u32 = 1;

#[derive(Serialize)]
struct Line<'a, T> {
    version: u32,
    #[serde(flatten)]
    place: Option<Place<'a>>,
    #[serde(flatten)]
    fields: T,
}

#[derive(Serialize)]
struct Place<'a> {
    case: u64,
    file: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
}

/// One line: the version, the place of any `entry`, and `fields`.
pub(crate) fn line(entry: Option<&Entry>, fields: impl Serialize) -> Vec<u8> {
    let mut out = Vec::new();
    write_line(&mut out, entry, fields);
    out
}

/// Adds a [`line`] to `out`.
pub(crate) fn write_line(out: &mut Vec<u8>, entry: Option<&Entry>, fields: impl Serialize) {
    let line = Line {
        version: VERSION,
        place: entry.map(|entry| Place {
            case: entry.number,
            file: entry.file,
            title: &entry.title,
        }),
        fields,
    };
    serde_json::to_writer(&mut *out, &line).expect("the fields are a struct");
    out.push(b'\n');
}

/// A number with the digits that it displays. JSON has no infinity, so the largest float stands in.
#[derive(Clone, Copy)]
pub(crate) struct Number<T>(pub(crate) T);

impl<T: Display> Serialize for Number<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match RawValue::from_string(self.0.to_string()) {
            Ok(digits) => digits.serialize(serializer),
            Err(_) => f64::MAX.serialize(serializer),
        }
    }
}
