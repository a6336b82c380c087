//! Sets of the letters that name keys and doors.

use std::fmt::{self, Write};
use std::ops::{BitAnd, BitOr, Sub};

pub(crate) const LETTERS: usize = 26;

/// A set of keys. It prints as `{abd}`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Keys(u32);

impl Keys {
    pub(crate) const NONE: Self = Self(0);

    /// The set with the key whose letter is `letter` after `a`.
    #[inline]
    pub(crate) const fn with(self, letter: u8) -> Self {
        Self(self.0 | 1 << letter)
    }

    #[inline]
    pub(crate) const fn has(self, letter: u8) -> bool {
        self.0 >> letter & 1 == 1
    }

    #[inline]
    pub(crate) const fn has_all(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The letters, from `a` on.
    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a bit's number is below 32"
    )]
    pub(crate) fn iter(self) -> impl Iterator<Item = u8> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let first = (rest != 0).then(|| rest.trailing_zeros() as u8)?;
            rest &= rest - 1;
            Some(first)
        })
    }
}

impl FromIterator<u8> for Keys {
    fn from_iter<I: IntoIterator<Item = u8>>(letters: I) -> Self {
        letters.into_iter().fold(Self::NONE, Self::with)
    }
}

impl BitAnd for Keys {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Keys {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Keys {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_char('{')?;
        self.iter()
            .try_for_each(|letter| formatter.write_char((b'a' + letter).into()))?;
        formatter.write_char('}')
    }
}
