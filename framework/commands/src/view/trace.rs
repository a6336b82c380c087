//! `--trace`: a search as a stream of events, in the format of the Posthoc visualiser.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use statewalk_kit::Position;
use statewalk_kit::erased::{Ending, Recorder, Step, Subject};

use super::Take;
use super::abridge::brief;
use crate::failure::Failure;
use crate::searcher::Searcher;
use crate::wording::counted;
use crate::{interrupt, output_file, terminal};

/// A sample would break the chains of parents, so a longer search is cut here instead.
const MOST_EXPANSIONS: u64 = 1_000_000;

/// Posthoc runs the expressions in `views` as code, so this is never built from a user's text.
const HEAD: &str = r#"{"version":"1.4.0",
"views":{"main":[{"$":"rect","x":"${{ $.x }}","y":"${{ $.y }}","width":1,"height":1,"fill":"${{ color[$.type] }}"}]},
"pivot":{"x":"${{ $.x + 0.5 }}","y":"${{ $.y + 0.5 }}","scale":1},
"events":["#;

pub(super) fn check_name(path: &Path) {
    if !path.to_string_lossy().ends_with(".trace.json") {
        terminal::warning(&format!(
            "{}: Posthoc opens only names that end in .trace.json",
            path.display()
        ));
    }
}

pub(super) fn write(path: &Path, take: Take<'_>, searcher: &mut Searcher) -> Result<(), Failure> {
    let mut failure = None;
    let written = output_file::stream(path, |out| {
        out.write_all(HEAD.as_bytes())?;
        let mut trace = Trace::new(out, take);
        let retake = take.retake(searcher, MOST_EXPANSIONS, &mut trace);
        failure = retake
            .err()
            .or(interrupt::is_halted().then_some(Failure::Halted));
        if failure.is_some() {
            return Err(io::Error::other("the search did not finish"));
        }
        trace.finish(take.answer.stats.expanded <= MOST_EXPANSIONS)
    });
    match failure {
        Some(Failure::Halted) => return Ok(()),
        Some(failure) => return Err(failure),
        None => written?,
    }
    if take.answer.stats.expanded > MOST_EXPANSIONS {
        let kept = counted(MOST_EXPANSIONS, "expansion");
        terminal::warning(&format!("{} holds only the first {kept}", path.display()));
    }
    Ok(())
}

/// A state, and the fields that its events share.
struct Node {
    id: usize,
    is_backward: bool,
    fields: String,
}

/// Where the route ends.
struct Destination {
    fingerprint: u128,
    fields: String,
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
    /// The state that is being expanded.
    open: Option<Node>,
    destination: Option<Destination>,
    /// The id of the destination, once it has had its event.
    announced: Option<usize>,
}

impl<'a> Trace<'a> {
    fn new(out: &'a mut dyn Write, take: Take<'_>) -> Self {
        let destination = match (take.answer.ending, &take.answer.walk) {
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
            out,
            result: Ok(()),
            separator: "\n",
            ids: HashMap::new(),
            parents: vec![[None; 2]],
            open: None,
            destination,
            announced: None,
        }
    }

    fn id(&mut self, fingerprint: u128) -> usize {
        *self.ids.entry(fingerprint).or_insert_with(|| {
            self.parents.push([None; 2]);
            self.parents.len() - 1
        })
    }

    fn node(&mut self, step: Step<'_>) -> Node {
        let estimate = (!step.backward).then(|| step.state.estimate());
        let caption = step.state.frame().caption;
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

    fn event(&mut self, kind: &str, node: &Node) {
        if self.result.is_ok() {
            let (separator, parent) = (self.separator, self.parent(node).unwrap_or(0));
            let Node { id, fields, .. } = node;
            self.result = write!(
                self.out,
                r#"{separator}{{"type":"{kind}","id":{id},"pId":{parent},{fields}}}"#
            );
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

    fn finish(mut self, is_whole: bool) -> io::Result<()> {
        self.announce_destination();
        let last = self.close();
        if let Some(node) = self.destination().filter(|_| is_whole).or(last) {
            self.event("end", &node);
        }
        self.result?;
        self.out.write_all(b"\n]}\n")
    }
}

impl Recorder for Trace<'_> {
    fn reached(&mut self, step: Step<'_>, parent: Option<&dyn Subject>) {
        let parent = parent.map_or(0, |parent| self.id(parent.fingerprint()));
        let node = self.node(step);
        let kind = match (parent, self.parent(&node).replace(parent)) {
            (0, _) if step.backward && self.announced == Some(node.id) => return,
            (0, _) if step.backward => "destination",
            (0, _) => "source",
            (_, None) => "generating",
            (_, Some(_)) => "updating",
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
}

/// A state that is on no cell is placed by its cost and its estimate.
fn fields(cell: Option<Position>, cost: f64, estimate: Option<f64>, caption: &str) -> String {
    let estimate = estimate.filter(|estimate| (cost + estimate).is_finite());
    let (x, y) = cell.map_or((cost, estimate.unwrap_or(0.0)), |cell| {
        (cell.column.into(), cell.row.into())
    });
    let outlook = estimate.map(|estimate| format!(r#","h":{estimate},"f":{}"#, cost + estimate));
    // Not even an event's text may look like an expression.
    let caption = serde_json::Value::from(brief(caption).replace("${{", "$ {{"));
    let caption = (caption != "").then(|| format!(r#","state":{caption}"#));
    format!(
        r#""x":{x},"y":{y},"g":{cost}{}{}"#,
        outlook.unwrap_or_default(),
        caption.unwrap_or_default()
    )
}
