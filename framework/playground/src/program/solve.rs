//! Every level's answer, and one level's figures and races.

use std::time::Duration;

use serde_json::json;
use statewalk::wording::{counted, grouped};
use statewalk::{Stats, StopReason};
use statewalk_erased::{AnyCost, Catalog, Detail, Ending, Entry, Purpose, is_optimal};
use statewalk_kit::Options;
use statewalk_views::{Run, page, units};

use super::Failure;
use super::host::reply;
use super::search::Searcher;
use super::source::{Document, Source};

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
struct Open {
    level: usize,
    lower_bound: Option<AnyCost>,
    /// The cost of some route.
    found: Option<AnyCost>,
}

/// Answers the levels, beginning with `first`.
pub(super) fn all(
    catalog: &Catalog,
    source: &Source,
    first: usize,
    without: &[usize],
) -> Result<(), Failure> {
    let document = source.read(catalog)?;
    let is_read = |document: &Document| document.levels.iter().any(Result::is_ok);
    let others = catalog
        .values()
        .filter(|it| !is_read(&document) && it.name != source.puzzle);
    let others =
        others.map(|&plugin| Document::read(plugin, &Options::default(), source.text.clone()));
    let readers = others.filter(|it| is_read(it) && it.levels.iter().all(Result::is_ok));
    let readers: Vec<_> = readers.map(|it| it.plugin.name).collect();
    reply(&json!({ "levels": document.outline(), "faults": document.faults, "readers": readers }));

    let mut open = Vec::new();
    for (level, entry) in document.levels.iter().enumerate() {
        match entry {
            Ok(_) if without.contains(&level) => {}
            Ok(_) => open.push(Open {
                level,
                lower_bound: None,
                found: None,
            }),
            Err(_) => tell(level, "has an error"),
        }
    }
    open.sort_by_key(|it| it.level != first);
    let (mut read, mut searcher) = (Some(document), Searcher::new(Duration::ZERO));
    for (round, (time, takes_any)) in ROUNDS.into_iter().enumerate() {
        if open.is_empty() {
            break;
        }
        // A case is prepared once, and tables that were too slow for the last round may suit this one.
        let mut levels = read.take().map_or_else(|| source.read(catalog), Ok)?.levels;
        searcher.allow(time);
        open.retain_mut(|open| {
            let Some(Ok(entry)) = levels.get_mut(open.level) else {
                return false;
            };
            reply(&json!({ "searching": open.level }));
            let verdict = open.search(entry, &mut searcher, takes_any, round + 1 == ROUNDS.len());
            let verdict = verdict.unwrap_or_else(|failure| Some(format!("failed: {failure}")));
            verdict.map(|verdict| tell(open.level, &verdict)).is_none()
        });
    }
    Ok(())
}

fn tell(level: usize, verdict: &str) {
    reply(&json!({ "verdict": [level, verdict] }));
}

impl Open {
    /// The last word on the level, unless a later round may know more.
    fn search(
        &mut self,
        entry: &mut Entry,
        searcher: &mut Searcher,
        takes_any: bool,
        is_last: bool,
    ) -> Result<Option<String>, Failure> {
        searcher.prepare(entry, Purpose::Search)?;
        let engine = takes_any.then(|| entry.case.quick_engine());
        let mut progress = |stats: &Stats| self.tell_progress(stats);
        let answer = searcher.solve(entry, engine, Detail::CostAlone, &mut progress)?;
        match answer.ending {
            Ending::Unsolvable => return Ok(Some("unsolvable".to_owned())),
            Ending::Solved(cost, guarantee) if is_optimal(guarantee) || !takes_any => {
                return Ok(Some(format!("{cost}, {guarantee}")));
            }
            Ending::Solved(cost, _) => self.found = Some(cost),
            Ending::Stopped(..) if takes_any => {}
            Ending::Stopped(reason, bound) => {
                self.lower_bound = Some(bound);
                let may_change = matches!(reason, StopReason::Time | StopReason::Memory);
                if is_last || !may_change {
                    return Ok(Some(format!("{}stopped: {reason}", self.bounds())));
                }
            }
        }
        self.tell_progress(&answer.stats);
        Ok(None)
    }

    fn tell_progress(&self, stats: &Stats) {
        tell(
            self.level,
            &format!(
                "{}searching, {} states",
                self.bounds(),
                grouped(stats.expanded)
            ),
        );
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
    let mut searcher = Searcher::new(TIME_TO_ASSESS);
    searcher.prepare(&mut entry, Purpose::Routes)?;
    let assessment = searcher.ask(None, Detail::Moves, |_, request| {
        entry.case.assess(&request, &mut ())
    });
    reply(&json!({ "figures": assessment.rows() }));
    assessment.unfinished.map_or(Ok(()), |end| {
        Err(format!("The figures are not final: {end}.").into())
    })
}

/// Times each of `engines`, or else the default one, and then records them for the player.
pub(super) fn race(mut entry: Entry, engines: &[String]) -> Result<(), Failure> {
    Searcher::new(TIME_TO_RACE).prepare(&mut entry, Purpose::Search)?;
    let named = engines.iter().map(|it| Some(it.as_str()));
    let (mut results, mut figures) = (Vec::new(), Vec::new());
    for engine in named.chain(engines.is_empty().then_some(None)) {
        let mut searcher = Searcher::new(TIME_TO_RACE);
        let mut answer = searcher.solve(&entry, engine, Detail::Scenes, &mut ());
        let mut engine = engine;
        // One who only wants to see a solution will take any.
        if engine.is_none()
            && answer
                .as_ref()
                .is_ok_and(|it| matches!(it.ending, Ending::Stopped(..)))
        {
            engine = Some(entry.case.quick_engine());
            answer = searcher.solve(&entry, engine, Detail::Scenes, &mut ());
        }
        match answer {
            Ok(answer) => {
                let run = Run {
                    entry: &entry,
                    engine,
                    answer: &answer,
                };
                let (work, time) = (
                    counted(answer.stats.expanded, "expansion"),
                    units::duration(answer.stats.time.as_secs_f64()),
                );
                figures.push((
                    run.engine_name().to_owned(),
                    format!("{}; {work} in {time}", run.verdict()),
                ));
                results.push((engine, answer));
            }
            Err(error) => figures.push((
                engine.unwrap_or("the default engine").to_owned(),
                error.to_string(),
            )),
        }
    }
    reply(&json!({ "figures": figures }));
    let mut searchers: Vec<_> = results
        .iter()
        .map(|_| Searcher::new(2 * TIME_TO_RACE))
        .collect();
    let runs = results.iter().map(|(engine, answer)| Run {
        entry: &entry,
        engine: *engine,
        answer,
    });
    let mut runs: Vec<_> = (0..)
        .zip(runs)
        .zip(&mut searchers)
        .map(|((row, run), it)| (row, run, it))
        .collect();
    if !runs.is_empty() {
        reply(&json!({ "playback": page::playback(&mut runs)? }));
    }
    Ok(())
}
