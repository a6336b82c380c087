//! Lending a store: to a search, and from there to its hot loop.
//!
//! The compiler keeps a value in a register only if no write can reach it, and it knows that of a
//! function's own reference parameters, not of references that it loads. So a hot loop takes the
//! problem and the tables as parameters, and puts the store together again from them.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use super::{Keep, Layout, Store, Tables};
use crate::{Cost, Dominance, Indexing, SearchProblem};

/// A store for the length of one search. Dropping it empties the tables.
pub(crate) struct Lease<'t, S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>>(
    Store<'t, S, C, I, D>,
);

/// What a store is, beside its tables and its problem.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    layout: Layout,
    keep: Keep,
}

impl<'t, S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>> Lease<'t, S, C, I, D> {
    pub(super) fn new(store: Store<'t, S, C, I, D>) -> Self {
        Self(store)
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        Shape {
            layout: self.0.layout,
            keep: self.0.keep,
        }
    }

    #[inline]
    pub(crate) fn tables(&mut self) -> &mut Tables<S, C> {
        self.0.tables
    }
}

impl Shape {
    /// The store again. The layout alone decides which capabilities are used.
    #[inline(always)]
    pub(crate) fn store<'t, 'p, P: SearchProblem>(
        self,
        tables: &'t mut Tables<P::State, P::Cost>,
        problem: &'p P,
    ) -> Store<
        't,
        P::State,
        P::Cost,
        impl Indexing<P::State> + use<'p, P>,
        impl Dominance<P::State> + use<'p, P>,
    > {
        let Self { layout, keep } = self;
        Store {
            tables,
            indexing: problem.indexing(),
            dominance: problem.dominance(),
            layout,
            keep,
        }
    }
}

impl<'t, S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>> Deref
    for Lease<'t, S, C, I, D>
{
    type Target = Store<'t, S, C, I, D>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>> DerefMut
    for Lease<'_, S, C, I, D>
{
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<S: Clone + Eq + Hash, C: Cost, I: Indexing<S>, D: Dominance<S>> Drop
    for Lease<'_, S, C, I, D>
{
    fn drop(&mut self) {
        if std::thread::panicking() {
            // The problem's code has just failed, so it is not asked for indices again.
            *self.0.tables = Tables::new();
        } else {
            self.0.clear();
        }
    }
}
