//! A small space as a Graphviz drawing.

use std::fmt::Write;

use crate::graph::Numbering;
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
        let mut context = Context::begin(self.without(Capability::Indexing).0);
        let text = draw(&mut context, max_states);
        context.settle(text)
    }
}

fn draw<P: SearchProblem>(context: &mut Context<'_, P>, most: usize) -> Result<String, StopReason> {
    let (problem, mut numbering) = (context.problem(), Numbering::new(context, true));
    _ = problem
        .starts()
        .into_iter()
        .find_map(|start| numbering.number(context, start).filter(|&it| it >= most));
    let (starts, mut node) = (numbering.len(), 0);
    let mut text = "digraph space {\n  node [shape=box];\n".to_owned();
    if numbering.is_by_class() {
        text += "  label=\"Each box is a class of states that are alike.\";\n";
    }
    while let Some(state) = numbering.states().get(node).cloned() {
        if numbering.len() > most {
            context.fail(|| Error::TooManyStates { most });
            return Err(StopReason::GaveUp);
        }
        context.checkpoint(numbering.len() - node, || {
            numbering.bytes().saturating_add(text.len())
        })?;
        context.note_expanded(&state, P::Cost::ZERO);
        let start = if node < starts { ", style=filled" } else { "" };
        let goal = if problem.is_goal(&state) {
            ", peripheries=2"
        } else {
            ""
        };
        // Writing to a string cannot fail.
        _ = writeln!(
            text,
            "  {node} [label={}{start}{goal}];",
            quoted(&shown(&state))
        );
        for (step, taken) in numbering.distinct_moves(context, &state) {
            let action = Some(shown(&taken.action)).filter(|action| action != "()");
            let cost = context
                .uniform_cost()
                .is_none()
                .then(|| step.cost.to_string());
            let label: Vec<_> = action.into_iter().chain(cost).collect();
            _ = writeln!(
                text,
                "  {node} -> {} [label={}];",
                step.to,
                quoted(&label.join(": "))
            );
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
