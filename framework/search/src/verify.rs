//! Replaying moves that somebody typed.
//!
//! A name may hold spaces, and several moves or starts may fit the same text. So the text is not
//! split first: the rules say which names can come next, and every reading that fits is followed.

use std::collections::BTreeMap;
use std::fmt;

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};

use crate::cost::Ordered;
use crate::graph::{each_move, moves_from};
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
        self.answer(|context| replay(context, moves))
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
        let mut fields = formatter.debug_tuple("Verification");
        fields.field(&self.route).field(&self.illegal).finish()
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
    fn new(text: &str, offset: usize, names: impl Iterator<Item = String>) -> Self {
        let legal = Vec::from_iter(names.collect::<IndexSet<_, FixedState>>());
        // Nothing marks where it ends, so it is taken to be as long as a legal move.
        let line = text[offset..].lines().next().unwrap_or_default();
        let length = legal.iter().map(|name| words(name).count()).min();
        let typed = if !legal.is_empty() && legal.iter().all(|name| is_letter(name)) {
            line.chars().take(1).collect()
        } else {
            let typed = words(line).take(length.unwrap_or(1));
            let end = typed.fold(0, |end, word| skip_gap(line, end) + word.len());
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
    fn at(offset: usize) -> Self {
        Self { offset, repeats: 0 }
    }

    /// The place after the move `name`, if that is what `text` says here.
    fn after(self, text: &str, name: &str) -> Option<Self> {
        let mut end = self.offset;
        for word in words(name) {
            let start = skip_gap(text, end);
            end = (text[start..].starts_with(word)).then_some(start + word.len())?;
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
        Some(Self::at(next))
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

/// A way to read the text up to some place: its last state, its cost, and the reading that it extends.
struct Reading<P: SearchProblem> {
    state: P::State,
    cost: P::Cost,
    from: Option<(usize, P::Action)>,
}

fn replay<P: SearchProblem>(
    context: &mut Context<'_, P>,
    text: &str,
) -> Result<Verification<P>, StopReason> {
    let (problem, name) = (context.problem(), |it: &P::Action| {
        without_quotes(format!("{it:?}"))
    });
    let start = |state| (state, (P::Cost::ZERO, None));
    // For each place that lies ahead, the cheapest way to each state there.
    let mut open = BTreeMap::<_, IndexMap<_, _, FixedState>>::new();
    let (mut place, mut readings) = (Place::at(skip_gap(text, 0)), Vec::<Reading<P>>::new());
    open.insert(place, problem.starts().into_iter().map(start).collect());
    let (mut furthest, mut bytes) = (0, 0);
    while let Some((here, ways)) = open.pop_first() {
        (place, furthest) = (here, readings.len());
        for (state, (cost, from)) in ways {
            bytes += 2 * size_of::<Reading<P>>() + problem.heap_bytes(&state);
            let waiting: usize = open.values().map(IndexMap::len).sum();
            context.checkpoint(waiting, || bytes + waiting * 2 * size_of::<Reading<P>>())?;
            context.note_expanded(&state, cost);
            each_move(context, &state, |context, action, next, step| {
                let Some(after) = place.after(text, &name(&action)) else {
                    return;
                };
                let Some(total) = cost.checked_add(step) else {
                    return context.fail(Error::overflow::<P::Cost>);
                };
                let ways = open.entry(after).or_default();
                if ways.get(&next).is_none_or(|known| total < known.0) {
                    // The state goes too, since an equal one may name its moves in another way.
                    ways.swap_remove(&next);
                    ways.insert(next, (total, Some((readings.len(), action))));
                }
            });
            readings.push(Reading { state, cost, from });
        }
    }
    let is_solved = |it: &Reading<P>| place.offset == text.len() && problem.is_goal(&it.state);
    let rank = |it: &&Reading<P>| (!is_solved(it), Ordered(it.cost));
    let Some(last) = readings[furthest..].iter().min_by_key(rank) else {
        let cause = "there is no start".to_owned();
        context.fail(|| Error::Replay { cause });
        return Err(StopReason::GaveUp);
    };
    let back = std::iter::successors(Some(last), |it| Some(&readings[it.from.as_ref()?.0]));
    let back: Vec<_> = back.collect();
    let states = back.iter().rev().map(|it| it.state.clone());
    let actions = back.iter().rev().filter_map(|it| Some(it.from.clone()?.1));
    let legal = moves_from(problem, &last.state)
        .into_iter()
        .map(|it| name(&it.action));
    Ok(Verification {
        route: Route::new(states.collect(), actions.collect(), last.cost),
        is_solved: is_solved(last),
        illegal: (place.offset < text.len()).then(|| IllegalMove::new(text, place.offset, legal)),
    })
}
