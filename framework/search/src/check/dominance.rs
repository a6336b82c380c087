//! A state can match every route of one that it dominates, in cost and in moves at once.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::Fault;
use super::clock::Clock;
use super::report::{Pass, Tested};
use super::space::Space;
use super::tradeoffs::{Tradeoff, Tradeoffs};
use crate::wording::{counted, shown};
use crate::{Dominance, SearchProblem};

/// How many pairs may be compared for each state of the budget.
const PAIRS_A_STATE: usize = 64;

type Groups = IndexMap<usize, Vec<usize>, FixedState>;

pub(super) fn test<P: SearchProblem>(space: &Space<'_, P>, clock: &Clock) -> Tested {
    let Some(dominance) = space.problem.dominance() else {
        return Ok(Pass::not_offered());
    };
    let highest = dominance.highest_rank();
    let rank = |state: &P::State| highest.map(|_| dominance.rank(state));
    let (ask, half) = (
        |it: &P::State| (dominance.group(it), rank(it)),
        clock.share(2),
    );
    let places = space.answers(
        space.in_play(),
        &half,
        "`group` or `rank`",
        ask,
        PartialEq::eq,
    )?;
    let groups = gather(space, &dominance, &places)?;

    // A route that is known must be matched by one that is at least possible.
    let known = Tradeoffs::new(space, space.goals(), &clock.share(3));
    let hopes = (!space.has_all_in_play).then(|| {
        let ends = space
            .in_play()
            .filter(|&id| space.is_open(id))
            .chain(space.goals());
        Tradeoffs::new(space, ends, &clock.share(2))
    });
    let possible = hopes.as_ref().unwrap_or(&known);

    let pairs = space.budget.saturating_mul(PAIRS_A_STATE);
    let window = (pairs / places.len().max(1)).max(PAIRS_A_STATE);
    let mut dominated = 0;
    let mut compare = |better: usize, worse: usize| {
        let holds = space.ask(worse, "`dominates`", |it| {
            dominance.dominates(space.state(better), it)
        })?;
        let ranks = places[better].1.zip(places[worse].1);
        let other = || shown(space.state(better));
        let message = match ranks {
            _ if better == worse && !holds => "this state does not dominate itself".to_owned(),
            Some((its, own)) if holds != (its >= own) => {
                format!(
                    "{} has rank {its} and this state has rank {own}, but `dominates` says {holds}",
                    other()
                )
            }
            _ if !holds || better == worse => return Ok(()),
            _ => {
                dominated += 1;
                let unmatched = known
                    .of(worse)
                    .iter()
                    .rfind(|&it| !possible.matches(better, it));
                let Some(route) = unmatched else {
                    return Ok(());
                };
                mismatch(space, better, route, [&known, possible])
            }
        };
        Err(space.fault(worse, message))
    };
    for (id, (group, _)) in clock.each(places.iter().enumerate()) {
        let members = &groups[group];
        let position = members.partition_point(|&member| member < id);
        compare(id, id)?;
        for &other in &members[position.saturating_sub(window)..position] {
            compare(other, id)?;
            compare(id, other)?;
        }
    }

    let has_all_pairs = groups.values().all(|members| members.len() - 1 <= window);
    let has_all_routes = known.is_complete() && possible.is_complete();
    let mut detail = format!(
        "{} in {}",
        counted(dominated, "dominating pair"),
        counted(groups.len(), "group")
    );
    if !has_all_pairs {
        detail = format!("{detail}; in large groups each state met only its {window} neighbours");
    }
    if !has_all_routes {
        detail += "; long routes were left out";
    }
    let is_all = space.has_all_in_play && has_all_pairs && has_all_routes;
    Ok(Pass::covering(is_all, detail))
}

/// The nodes of each group, given each node's group and rank, which must be in range.
fn gather<P: SearchProblem>(
    space: &Space<'_, P>,
    dominance: &impl Dominance<P::State>,
    places: &[(usize, Option<u32>)],
) -> Result<Groups, Fault> {
    let (count, highest) = (dominance.groups(), dominance.highest_rank());
    let mut groups = Groups::default();
    for (id, &(group, rank)) in places.iter().enumerate() {
        let message = match rank.zip(highest) {
            _ if group >= count && count != usize::MAX => {
                format!("the group is {group}, but groups must be below the count, {count}")
            }
            Some((rank, highest)) if rank > highest => {
                format!("the rank is {rank}, but the highest rank is {highest}")
            }
            _ => {
                groups.entry(group).or_default().push(id);
                continue;
            }
        };
        return Err(space.fault(id, message));
    }
    Ok(groups)
}

/// Says how node `better` fails to match `route`, which is `known`, by those that are `possible`.
fn mismatch<P: SearchProblem>(
    space: &Space<'_, P>,
    better: usize,
    route: &Tradeoff<P::Cost>,
    [known, possible]: [&Tradeoffs<P::Cost>; 2],
) -> String {
    let moves = counted(route.moves, "move");
    let own = match route.moves {
        0 => "this state is a goal".to_owned(),
        _ => format!(
            "this state reaches a goal at cost {} in {moves} ({})",
            route.cost,
            space.describe(known.edges(space, route))
        ),
    };
    let options = possible.of(better);
    let its = match (
        options.iter().rfind(|it| it.moves <= route.moves),
        options.first(),
    ) {
        (Some(best), _) => format!("pays at least {} within {moves}", best.cost),
        (None, Some(shortest)) => format!("needs at least {}", counted(shortest.moves, "move")),
        (None, None) if possible.is_complete() => "reaches no goal".to_owned(),
        (None, None) => "needs more moves".to_owned(),
    };
    let better = shown(space.state(better));
    format!("{better} is said to dominate this state, but {own}, and that one {its}")
}
