//! Breadth-first search on several threads.
//!
//! The reached states are split among shards by their hash. In a round, each shard expands some of
//! its states of the current layer, and then each takes in the successors that belong to it. No
//! step depends on which thread does it, so the route is the same for any number of threads.

use std::hash::{BuildHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::mem;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::engine_basics;
use crate::{
    Context, Cost, Dominance, Engine, Guarantee, Keep, NodeId, Reached, SearchProblem, StopReason,
    Verdict,
};

const SHARDS: usize = 16;
/// The states that a shard expands in one round.
const ROUND_STATES: usize = 256;
/// A thread is not worth waking for fewer states.
const STATES_A_WORKER: usize = 64;

/// Breadth-first search on up to 16 threads of the current rayon pool: finds the fewest moves, which
/// is optimal if the cost is uniform.
///
/// It always hashes, so where an indexing fits an array, [`Bfs`](super::Bfs) is faster. It uses one
/// thread if an observer follows its steps or expansions are limited, since both need one order.
pub struct ParallelBfs<S, C>(PhantomData<fn() -> (S, C)>);

impl<S, C: Cost> ParallelBfs<S, C> {
    /// An engine. It keeps no tables between searches.
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

engine_basics!(ParallelBfs, Default);

/// States, each with its cost and its parent.
type Mail<S, C> = Vec<(S, C, Option<NodeId>)>;

struct Shard<S, C> {
    reached: Reached<S, C>,
    /// For each node, the shard of its parent.
    senders: Vec<u8>,
    /// The nodes of the current layer that have yet to be expanded.
    layer: Range<usize>,
    outbox: [Mail<S, C>; SHARDS],
    inbox: [Mail<S, C>; SHARDS],
    has_mail: bool,
    goal: Option<NodeId>,
}

impl<P: SearchProblem<State: Send> + Sync> Engine<P> for ParallelBfs<P::State, P::Cost> {
    fn search(&mut self, context: &mut Context<'_, P>) -> Verdict<P> {
        let mut shards: Vec<_> = (0..SHARDS).map(|_| Shard::new(context)).collect();
        for start in context.problem().starts() {
            let start = context.canonical(start);
            context.note_reached(&start, None, P::Cost::ZERO);
            shards[0].outbox[home(context, &start)].push((start, P::Cost::ZERO, None));
        }
        let end = first_goal(context, &mut shards);
        context.note_bytes(bytes(&shards));
        if let Ok(Some((home, goal))) = end {
            return context.solved(path(&shards, home, goal), Guarantee::FewestMoves);
        }
        let newest = |home: usize| {
            Some(path(
                &shards,
                home,
                shards[home].reached.nodes().next_back()?,
            ))
        };
        (0..SHARDS)
            .filter_map(newest)
            .for_each(|it| context.note_path(it));
        end.and_then(|_| context.exhausted(Guarantee::FewestMoves))
    }
}

/// The goal's shard and node.
fn first_goal<P: SearchProblem<State: Send> + Sync>(
    context: &mut Context<'_, P>,
    shards: &mut [Shard<P::State, P::Cost>],
) -> Result<Option<(usize, NodeId)>, StopReason> {
    let is_serial = context.is_observed() || context.max_expanded() < u64::MAX;
    let (mut senders, mut helpers, mut bound) = (vec![0], 0, P::Cost::ZERO);
    loop {
        for from in senders.drain(..) {
            for to in 0..SHARDS {
                let mut mail = mem::take(&mut shards[from].outbox[to]);
                shards[to].has_mail |= !mail.is_empty();
                mem::swap(&mut mail, &mut shards[to].inbox[from]);
                shards[from].outbox[to] = mail;
            }
        }
        share_out(context, shards, helpers, &|context, shard| {
            shard.admit(context)
        })?;
        if let Some(goal) = (0..SHARDS).find_map(|home| Some((home, shards[home].goal?))) {
            return Ok(Some(goal));
        }
        if shards.iter().all(|shard| shard.layer.is_empty()) {
            for shard in &mut *shards {
                shard.layer.end = shard.senders.len();
            }
            bound = bound.saturating_add(context.uniform_cost().unwrap_or(P::Cost::ZERO));
        }
        senders.extend((0..SHARDS).filter(|&it| !shards[it].layer.is_empty()));
        if senders.is_empty() {
            return Ok(None);
        }
        context.note_lower_bound(bound);
        let waiting = shards
            .iter()
            .map(|it| it.senders.len() - it.layer.start)
            .sum();
        let (states, bytes) = (shards.iter().map(|it| it.layer.len()), bytes(shards));
        helpers = if is_serial {
            0
        } else {
            (states.sum::<usize>() / STATES_A_WORKER).min(SHARDS - 1)
        };
        share_out(context, shards, helpers, &|context, shard| {
            shard.expand(context, waiting, bytes)
        })?;
    }
}

type Work<'w, P, T> = dyn Fn(&mut Context<'_, P>, &mut T) -> Result<(), StopReason> + Sync + 'w;

fn share_out<P: SearchProblem + Sync, T: Send>(
    context: &mut Context<'_, P>,
    shards: &mut [T],
    helpers: usize,
    work: &Work<'_, P, T>,
) -> Result<(), StopReason> {
    let unclaimed = Mutex::new(shards.iter_mut());
    let claim = || {
        unclaimed
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .next()
    };
    let share = |context: &mut Context<'_, P>| {
        std::iter::from_fn(claim).try_for_each(|it| work(context, it))
    };
    context.in_parallel(helpers, share).into_iter().collect()
}

