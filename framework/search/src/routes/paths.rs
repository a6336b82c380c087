//! Listing the loop-free paths from a node to the edge of a region.
//!
//! Zero-cost cycles can lead a path into a corner that it cannot leave. Such nodes stay blocked
//! until the path gives up a node that did lead out, so no path takes more than one pass over the
//! graph to find. This is the idea of Johnson's listing of cycles.

use super::optimal::Optimal;
use crate::{SearchProblem, StopReason};

pub(super) struct Paths {
    frames: Vec<Frame>,
    is_blocked: Vec<bool>,
    /// The blocked nodes, in the order of blocking.
    trail: Vec<usize>,
}

struct Frame {
    node: usize,
    arrival: Option<usize>,
    edges_tried: usize,
    /// The length of the trail before this node.
    trail: usize,
    led_out: bool,
}

impl Paths {
    pub(super) fn new(nodes: usize) -> Self {
        Self {
            frames: Vec::new(),
            is_blocked: vec![false; nodes],
            trail: Vec::new(),
        }
    }

    /// Begins at `node`. Any earlier walk must have run out of exits.
    pub(super) fn begin(&mut self, node: usize) {
        self.enter(node, None);
    }

    /// The edges from the first node to where the last exit was.
    pub(super) fn path(&self) -> impl Iterator<Item = usize> {
        self.frames.iter().filter_map(|frame| frame.arrival)
    }

    /// The edge by which the next path leaves the region. `on_step` is called for each move within it.
    pub(super) fn next_exit<P: SearchProblem>(
        &mut self,
        graph: &Optimal<P>,
        is_inside: impl Fn(usize) -> bool,
        mut on_step: impl FnMut() -> Result<(), StopReason>,
    ) -> Result<Option<usize>, StopReason> {
        while let Some(frame) = self.frames.last_mut() {
            let Some(&edge) = graph.outgoing.of(frame.node).get(frame.edges_tried) else {
                self.leave();
                continue;
            };
            frame.edges_tried += 1;
            let to = graph.edges[edge].to();
            if !is_inside(to) {
                frame.led_out = true;
                return Ok(Some(edge));
            } else if !self.is_blocked[to] {
                on_step()?;
                self.enter(to, Some(edge));
            }
        }
        Ok(None)
    }

    fn enter(&mut self, node: usize, arrival: Option<usize>) {
        let trail = self.trail.len();
        self.frames.push(Frame {
            node,
            arrival,
            edges_tried: 0,
            trail,
            led_out: false,
        });
        self.is_blocked[node] = true;
        self.trail.push(node);
    }

    fn leave(&mut self) {
        let Some(frame) = self
            .frames
            .pop()
            .filter(|it| it.led_out || it.arrival.is_none())
        else {
            return;
        };
        for node in self.trail.drain(frame.trail..) {
            self.is_blocked[node] = false;
        }
        if let Some(parent) = self.frames.last_mut() {
            parent.led_out = true;
        }
    }
}
