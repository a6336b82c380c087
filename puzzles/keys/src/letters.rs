//! Sets of the letters that name keys and doors.

pub(crate) const LETTERS: usize = 26;

bitflags::bitflags! {
    /// A set of keys, with a bit for each letter from `a` on.
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Keys: u32 {
        const _ = !0;
    }
}

impl Keys {
    #[inline]
    pub(crate) fn of(letter: impl Into<usize>) -> Self {
        Self::from_bits_retain(1 << letter.into())
    }

    #[inline]
    pub(crate) fn has(self, letter: impl Into<usize>) -> bool {
        self.intersects(Self::of(letter))
    }

    #[inline]
    pub(crate) fn len(self) -> u32 {
        self.bits().count_ones()
    }

    /// The numbers of the letters, in order.
    #[inline]
    pub(crate) fn letters(self) -> impl Iterator<Item = usize> + Clone {
        let mut rest = self.bits();
        std::iter::from_fn(move || {
            let first = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(first)
        })
    }

    /// Such as `abd`.
    pub(crate) fn text(self) -> String {
        let letters = ('a'..='z').zip(0..LETTERS);
        letters.filter(|it| self.has(it.1)).map(|it| it.0).collect()
    }
}
