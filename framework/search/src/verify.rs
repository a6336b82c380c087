//! Replaying moves that somebody typed.
//!
//! A name may hold spaces, and several moves or starts may fit the same text. So the text is not
//! split first: the rules say which names can come next, and every reading that fits is followed.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;

use crate::graph::{Move, valid_moves};
use crate::slots::hash_of;
use crate::wording::without_quotes;
use crate::{Context, Cost, Error, Route, Search, SearchProblem, StopReason, Unfinished};

impl<P: SearchProblem> Search<'_, P> {
    /// Plays `moves` from the start, for as long as they are legal.
    ///
    /// A move is its action's `Debug` form, without the quotes of a string or a character. Spaces,
    /// commas or line ends part the moves, though single letters need nothing between them, and
    /// `left ×3` is three moves. Where several routes fit, the cheapest that ends in a goal counts.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem};
    ///
    /// struct Doubling;
    ///
    /// impl SearchProblem for Doubling {
    ///     type State = u32;
    ///     type Action = &'static str;
    ///     type Cost = u32;
    ///
    ///     fn starts(&self) -> impl IntoIterator<Item = u32> {
    ///         [1]
    ///     }
    ///
    ///     fn is_goal(&self, &number: &u32) -> bool {
    ///         number == 6
    ///     }
    ///
    ///     fn successors(&self, &number: &u32, mut emit: impl FnMut(&'static str, u32, u32)) {
    ///         emit("add one", number + 1, 1);
    ///         emit("double", number * 2, 1);
    ///     }
    /// }
    ///
    /// assert!(Search::new(&Doubling).verify("double, add one, double")?.is_solved());
    /// let slip = Search::new(&Doubling).verify("double halve")?;
    /// assert_eq!(slip.route().states(), [1, 2]);
    /// assert_eq!(slip.illegal().unwrap().legal(), ["add one", "double"]);
    /// # Ok::<(), statewalk::Unfinished>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no start, a cost is invalid or overflows, or a limit is reached.
    pub fn verify(self, moves: &str) -> Result<Verification<P>, Unfinished> {
        let mut context = Context::begin(self.0);
        let verification = replay(&mut context, moves);
        context.settle(verification)
    }
}

/// Where typed moves lead.
pub struct Verification<P: SearchProblem> {
    route: Route<P>,
    is_solved: bool,
    illegal: Option<IllegalMove>,
}

impl<P: SearchProblem> Verification<P> {
    /// The legal moves, up to the first that is not.
    pub fn route(&self) -> &Route<P> {
        &self.route
    }

    /// Whether every move is legal, and the last state is a goal.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// The first move that could not be made.
    pub fn illegal(&self) -> Option<&IllegalMove> {
        self.illegal.as_ref()
    }
}

impl<P: SearchProblem> fmt::Debug for Verification<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Verification")
            .field("route", &self.route)
            .field("is_solved", &self.is_solved)
            .field("illegal", &self.illegal)
            .finish()
    }
}

/// Text that names no move that could be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    offset: usize,
    typed: String,
    legal: Vec<String>,
}

impl IllegalMove {
    fn new(text: &str, offset: usize, names: Vec<String>) -> Self {
        let mut legal = Vec::new();
        for name in names {
            if !legal.contains(&name) {
                legal.push(name);
            }
        }
        // Nothing marks where it ends, so it is taken to be as long as a legal move.
        let line = text[offset..].lines().next().unwrap_or_default();
        let length = legal.iter().map(|name| words(name).count()).min();
        let typed = if !legal.is_empty() && legal.iter().all(|name| is_letter(name)) {
            line.chars().take(1).collect()
        } else {
            let end = words(line)
                .take(length.unwrap_or(1))
                .fold(0, |end, word| skip_gap(line, end) + word.len());
            line[..end].to_owned()
        };
        Self {
            offset,
            typed,
            legal,
        }
    }

    /// The byte of the text at which it begins.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What stands there.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// The moves that could have been made instead.
    pub fn legal(&self) -> &[String] {
        &self.legal
    }
}

/// How far the text has been read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    offset: usize,
    /// How often the move at `offset` has been made, if it is to be repeated.
    repeats: usize,
}

