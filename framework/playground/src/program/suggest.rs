//! Variations of a level: the simplest with its optimum, and harder ones.

use std::time::Duration;

use serde_json::json;
use statewalk::Limits;
use statewalk_erased::{AnyCost, Cells, Detail, Ending, Entry, Purpose, Variations, is_optimal};
use statewalk_views::{Scenery, page};

use super::document::{Document, Task};
use super::host::{Failure, reply};
use super::search::Searcher;

const TIME_FOR_ONE: Duration = Duration::from_secs(1);
const TIME_TO_SIMPLIFY: Duration = Duration::from_secs(4);
/// The climb shows the hardest level so far after each of these.
const STAGES: [Duration; 4] = [
    Duration::from_millis(50),
    Duration::from_millis(250),
    Duration::from_secs(1),
    Duration::from_secs(4),
];

pub(super) fn variations(mut document: Document, task: &Task) -> Result<(), Failure> {
    let (entry, searcher) = (document.take(task.level)?, Searcher::new(TIME_FOR_ONE));
    let drawing = entry.drawing.as_deref().cloned();
    let drawing = drawing.ok_or("This level is not drawn with symbols, so it cannot be varied.")?;
    let options = document.options.clone();
    let mut variations = Variations::new(document.plugin, options, drawing.clone(), &[])?;
    let optimum = |mut entry: Entry| {
        searcher.prepare(&mut entry, Purpose::Search).ok()?;
        let answer = searcher.solve(&entry, None, Detail::CostAlone, &mut ());
        match answer.ok()?.ending {
            Ending::Solved(cost, guarantee) if is_optimal(guarantee) => Some(cost),
            _ => None,
        }
    };
    let suggest = |variations: &Variations, cells: &Cells, label: String| {
        let picture = (variations.read(cells)).map(|it| page::opening(&Scenery::of(&it)));
        let text = document.text_with(&drawing, cells);
        reply(&json!({ "suggestion": { "label": label, "text": text, "picture": picture } }));
    };
    let rank = |cost: Option<AnyCost>| (true, cost.map(AnyCost::to_f64));

    let own = optimum(entry);
    let (mut best, mut shown, mut seeds) = ((drawing.cells().clone(), own), own, task.seed..);
    variations.offer(&best.0, rank(own));
    for time in STAGES {
        let budget = Limits::new().time(time).start();
        while budget.test(0).is_ok()
            && let Some((cells, entry)) = seeds.next().and_then(|seed| variations.vary(seed))
        {
            let cost = optimum(entry);
            variations.offer(&cells, rank(cost));
            if rank(cost) > rank(best.1) {
                best = (cells, cost);
            }
        }
        if let Some(cost) = best.1.filter(|_| best.1 != shown) {
            let kind = if own.is_some() { "Harder" } else { "Solvable" };
            suggest(&variations, &best.0, format!("{kind}: {cost}"));
            shown = best.1;
        }
    }

    let mut simplest = drawing.cells().clone();
    let budget = Limits::new().time(TIME_TO_SIMPLIFY).start();
    if let Some(cost) = own {
        // Whatever has gone when the time is up could go.
        _ = variations.simplify(&mut simplest, |entry| {
            budget.test(0).map(|()| optimum(entry) == own)
        });
        if simplest != *drawing.cells() {
            suggest(&variations, &simplest, format!("Simpler, and still {cost}"));
            return Ok(());
        }
    }
    if shown == own {
        return Err("No variation was found that is harder or simpler.".into());
    }
    Ok(())
}
