//! Hints to the compiler.

/// Marks the branch that calls it as unlikely.
#[cold]
#[inline(always)]
pub(crate) fn rarely() {}
