//! Numbering states by their parts, with no arithmetic in the puzzle.

use std::ops::{Range, RangeInclusive};

use statewalk::Indexing;
use statewalk::capability::indexed;

use crate::{Grid, Position};

/// An [`Indexing`] from the values that each part of a state can take.
///
/// `axes` is an [`Axis`], usually a tuple of them, and `parts` takes a state apart in that order.
/// A part that is not on its axis fails the search with an error: it never takes another's number.
///
/// ```
/// use statewalk_kit::prelude::*;
///
/// struct Cart { cell: Position, facing: Direction, run: u8 }
///
/// let grid = Grid::from_fn(5, 7, |_| '.').unwrap();
/// let axes = (&grid, Direction::FOUR, 0..=3);
/// let indexing = index_by(axes, |cart: &Cart| (cart.cell, cart.facing, cart.run));
/// assert_eq!(indexing.count(), 5 * 7 * 4 * 4);
///
/// let both_ways = indexing.with_inverse(|(cell, facing, run)| Cart { cell, facing, run });
/// assert_eq!(both_ways.state(7).map(|cart| cart.run), Some(3));
/// ```
#[inline]
pub fn index_by<S, A: Axis, F: Fn(&S) -> A::Value>(axes: A, parts: F) -> AxisIndexing<A, F> {
    AxisIndexing { axes, parts }
}

/// The [`Indexing`] that [`index_by`] makes.
pub struct AxisIndexing<A, F> {
    axes: A,
    parts: F,
}

impl<A: Axis + Clone, F> AxisIndexing<A, F> {
    /// Adds the way back from an index: `state` puts the parts together again. Exploring then keeps two
    /// bits a state.
    #[inline]
    pub fn with_inverse<S>(self, state: impl Fn(A::Value) -> S) -> impl Indexing<S>
    where
        F: Fn(&S) -> A::Value,
    {
        let axes = self.axes.clone();
        indexed(axes.size(), move |it| self.index(it))
            .with_inverse(move |index| state(axes.value(index)))
    }
}

impl<S, A: Axis, F: Fn(&S) -> A::Value> Indexing<S> for AxisIndexing<A, F> {
    #[inline]
    fn count(&self) -> usize {
        self.axes.size()
    }

    #[inline]
    fn index(&self, state: &S) -> usize {
        self.axes.offset((self.parts)(state)).unwrap_or(usize::MAX)
    }
}

/// The values that one part of a state can take.
///
/// A grid is the axis of its positions. So are a range of whole numbers, an array such as
/// `Direction::FOUR` or `[false, true]`, and a tuple of up to six axes.
pub trait Axis {
    /// One value.
    type Value;

    /// How many values there are, or `usize::MAX` if that does not fit.
    fn size(&self) -> usize;

    /// The number of `value`, below the size, if it is on this axis.
    fn offset(&self, value: Self::Value) -> Option<usize>;

    /// The value at `offset`. It may panic unless `offset` is below the size.
    fn value(&self, offset: usize) -> Self::Value;
}

impl<T> Axis for &Grid<T> {
    type Value = Position;

    #[inline]
    fn size(&self) -> usize {
        self.len()
    }

    #[inline]
    fn offset(&self, position: Position) -> Option<usize> {
        self.contains(position).then(|| self.index_of(position))
    }

    #[inline]
    fn value(&self, offset: usize) -> Position {
        self.position_at(offset)
    }
}

impl<T: Clone + PartialEq, const N: usize> Axis for [T; N] {
    type Value = T;

    #[inline]
    fn size(&self) -> usize {
        N
    }

    #[inline]
    fn offset(&self, value: T) -> Option<usize> {
        // Where the values are constants, the compiler makes a table of this, or nothing at all.
        self.iter().position(|listed| *listed == value)
    }

    #[inline]
    fn value(&self, offset: usize) -> T {
        self[offset].clone()
    }
}

// One generic implementation for each kind of range lets `0..=3` take its type from the state.
macro_rules! range_axes {
    ($($range:ident from $start:expr, to $end:expr;)*) => {$(
        impl<T: Copy + PartialOrd + TryInto<i128> + TryFrom<i128>> Axis for $range<T> {
            type Value = T;

            #[inline]
            fn size(&self) -> usize {
                let (start, end): (i128, i128) = ($start(self), $end(self));
                usize::try_from(end.saturating_sub(start).max(0)).unwrap_or(usize::MAX)
            }

            #[inline]
            fn offset(&self, value: T) -> Option<usize> {
                let offset = usize::try_from(widen(value).checked_sub($start(self))?).ok();
                offset.filter(|_| self.contains(&value))
            }

            #[inline]
            fn value(&self, offset: usize) -> T {
                let value = T::try_from($start(self) + widen(offset));
                value.ok().expect("the offset is below the size")
            }
        }
    )*};
}

range_axes! {
    Range from |it: &Self| widen(it.start), to |it: &Self| widen(it.end);
    RangeInclusive from |it: &Self| widen(*it.start()), to |it: &Self| widen(*it.end()).saturating_add(1);
}

#[inline]
fn widen(number: impl TryInto<i128>) -> i128 {
    number.try_into().unwrap_or(i128::MAX)
}

macro_rules! tuple_axes {
    ($(($($axis:ident $field:tt),*))*) => {$(
        impl<$($axis: Axis),*> Axis for ($($axis,)*) {
            type Value = ($($axis::Value,)*);

            #[inline]
            fn size(&self) -> usize {
                1_usize$(.saturating_mul(self.$field.size()))*
            }

            #[inline]
            fn offset(&self, value: Self::Value) -> Option<usize> {
                let mut offset = 0_usize;
                $(offset = offset.checked_mul(self.$field.size())?.checked_add(self.$field.offset(value.$field)?)?;)*
                Some(offset)
            }

            #[inline]
            fn value(&self, offset: usize) -> Self::Value {
                let mut stride = self.size();
                ($({
                    stride /= self.$field.size();
                    self.$field.value(offset / stride % self.$field.size())
                },)*)
            }
        }
    )*};
}

tuple_axes! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
