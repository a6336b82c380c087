//! Asking a capability about many states, and making sure that it stands by its answers.

use std::fmt::Debug;
use std::ops::Range;

use super::Fault;
use super::clock::Clock;
use super::space::Space;
use crate::SearchProblem;
use crate::wording::shown;

impl<P: SearchProblem> Space<'_, P> {
    /// What `ask` says of as many of `ids` as there is time for.
    ///
    /// It is a fault if a state or its twin gets another answer later.
    pub(super) fn answers<T: Debug>(
        &self,
        ids: Range<usize>,
        clock: &Clock,
        method: &str,
        ask: impl Fn(&P::State) -> T,
        is_same: impl Fn(&T, &T) -> bool,
    ) -> Result<Vec<T>, Fault> {
        let half = clock.share(2);
        let answers = half.each(ids).map(|id| self.ask(id, method, &ask));
        let answers = answers.collect::<Result<Vec<_>, _>>()?;
        for (id, first) in clock.each(answers.iter().enumerate()) {
            // Asking twice more catches answers that alternate.
            for twin in [None, None]
                .into_iter()
                .chain(self.nodes[id].twin.as_ref().map(Some))
            {
                let again = self.ask(id, method, |state| ask(twin.unwrap_or(state)))?;
                if !is_same(first, &again) {
                    let whose = twin.map(|it| format!(" for the equal state {}", shown(it)));
                    let whose = whose.unwrap_or_default();
                    return Err(self.fault(
                        id,
                        format!("{method} gave {first:?}, and later {again:?}{whose}"),
                    ));
                }
            }
        }
        Ok(answers)
    }
}
