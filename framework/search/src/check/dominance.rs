//! A state can match every route of one that it dominates, in cost and in moves at once.

use std::collections::HashMap;

use super::fault::NOT_OFFERED;
use super::space::{Space, Tested};
use super::ways::{Best, Sources, Way, Ways};
use crate::graph::exceeds;
use crate::wording::{counted, shown};
use crate::{Dominance, SearchProblem};

/// How many pairs may be compared for each state of the budget.
const PAIRS_A_STATE: usize = 64;

impl<P: SearchProblem> Space<'_, P> {
    pub(super) fn test_dominance(&self) -> Tested {
        let dominance = self.problem.dominance().ok_or(NOT_OFFERED)?;
        let (count, highest) = (dominance.groups(), dominance.highest_rank());
        let ask = |it: &P::State| (dominance.group(it), highest.map(|_| dominance.rank(it)));
        let places = self.answers(self.in_play(), "`group` or `rank`", ask)?;

        // A route that is known must be matched by one that is at least possible.
        let known = Ways::new(self, Best::Tradeoffs, Sources::Goals);
        let hopes =
            (!self.has_all_in_play).then(|| Ways::new(self, Best::Tradeoffs, Sources::Hopes));
        let (possible, mut dominated) = (hopes.as_ref().unwrap_or(&known), 0);
        let mut compare = |better: usize, worse: usize| {
            let other = self.state(better);
            let holds = self.ask(worse, "`dominates`", |it| dominance.dominates(other, it));
            let message = match places[better].1.zip(places[worse].1) {
                _ if better == worse && !holds => "this state does not dominate itself".to_owned(),
                Some((its, own)) if holds != (its >= own) => format!(
                    "{} has rank {its} and this state has rank {own}, but `dominates` says {holds}",
                    shown(other)
                ),
                _ if !holds || better == worse => return Ok(()),
                _ => {
                    dominated += 1;
                    let shortfall = |route| self.shortfall(better, route, [&known, possible]);
                    let Some(how) = known.tradeoffs(worse).find_map(shortfall) else {
                        return Ok(());
                    };
                    format!("{} is said to dominate this state, but {how}", shown(other))
                }
            };
            Err(self.fault(worse, message))
        };

        let pairs = self.budget.saturating_mul(PAIRS_A_STATE);
        let window = (pairs / places.len().max(1)).max(PAIRS_A_STATE);
        let mut groups = HashMap::<_, Vec<_>>::new();
        for (id, &(group, rank)) in self.clock.each(places.iter().enumerate()) {
            if group >= count && count != usize::MAX {
                let rule = format!("groups must be below the count, {count}");
                return Err(self.fault(id, format!("the group is {group}, but {rule}")));
            } else if let Some((rank, highest)) = rank.zip(highest).filter(|it| it.0 > it.1) {
                let message = format!("the rank is {rank}, but the highest rank is {highest}");
                return Err(self.fault(id, message));
            }
            let members = groups.entry(group).or_default();
            compare(id, id)?;
            for &other in &members[members.len().saturating_sub(window)..] {
                compare(other, id)?;
                compare(id, other)?;
            }
            members.push(id);
        }

        let has_all_pairs = groups.values().all(|members| members.len() - 1 <= window);
        let has_all_routes = known.whole_up_to.or(possible.whole_up_to).is_none();
        let mut detail =
            counted(dominated, "dominating pair") + " in " + &counted(groups.len(), "group");
        if !has_all_pairs {
            detail =
                format!("{detail}; in large groups each state met only its {window} neighbours");
        }
        if !has_all_routes {
            detail += "; long routes were left out";
        }
        let is_all = self.has_all_in_play && has_all_pairs && has_all_routes;
        Ok((is_all, detail))
    }

    /// How node `better` surely fails to match `route`, which is `known`, by those that are `possible`.
    fn shortfall(
        &self,
        better: usize,
        route: &Way<P::Cost>,
        [known, possible]: [&Ways<P::Cost>; 2],
    ) -> Option<String> {
        let best = (possible.tradeoffs(better)).find(|it| it.moves <= route.moves);
        if possible.whole_up_to.is_some_and(|most| route.moves > most)
            || best.is_some_and(|best| !exceeds(best.cost, route.cost, route.moves))
        {
            return None;
        }
        let (moves, names) = (
            counted(route.moves, "move"),
            self.describe(known.edges(route)),
        );
        let own = match route.moves {
            0 => "is a goal".to_owned(),
            _ => format!("reaches a goal at cost {} in {moves} ({names})", route.cost),
        };
        let its = match (best, possible.tradeoffs(better).last()) {
            (Some(best), _) => format!("pays at least {} within {moves}", best.cost),
            (None, Some(shortest)) => format!("needs at least {}", counted(shortest.moves, "move")),
            (None, None) if possible.whole_up_to.is_none() => "reaches no goal".to_owned(),
            (None, None) => "needs more moves".to_owned(),
        };
        Some(format!("this state {own}, and that one {its}"))
    }
}