impl Place {
    /// The place after the move `name`, if that is what `text` says here.
    fn after(self, text: &str, name: &str) -> Option<Self> {
        let mut end = self.offset;
        for word in words(name) {
            let start = skip_gap(text, end);
            end = text[start..]
                .starts_with(word)
                .then_some(start + word.len())?;
        }
        let mut next = skip_gap(text, end);
        if end == self.offset || next == end && end < text.len() && !is_letter(name) {
            return None;
        }
        if let Some(rest) = text[next..].strip_prefix('×') {
            let count = rest.split(is_gap).next()?;
            let repeats = self.repeats + 1;
            if repeats < count.parse().ok().filter(|&count| count > 0)? {
                return Some(Self { repeats, ..self });
            }
            next = skip_gap(text, text.len() - rest.len() + count.len());
        }
        Some(Self {
            offset: next,
            repeats: 0,
        })
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == ','
}

fn skip_gap(text: &str, offset: usize) -> usize {
    text.len() - text[offset..].trim_start_matches(is_gap).len()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn is_letter(name: &str) -> bool {
    name.chars().count() == 1 && !name.starts_with(|it: char| it.is_ascii_digit())
}

struct Node<P: SearchProblem> {
    state: P::State,
    cost: P::Cost,
    parent: Option<(usize, P::Action)>,
}

fn replay<P: SearchProblem>(
    context: &mut Context<'_, P>,
    text: &str,
) -> Result<Verification<P>, StopReason> {
    let problem = context.problem();
    let name = |action: &P::Action| without_quotes(format!("{action:?}"));
    let first = Place {
        offset: skip_gap(text, 0),
        repeats: 0,
    };
    // Readings in the order of the text. The hash brings together those that meet in one state.
    let (mut nodes, mut open) = (Vec::<Node<P>>::new(), BTreeMap::new());
    for state in problem.starts() {
        open.insert((first, 0, nodes.len()), nodes.len());
        let (cost, parent) = (P::Cost::ZERO, None);
        nodes.push(Node {
            state,
            cost,
            parent,
        });
    }
    let (mut best, mut heap_bytes): (Option<(Place, bool, usize)>, _) = (None, 0);
    while let Some(((place, ..), index)) = open.pop_first() {
        context.checkpoint(open.len(), || size_of_val(&nodes[..]) * 2 + heap_bytes)?;
        let (state, cost) = (nodes[index].state.clone(), nodes[index].cost);
        let is_solved = place.offset == text.len() && problem.is_goal(&state);
        if best.is_none_or(|(at, solved, old)| {
            (place, is_solved, nodes[old].cost) > (at, solved, cost)
        }) {
            best = Some((place, is_solved, index));
        }
        context.note_expanded(&state, cost);
        for step in valid_moves(context, &state) {
            let Some(after) = place.after(text, &name(&step.action)) else {
                continue;
            };
            let Some(cost) = cost.checked_add(step.cost) else {
                context.fail(Error::overflow::<P::Cost>);
                return Err(StopReason::GaveUp);
            };
            let (state, parent) = (step.next, Some((index, step.action)));
            let node = Node {
                state,
                cost,
                parent,
            };
            let hash = hash_of(&node.state);
            match open.entry((after, hash, 0)) {
                Entry::Occupied(old) if nodes[*old.get()].state == node.state => {
                    if cost < nodes[*old.get()].cost {
                        nodes[*old.get()] = node;
                    }
                    continue;
                }
                Entry::Occupied(_) => _ = open.insert((after, hash, nodes.len()), nodes.len()),
                Entry::Vacant(slot) => _ = slot.insert(nodes.len()),
            }
            heap_bytes += problem.heap_bytes(&node.state);
            nodes.push(node);
        }
    }
    let Some((place, is_solved, last)) = best else {
        let cause = "there is no start".to_owned();
        context.fail(|| Error::Replay { cause });
        return Err(StopReason::GaveUp);
    };
    let illegal = (place.offset < text.len()).then(|| {
        let legal = valid_moves(context, &nodes[last].state);
        let names = legal.iter().map(|Move { action, .. }| name(action));
        IllegalMove::new(text, place.offset, names.collect())
    });
    Ok(Verification {
        route: route_to(&nodes, last),
        is_solved,
        illegal,
    })
}

fn route_to<P: SearchProblem>(nodes: &[Node<P>], last: usize) -> Route<P> {
    let (mut states, mut actions) = (vec![nodes[last].state.clone()], Vec::new());
    let mut node = &nodes[last];
    while let Some((parent, action)) = &node.parent {
        node = &nodes[*parent];
        states.push(node.state.clone());
        actions.push(action.clone());
    }
    states.reverse();
    actions.reverse();
    Route::new(states, actions, nodes[last].cost)
}
