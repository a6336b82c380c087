//! A search as a stream of events, in the format of the Posthoc visualiser.

use std::io::{self, Write};

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Number;
use statewalk::Cost;
use statewalk_erased::{AnyState, Case, Locator, Recorder, Step};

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
    let (case, end) = (
        &*run.entry.case,
        run.answer.walk.as_ref().and_then(|it| it.end.as_ref()),
    );
    let mut trace = Trace {
        case,
        locate: case.locator(),
        result: out.write_all(HEAD.as_bytes()),
        out,
        separator: "\n",
        parents: IndexMap::new(),
        route_end: None,
        open: None,
        destination: end
            .zip(run.answer.ending.cost())
            .map(|(state, cost)| (state, cost.to_f64())),
        announced: None,
    };
    let recorded = searcher.record(run, MOST_EXPANSIONS, &mut trace)?;
    Ok(trace.finish().map(|()| run.part_in(&recorded)))
}

/// One event, whose type and parent are set as it is written.
#[derive(Serialize)]
struct Event {
    r#type: &'static str,
    id: usize,
    #[serde(rename = "pId")]
    parent: usize,
    x: Option<Number>,
    y: Option<Number>,
    g: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    f: Option<Number>,
    #[serde(skip_serializing_if = "String::is_empty")]
    state: String,
    #[serde(skip)]
    is_backward: bool,
}

/// The ids of a state's parents. 0 is that of a start.
#[derive(Default)]
struct Parents {
    /// Once it has been reached. The halves of a search from both ends each have their own, or the
    /// chains would run in a circle where they meet.
    by_half: [Option<usize>; 2],
    /// In its latest event, which is the one that Posthoc follows.
    shown: Option<usize>,
}

struct Trace<'a> {
    case: &'a dyn Case,
    locate: Locator<'a>,
    out: &'a mut dyn Write,
    /// The first failure, after which nothing is written.
    result: io::Result<()>,
    separator: &'static str,
    /// By fingerprint, in the order of the ids.
    parents: IndexMap<u64, Parents>,
    /// The last state of the route so far.
    route_end: Option<Event>,
    /// The state that is being expanded.
    open: Option<Event>,
    /// Where the route ends and what it costs, until that has had its event; and then its id.
    destination: Option<(&'a AnyState, f64)>,
    announced: Option<usize>,
}

impl Trace<'_> {
    fn id(&mut self, state: &AnyState) -> usize {
        let entry = self.parents.entry(state.fingerprint());
        let id = entry.index() + 1;
        entry.or_default();
        id
    }

    /// A state that is on no cell is placed by its cost and its estimate.
    fn event(
        &mut self,
        Step {
            state,
            cost,
            backward,
        }: Step<'_>,
    ) -> Event {
        let estimate = (!backward).then(|| self.case.estimate(state));
        let estimate = estimate.filter(|estimate| (cost + estimate).is_finite());
        let cell = (self.locate)(state).map(|it| (it.column.into(), it.row.into()));
        let (x, y) = cell.unwrap_or((cost, estimate.unwrap_or(0.0)));
        Event {
            r#type: "",
            id: self.id(state),
            parent: 0,
            x: number(x),
            y: number(y),
            g: number(cost),
            h: estimate.and_then(number),
            f: estimate.and_then(|estimate| number(cost + estimate)),
            // Not even an event's text may look like an expression.
            state: brief(&self.case.scene(state).caption).replace("${{", "$ {{"),
            is_backward: backward,
        }
    }

    /// Gives the state of `event` a `parent`, and says what kind of event that is.
    fn link(&mut self, event: &Event, parent: usize) -> &'static str {
        let own = &mut self.parents[event.id - 1].by_half[usize::from(event.is_backward)];
        match (parent, own.replace(parent)) {
            (0, _) if event.is_backward => "destination",
            (0, _) => "source",
            (_, None) => "generating",
            (_, Some(_)) => "updating",
        }
    }

    fn write(&mut self, kind: &'static str, mut event: Event) -> Event {
        let parents = &mut self.parents[event.id - 1];
        let parent = parents.by_half[usize::from(event.is_backward)].unwrap_or(0);
        (event.r#type, event.parent, parents.shown) = (kind, parent, Some(parent));
        if self.result.is_ok() {
            self.result = (self.out.write_all(self.separator.as_bytes()))
                .and_then(|()| self.out.write_all(&serde_json::to_vec(&event)?));
            self.separator = ",\n";
        }
        event
    }

    fn close(&mut self) -> Option<Event> {
        self.open.take().map(|event| self.write("closing", event))
    }

    fn announce_destination(&mut self) {
        if let Some((state, cost)) = self.destination.take() {
            let event = self.event(Step::new(state, cost, false));
            self.announced = Some(self.write("destination", event).id);
        }
    }

    fn finish(mut self) -> io::Result<()> {
        self.announce_destination();
        let last = self.close();
        if let Some(event) = self.route_end.take().or(last) {
            self.write("end", event);
        }
        self.result?;
        self.out.write_all(b"\n]}\n")
    }
}

impl Recorder for Trace<'_> {
    fn reached(&mut self, step: Step<'_>, parent: Option<&AnyState>) {
        let (parent, event) = (parent.map_or(0, |it| self.id(it)), self.event(step));
        let kind = self.link(&event, parent);
        if kind != "destination" || self.announced != Some(event.id) {
            self.write(kind, event);
            self.announce_destination();
        }
    }

    fn expanded(&mut self, step: Step<'_>) {
        self.close();
        let event = self.event(step);
        self.open = Some(self.write("expanding", event));
    }

    /// An engine that jumps, or meets itself halfway, has not linked the whole route.
    fn on_route(&mut self, step: Step<'_>) {
        self.close();
        self.announce_destination();
        let parent = self.route_end.as_ref().map_or(0, |it| it.id);
        let mut event = self.event(step);
        let kind = self.link(&event, parent);
        if self.parents[event.id - 1].shown != Some(parent) {
            event = self.write(kind, event);
        }
        self.route_end = Some(event);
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
