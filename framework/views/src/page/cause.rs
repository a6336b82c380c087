//! Why a case is unsolvable, in words.

use std::collections::HashSet;

use statewalk::wording::counted;
use statewalk_erased::{Reach, Stage};
use statewalk_kit::{Position, Role};

use crate::abridge::brief;
use crate::picture::Picture;

pub(super) fn of(picture: &Picture<'_>) -> String {
    let answer = picture.run.answer;
    let on_map = picture.reach.as_ref().zip(picture.stage.as_deref());
    let cause = on_map.and_then(|(reach, stage)| on_a_map(reach, stage));
    let cause = cause.unwrap_or_else(|| match answer.stats.expanded {
        0 => "the puzzle's own test rules out the start, before any search.".to_owned(),
        count => format!(
            "after {}, no state that could lead to a goal was left to try.",
            counted(count, "expansion")
        ),
    });
    let warning = answer
        .warning
        .as_ref()
        .map(|it| format!(" Note: {}.", brief(it)));
    format!(
        "This case is unsolvable: {cause}{}",
        warning.unwrap_or_default()
    )
}

fn on_a_map(reach: &Reach, stage: &Stage) -> Option<String> {
    let role = |cell: Position| {
        let look = stage.cells.contains(cell).then(|| stage.cells[cell])?;
        Some(stage.looks[usize::from(look)].role)
    };
    let is_goal = |cell: &Position| role(*cell) == Some(Role::Goal);
    stage
        .cells
        .iter()
        .find(|(cell, _)| reach.is_whole && is_goal(cell))?;
    let cells = counted(reach.cells.len(), "cell");
    if reach.cells.iter().any(is_goal) {
        return Some("one can come to a goal's cell, but never in a state that wins.".to_owned());
    }
    let (mut open, mut pending): (HashSet<_>, _) = (HashSet::new(), reach.cells.clone());
    while let Some(cell) = pending.pop() {
        if role(cell).is_some_and(|it| it != Role::Wall) && open.insert(cell) {
            pending.extend(stage.cells.neighbors(cell).map(|(_, next)| next));
        }
    }
    let end = reach.walk.as_ref().and_then(|walk| {
        let (moves, caption) = (
            counted(walk.moves.len(), "move"),
            &walk.frames.last()?.1.caption,
        );
        (!caption.is_empty()).then(|| {
            format!(
                " The best attempt ends after {moves}, with {}.",
                brief(caption)
            )
        })
    });
    Some(if open.iter().any(is_goal) {
        let end = end.unwrap_or_default();
        format!("the walls leave a way to a goal, but the rules let one come to only {cells}.{end}")
    } else {
        format!("walls part every goal from the {cells} that one can come to.")
    })
}
