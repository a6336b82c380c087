//! States as bytes, which can travel between machines.

/// Writes states as a fixed number of bytes, and reads them back. [`packed`] makes one.
///
/// Two states must have the same bytes exactly if they are equal, and on every machine. Implement
/// it by hand where the width depends on the case, as for a state that holds a `Vec`.
pub trait Packing<S> {
    /// How many bytes each state has.
    fn width(&self) -> usize;

    /// Writes `state` to `bytes`, which are [`width`](Self::width) zeros.
    fn pack(&self, state: &S, bytes: &mut [u8]);

    /// The state that [`pack`](Self::pack) wrote as `bytes`.
    fn unpack(&self, bytes: &[u8]) -> S;
}

/// A [`Packing`] from the way to a state's [`Parts`], and the way back.
///
/// ```
/// use statewalk::{Packing, capability::packed};
///
/// #[derive(Debug, PartialEq)]
/// struct Cart { cell: u16, is_loaded: bool }
///
/// let packing = packed(
///     |cart: &Cart| (cart.cell, cart.is_loaded),
///     |(cell, is_loaded)| Cart { cell, is_loaded },
/// );
/// let (cart, mut bytes) = (Cart { cell: 258, is_loaded: true }, [0; 3]);
/// packing.pack(&cart, &mut bytes);
/// assert_eq!((bytes, packing.unpack(&bytes)), ([2, 1, 1], cart));
/// ```
#[inline]
pub fn packed<S, T: Parts>(parts: impl Fn(&S) -> T, state: impl Fn(T) -> S) -> impl Packing<S> {
    Packed(parts, state)
}

struct Packed<F, G>(F, G);

impl<S, T: Parts, F: Fn(&S) -> T, G: Fn(T) -> S> Packing<S> for Packed<F, G> {
    #[inline]
    fn width(&self) -> usize {
        T::WIDTH
    }

    #[inline]
    fn pack(&self, state: &S, bytes: &mut [u8]) {
        (self.0)(state).put(bytes);
    }

    #[inline]
    fn unpack(&self, mut bytes: &[u8]) -> S {
        (self.1)(T::take(&mut bytes))
    }
}

/// What [`packed`] can write: `bool`, the integers of a fixed size, and arrays of parts or tuples
/// of up to six. `usize` is left out, since it differs between machines.
pub trait Parts: Bytes {}

impl<T: Bytes> Parts for T {}

use sealed::Bytes;

mod sealed {
    pub trait Bytes {
        const WIDTH: usize;

        /// Gives the bytes that are left.
        fn put(self, bytes: &mut [u8]) -> &mut [u8];

        /// Moves `bytes` past what it has used.
        fn take(bytes: &mut &[u8]) -> Self;
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Bytes for $integer {
            const WIDTH: usize = size_of::<Self>();

            #[inline]
            fn put(self, bytes: &mut [u8]) -> &mut [u8] {
                let (own, rest) = bytes.split_at_mut(Self::WIDTH);
                own.copy_from_slice(&self.to_le_bytes());
                rest
            }

            #[inline]
            fn take(bytes: &mut &[u8]) -> Self {
                let mut own = [0; Self::WIDTH];
                own.copy_from_slice(&bytes[..Self::WIDTH]);
                *bytes = &bytes[Self::WIDTH..];
                Self::from_le_bytes(own)
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);

impl Bytes for bool {
    const WIDTH: usize = 1;

    #[inline]
    fn put(self, bytes: &mut [u8]) -> &mut [u8] {
        u8::from(self).put(bytes)
    }

    #[inline]
    fn take(bytes: &mut &[u8]) -> Self {
        u8::take(bytes) != 0
    }
}

impl<T: Bytes, const N: usize> Bytes for [T; N] {
    const WIDTH: usize = T::WIDTH * N;

    #[inline]
    fn put(self, bytes: &mut [u8]) -> &mut [u8] {
        self.into_iter().fold(bytes, |rest, part| part.put(rest))
    }

    #[inline]
    fn take(bytes: &mut &[u8]) -> Self {
        std::array::from_fn(|_| T::take(bytes))
    }
}

macro_rules! tuples {
    ($(($($part:ident $place:tt),*))*) => {$(
        impl<$($part: Bytes),*> Bytes for ($($part,)*) {
            const WIDTH: usize = 0 $(+ $part::WIDTH)*;

            #[inline]
            fn put(self, bytes: &mut [u8]) -> &mut [u8] {
                $(let bytes = self.$place.put(bytes);)*
                bytes
            }

            #[inline]
            fn take(bytes: &mut &[u8]) -> Self {
                ($($part::take(bytes),)*)
            }
        }
    )*};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
