//! JSON lines. They are written by hand because a cost may be wider than any JSON library's number.

use std::fmt::Display;
use std::io::Write;

use statewalk::{Guarantee, Stats};
use statewalk_kit::erased::{Answer, Ending};

use crate::source::Entry;

/// The version of every line's shape.
const VERSION: u32 = 1;

/// An object that is being written. Keys are the program's own, and need no escapes.
pub(crate) struct Object<'a> {
    out: &'a mut Vec<u8>,
    is_empty: bool,
}

/// Writes one line: an object with the version, and what `fill` adds.
pub(crate) fn line(out: &mut Vec<u8>, fill: impl FnOnce(&mut Object<'_>)) {
    object(out, |object| fill(object.number("version", VERSION)));
    out.push(b'\n');
}

fn object(out: &mut Vec<u8>, fill: impl FnOnce(&mut Object<'_>)) {
    out.push(b'{');
    fill(&mut Object {
        out,
        is_empty: true,
    });
    out.push(b'}');
}

// Writing to a `Vec` cannot fail, so the results of doing so are dropped.
impl Object<'_> {
    fn key(&mut self, key: &str) -> &mut Vec<u8> {
        let comma = if self.is_empty { "" } else { "," };
        self.is_empty = false;
        for part in [comma, "\"", key, "\":"] {
            self.out.extend_from_slice(part.as_bytes());
        }
        self.out
    }

    /// Adds a value that displays as JSON, such as a finite number.
    pub(crate) fn number(&mut self, key: &str, value: impl Display) -> &mut Self {
        let _ = write!(self.key(key), "{value}");
        self
    }

    pub(crate) fn text(&mut self, key: &str, value: &str) -> &mut Self {
        let _ = serde_json::to_writer(self.key(key), value);
        self
    }

    pub(crate) fn texts(&mut self, key: &str, values: &[String]) -> &mut Self {
        let _ = serde_json::to_writer(self.key(key), values);
        self
    }

    pub(crate) fn object(&mut self, key: &str, fill: impl FnOnce(&mut Object<'_>)) -> &mut Self {
        object(self.key(key), fill);
        self
    }

    /// Adds the case's number, its file and any title.
    pub(crate) fn case(&mut self, entry: &Entry) -> &mut Self {
        self.number("case", entry.number).text("file", entry.file);
        if entry.title.is_empty() {
            self
        } else {
            self.text("title", &entry.title)
        }
    }

    /// Adds what `engine` found out.
    pub(crate) fn answer(&mut self, engine: &str, answer: &Answer) -> &mut Self {
        self.text("engine", engine);
        match answer.ending {
            Ending::Solved(cost, guarantee) => {
                self.text("outcome", "solved").number("cost", cost);
                self.text("guarantee", guarantee.name());
                if let Guarantee::WithinFactor(factor) = guarantee {
                    self.number("factor", factor.min(f64::MAX));
                }
                self.texts("moves", &answer.moves)
            }
            Ending::Unsolvable => self.text("outcome", "unsolvable"),
            Ending::Stopped(reason, lower_bound) => self
                .text("outcome", "stopped")
                .text("reason", reason.name())
                .number("lower_bound", lower_bound),
        };
        self.object("stats", |object| object.stats(&answer.stats))
    }

    fn stats(&mut self, stats: &Stats) {
        let (seconds, nanoseconds) = (stats.time.as_secs(), stats.time.subsec_nanos());
        self.number("expanded", stats.expanded)
            .number("generated", stats.generated)
            .number("duplicates", stats.duplicates)
            .number("dominated", stats.dominated)
            .number("reopened", stats.reopened)
            .number("iterations", stats.iterations)
            .number("peak_frontier", stats.peak_frontier)
            .number("peak_bytes", stats.peak_bytes)
            .number("seconds", format_args!("{seconds}.{nanoseconds:09}"));
    }
}
