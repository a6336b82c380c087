//! The jobs that the page may ask for. `page/script/jobs.d.ts` describes their JSON.

mod document;
mod host;
mod search;
mod session;
mod solve;
mod suggest;

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};
use statewalk_erased::{Catalog, Plugin};

use document::Task;
use host::{Failure, reply};
use session::{Key, Session};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Job {
    Catalog,
    Solve(Task),
    Open(Task),
    Play(Key),
    Paint { cell: (u32, u32), symbol: char },
    Advise(Task),
    Assess(Task),
    Race(Task),
    Suggest(Task),
}

thread_local! {
    /// What `Open` leaves for the jobs that come after it.
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Does the job that the worker holds.
pub fn serve(catalog: &Catalog) {
    statewalk::set_clock(host::now);
    let fail = |failure: String| reply(&json!({ "failure": failure }));
    std::panic::set_hook(Box::new(move |panic| fail(panic.to_string())));
    if let Err(failure) = run(catalog) {
        fail(failure.to_string());
    }
}

fn run(catalog: &Catalog) -> Result<(), Failure> {
    let in_session =
        |work: &dyn Fn(&mut Session)| SESSION.with_borrow_mut(|it| it.as_mut().map(work));
    match serde_json::from_slice(&host::job())? {
        Job::Catalog => {
            reply(&json!({ "puzzles": catalog.values().map(about).collect::<Value>() }));
        }
        Job::Solve(task) => solve::all(catalog, &task)?,
        Job::Open(task) => SESSION.set(Some(Session::open(task.read(catalog)?, &task)?)),
        Job::Play(key) => _ = in_session(&|session| session.play(&key)),
        Job::Paint { cell, symbol } => _ = in_session(&|session| session.paint(cell, symbol)),
        Job::Advise(task) => session::advise(task.entry(catalog)?, &task)?,
        Job::Assess(task) => solve::assess(task.entry(catalog)?)?,
        Job::Race(task) => solve::race(task.entry(catalog)?, &task.engines)?,
        Job::Suggest(task) => suggest::variations(task.read(catalog)?, &task)?,
    }
    Ok(())
}

fn about(plugin: &Plugin) -> Value {
    let mut options = Vec::new();
    for option in plugin.options {
        let value = option.default_value().unwrap_or_default();
        options.push(format!("{}={value}", option.name()));
    }
    json!({
        "name": plugin.name,
        "about": plugin.about,
        "samples": plugin.samples,
        "engines": (plugin.engines)().iter().map(|it| it.name).collect::<Value>(),
        "options": options.join(" "),
    })
}
