//! JSON lines.

use std::fmt::Display;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use statewalk_erased::Entry;

/// The version of every line's shape.
pub(crate) const VERSION: u32 = 1;

/// A JSON object. Unlike a `serde_json::Value`, it keeps its fields' order and its numbers' digits.
#[derive(Default, Serialize)]
#[must_use]
pub(crate) struct Object(IndexMap<&'static str, Box<RawValue>>);

impl Object {
    /// What every line begins with.
    pub(crate) fn versioned() -> Self {
        Self::default().with("version", VERSION)
    }

    /// What a line about `entry` begins with.
    pub(crate) fn about(entry: &Entry) -> Self {
        let line = Self::versioned().with("case", entry.number);
        let title = Some(&entry.title).filter(|it| !it.is_empty());
        line.with("file", entry.file).with_some("title", title)
    }

    pub(crate) fn with(mut self, key: &'static str, value: impl Serialize) -> Self {
        let value = to_raw_value(&value).expect("every key is a string");
        self.0.insert(key, value);
        self
    }

    /// Leaves the field out for `None`, where [`with`](Self::with) writes `null`.
    pub(crate) fn with_some(self, key: &'static str, value: Option<impl Serialize>) -> Self {
        value.into_iter().fold(self, |all, it| all.with(key, it))
    }

    /// The text, with its line end.
    pub(crate) fn line(&self) -> String {
        serde_json::to_string(self).expect("every key is a string") + "\n"
    }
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
