//! Running one job on every thread there is.

/// Runs `lead` on this thread, and `help` on up to `most` others of the current pool.
#[cfg(feature = "parallel")]
pub(super) fn share(most: usize, lead: impl FnOnce(), help: impl Fn() + Sync) {
    if most == 0 {
        return lead();
    }
    rayon::in_place_scope(|scope| {
        for _ in 0..most.min(rayon::current_num_threads() - 1) {
            scope.spawn(|_| help());
        }
        lead();
    });
}

/// Runs `lead`, which must then do all the work.
#[cfg(not(feature = "parallel"))]
pub(super) fn share(_most: usize, lead: impl FnOnce(), _help: impl Fn() + Sync) {
    lead();
}
