//! Writing a result as a JSON line. [`stored`](super::stored) reads it back.

use std::env::{self, consts};
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use statewalk_erased::{Ending, Entry};

use super::{Case, Config, Measurement, Row, Values};
use crate::output::json::{self, Number};

/// The program that made a result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Build {
    version: String,
    pub(crate) debug: bool,
    target: String,
    /// When the program's file was written, in seconds since 1970.
    built: Option<u64>,
}

pub(crate) static THIS_BUILD: LazyLock<Build> = LazyLock::new(|| {
    let written = env::current_exe().and_then(|path| path.metadata()?.modified());
    let age = written
        .ok()
        .and_then(|it| it.duration_since(UNIX_EPOCH).ok());
    Build {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        debug: cfg!(debug_assertions),
        target: format!("{}-{}", consts::ARCH, consts::OS),
        built: age.map(|it| it.as_secs()),
    }
});

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    search: json::Search<'a>,
    timings: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    spread: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    behind: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeatable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimum: Option<Number<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<&'a str>,
    config: WholeConfig<'a>,
    build: &'a Build,
}

/// A row's configuration, and what may differ within the row.
#[derive(Serialize)]
struct WholeConfig<'a> {
    #[serde(flatten)]
    config: &'a Config,
    chosen: &'a Values,
    threads: usize,
}

pub(crate) fn of(entry: &Entry, case: &Case, row: &Row, result: &Measurement) -> Vec<u8> {
    let search = json::Search::new(&row.spec, &result.answer);
    let optimum = case.optimum.map(Ending::cost);
    let line = Line {
        search: search.with_times(result.cpu_seconds, result.preparing_seconds),
        timings: result.timings,
        spread: result.spread,
        behind: result.is_behind.then_some(true),
        repeatable: (!result.is_repeatable).then_some(false),
        optimum: optimum.map(|cost| Number(cost.map_or("-1".to_owned(), |it| it.to_string()))),
        digest: case.digest.as_deref(),
        config: WholeConfig {
            config: &row.config,
            chosen: &result.chosen,
            threads: rayon::current_num_threads(),
        },
        build: &THIS_BUILD,
    };
    json::line(Some(entry), line)
}
