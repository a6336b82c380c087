//! Why a case is unsolvable, in words.

use statewalk::wording::counted;
use statewalk_erased::Reach;
use statewalk_kit::host::Stage;
use statewalk_kit::{Position, Role};

use crate::abridge::brief;
use crate::picture::Scenery;
use crate::run::Run;

pub(super) fn of(run: Run<'_>, reach: Option<&Reach>, scenery: &Scenery) -> String {
    let cause = reach.and_then(|reach| on_a_map(reach, scenery.plan()?.stage));
    let cause = cause.unwrap_or_else(|| match run.answer.stats.expanded {
        0 => "the puzzle's own test rules out the start, before any search.".to_owned(),
        count => {
            let work = counted(count, "expansion");
            format!("after {work}, no state that could lead to a goal was left to try.")
        }
    });
    let mut text = format!("This case is unsolvable: {cause}");
    text.extend((run.answer.warning.iter()).map(|it| format!(" Note: {}.", brief(it))));
    text
}

fn on_a_map(reach: &Reach, stage: &Stage) -> Option<String> {
    let is_goal = |&cell: &Position| stage.role(cell) == Role::Goal;
    let goals: Vec<_> = stage.cells().grid().positions().filter(is_goal).collect();
    goals.first().filter(|_| reach.is_whole)?;
    let is_open = |&look: &u16| stage.looks()[usize::from(look)].role != Role::Wall;
    let distances = stage.cells().distances(goals, is_open);
    let is_joined = |&cell: &Position| distances.get(cell).is_some_and(Option::is_some);
    let end = reach.walk.as_ref().and_then(|walk| {
        let moves = counted(walk.moves.len(), "move");
        let caption = Some(brief(&walk.frames.last()?.1.caption)).filter(|it| !it.is_empty());
        caption.map(|it| format!(" The best attempt ends after {moves}, with {it}."))
    });
    let (cells, end) = (counted(reach.cells.len(), "cell"), end.unwrap_or_default());
    Some(if reach.cells.iter().any(is_goal) {
        "one can come to a goal's cell, but never in a state that wins.".to_owned()
    } else if reach.cells.iter().any(is_joined) {
        format!("the walls leave a way to a goal, but the rules let one come to only {cells}.{end}")
    } else {
        format!("walls separate every goal from the {cells} that one can come to.")
    })
}
