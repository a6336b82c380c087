//! How well the guidance predicts. Being wrong is no fault.

use std::collections::BTreeSet;

use super::fault::NOT_OFFERED;
use super::space::{Edge, Space, Tested};
use super::ways::{Best, Sources, Ways};
use crate::wording::counted;
use crate::{Cost, Guidance, SearchProblem};

impl<P: SearchProblem> Space<'_, P> {
    /// Says how often the move to the lowest estimate begins a cheapest route, where the choice matters.
    pub(super) fn test_guidance(&self) -> Tested {
        let guidance = self.problem.guidance().ok_or(NOT_OFFERED)?;
        let ask = |state: &P::State| (guidance.estimate(state), guidance.features(state));
        let answers = self.answers(self.in_play(), "`guidance`", ask)?;
        let ways = Ways::new(self, Best::Cheapest, Sources::Goals);
        let (mut choices, mut by_estimate, mut by_chance) = (0_usize, 0.0, 0.0);
        for id in (0..answers.len()).filter(|&id| ways.of(id).is_some_and(|way| way.moves > 0)) {
            let rate = |edge: &Edge<P>| Some((answers.get(edge.to)?.0, ways.begins_with(edge)));
            let edges = self.edges[self.nodes[id].edges.clone().unwrap_or_default()].iter();
            let mut moves = edges
                .map(rate)
                .collect::<Option<Vec<_>>>()
                .unwrap_or_default();
            if moves.iter().any(|&(_, is_best)| !is_best) {
                choices += 1;
                by_chance += percent_best(&moves);
                let lowest = moves.iter().map(|&(estimate, _)| estimate).min();
                moves.retain(|&(estimate, _)| Some(estimate) == lowest);
                by_estimate += percent_best(&moves);
            }
        }
        let [ours, chance] = [by_estimate, by_chance].map(|sum| sum / choices.to_f64());
        let mut detail = match choices {
            0 => "no choice on a route to a goal is known to hold it against".to_owned(),
            _ => format!(
                "picks a best move in {ours:.0}% of {}, where chance picks {chance:.0}%",
                counted(choices, "choice")
            ),
        };
        if let cells @ 2.. = answers.iter().map(|it| it.1).collect::<BTreeSet<_>>().len() {
            detail = format!("{detail}; {} of features", counted(cells, "cell"));
        }
        Ok((self.has_all_in_play, detail))
    }
}

fn percent_best(moves: &[(u32, bool)]) -> f64 {
    let best = moves.iter().filter(|&&(_, is_best)| is_best).count();
    100.0 * best.to_f64() / moves.len().to_f64()
}
