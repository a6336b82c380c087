//! The hand-written loops again, but on the user's own states and rules. What the others gain over
//! these, they gain by their representation alone.

#![expect(clippy::cast_possible_truncation, reason = "the spaces are small")]

use statewalk::{Indexing, SearchProblem};

use crate::by_hand::{Found, NONE, hashed_bfs, moves_to};

pub(crate) fn hashed<P: SearchProblem>(problem: &P) -> Found {
    let start = problem.starts().into_iter().next().ok_or(0_usize)?;
    hashed_bfs(
        start,
        |state| problem.is_goal(state),
        |state, batch, parent| {
            problem.successors(state, |_, next, _| batch.push((next, parent, 0)));
        },
    )
}

/// Breadth-first search with a mark at each state's index.
pub(crate) fn marked<P: SearchProblem<State: Copy>>(problem: &P) -> Found {
    let indexing = problem.indexing().ok_or(0_usize)?;
    let (mut is_seen, mut next) = (vec![false; indexing.count()], 0);
    let mut queue: Vec<_> = problem.starts().into_iter().map(|it| (it, NONE)).collect();
    is_seen[indexing.index(&queue[0].0)] = true;
    while let Some(&(state, _)) = queue.get(next) {
        if problem.is_goal(&state) {
            return Ok(moves_to(next, |at| queue[at].1));
        }
        problem.successors(&state, |_, to, _| {
            if !std::mem::replace(&mut is_seen[indexing.index(&to)], true) {
                queue.push((to, next as u32));
            }
        });
        next += 1;
    }
    Err(queue.len())
}

/// A* with the cost and the parent at each state's index, and the state itself in a ring of buckets.
/// No move may raise the total by `RING`, or lower it.
pub(crate) fn buckets<const RING: usize, P: SearchProblem<State: Copy, Cost = u32>>(
    problem: &P,
) -> Found {
    let indexing = problem.indexing().ok_or(0_usize)?;
    let mut best = vec![(NONE, NONE); indexing.count()];
    let (mut ring, mut first): ([Vec<_>; RING], _) = (std::array::from_fn(|_| Vec::new()), NONE);
    for start in problem.starts() {
        best[indexing.index(&start)].0 = 0;
        first = first.min(problem.heuristic(&start));
        ring[problem.heuristic(&start) as usize % RING].push((start, 0));
    }
    for total in first..NONE {
        while let Some((state, cost)) = ring[total as usize % RING].pop() {
            let from = indexing.index(&state);
            if best[from].0 != cost {
                continue;
            }
            if problem.is_goal(&state) {
                moves_to(from, |at| best[at].1);
                return Ok(cost);
            }
            problem.successors(&state, |_, next, step| {
                let (way, cost) = (&mut best[indexing.index(&next)], cost + step);
                if cost < way.0 {
                    *way = (cost, from as u32);
                    ring[(cost + problem.heuristic(&next)) as usize % RING].push((next, cost));
                }
            });
        }
    }
    Err(0)
}

/// IDA* on a stack, which tries the last move first and never the move straight back.
pub(crate) fn deepening<P: SearchProblem<State: Copy, Cost = u32>>(problem: &P) -> Found {
    let start = problem.starts().into_iter().next().ok_or(0_usize)?;
    let (mut bound, mut stack, mut path) = (problem.heuristic(&start), Vec::new(), vec![start]);
    loop {
        let mut next_bound = NONE;
        stack.push((start, 0, 1_u32));
        while let Some((state, cost, depth)) = stack.pop() {
            path.truncate(depth as usize);
            let parent = path[depth as usize - 1];
            path.push(state);
            if problem.is_goal(&state) {
                std::hint::black_box(path);
                return Ok(cost);
            }
            problem.successors(&state, |_, next, step| {
                if next != parent {
                    match cost + step + problem.heuristic(&next) {
                        total if total <= bound => stack.push((next, cost + step, depth + 1)),
                        total => next_bound = next_bound.min(total),
                    }
                }
            });
        }
        bound = next_bound;
    }
}
