//! Listing the loop-free paths along optimal routes, to the edge of a region.
//!
//! Zero-cost cycles can lead a path into a corner that it cannot leave. Such nodes stay blocked
//! until the path gives up a node that did lead out, so no path takes more than one pass over the
//! graph to find. This is the idea of Johnson's listing of cycles.

use super::optimal::Optimal;
use crate::graph::{Step, TEST_INTERVAL, route_of};
use crate::{Context, Route, SearchProblem, StopReason};

pub(super) struct Paths<P: SearchProblem> {
    path: Vec<Frame<P>>,
    /// The steps that are yet to be tried, the next on top. Those at the bottom begin paths.
    pub(super) untried: Vec<Step<P>>,
    is_blocked: Vec<bool>,
    /// The blocked nodes, in the order of blocking.
    trail: Vec<usize>,
    entered: usize,
}

struct Frame<P: SearchProblem> {
    step: Step<P>,
    /// The lengths of those lists before this step.
    untried: usize,
    trail: usize,
    led_out: bool,
}

impl<P: SearchProblem> Paths<P> {
    /// The paths from the starts.
    pub(super) fn new(context: &mut Context<'_, P>, optimal: &Optimal<P>) -> Self {
        let mut untried = Vec::new();
        optimal.push_steps(context, None, &mut untried);
        untried.reverse();
        Self {
            path: Vec::new(),
            untried,
            is_blocked: vec![false; optimal.costs.len()],
            trail: Vec::new(),
            entered: 0,
        }
    }

    /// The next path that ends in a goal.
    pub(super) fn next_route(
        &mut self,
        context: &mut Context<'_, P>,
        optimal: &Optimal<P>,
    ) -> Result<Option<Route<P>>, StopReason> {
        let problem = context.problem();
        let is_inside = |_: &mut Context<'_, P>, it: &Step<P>| Ok(!problem.is_goal(&it.state));
        let Some(last) = self.next_exit(context, optimal, is_inside)? else {
            return Ok(None);
        };
        context.test_limits(0)?;
        Ok(Some(route_of(
            self.path.iter().map(|it| &it.step).chain([&last]),
        )))
    }

    /// The step by which the next path leaves the region.
    pub(super) fn next_exit(
        &mut self,
        context: &mut Context<'_, P>,
        optimal: &Optimal<P>,
        is_inside: impl Fn(&mut Context<'_, P>, &Step<P>) -> Result<bool, StopReason>,
    ) -> Result<Option<Step<P>>, StopReason> {
        loop {
            while let Some(left) = self.path.pop_if(|it| it.untried == self.untried.len()) {
                if left.led_out || self.path.is_empty() {
                    for node in self.trail.drain(left.trail..) {
                        self.is_blocked[node] = false;
                    }
                    self.note_exit();
                }
            }
            let Some(step) = self.untried.pop() else {
                return Ok(None);
            };
            if self.is_blocked[step.node] {
                continue;
            }
            if !is_inside(context, &step)? {
                self.note_exit();
                return Ok(Some(step));
            }
            self.entered += 1;
            if self.entered.is_multiple_of(TEST_INTERVAL) {
                context.test_limits(0)?;
            }
            let (untried, trail, led_out) = (self.untried.len(), self.trail.len(), false);
            optimal.push_steps(context, Some((&step.state, step.node)), &mut self.untried);
            self.untried[untried..].reverse();
            self.is_blocked[step.node] = true;
            self.trail.push(step.node);
            self.path.push(Frame {
                step,
                untried,
                trail,
                led_out,
            });
        }
    }

    fn note_exit(&mut self) {
        if let Some(frame) = self.path.last_mut() {
            frame.led_out = true;
        }
    }
}
