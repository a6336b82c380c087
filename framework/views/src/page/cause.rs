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
        count => format!(
            "after {}, no state that could lead to a goal was left to try.",
            counted(count, "expansion")
        ),
    });
    let warning = run
        .answer
        .warning
        .as_ref()
        .map(|it| format!(" Note: {}.", brief(it)));
    format!(
        "This case is unsolvable: {cause}{}",
        warning.unwrap_or_default()
    )
}

fn on_a_map(reach: &Reach, stage: &Stage) -> Option<String> {
    let (board, role) = (stage.cells(), |&look: &u16| {
        stage.looks()[usize::from(look)].role
    });
    let is_goal = |cell: &Position| board.grid().get(*cell).map(role) == Some(Role::Goal);
    board
        .grid()
        .positions()
        .find(|cell| reach.is_whole && is_goal(cell))?;
    if reach.cells.iter().any(is_goal) {
        return Some("one can come to a goal's cell, but never in a state that wins.".to_owned());
    }
    let sources = reach
        .cells
        .iter()
        .copied()
        .filter(|&it| board.grid().contains(it));
    let distances = board.distances(sources, |look| role(look) != Role::Wall);
    let cells = counted(reach.cells.len(), "cell");
    if !distances
        .iter()
        .any(|(cell, steps)| steps.is_some() && is_goal(&cell))
    {
        return Some(format!(
            "walls separate every goal from the {cells} that one can come to."
        ));
    }
    let end = reach.walk.as_ref().and_then(|walk| {
        let (moves, caption) = (
            counted(walk.moves.len(), "move"),
            brief(&walk.frames.last()?.1.caption),
        );
        (!caption.is_empty())
            .then(|| format!(" The best attempt ends after {moves}, with {caption}."))
    });
    let end = end.unwrap_or_default();
    Some(format!(
        "the walls leave a way to a goal, but the rules let one come to only {cells}.{end}"
    ))
}
