//! The facts of a state whose problem lists none.

use std::hash::{Hash, Hasher};

/// Calls `emit` with the place and the value of each byte that `state` hashes, unless that is zero.
#[inline]
pub(crate) fn hashed_bytes(state: &impl Hash, emit: impl FnMut(u64)) {
    struct Bytes<F> {
        place: u64,
        emit: F,
    }

    impl<F: FnMut(u64)> Hasher for Bytes<F> {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            for &byte in bytes {
                self.place += 1;
                if byte != 0 {
                    (self.emit)(self.place << 8 | u64::from(byte));
                }
            }
        }

        // A length must give the same facts whatever the size of a pointer.
        #[inline]
        fn write_usize(&mut self, number: usize) {
            self.write_u64(number as u64);
        }

        fn finish(&self) -> u64 {
            self.place
        }
    }

    state.hash(&mut Bytes { place: 0, emit });
}
