//! Counting the reachable states, layer by layer.
//!
//! Exploring starts in hash tables. With an indexing it starts again in an array of marks as soon
//! as the tables show that the array is worth having, so a sparse index wastes no memory.

mod dot;
mod layers;
mod marks;
mod shards;

use layers::count_layers;
use marks::Marks;
use shards::Shards;

use crate::{Capability, Context, Cost, Error, Indexing, Search, SearchProblem, Stats, StopReason};

/// An array of this size is used at once.
const SMALL_BYTES: usize = 1 << 22;
/// A larger one is used once the hash tables have this part of its size.
const WORTHWHILE_PART: usize = 8;

/// How many states lie at each number of moves from the starts.
#[derive(Clone, Debug)]
pub struct Census {
    by_depth: Vec<u64>,
    counts_classes: bool,
    stopped: Option<StopReason>,
    stats: Stats,
}

impl Census {
    /// For the framework's own crates, and no part of the public API.
    #[doc(hidden)]
    pub fn from_parts(
        by_depth: Vec<u64>,
        counts_classes: bool,
        stopped: Option<StopReason>,
        stats: Stats,
    ) -> Self {
        Self {
            by_depth,
            counts_classes,
            stopped,
            stats,
        }
    }

    /// The count at each depth, from the starts on. Each is exact, even after a stop.
    pub fn by_depth(&self) -> &[u64] {
        &self.by_depth
    }

    /// The sum of those counts. After a stop, there may be more states.
    pub fn states(&self) -> u64 {
        self.by_depth.iter().sum()
    }

    /// Whether the counts are of classes, under a symmetry, and not of single states.
    pub fn counts_classes(&self) -> bool {
        self.counts_classes
    }

    /// The limit that ended the count early. `None` says that the counts are final.
    pub fn stopped(&self) -> Option<StopReason> {
        self.stopped
    }

    /// The counters.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}

impl<P: SearchProblem<State: Send> + Sync> Search<'_, P> {
    /// Counts every reachable state. Nothing is pruned, and goals are counted and expanded. Under
    /// a symmetry it counts classes, each at the least depth of its states.
    ///
    /// With the cargo feature `parallel` it uses the threads of the current rayon pool. With an
    /// indexing that has a [way back](Indexing::state) it keeps about two bits an index. Without an indexing it keeps
    /// an eighth more than each state's size, and at most 7.5 bytes.
    ///
    /// A layer that would pass the limit on expansions is not begun. An observer is told only of
    /// progress.
    ///
    /// ```
    /// use statewalk::{Search, unweighted_problem};
    ///
    /// let switches = unweighted_problem(0_u8, |&on| [on ^ 1, on ^ 2, on ^ 4], |_| false);
    /// let census = Search::new(&switches).explore()?;
    /// assert_eq!((census.by_depth(), census.stopped()), (&[1, 3, 3, 1][..], None));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the problem gives an invalid cost or index, or there is a cost limit but no uniform cost
    /// to turn it into a depth.
    pub fn explore(self) -> Result<Census, Error> {
        let mut context = Context::begin(self.0);
        if context.max_cost() < P::Cost::MAX && !context.has(Capability::UniformCost) {
            return Err(Error::Missing(Capability::UniformCost));
        }
        let (problem, most) = (context.problem(), context.max_bytes());
        let count = context.indexing().map(|indexing| indexing.count());
        let count =
            count.filter(|&count| count < usize::MAX && marks::bytes_for(count) < most / 4 * 3);
        let ceiling = match count.map(marks::bytes_for) {
            None => most,
            Some(bytes) if bytes <= SMALL_BYTES => 0,
            Some(bytes) => bytes / WORTHWHILE_PART,
        };
        let (mut by_depth, mut end) = (Vec::new(), Err(StopReason::Memory));
        if ceiling > 0 {
            end = count_layers(&mut context, Shards::new(problem), ceiling, &mut by_depth);
        }
        let can_unindex = context.has(Capability::Unindexing);
        let count = count.filter(|_| end == Err(StopReason::Memory));
        if let Some(marks) = count.and_then(|count| Marks::new(problem, count, can_unindex)) {
            *context.stats_mut() = Stats::default();
            end = count_layers(&mut context, marks, most, &mut by_depth);
        }
        Ok(Census {
            by_depth,
            counts_classes: context.has(Capability::Symmetry),
            // Rules that held a move back have left the last layers short.
            stopped: problem.stop_reason().or(end.err()),
            stats: context.finish()?,
        })
    }
}
