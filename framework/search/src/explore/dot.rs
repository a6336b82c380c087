//! A small space as a Graphviz drawing.

use std::fmt::Write;

use crate::graph::{Form, Numbering, push_steps, total};
use crate::wording::shown;
use crate::{Capability, Context, Cost, Error, Search, SearchProblem, StopReason, Unfinished};

impl<P: SearchProblem> Search<'_, P> {
    /// Every reachable state and move, in Graphviz's DOT language. The cost limit does not apply.
    ///
    /// A start is shaded and a goal has a double border. Labels are the `Debug` forms, and a cost
    /// is shown unless it is uniform. Under a symmetry it draws the canonical forms, and says so.
    ///
    /// ```
    /// use statewalk::{Search, unweighted_problem};
    ///
    /// let coin = unweighted_problem(false, |&heads| [!heads], |&heads| heads);
    /// let dot = Search::new(&coin).dot(100)?;
    /// assert!(dot.contains("1 [label=\"true\", peripheries=2];"));
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooManyStates`] if there are more than `max_states`, an invalid cost, or a limit.
    pub fn dot(self, max_states: usize) -> Result<String, Unfinished> {
        // A faulty indexing can still be drawn.
        (self.without(Capability::Indexing)).answer(|context| draw(context, max_states))
    }
}

fn draw<P: SearchProblem>(context: &mut Context<'_, P>, most: usize) -> Result<String, StopReason> {
    let (problem, mut numbering) = (context.problem(), Numbering::new(context, Form::Canonical));
    for start in problem.starts() {
        if numbering.add(context, start) >= Some(most) {
            break;
        }
    }
    let (starts, mut node, mut steps) = (numbering.len(), 0, Vec::new());
    let mut text = "digraph space {\n  node [shape=box];\n".to_owned();
    if numbering.form == Form::Canonical {
        text += "  label=\"Each box is a class of states that are alike.\";\n";
    }
    while let Some(state) = numbering.states.get(node).cloned() {
        if numbering.len() > most {
            context.fail(|| Error::TooManyStates { most });
            return Err(StopReason::GaveUp);
        }
        context.checkpoint(numbering.len() - node, || {
            total([numbering.bytes(), text.len()])
        })?;
        context.note_expanded(&state, P::Cost::ZERO);
        let (label, is_goal) = (quoted(&shown(&state)), problem.is_goal(&state));
        let start = if node < starts { ", style=filled" } else { "" };
        let goal = if is_goal { ", peripheries=2" } else { "" };
        // Writing to a string cannot fail.
        _ = writeln!(text, "  {node} [label={label}{start}{goal}];");
        push_steps(context, Some(&state), &mut steps, |context, next, _| {
            numbering.add(context, next.clone())
        });
        for step in steps.drain(..) {
            let action = step.action.as_ref().map(shown).filter(|it| it != "()");
            let cost = (!context.has(Capability::UniformCost)).then(|| step.cost.to_string());
            let label: Vec<_> = action.into_iter().chain(cost).collect();
            let label = quoted(&label.join(": "));
            _ = writeln!(text, "  {node} -> {} [label={label}];", step.node);
        }
        node += 1;
    }
    Ok(text + "}\n")
}

/// Graphviz reads backslash escapes and HTML entities in a label.
fn quoted(label: &str) -> String {
    let escaped = label.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('&', "&amp;"))
}
