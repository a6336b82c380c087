//! A search as a stream of events, in the format of the Posthoc visualiser.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Number;
use statewalk::Cost;
use statewalk_erased::{Ending, Recorder, StateView, Step};
use statewalk_kit::Position;

use crate::abridge::brief;
use crate::run::{Rerun, Run};

/// A sample would break the chains of parents, so a longer search is cut here instead.
const MOST_EXPANSIONS: u64 = 1_000_000;

/// Posthoc runs the expressions in `views` as code, so this is never built from a user's text.
const HEAD: &str = r#"{"version":"1.4.0",
"views":{"main":[{"$":"rect","x":"${{ $.x }}","y":"${{ $.y }}","width":1,"height":1,"fill":"${{ color[$.type] }}"}]},
"pivot":{"x":"${{ $.x + 0.5 }}","y":"${{ $.y + 0.5 }}","scale":1},
"events":["#;

/// Repeats `run`, and writes its events to `out`. Gives how many expansions were written, if a
/// limit left some out. The inner error is that of `out`.
pub fn write<R: Rerun>(
    out: &mut dyn Write,
    run: Run<'_>,
    searcher: &mut R,
) -> Result<io::Result<Option<u64>>, R::Error> {
    let mut trace = Trace::new(out, run);
    let recorded = searcher.record(run, MOST_EXPANSIONS, &mut trace)?;
    Ok(trace.finish().map(|()| run.part_in(&recorded)))
}

#[derive(Serialize)]
struct Event<'a> {
    r#type: &'a str,
    id: usize,
    #[serde(rename = "pId")]
    parent: usize,
    #[serde(flatten)]
    fields: &'a Fields,
}

/// What the events of one state share.
#[derive(Clone, Serialize)]
struct Fields {
    x: Option<Number>,
    y: Option<Number>,
    g: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    f: Option<Number>,
    #[serde(skip_serializing_if = "String::is_empty")]
    state: String,
}

struct Node {
    id: usize,
    is_backward: bool,
    fields: Fields,
}

/// Where the route ends.
struct Destination {
    fingerprint: u128,
    fields: Fields,
}

struct Trace<'a> {
    out: &'a mut dyn Write,
    /// The first failure, after which nothing is written.
    result: io::Result<()>,
    separator: &'static str,
    ids: HashMap<u128, usize>,
    /// By id: the parent's id or 0, once the state has been reached. The halves of a search from
    /// both ends each have their own, or the chains would run in a circle where they meet.
    parents: Vec<[Option<usize>; 2]>,
    /// By id: the parent in the state's latest event, which is the one that Posthoc follows.
    shown_parents: Vec<Option<usize>>,
    /// The last state of the route so far.
    route_end: Option<Node>,
    /// The state that is being expanded.
    open: Option<Node>,
    destination: Option<Destination>,
    /// The id of the destination, once it has had its event.
    announced: Option<usize>,
}

impl<'a> Trace<'a> {
    fn new(out: &'a mut dyn Write, run: Run<'_>) -> Self {
        let destination = match (run.answer.ending, &run.answer.walk) {
            (Ending::Solved(cost, _), Some(walk)) => {
                let caption = walk.frames.last().map_or("", |(_, frame)| &frame.caption);
                Some(Destination {
                    fingerprint: walk.end,
                    fields: fields(walk.end_cell, cost.to_f64(), Some(0.0), caption),
                })
            }
            _ => None,
        };
        Self {
            result: out.write_all(HEAD.as_bytes()),
            out,
            separator: "\n",
            ids: HashMap::new(),
            parents: vec![[None; 2]],
            shown_parents: vec![None],
            route_end: None,
            open: None,
            destination,
            announced: None,
        }
    }

    fn id(&mut self, fingerprint: u128) -> usize {
        *self.ids.entry(fingerprint).or_insert_with(|| {
            self.parents.push([None; 2]);
            self.shown_parents.push(None);
            self.parents.len() - 1
        })
    }

    fn node(&mut self, step: Step<'_>) -> Node {
        let estimate = (!step.backward).then(|| step.state.estimate());
        let caption = step.state.scene().caption;
        Node {
            id: self.id(step.state.fingerprint()),
            is_backward: step.backward,
            fields: fields(step.state.cell(), step.cost, estimate, &caption),
        }
    }

