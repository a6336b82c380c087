//! A search keeps a state's canonical form in its place, so the form must serve as well.

use std::collections::HashSet;

use super::clock::Clock;
use super::distances::{Sources, Way, Ways, exceeds};
use super::report::{Pass, Tested};
use super::space::Space;
use crate::graph::{Move, moves_from};
use crate::wording::{counted, grouped, shown};
use crate::{Cost, Reversal, SearchProblem, Symmetry};

pub(super) fn test<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let Some(symmetry) = space.problem.symmetry() else {
        return Ok(Pass::not_offered());
    };
    let canonical = |state: &P::State| symmetry.canonical(state);
    let forms = space.answers(
        space.all(),
        &clock.share(2),
        "`canonical`",
        canonical,
        PartialEq::eq,
    )?;
    let ways = Ways::cheapest(space, Sources::Goals);
    for (id, form) in clock.each(forms.iter().enumerate()) {
        let way = space.in_play().contains(&id).then(|| ways.of(id)).flatten();
        let compare = |state: &P::State| difference(space.problem, &symmetry, [state, form], way);
        if let Some(how) = space.ask(id, "the rules, given the canonical form,", compare)? {
            return Err(space.fault(
                id,
                format!("the canonical form is {}, but {how}", shown(form)),
            ));
        } else if space.id(form).is_none() {
            space
                .strays
                .borrow_mut()
                .insert(form.clone(), "`canonical`");
        }
    }
    let classes = grouped(forms.iter().collect::<HashSet<_>>().len());
    let noun = if classes == "1" { "class" } else { "classes" };
    Ok(Pass::covering(
        space.has_all,
        format!("{} in {classes} {noun}", counted(forms.len(), "state")),
    ))
}

/// How `form` is unlike `state`, which has this `way` to a goal.
fn difference<P: SearchProblem>(
    problem: &P,
    symmetry: &impl Symmetry<P::State>,
    [state, form]: [&P::State; 2],
    way: Option<Way<P::Cost>>,
) -> Option<String> {
    let (again, estimate) = (symmetry.canonical(form), problem.heuristic(form));
    if again != *form {
        return Some(format!("that has another form, {}", shown(&again)));
    } else if state == form {
        return None;
    } else if problem.is_goal(state) != problem.is_goal(form) {
        return Some("only one of them is a goal".to_owned());
    }
    let ends = |state| {
        let moves = moves_from(problem, state).into_iter();
        moves
            .map(|it| (symmetry.canonical(&it.next), it))
            .collect::<Vec<(_, Move<P>)>>()
    };
    // Routes are counted by the moves of the form, so they must match one to one.
    let mut unmatched = ends(form);
    for (end, own) in ends(state) {
        let is_match =
            |(its_end, its): &(_, Move<P>)| *its_end == end && its.cost.is_close_to(own.cost);
        let Some(matched) = unmatched.iter().position(is_match) else {
            return Some(format!("that has no move like {own}"));
        };
        unmatched.swap_remove(matched);
    }
    if let Some((_, its)) = unmatched.first() {
        return Some(format!("that has {its}, and this state has none like it"));
    }
    if let Some(reversal) = problem.reversal() {
        let mut known = HashSet::new();
        reversal.predecessors(form, |earlier, _| {
            known.insert(symmetry.canonical(&earlier));
        });
        let mut lacking = None;
        reversal.predecessors(state, |earlier, _| {
            lacking = lacking
                .take()
                .or(Some(earlier).filter(|it| !known.contains(&symmetry.canonical(it))));
        });
        if let Some(earlier) = lacking {
            return Some(format!("that has no predecessor like {}", shown(&earlier)));
        }
    }
    // Where this state's own bounds are wrong too, their promises are the ones to mend.
    let (way, own) = (way?, problem.heuristic(state));
    if exceeds(estimate, way.cost, way.moves) && estimate > own {
        return Some(format!(
            "its heuristic is {estimate}, and a route from here costs {}",
            way.cost
        ));
    }
    (problem.is_dead_end(form) && !problem.is_dead_end(state))
        .then(|| "that is called a dead end".to_owned())
}