impl<S: Clone + Eq + Hash + std::fmt::Debug, C: Cost> Shard<S, C> {
    fn new(context: &Context<'_, impl SearchProblem<State = S>>) -> Self {
        let mut reached = Reached::new();
        reached.begin(context, Keep::FIRST.symmetry(false).within(0));
        Self {
            reached,
            senders: Vec::new(),
            layer: 0..0,
            outbox: Default::default(),
            inbox: Default::default(),
            has_mail: false,
            goal: None,
        }
    }

    fn expand<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        context: &mut Context<'_, P>,
        waiting: usize,
        bytes: usize,
    ) -> Result<(), StopReason> {
        let nodes = self.reached.nodes().skip(self.layer.start);
        for (node, _) in nodes.take(ROUND_STATES).zip(&mut self.layer) {
            let state = self.reached.state(node);
            if !context.is_dead_end(&state) {
                context.checkpoint(waiting, || bytes)?;
                context.expand_pruned(&state, self.reached.cost(node), |context, next, cost| {
                    let next = context.canonical(next);
                    context.note_reached(&next, Some(&state), cost);
                    self.outbox[home(context, &next)].push((next, cost, Some(node)));
                });
            }
        }
        Ok(())
    }

    #[expect(
        clippy::unnecessary_wraps,
        reason = "it is a shard's work, as `expand` is"
    )]
    fn admit<P: SearchProblem<State = S>>(
        &mut self,
        context: &mut Context<'_, P>,
    ) -> Result<(), StopReason> {
        if mem::take(&mut self.has_mail) {
            let (mut reached, known) = (self.reached.resume(context), self.senders.len());
            for (from, mail) in (0..).zip(&mut self.inbox).filter(|it| !it.1.is_empty()) {
                reached.insert_all(context, mail.drain(..));
                self.senders.resize(reached.nodes().len(), from);
            }
            let mut new = reached.nodes().skip(known);
            self.goal = new.find(|&node| context.problem().is_goal(&reached.state(node)));
        }
        Ok(())
    }
}

/// The shard of `state`. States that may dominate one another share one.
#[inline(always)]
fn home<P: SearchProblem>(context: &Context<'_, P>, state: &P::State) -> usize {
    // With the tables' own hash, even under another seed, a shard's states would crowd together.
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    match context.dominance() {
        Some(dominance) => dominance.group(state).hash(&mut hasher),
        None => state.hash(&mut hasher),
    }
    usize::from(hasher.finish().to_be_bytes()[0]) % SHARDS
}

fn path<S: Clone + Eq, C: Cost>(shards: &[Shard<S, C>], home: usize, node: NodeId) -> Vec<S> {
    let back = std::iter::successors(Some((&shards[home], node)), |&(shard, node)| {
        Some((
            &shards[usize::from(shard.senders[node.index()])],
            shard.reached.parent(node)?,
        ))
    });
    let mut states: Vec<_> = back
        .map(|(it, node)| it.reached.state(node).into_owned())
        .collect();
    states.reverse();
    states
}

fn bytes<S: Clone + Eq, C: Cost>(shards: &[Shard<S, C>]) -> usize {
    let each = shards
        .iter()
        .map(|it| it.reached.bytes().saturating_add(it.senders.len()));
    each.fold(0, usize::saturating_add)
}
