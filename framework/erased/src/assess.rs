//! What a level is like, for its designer.

use statewalk::wording::{counted, grouped, truncated};
use statewalk::{Capability, Cost, Unfinished};
use statewalk_kit::Scene;

use crate::case::{AnyRoute, Case};
use crate::cost::AnyCost;
use crate::request::{Request, Watcher};

/// What a level is like. A figure is `None` if a limit left it unknown.
#[derive(Clone, Debug)]
pub struct Assessment {
    /// The optimum if there is one, and how many routes have it unless that overflows.
    pub routes: Option<(Option<AnyCost>, Option<u128>)>,
    /// Whether those routes are one solution.
    pub is_unique: Option<bool>,
    /// How many states were reached, even if the work was cut short.
    pub states: u64,
    /// Whether its counts of states are of classes, under a symmetry.
    pub counts_classes: bool,
    /// What visiting them all found.
    pub findings: Option<Findings>,
    /// Why a figure is unknown: a failure, or else the first limit.
    pub unfinished: Option<Unfinished>,
}

/// Where the goals can be reached from.
#[derive(Clone, Debug)]
pub struct Findings {
    /// The states that reach none.
    pub dead_ends: u64,
    /// The highest optimum of any state, and that state's scene.
    pub hardest: Option<(AnyCost, Scene)>,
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
    pub scene: Scene,
}

impl dyn Case + '_ {
    /// Counts the optimal routes, and follows every move from the starts. The searches share the time
    /// of `request`.
    pub fn assess(&self, request: &Request<'_>, watcher: &mut dyn Watcher) -> Assessment {
        let budget = request.limits.start();
        // The optimum comes first, as it can often be had where there are too many states.
        let routes = self.count_routes(request, watcher);
        let is_unique = match &routes {
            Ok((_, Some(count @ ..=1))) => Ok(Some(*count == 1)),
            Ok(_) => self.is_solution_unique(&request.within(&budget.left()), watcher),
            Err(end) => Err(end.clone()),
        };
        let survey = self.ask(&request.within(&budget.left()), watcher, |search| {
            search.without(Capability::Abstractions).survey()
        });
        let ruin = |route: AnyRoute<'_>| {
            let mut walk = self.walk(&*self.typed(&route), request.limits, request.preparer);
            Some(Ruin {
                cost: route.cost().number(),
                scene: walk.frames.pop()?.1,
                moves: walk.moves,
            })
        };
        let ends = [is_unique.as_ref().err(), survey.findings.as_ref().err()];
        let is_limit = |end: &&Unfinished| matches!(end, Unfinished::Stopped(_));
        Assessment {
            unfinished: ends.into_iter().flatten().min_by_key(is_limit).cloned(),
            routes: routes.ok(),
            is_unique: is_unique.ok().flatten(),
            states: survey.states,
            counts_classes: survey.counts_classes,
            findings: survey.findings.ok().map(|findings| Findings {
                dead_ends: findings.dead_ends,
                hardest: (findings.hardest)
                    .map(|(state, cost)| (cost.number(), self.scene(&state))),
                ruin: findings.ruin.and_then(ruin),
            }),
        }
    }
}

impl Assessment {
    /// Each figure's name, and its value in words that are not yet safe for any medium.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let mut states = grouped(self.states);
        if self.counts_classes {
            states += " classes under symmetry";
        }
        let mut rows = match &self.findings {
            Some(Findings { dead_ends, .. }) => {
                let share = 100.0 * dead_ends.to_f64() / self.states.max(1).to_f64();
                let dead_ends = format!("{} ({share:.1}%)", grouped(dead_ends));
                vec![("states", states), ("dead ends", dead_ends)]
            }
            None => vec![("states", format!("at least {states}"))],
        };
        match self.routes {
            Some((Some(cost), count)) => {
                rows.push(("optimum", cost.to_string()));
                rows.push(("solution", self.solution(count)));
            }
            Some((None, _)) => rows.push(("optimum", "none: it is unsolvable".to_owned())),
            None => rows.push(("optimum", "not known".to_owned())),
        }
        if let Some(Findings { hardest, ruin, .. }) = &self.findings
            && let Some((farthest, _)) = hardest
        {
            let moves = ruin.as_ref().map(|ruin| {
                let are_letters = ruin.moves.iter().all(|name| name.chars().count() == 1);
                let names = ruin.moves.join(if are_letters { "" } else { ", " });
                format!("cost {}: {}", ruin.cost, truncated(&names, 300))
            });
            rows.push(("hardest position", format!("{farthest} from a goal")));
            rows.push(("quickest ruin", moves.unwrap_or("none".to_owned())));
        }
        rows
    }

    /// The hardest position and the ruined one, where there are such, each with its heading.
    pub fn scenes(&self) -> Vec<(&'static str, &Scene)> {
        let findings = self.findings.as_ref();
        let hardest = findings.and_then(|it| Some(("hardest position", &it.hardest.as_ref()?.1)));
        let ruined = findings.and_then(|it| Some(("ruined", &it.ruin.as_ref()?.scene)));
        hardest.into_iter().chain(ruined).collect()
    }

    fn solution(&self, count: Option<u128>) -> String {
        let routes = match count {
            Some(count) => counted(count, "optimal route"),
            None => "too many optimal routes to count".to_owned(),
        };
        match self.is_unique {
            Some(true) if count == Some(1) => format!("unique: {routes}"),
            Some(true) => format!("unique apart from the order of independent moves: {routes}"),
            Some(false) => format!("not unique: {routes}"),
            None => format!("not known to be unique: {routes}"),
        }
    }
}
