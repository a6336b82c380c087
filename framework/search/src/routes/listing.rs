//! The optimal routes, one at a time.

use super::optimal::Optimal;
use super::paths::Paths;
use crate::graph::Step;
use crate::{Context, Route, SearchProblem, StopReason};

pub(super) struct Listing<P: SearchProblem> {
    graph: Optimal<P>,
    paths: Paths,
    starts_begun: usize,
    /// The last route, most of which the next one shares: its steps, and its real states and moves.
    steps: Vec<Step<P::Cost>>,
    real: (Vec<P::State>, Vec<P::Action>),
}

impl<P: SearchProblem> Listing<P> {
    pub(super) fn new(graph: Optimal<P>) -> Self {
        Self {
            paths: Paths::new(graph.nodes.len()),
            graph,
            starts_begun: 0,
            steps: Vec::new(),
            real: Default::default(),
        }
    }

    pub(super) fn next(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Result<Option<Route<P>>, StopReason> {
        let (graph, paths) = (&mut self.graph, &mut self.paths);
        let last = loop {
            if let Some(last) = paths.next_exit(graph, |node| node >= graph.goals, || Ok(()))? {
                break Some(last);
            }
            let Some(&(_, start)) = graph.starts.get(self.starts_begun) else {
                return Ok(None);
            };
            self.starts_begun += 1;
            if start < graph.goals {
                break None;
            }
            paths.begin(start);
        };
        context.test_limits(0)?;
        let mut steps = vec![graph.starts[self.starts_begun - 1].0];
        steps.extend(paths.path().chain(last).map(|edge| graph.steps[edge].0));
        let shared = steps
            .iter()
            .zip(&self.steps)
            .take_while(|(new, old)| new == old)
            .count();
        self.real.0.truncate(shared);
        self.real.1.truncate(shared.saturating_sub(1));
        self.steps = steps;
        graph
            .numbering
            .route_by(context, &self.steps, &mut self.real)
            .map(Some)
    }
}
