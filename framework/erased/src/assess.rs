//! What a level is like, for its designer.

use statewalk::Unfinished;

use crate::problem::{AnyProblem, AnyRoute};
use crate::solve::Relay;
use crate::value::ExactCost;
use crate::{AnyCost, Case, Frame, Request, Watcher};

/// What visiting every state of a case found.
#[derive(Clone, Debug)]
pub struct Survey {
    /// How many were reached, even if the work was cut short.
    pub states: u64,
    /// Whether its counts are of classes, under a symmetry.
    pub counts_classes: bool,
    /// All else, unless the work was cut short.
    pub findings: Result<Findings, Unfinished>,
}

/// Where the goals can be reached from.
#[derive(Clone, Debug)]
pub struct Findings {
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
    /// [`statewalk::Search::survey`]
    pub fn survey(&self, request: &Request<'_>, watcher: &mut dyn Watcher) -> Survey {
        let (problem, mut relay) = (AnyProblem::new(self), Relay::new(watcher));
        let survey = request
            .search(&problem, ExactCost::Number, &mut relay)
            .survey();
        let ruin = |route: AnyRoute<'_>| {
            let mut walk = self.walk(&route, request.limits, request.preparer);
            Some(Ruin {
                cost: route.cost().number(),
                frame: walk.frames.pop()?.1,
                moves: walk.moves,
            })
        };
        Survey {
            states: survey.states,
            counts_classes: survey.counts_classes,
            findings: survey.findings.map(|findings| Findings {
                dead_ends: findings.dead_ends,
                hardest: (findings.hardest)
                    .map(|(state, cost)| (cost.number(), self.scene(&state))),
                ruin: findings.ruin.and_then(ruin),
            }),
        }
    }
}