    fn destination(&mut self) -> Option<Node> {
        let destination = self.destination.as_ref()?;
        let (fingerprint, fields) = (destination.fingerprint, destination.fields.clone());
        Some(Node {
            id: self.id(fingerprint),
            is_backward: false,
            fields,
        })
    }

    fn parent(&mut self, node: &Node) -> &mut Option<usize> {
        &mut self.parents[node.id][usize::from(node.is_backward)]
    }

    /// The kind of event for a state that gets `parent` in place of an `earlier` one.
    fn arrival(parent: usize, earlier: Option<usize>) -> &'static str {
        match (parent, earlier) {
            (0, _) => "source",
            (_, None) => "generating",
            (_, Some(_)) => "updating",
        }
    }

    fn event(&mut self, kind: &str, node: &Node) {
        if self.result.is_ok() {
            let event = Event {
                r#type: kind,
                id: node.id,
                parent: self.parent(node).unwrap_or(0),
                fields: &node.fields,
            };
            self.shown_parents[node.id] = Some(event.parent);
            self.result = (self.out.write_all(self.separator.as_bytes()))
                .and_then(|()| self.out.write_all(&serde_json::to_vec(&event)?));
            self.separator = ",\n";
        }
    }

    fn close(&mut self) -> Option<Node> {
        self.open.take().inspect(|node| self.event("closing", node))
    }

    fn announce_destination(&mut self) {
        if self.announced.is_none()
            && let Some(node) = self.destination()
        {
            self.event("destination", &node);
            self.announced = Some(node.id);
        }
    }

    fn finish(mut self) -> io::Result<()> {
        self.announce_destination();
        let last = self.close();
        if let Some(node) = self.route_end.take().or(last) {
            self.event("end", &node);
        }
        self.result?;
        self.out.write_all(b"\n]}\n")
    }
}

impl Recorder for Trace<'_> {
    fn reached(&mut self, step: Step<'_>, parent: Option<&dyn StateView>) {
        let parent = parent.map_or(0, |parent| self.id(parent.fingerprint()));
        let node = self.node(step);
        let kind = match (parent, self.parent(&node).replace(parent)) {
            (0, _) if step.backward && self.announced == Some(node.id) => return,
            (0, _) if step.backward => "destination",
            (_, earlier) => Self::arrival(parent, earlier),
        };
        self.event(kind, &node);
        self.announce_destination();
    }

    fn expanded(&mut self, step: Step<'_>) {
        self.close();
        let node = self.node(step);
        self.event("expanding", &node);
        self.open = Some(node);
    }

    /// An engine that jumps, or meets itself halfway, has not linked the whole route.
    fn on_route(&mut self, step: Step<'_>) {
        self.close();
        self.announce_destination();
        let (node, parent) = (
            self.node(step),
            self.route_end.as_ref().map_or(0, |it| it.id),
        );
        let earlier = self.parent(&node).replace(parent);
        if self.shown_parents[node.id] != Some(parent) {
            self.event(Self::arrival(parent, earlier), &node);
        }
        self.route_end = Some(node);
    }
}

/// A state that is on no cell is placed by its cost and its estimate.
fn fields(cell: Option<Position>, cost: f64, estimate: Option<f64>, caption: &str) -> Fields {
    let estimate = estimate.filter(|estimate| (cost + estimate).is_finite());
    let (x, y) = cell.map_or((cost, estimate.unwrap_or(0.0)), |cell| {
        (cell.column.into(), cell.row.into())
    });
    Fields {
        x: number(x),
        y: number(y),
        g: number(cost),
        h: estimate.and_then(number),
        f: estimate.and_then(|estimate| number(cost + estimate)),
        // Not even an event's text may look like an expression.
        state: brief(caption).replace("${{", "$ {{"),
    }
}

/// A whole number is written without a point.
fn number(value: f64) -> Option<Number> {
    if value.fract() == 0.0 && (0.0..1e15).contains(&value) {
        Some(u64::from_f64(value).into())
    } else {
        Number::from_f64(value)
    }
}
