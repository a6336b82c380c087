//! What a level is like, for its designer.

use std::borrow::Cow;

use statewalk::{
    Context, Cost, Engine, Keep, Reached, Route, SearchProblem, StopReason, Unfinished, Verdict,
};

use crate::graph::Graph;
use crate::problem::AnyProblem;
use crate::value::{AnyState, ExactCost};
use crate::{AnyCost, Case, Frame, Request, Watcher};

/// What visiting every state of a case found.
#[derive(Clone, Debug)]
pub struct Survey {
    /// How many were reached, even if the work was cut short.
    pub states: u64,
    /// All else, unless it was.
    pub landscape: Result<Landscape, Unfinished>,
}

/// Where the goals can be reached from.
#[derive(Clone, Debug)]
pub struct Landscape {
    /// The states that reach none.
    pub dead_ends: u64,
    /// The highest optimum of any state, and that state's scene.
    pub hardest: Option<(AnyCost, Frame)>,
    /// A cheapest way to a dead end from a start that is none.
    pub ruin: Option<Ruin>,
}

/// Moves after which a level cannot be won.
#[derive(Clone, Debug)]
pub struct Ruin {
    /// What they cost.
    pub cost: AnyCost,
    /// From [`statewalk_kit::Puzzle::moves`].
    pub moves: Vec<String>,
    /// The scene after them.
    pub frame: Frame,
}

impl dyn Case {
    /// Follows every move from the starts, and none out of a goal. No limit on cost applies.
    pub fn survey(&self, request: &Request<'_>, watcher: &mut dyn Watcher) -> Survey {
        let (problem, budget) = (&AnyProblem::new(self), request.limits.start());
        let mut numbering = Numbering {
            table: Reached::new(),
            graph: Graph::default(),
            stop: None,
        };
        let end = self.ask(request, watcher, |search| {
            search
                .max_cost(ExactCost::MAX)
                .run(&mut numbering)
                .map(drop)
        });
        let Numbering { table, graph, stop } = numbering;
        let state = |index| table.nodes().nth(index).map(|it| table.state(it));
        let mut landscape = || {
            end.as_ref().map_err(Clone::clone)?;
            stop.map_or(Ok(()), |reason| Err(Unfinished::Stopped(reason)))?;
            let findings = graph.analyse(&budget, watcher)?;
            let hardest = findings.hardest.and_then(|(node, cost)| {
                let cost = AnyCost::Double(cost);
                Some((cost, self.scene(&*state(node)?)))
            });
            let ruin = findings.ruin.map(|nodes| {
                let states = nodes.into_iter().filter_map(state);
                Route::through(problem, states.map(Cow::into_owned).collect())
            });
            Ok(Landscape {
                dead_ends: findings.dead_ends as u64,
                hardest,
                ruin: ruin.transpose()?.and_then(|route| {
                    Some(Ruin {
                        cost: route.cost().number(),
                        moves: self.moves(&route),
                        frame: self
                            .walk(&route, request.limits, request.preparer)
                            .frames
                            .pop()?
                            .1,
                    })
                }),
            })
        };
        Survey {
            states: graph.nodes as u64,
            landscape: landscape(),
        }
    }
}

/// A breadth-first search that seeks no goal, and records every move.
struct Numbering {
    table: Reached<AnyState, ExactCost>,
    graph: Graph,
    stop: Option<StopReason>,
}

impl<'a> Engine<AnyProblem<'a>> for Numbering {
    fn search(&mut self, context: &mut Context<'_, AnyProblem<'a>>) -> Verdict<AnyProblem<'a>> {
        let (graph, zero) = (&mut self.graph, ExactCost::ZERO);
        let mut reached = self.table.begin(context, Keep::FIRST.unpruned());
        reached.add_starts(context, |_, _, _, _| graph.starts += 1);
        for from in 0.. {
            graph.nodes = reached.nodes().len();
            let Some(node) = reached.nodes().nth(from) else {
                break;
            };
            let state = reached.state(node).into_owned();
            if context.problem().is_goal(&state) {
                graph.add_goal(from);
                continue;
            }
            let bytes = || reached.bytes().saturating_add(graph.bytes());
            let go_on = context.checkpoint(graph.nodes - from, bytes);
            go_on.inspect_err(|&reason| self.stop = Some(reason))?;
            context.expand(&state, zero, |context, next, cost| {
                let known = reached.find(&next);
                if let Some(to) = known.or_else(|| reached.insert(context, next, zero, None)) {
                    graph.add_edge(from, to.index(), cost.to_f64());
                }
            });
        }
        // It has no answer to give.
        Err(StopReason::GaveUp)
    }
}
