//! The jobs that the page may ask for. `page/script/jobs.d.ts` describes their JSON.

mod host;
mod search;
mod session;
mod solve;
mod source;
mod suggest;

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};
use statewalk_erased::{Catalog, Plugin};

use host::reply;
use session::{Key, Session};
use source::Source;

/// Why a job has nothing more to give, in words for the page.
type Failure = Box<dyn std::error::Error>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[rustfmt::skip]
enum Job {
    Catalog,
    Solve { source: Source, first: usize, without: Vec<usize> },
    Open { source: Source, level: usize, seed: u64 },
    Play(Key),
    Paint { cell: (u32, u32), symbol: char },
    Advise { source: Source, level: usize, seed: u64, made: Vec<usize> },
    Assess { source: Source, level: usize },
    Race { source: Source, level: usize, engines: Vec<String> },
    Suggest { source: Source, level: usize, seed: u64 },
}

thread_local! {
    /// What `Open` leaves for the jobs that come after it.
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Does the job that the worker holds.
pub fn serve(catalog: &Catalog) {
    statewalk::set_clock(host::now);
    std::panic::set_hook(Box::new(|panic| {
        reply(&json!({ "failure": panic.to_string() }));
    }));
    if let Err(failure) = run(catalog) {
        reply(&json!({ "failure": failure.to_string() }));
    }
}

fn run(catalog: &Catalog) -> Result<(), Failure> {
    let in_session =
        |work: &dyn Fn(&mut Session)| SESSION.with_borrow_mut(|it| it.as_mut().map(work));
    match serde_json::from_slice(&host::job())? {
        Job::Catalog => {
            reply(&json!({ "puzzles": catalog.values().map(describe).collect::<Value>() }));
        }
        Job::Solve {
            source,
            first,
            without,
        } => solve::all(catalog, &source, first, &without)?,
        Job::Open {
            source,
            level,
            seed,
        } => SESSION.set(Some(Session::open(source.read(catalog)?, level, seed)?)),
        Job::Play(key) => _ = in_session(&|session| session.play(&key)),
        Job::Paint { cell, symbol } => _ = in_session(&|session| session.paint(cell, symbol)),
        Job::Advise {
            source,
            level,
            seed,
            made,
        } => session::advise(source.read(catalog)?.take(level)?, seed, &made)?,
        Job::Assess { source, level } => solve::assess(source.read(catalog)?.take(level)?)?,
        Job::Race {
            source,
            level,
            engines,
        } => solve::race(source.read(catalog)?.take(level)?, &engines)?,
        Job::Suggest {
            source,
            level,
            seed,
        } => suggest::variations(source.read(catalog)?, level, seed)?,
    }
    Ok(())
}

fn describe(plugin: &Plugin) -> Value {
    let options = plugin
        .options
        .iter()
        .map(|it| format!("{}={}", it.name(), it.default_value().unwrap_or_default()));
    json!({
        "name": plugin.name,
        "about": plugin.about,
        "samples": plugin.samples,
        "engines": (plugin.engines)().iter().map(|it| it.name).collect::<Value>(),
        "options": options.collect::<Vec<_>>().join(" "),
    })
}
