//! Equal states hash alike.
//!
//! Two that do not are both in the graph, since a lookup by hash misses them. Only comparing
//! states with each other finds them.

use std::collections::{HashMap, HashSet};

use super::space::{Space, Tested};
use crate::SearchProblem;
use crate::slots::hash_of;
use crate::wording::shown;

/// How many pairs may be compared for each state of the budget.
const PAIRS_A_STATE: usize = 128;

impl<P: SearchProblem> Space<'_, P> {
    pub(super) fn test_hashing(&self) -> Tested {
        let (states, len) = (self.nodes.keys().collect::<Vec<_>>(), self.reached);
        // Where all pairs are too many: neighbours in the search, a sample, and states that print alike.
        let window = (self.budget.saturating_mul(PAIRS_A_STATE) / len.max(1)).max(PAIRS_A_STATE);
        let most = window.saturating_mul(2);
        let stride = if len <= most { 1 } else { len / window };
        let (mut hashes, mut printed) = (HashSet::new(), HashMap::new());
        for id in self.clock.each(self.all()) {
            let hash = self.ask(id, "`Hash`", hash_of);
            hashes.insert(hash);
            let clone = self.ask(id, "`Clone`", Clone::clone);
            if clone != *states[id] {
                return Err(self.fault(id, "this state is not equal to its own clone"));
            }
            let mut copies = [&clone].into_iter().chain(&self.nodes[id].twin);
            let print = (len > most).then(|| hash_of(&format!("{clone:?}")));
            let lookalike = print.and_then(|print| printed.insert(print, states[id]));
            let (far, near) = states[..id].split_at(id.saturating_sub(window));
            let sample = far.iter().skip(id % stride).step_by(stride);
            let mut others = near.iter().chain(sample).copied().chain(lookalike);
            let equal = self.ask(id, "`Eq`", |state| others.find(|&other| other == state));
            if let Some(other) = copies.find(|copy| hash_of(copy) != hash).or(equal) {
                let (other, its) = (shown(other), hash_of(other));
                let message = format!(
                    "this state equals {other}, but their hashes are {hash:#x} and {its:#x}: \
                     `Hash` must read nothing that `Eq` ignores"
                );
                return Err(self.fault(id, message));
            }
        }
        let is_slow = !self.clock.ran_out.get() && hashes.len() < len / 2;
        let details = [
            (len > most).then(|| format!("each state was compared with at most {most} others")),
            is_slow.then(|| format!("slow: {len} states share {} hashes", hashes.len())),
        ];
        let details: Vec<_> = details.into_iter().flatten().collect();
        Ok((self.has_all && len <= most, details.join("; ")))
    }
}
