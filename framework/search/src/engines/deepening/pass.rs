//! One depth-first pass under a bound.

use super::descent::{Cut, End, Stacks, Visit, descend};
use super::measure::Measure;
use super::table::Table;
use crate::{Context, Cost, Dominance, Indexing, SearchProblem, StopReason};

pub(super) struct Pass<'s, M: Measure<P>, P: SearchProblem> {
    stacks: &'s mut Stacks<P::State, P::Cost>,
    bound: M::Bound,
    cut: Cut<M::Bound>,
}

impl<'s, M: Measure<P>, P: SearchProblem> Pass<'s, M, P> {
    pub(super) fn new(stacks: &'s mut Stacks<P::State, P::Cost>, bound: M::Bound) -> Self {
        stacks.pending.clear();
        stacks.path.clear();
        Self {
            stacks,
            bound,
            cut: Cut::NONE,
        }
    }

    /// A pass from the starts. It counts as an iteration if any of them is within the bound.
    pub(super) fn begin(
        context: &mut Context<'_, P>,
        stacks: &'s mut Stacks<P::State, P::Cost>,
        bound: M::Bound,
    ) -> Self {
        let mut pass = Self::new(stacks, bound);
        for state in context.problem().starts() {
            if context.is_dead_end(&state) {
                continue;
            }
            match M::at_least(context, context.terms(), &state, 0, P::Cost::ZERO) {
                Some(measure) if measure <= pass.bound => {
                    pass.stacks.pending.push(Visit {
                        state,
                        cost: P::Cost::ZERO,
                        depth: 0,
                    });
                }
                Some(measure) => pass.cut.add(measure),
                None => {}
            }
        }
        if !pass.stacks.pending.is_empty() {
            context.note_iteration();
        }
        pass
    }

    pub(super) fn path(&self) -> Vec<P::State> {
        self.stacks
            .path
            .iter()
            .map(|visit| visit.state.clone())
            .collect()
    }

    /// The bound that lets the next pass go further, or `None` if this one saw everything.
    pub(super) fn next_bound(&self) -> Option<M::Bound> {
        self.cut.is_any.then_some(self.cut.lowest)
    }

    /// Goes on until a goal, a state at `split_depth`, or the end.
    pub(super) fn run<I: Indexing<P::State>, D: Dominance<P::State>>(
        &mut self,
        context: &mut Context<'_, P>,
        table: Option<&mut Table<'_, P::State, M::Bound, I, D>>,
        split_depth: u32,
    ) -> Result<End, StopReason> {
        let is_plain = table.is_none() && split_depth == u32::MAX && context.terms().is_plain();
        let Self { stacks, bound, cut } = self;
        let run = if is_plain {
            descend::<true, M, P, I, D>
        } else {
            descend::<false, M, P, I, D>
        };
        run(
            context.problem(),
            context,
            stacks,
            table,
            *bound,
            split_depth,
            cut,
        )
    }
}

#[cfg(feature = "parallel")]
impl<M: Measure<P>, P: SearchProblem> Pass<'_, M, P> {
    pub(super) fn bound(&self) -> M::Bound {
        self.bound
    }

    pub(super) fn visits(&self) -> &[Visit<P::State, P::Cost>] {
        &self.stacks.path
    }

    /// Takes over from another pass that split with `visits` as its path.
    pub(super) fn enter(&mut self, visits: &[Visit<P::State, P::Cost>]) {
        self.stacks.path.clear();
        for visit in visits {
            self.stacks.path.push(visit.clone());
        }
        if let Some(root) = visits.last() {
            self.stacks.pending.push(root.clone());
        }
    }

    pub(super) fn cut(&self) -> Cut<M::Bound> {
        self.cut
    }

    pub(super) fn add_cut(&mut self, cut: Cut<M::Bound>) {
        if cut.is_any {
            self.cut.add(cut.lowest);
        }
    }
}
