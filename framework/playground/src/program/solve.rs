//! Every level's answer, and one level's figures and races.

use std::time::Duration;

use serde_json::json;
use statewalk::wording::{counted, grouped};
use statewalk::{Stats, StopReason};
use statewalk_erased::{Answer, AnyCost, Catalog, Detail, Ending, Entry, Purpose, is_optimal};
use statewalk_kit::Options;
use statewalk_views::{Run, page, units};

use super::document::{Document, Task};
use super::host::{Failure, reply};
use super::search::Searcher;

/// Each round takes the levels that are still open, so a hard one holds no easy one up. The second
/// seeks any route, since a designer first wants to know that there is one.
const ROUNDS: [(Duration, bool); 4] = [
    (Duration::from_millis(200), false),
    (Duration::from_secs(1), true),
    (Duration::from_secs(3), false),
    (Duration::from_secs(30), false),
];
const TIME_TO_ASSESS: Duration = Duration::from_secs(20);
const TIME_TO_RACE: Duration = Duration::from_secs(3);

/// A level that is not yet decided.
#[derive(Default)]
struct Open {
    level: usize,
    lower_bound: Option<AnyCost>,
    /// The cost of some route.
    found: Option<AnyCost>,
}

/// Answers the levels, beginning with the chosen one.
pub(super) fn all(catalog: &Catalog, task: &Task) -> Result<(), Failure> {
    let document = task.read(catalog)?;
    let is_unread = document.levels.iter().all(Result::is_err);
    let mut readers = Vec::new();
    for &other in catalog
        .values()
        .filter(|it| is_unread && it.name != document.plugin.name)
    {
        let levels = Document::read(other, Options::default(), task.source.text.clone()).levels;
        readers
            .extend((!levels.is_empty() && levels.iter().all(Result::is_ok)).then_some(other.name));
    }
    reply(&json!({ "levels": document.outline(), "faults": document.faults, "readers": readers }));

    let mut open = Vec::new();
    for (level, entry) in document.levels.iter().enumerate() {
        if entry.is_err() {
            tell(level, "has an error");
        } else if !task.without.contains(&level) {
            open.push(Open {
                level,
                ..Open::default()
            });
        }
    }
    open.sort_by_key(|it| it.level != task.level);
    let mut read = Some(document);
    for (round, (time, takes_any)) in ROUNDS.into_iter().enumerate() {
        if open.is_empty() {
            break;
        }
        // A case is prepared once, and tables that were too slow for the last round may suit this one.
        let mut levels = read.take().map_or_else(|| task.read(catalog), Ok)?.levels;
        let searcher = Searcher::new(time);
        open.retain_mut(|open| {
            let Some(Ok(entry)) = levels.get_mut(open.level) else {
                return false;
            };
            reply(&json!({ "searching": open.level }));
            let verdict = open.search(entry, &searcher, takes_any, round + 1 == ROUNDS.len());
            let verdict = verdict.unwrap_or_else(|failure| Some(format!("failed: {failure}")));
            verdict.map(|verdict| tell(open.level, &verdict)).is_none()
        });
    }
    Ok(())
}

/// `text`, and whatever the puzzle finds doubtful about `answer`.
fn with_warning(text: &str, answer: &Answer) -> String {
    (answer.warning.as_ref()).map_or(text.to_owned(), |it| format!("{text}; warning: {it}"))
}

fn tell(level: usize, verdict: &str) {
    reply(&json!({ "verdict": [level, verdict] }));
}

impl Open {
    /// The last word on the level, unless a later round may know more.
    fn search(
        &mut self,
        entry: &mut Entry,
        searcher: &Searcher,
        takes_any: bool,
        is_last: bool,
    ) -> Result<Option<String>, Failure> {
        searcher.prepare(entry, Purpose::Search)?;
        let engine = takes_any.then(|| entry.case.quick_engine());
        let mut progress = |stats: &Stats| self.tell_progress(stats);
        let answer = searcher.solve(entry, engine, Detail::CostAlone, &mut progress)?;
        let last_word = |verdict: &str| Ok(Some(with_warning(verdict, &answer)));
        match answer.ending {
            Ending::Unsolvable => return last_word("unsolvable"),
            Ending::Solved(cost, guarantee) if is_optimal(guarantee) || !takes_any => {
                return last_word(&format!("{cost}, {guarantee}"));
            }
            Ending::Solved(cost, _) => self.found = Some(cost),
            Ending::Stopped(..) if takes_any => {}
            Ending::Stopped(reason, bound) => {
                self.lower_bound = Some(bound);
                let may_change = matches!(reason, StopReason::Time | StopReason::Memory);
                if is_last || !may_change {
                    return last_word(&format!("{}stopped: {reason}", self.bounds()));
                }
            }
        }
        self.tell_progress(&answer.stats);
        Ok(None)
    }

    fn tell_progress(&self, stats: &Stats) {
        let (bounds, count) = (self.bounds(), grouped(stats.expanded));
        tell(self.level, &format!("{bounds}searching, {count} states"));
    }

    fn bounds(&self) -> String {
        match (self.lower_bound, self.found) {
            (Some(least), Some(most)) => format!("solvable in {least} to {most}; "),
            (Some(least), None) => format!("at least {least}; "),
            (None, _) => String::new(),
        }
    }
}

pub(super) fn assess(mut entry: Entry) -> Result<(), Failure> {
    let searcher = Searcher::new(TIME_TO_ASSESS);
    searcher.prepare(&mut entry, Purpose::Routes)?;
    let assessment = (entry.case).assess(&searcher.request(None, Detail::Moves), &mut ());
    reply(&json!({ "figures": assessment.rows() }));
    let unfinished = |end| Err(format!("The figures are not final: {end}.").into());
    assessment.unfinished.map_or(Ok(()), unfinished)
}

/// Times each of `engines`, or else the default one, and then records them for the player.
pub(super) fn race(mut entry: Entry, engines: &[String]) -> Result<(), Failure> {
    let searcher = Searcher::new(TIME_TO_RACE);
    searcher.prepare(&mut entry, Purpose::Search)?;
    let (entry, named) = (&entry, engines.iter().map(|it| Some(it.as_str())));
    let solve = |engine| {
        (
            engine,
            searcher.solve(entry, engine, Detail::Scenes, &mut ()),
        )
    };
    let mut results: Vec<_> = named.map(solve).collect();
    if results.is_empty() {
        results.push(match solve(None) {
            // One who only wants to see a solution will take any.
            (_, Ok(answer)) if matches!(answer.ending, Ending::Stopped(..)) => {
                solve(Some(entry.case.quick_engine()))
            }
            result => result,
        });
    }
    let mut recorders = vec![Searcher::new(2 * TIME_TO_RACE); results.len()];
    let (mut runs, mut figures) = (Vec::new(), Vec::new());
    for (&(engine, ref result), recorder) in results.iter().zip(&mut recorders) {
        figures.push(match result {
            Ok(answer) => {
                let run = Run {
                    entry,
                    engine,
                    answer,
                };
                let work = counted(answer.stats.expanded, "expansion");
                let time = units::duration(answer.stats.time.as_secs_f64());
                runs.push((runs.len(), run, recorder));
                let text = format!("{}; {work} in {time}", run.verdict());
                (run.engine_name(), with_warning(&text, answer))
            }
            Err(error) => (engine.unwrap_or("the default engine"), error.to_string()),
        });
    }
    reply(&json!({ "figures": figures }));
    if !runs.is_empty() {
        reply(&json!({ "playback": page::playback(&mut runs)? }));
    }
    Ok(())
}
