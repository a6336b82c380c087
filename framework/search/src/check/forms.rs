//! A search keeps a state's canonical form in its place, and a table its simpler form. Each must serve
//! as well as the state.

use std::collections::HashSet;

use super::fault::NOT_OFFERED;
use super::space::{Origin, Space, Tested};
use super::ways::{Best, Sources, Way, Ways};
use crate::graph::{Move, moves_from};
use crate::pattern::refute;
use crate::wording::{counted, grouped, shown};
use crate::{Abstractions, Cost, Reversal, SearchProblem, Symmetry};

impl<P: SearchProblem> Space<'_, P> {
    pub(super) fn test_abstractions(&self) -> Tested {
        let maps = self.problem.abstractions().ok_or(NOT_OFFERED)?;
        let each_map = || 0..maps.count();
        for which in each_map() {
            let simplify = |state: &P::State| maps.simplify(which, state);
            self.answers(self.in_play(), "the abstraction", simplify)?;
        }
        for id in self.clock.each(self.in_play()) {
            let ask = |it: &_| each_map().find_map(|n| refute(self.problem, &maps, n, true, it));
            if let Some(cause) = self.ask(id, "the rules, given the simpler state,", ask) {
                return Err(self.fault(id, cause));
            }
        }
        Ok((self.has_all_in_play, counted(maps.count(), "abstraction")))
    }

    pub(super) fn test_symmetry(&mut self) -> Tested {
        let (problem, clock) = (self.problem, self.clock);
        let symmetry = problem.symmetry().ok_or(NOT_OFFERED)?;
        let forms = self.answers(self.all(), "`canonical`", |it| symmetry.canonical(it))?;
        let ways = Ways::new(self, Best::Cheapest, Sources::Goals);
        for (id, form) in clock.each(forms.iter().enumerate()) {
            let compare = |state: &_| difference(problem, &symmetry, [state, form], ways.of(id));
            if let Some(how) = self.ask(id, "the rules, given the canonical form,", compare) {
                let message = format!("the canonical form is {}, but {how}", shown(form));
                return Err(self.fault(id, message));
            }
            self.add(form.clone(), Origin::Stray("`canonical`"));
        }
        let classes = grouped(forms.iter().collect::<HashSet<_>>().len());
        let noun = if classes == "1" { "class" } else { "classes" };
        let detail = format!("{} in {classes} {noun}", counted(forms.len(), "state"));
        Ok((self.has_all, detail))
    }
}

/// How `form` is unlike `state`, which has this `way` to a goal.
fn difference<P: SearchProblem>(
    problem: &P,
    symmetry: &impl Symmetry<P::State>,
    [state, form]: [&P::State; 2],
    way: Option<&Way<P::Cost>>,
) -> Option<String> {
    let (again, estimate) = (symmetry.canonical(form), problem.heuristic(form));
    if again != *form {
        return Some(format!("that has another form, {}", shown(&again)));
    } else if state == form {
        return None;
    } else if problem.is_goal(state) != problem.is_goal(form) {
        return Some("only one of them is a goal".to_owned());
    }
    // Routes are counted by the moves of the form, so they must match one to one.
    let with_end = |it: Move<P>| (symmetry.canonical(&it.next), it);
    let ends = |state| moves_from(problem, state).into_iter().map(with_end);
    let mut unmatched: Vec<_> = ends(form).collect();
    for (end, own) in ends(state) {
        let is_match = |it: &(_, Move<P>)| it.0 == end && it.1.cost.is_close_to(own.cost);
        let Some(matched) = unmatched.iter().position(is_match) else {
            return Some(format!("that has no move like {own}"));
        };
        unmatched.swap_remove(matched);
    }
    if let Some((_, its)) = unmatched.first() {
        return Some(format!("that has {its}, and this state has none like it"));
    }
    if let Some(reversal) = problem.reversal() {
        let (mut its, mut own) = (HashSet::new(), Vec::new());
        reversal.predecessors(form, |earlier, _| {
            its.insert(symmetry.canonical(&earlier));
        });
        reversal.predecessors(state, |earlier, _| own.push(earlier));
        if let Some(earlier) = own.iter().find(|it| !its.contains(&symmetry.canonical(it))) {
            return Some(format!("that has no predecessor like {}", shown(earlier)));
        }
    }
    // Where this state's own bounds are wrong too, their promises are the ones to mend.
    if way?.is_below(estimate) && estimate > problem.heuristic(state) {
        let truth = format!("a route from here costs {}", way?.cost);
        return Some(format!("its heuristic is {estimate}, and {truth}"));
    }
    (problem.is_dead_end(form) && !problem.is_dead_end(state))
        .then(|| "that is called a dead end".to_owned())
}
