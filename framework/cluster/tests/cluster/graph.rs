//! Random directed graphs as a puzzle, with faults on request.

use std::sync::OnceLock;

use statewalk::{Reason, StopReason};
use statewalk_erased::Case;
use statewalk_kit::prelude::*;

/// Read from `SEED NODES FAULT`. Each node has up to three edges, which cost 1 to 9.
pub(crate) struct Graph {
    edges: Vec<Vec<(u16, f64)>>,
    fault: Option<Fault>,
    failure: OnceLock<String>,
}

/// Each but the first and the last strikes only at the goal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fault {
    LossyPacking,
    NegativeCost,
    Panic,
    GivingUp,
    HoldingBack,
    /// A symmetry that makes all nodes but the first alike.
    Merging,
}

const FAULTS: [Fault; 6] = [
    Fault::LossyPacking,
    Fault::NegativeCost,
    Fault::Panic,
    Fault::GivingUp,
    Fault::HoldingBack,
    Fault::Merging,
];

impl SearchProblem for Graph {
    type State = u16;
    type Action = u16;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = u16> {
        [0, 1, 0]
    }

    fn is_goal(&self, &node: &u16) -> bool {
        usize::from(node) + 2 >= self.edges.len()
    }

    fn successors(&self, node: &u16, mut emit: impl FnMut(u16, u16, f64)) {
        match self.fault.filter(|_| self.is_goal(node)) {
            Some(Fault::NegativeCost) => emit(0, 0, -1.0),
            Some(Fault::Panic) => panic!("on purpose"),
            Some(Fault::GivingUp | Fault::HoldingBack) => {
                self.failure.get_or_init(|| "on purpose".to_owned());
            }
            _ => {}
        }
        for &(next, cost) in &self.edges[usize::from(*node)] {
            emit(next, next, cost);
        }
    }

    fn failure(&self) -> Option<String> {
        self.failure
            .get()
            .cloned()
            .filter(|_| self.fault == Some(Fault::GivingUp))
    }

    fn stop_reason(&self) -> Option<StopReason> {
        let reason = StopReason::Rules(&Reason {
            name: "chance",
            message: "on purpose",
        });
        (self.fault == Some(Fault::HoldingBack) && self.failure.get().is_some()).then_some(reason)
    }

    fn symmetry(&self) -> Option<impl Symmetry<u16>> {
        (self.fault == Some(Fault::Merging)).then_some(|&node: &u16| node.min(1))
    }

    fn packing(&self) -> Option<impl Packing<u16>> {
        let is_lossy = self.fault == Some(Fault::LossyPacking);
        Some(packed(
            move |&node: &u16| if is_lossy { node % 256 } else { node },
            |node| node,
        ))
    }
}

impl Puzzle for Graph {
    const NAME: &str = "graph";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let numbers: Vec<u16> = input.line()?.unwrap().numbers()?;
        let mut seed = u64::from(numbers[0]);
        let mut below = |count: u16| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            u16::try_from(seed >> 48).unwrap() % count
        };
        let edges = (0..numbers[1]).map(|_| {
            let edges = 0..below(5).min(3);
            edges
                .map(|_| (below(numbers[1]), f64::from(1 + below(9))))
                .collect()
        });
        cases.push(Self {
            edges: edges.collect(),
            failure: OnceLock::new(),
            fault: numbers.get(2).map(|&fault| FAULTS[usize::from(fault)]),
        })
    }
}

/// One graph, with its type and without.
pub(crate) fn graph(seed: u16, nodes: u16, fault: Option<Fault>) -> (Graph, &'static dyn Case) {
    let fault = fault.map_or(String::new(), |fault| (fault as u8).to_string());
    let text = format!("{seed} {nodes} {fault}");
    let plugin = statewalk_erased::catalog(Registry::new().with::<Graph>())["graph"];
    let entry = plugin.read_one(Input::from_text("graph", text.clone()), &Options::default());
    let typed = statewalk_kit::read_text(text, &[]).unwrap().remove(0);
    (typed, Box::leak(entry.unwrap().case))
}
