//! Asking a capability about many states, and making sure that it stands by its answers.

use std::fmt::Debug;

use super::Fault;
use super::clock::Clock;
use super::space::Space;
use crate::SearchProblem;
use crate::wording::shown;

impl<P: SearchProblem> Space<'_, P> {
    /// What `ask` says of each of `ids`, and whether there was time for all.
    ///
    /// It is a fault if a state or its twin gets another answer later.
    pub(super) fn answers<T: Clone + Debug>(
        &self,
        ids: std::ops::Range<usize>,
        clock: &Clock,
        method: &str,
        ask: impl Fn(&P::State) -> T,
        is_same: impl Fn(T, T) -> bool,
    ) -> Result<(Vec<T>, bool), Fault> {
        let mut answers = Vec::new();
        let has_all = clock.share(2).each(ids, |id| {
            self.ask(id, method, &ask)
                .map(|answer| answers.push(answer))
        })?;
        let has_asked_again = clock.each(answers.iter().enumerate(), |(id, first)| {
            for _ in 0..2 {
                let again = self.ask(id, method, &ask)?;
                if !is_same(first.clone(), again.clone()) {
                    let message = format!("{method} gave {first:?}, and later {again:?}");
                    return Err(self.fault(id, message));
                }
            }
            let Some(twin) = &self.nodes[id].twin else {
                return Ok(());
            };
            let again = self.ask(id, method, |_| ask(twin))?;
            if is_same(first.clone(), again.clone()) {
                return Ok(());
            }
            let twin = shown(twin);
            Err(self.fault(
                id,
                format!("{method} gives {first:?} here, but {again:?} for the equal state {twin}"),
            ))
        })?;
        Ok((answers, has_all && has_asked_again))
    }
}
