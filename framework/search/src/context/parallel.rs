//! Carrying on one search on several threads.

use super::Context;
use crate::SearchProblem;

impl<P: SearchProblem + Sync> Context<'_, P> {
    /// Calls `work` on this thread and on up to `helpers` others of the current rayon pool, and gives
    /// what each call returned. Without the cargo feature `parallel` there are no others.
    ///
    /// Another thread gets a context of its own, whose counters, faults and stops come back to this
    /// one. It has the same limits, but none on expansions, and no observer.
    pub fn in_parallel<T: Send>(
        &mut self,
        helpers: usize,
        work: impl Fn(&mut Context<'_, P>) -> T + Sync,
    ) -> Vec<T> {
        #[cfg(feature = "parallel")]
        if let helpers @ 1.. = helpers.min(rayon::current_num_threads() - 1) {
            return self.with_helpers(helpers, &work);
        }
        _ = helpers;
        vec![work(self)]
    }

    #[cfg(feature = "parallel")]
    fn with_helpers<T: Send>(
        &mut self,
        helpers: usize,
        work: &(impl Fn(&mut Context<'_, P>) -> T + Sync),
    ) -> Vec<T> {
        use super::Settings;

        let Settings {
            problem,
            max_cost,
            switched_off,
            tables,
            ..
        } = self.settings;
        let (mut limits, schedule) = (self.settings.limits.clone(), self.schedule.fork());
        limits.expanded = None;
        let help = || {
            let (limits, is_timed, observer) = (&limits, false, None);
            let settings = Settings {
                problem,
                limits,
                max_cost,
                switched_off,
                is_timed,
                tables,
                reserved: 0,
                observer,
            };
            let mut helper = Context::new(settings);
            helper.schedule = schedule;
            let result = work(&mut helper);
            (
                result,
                helper.stats,
                helper.left_routes_out,
                helper.stopped,
                helper.fault,
            )
        };
        let mut shares: Vec<_> = (0..helpers).map(|_| None).collect();
        // Not a parallel iterator: its helpers wait for one another, and a thread that waits may pick
        // up some long, unrelated task of the pool while this search needs it back.
        let mut results = rayon::in_place_scope(|scope| {
            for share in &mut shares {
                scope.spawn(|_| *share = Some(help()));
            }
            vec![work(self)]
        });
        for (result, mut stats, left_routes_out, stopped, fault) in shares.into_iter().flatten() {
            // The threads run side by side, so their times do not add up.
            stats.time = std::time::Duration::ZERO;
            self.stats.merge(&stats);
            self.left_routes_out |= left_routes_out;
            self.stopped = self.stopped.or(stopped);
            if let Some(fault) = fault {
                self.fail(|| *fault);
            }
            results.push(result);
        }
        results
    }
}
